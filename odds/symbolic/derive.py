"""The three things that have formulas: the dealer, a hand and insurance."""

import numpy as np

from odds.game.cards import ACE
from odds.game.hand import Hand, Total, Upcard, shown
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.support.errors import OddsError, require_choice
from odds.support.progress import Progress
from odds.symbolic.changes import asker, by_decks, by_density, roots
from odds.symbolic.formulas import (
    Change,
    Formulas,
    dealer_ratios,
    gather,
    insurance_ratio,
    play_ratio,
)
from odds.symbolic.variables import TEN_DENSITY, VARIABLES, Variable, decks


def _variable(name: str, rules: Rules) -> Variable:
    require_choice("The variable", name, VARIABLES)
    return decks(rules.spanish_deck) if name == "decks" else TEN_DENSITY


def dealer(rules: Rules, upcard: Upcard, name: str, no_blackjack: bool) -> Formulas:
    variable = _variable(name, rules)
    return gather(variable, dealer_ratios(variable, rulebook(rules).dealer, upcard, no_blackjack))


def hand(
    rules: Rules, held: Hand | Total, upcard: Upcard, name: str, progress: Progress | None
) -> Formulas:
    if rules.switch or rulebook(rules).suits.matter:
        game = "Switch" if rules.switch else "a game with suited bonuses, or one on a face"
        raise OddsError(f"There are no formulas for a hand in {game}: `odds advise` values it.")
    variable, ask = _variable(name, rules), asker(rules, held, upcard)
    size = rules.decks if variable.in_decks else None
    position = ask(Shoe.of(size, spanish_deck=rules.spanish_deck), True)
    ratios = {str(action): play_ratio(variable, position, action) for action in position.evs}
    cards = (*held.cards, *shown(upcard)) if isinstance(held, Hand) else ()
    changes = (
        by_decks(ask, rules, cards, progress) if variable.in_decks else by_density(ask, progress)
    )
    return gather(variable, ratios, tuple(changes))


def insurance(rules: Rules, name: str) -> Formulas:
    """With only the ace seen."""
    if ACE not in rulebook(rules).upcards:
        raise OddsError("There is no insurance where both of the dealer's cards are seen.")
    variable = _variable(name, rules)
    ratio = insurance_ratio(variable, np.zeros(1, np.int64), np.ones(1, np.int64))
    points = [] if variable.in_decks else roots(ratio, 0, 1)
    return gather(
        variable, {"insurance": ratio}, tuple(Change(p, "decline", "insure") for p in points)
    )

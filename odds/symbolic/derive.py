"""The three things that have formulas: the dealer, a hand and insurance."""

import numpy as np

from odds.cards import Card
from odds.errors import require_choice
from odds.exact import key_of
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.hand import Hand, Total
from odds.progress import Progress
from odds.symbolic.changes import asker, by_decks, by_density, roots
from odds.symbolic.formulas import (
    Change,
    Formulas,
    dealer_ratios,
    gather,
    insurance_ratio,
    play_ratio,
)
from odds.symbolic.variables import DECKS, VARIABLES, Variable


def _variable(name: str) -> Variable:
    require_choice("The variable", name, VARIABLES)
    return VARIABLES[name]


def dealer(rules: Rules, upcard: Card, name: str, no_blackjack: bool) -> Formulas:
    variable = _variable(name)
    return gather(variable, dealer_ratios(variable, rules, upcard, no_blackjack))


def hand(
    rules: Rules, held: Hand | Total, upcard: Card, name: str, progress: Progress | None
) -> Formulas:
    variable, ask = _variable(name), asker(rules, held, upcard)
    question = ask(Shoe.of(rules.decks if variable is DECKS else None), True)
    ratios = {str(action): play_ratio(variable, question, action) for action in question.evs}
    cards = (*held.cards, upcard) if isinstance(held, Hand) else ()
    changes = by_decks(ask, cards, progress) if variable is DECKS else by_density(ask, progress)
    return gather(variable, ratios, tuple(changes))


def insurance(name: str) -> Formulas:
    """With only the ace seen."""
    variable = _variable(name)
    ratio = insurance_ratio(variable, np.array([key_of(())]), np.ones(1, np.int64))
    points = [] if variable is DECKS else roots(ratio, 0, 1)
    return gather(
        variable, {"insurance": ratio}, tuple(Change(p, "decline", "insure") for p in points)
    )

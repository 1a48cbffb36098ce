"""The rules as short phrases, such as a casino prints on the cloth."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from odds.game.bonuses import Bonus
from odds.game.declarations import DECLARATIONS
from odds.game.notation.numbers import show_payout
from odds.game.rules import ALWAYS_SHOWN, Rules

OTHER = "{}"
"""Stands for any value without words of its own, and takes its place in them."""
WORDS: dict[str, Mapping[Any, str]] = {
    "decks": {1: "One deck", "inf": "An infinite deck", OTHER: "{} decks"},
    "blackjack_pays": {OTHER: "Blackjack pays {}"},
    "blackjack_tie": {"win": "Your blackjack always wins", "lose": "Tied blackjacks lose"},
    "naturals": {"player": "Only you can have a blackjack", "none": "A blackjack is a plain 21"},
    "peek": {
        "all": "Dealer checks for blackjack",
        "ace": "Dealer checks for blackjack under an ace only",
        "none": "Dealer does not check for blackjack",
    },
    "double": {
        "any": "Double on any total",
        "none": "No doubling",
        "hard": "Double on hard totals only",
        OTHER: "Double on {} only",
    },
    "das": {False: "No double after split"},
    "max_hands": {1: "No splitting", OTHER: "Split to {} hands"},
    "split_aces": {"hit": "Split aces may hit", "double": "Split aces may hit and double"},
    "surrender": {
        "late": "Late surrender",
        "early": "Early surrender",
        "early-ten": "Early surrender against a ten",
    },
    "charlie": {OTHER: "{} cards without a bust win"},
    "split_play": {"informed": "Split hands are played knowing the other card"},
    "spanish_deck": {True: "No 10s in the deck, only J, Q and K"},
    "dealer_22": {"push": "Dealer 22 pushes"},
    "ties": {"lose": "Dealer wins ties", "win": "You win ties"},
    "dealer_stands_on": {OTHER: "Dealer stands on hard {}"},
    "ties_lose": {OTHER: "Dealer wins ties on {}"},
    "natural_takes": {
        "original": "A dealer's blackjack takes your first bet only",
        "one-a-hand": "A dealer's blackjack takes busted bets, and one bet from each other hand",
        "busted-plus-one": "A dealer's blackjack takes busted bets, and one more",
    },
    "never_split": {OTHER: "Never split {}"},
    "doubles": {OTHER: "Double up to {} times"},
    "rescue": {True: "Surrender after doubling"},
    "free_doubles": {True: "Free doubles on hard 9 to 11"},
    "free_splits": {True: "Free splits, except tens"},
    "switch": {True: "Two hands, which may swap second cards"},
    "bonuses": {
        "21-wins": "Your 21 always wins",
        "spanish": "Your 21 always wins; bonuses for 5+ cards, 6-7-8 and 7-7-7",
        "six-cards": "Six cards without a bust win",
        "super-fun": "Six cards win; a diamond blackjack or a 5-card 21 pays 2:1",
    },
}


def _said(rules: Rules, name: str, value: Any) -> str:
    """A rule that is not in `WORDS` goes by its label."""
    if name == "h17":
        return f"Dealer {'hits' if value else 'stands on'} soft {rules.dealer_stands_on}"
    if isinstance(value, list):
        return "; ".join(map(bonus_phrase, rules.bonuses))
    label, words = DECLARATIONS[name].label, WORDS.get(name, {})
    usual = label if value is True else f"{label}: {{}}"
    return words.get(value, words.get(OTHER, usual)).format(value)


def bonus_phrase(bonus: Bonus) -> str:
    hand = replace(bonus, after_double=False, after_split=True)
    return f"{hand} always wins" if bonus.pays == 1 else f"{hand} pays {show_payout(bonus.pays)}"


def phrases(rules: Rules, only: Iterable[str] | None = None) -> list[str]:
    """A phrase for each rule that the shorthand names, or for `only` some rules.

    >>> phrases(Rules(h17=True, max_hands=1), ["h17", "max_hands"])
    ['Dealer hits soft 17', 'No splitting']
    """
    settings = rules.settings(every=True)
    if only is None:
        unusual = [
            name for name, rule in DECLARATIONS.items() if getattr(rules, name) != rule.default
        ]
        idle = ["das"] if rules.max_hands == 1 else []
        only = [name for name in settings if name in (*ALWAYS_SHOWN, *unusual) and name not in idle]
    return [_said(rules, name, settings[name]) for name in only]

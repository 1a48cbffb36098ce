"""Small shoes and varied rules, and the brute-force oracle set up for them."""

import dataclasses
from contextlib import suppress
from fractions import Fraction
from operator import add
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from odds import Game, OddsError, Rules
from tests.oracle import Bonus, Oracle

ROOT = Path(__file__).parent.parent
USUAL_CHART = ROOT / "tests" / "reading" / "usual-s17.csv"

# Small enough to deal card by card, and high enough that four hands cannot exhaust them.
ACES_AND_EIGHTS = (3, 0, 0, 0, 0, 0, 0, 5, 0, 10)
WITH_LOW_CARDS = (2, 0, 3, 0, 2, 0, 0, 0, 0, 12)
TEN_RICH = (2, 0, 0, 0, 0, 3, 0, 0, 0, 14)

OPTIONS = {
    "h17": [True],
    "blackjack_pays": [Fraction(6, 5)],
    "blackjack_tie": ["win", "lose"],
    "naturals": ["player", "none"],
    "peek": ["ace", "none"],
    "double": ["9-11", "10-11", "none", "hard", "8-12,soft 19-20"],
    "double_any_cards": [True],
    "das": [False],
    "max_hands": [1, 2, 3],
    "rsa": [True],
    "split_aces": ["hit", "double"],
    "surrender": ["late", "early", "early-ten"],
    "charlie": [5, 6],
    "split_play": ["informed"],
}
"""Every rule's values other than its default."""


def is_consistent(settings):
    return "naturals" not in settings or settings.get("peek", "none") == "none"


any_rules = (
    st.fixed_dictionaries({}, optional={rule: st.sampled_from(v) for rule, v in OPTIONS.items()})
    .filter(is_consistent)
    .map(lambda settings: Rules(**settings))
)


OWN_BONUSES = [
    {"cards": "A,T", "suits": "same", "pays": "2:1"},
    {"cards": "A,J", "suits": "spades", "pays": "10:1"},
    {"cards": "A,K", "pays": "3:1"},
    {"cards": "A,T,T", "suits": "hearts", "pays": "7:2", "after_double": True},
    {"cards": "A,A", "pays": "1:2"},
    {"total": "17-19", "min_cards": 3, "pays": "5:4", "after_split": False},
]
HOUSE_OPTIONS = {
    "spanish_deck": [True],
    "dealer_stands_on": [14, 16, 18, 19],
    "dealer_22": ["push"],
    "ties": ["lose", "win"],
    "ties_lose": ["17-19", "20-21"],
    "natural_takes": ["original", "one-a-hand", "busted-plus-one"],
    "never_split": ["A,8", "T"],
    "doubles": [2, 3],
    "rescue": [True],
    "surrender_any_cards": [True],
    "free_doubles": [True],
    "free_splits": [True],
    "exposed": [True],
    "bonuses": ["21-wins", "spanish", "six-cards", "super-fun", OWN_BONUSES],
}
"""The same for the rules that make variants, but for Switch, whose round has two hands."""


def rules_with(settings):
    """Two-deck rules with as many of these (rule, value) pairs as go together."""
    kept = {"decks": 2}
    for rule, value in settings:
        more = {rule: value}
        if rule == "natural_takes":
            more |= {"peek": kept.get("peek", "none")}
        with suppress(OddsError):
            Rules(**kept | more)
            kept |= more
    if kept.get("natural_takes") == "busted-plus-one":
        kept["max_hands"] = min(kept.get("max_hands", 2), 2)  # With more, it is only estimated.
    return Rules(**kept)


def settings_of(options):
    return [(rule, value) for rule, values in options.items() for value in values]


def _some(options, fewest):
    return st.lists(st.sampled_from(settings_of(options)), min_size=fewest, max_size=5)


house_rules = st.builds(add, _some(HOUSE_OPTIONS, 1), _some(OPTIONS, 0)).map(rules_with)
switch_rules = st.builds(add, _some(HOUSE_OPTIONS, 0), _some(OPTIONS, 0)).map(
    lambda settings: rules_with([("switch", True), *settings])
)


@st.composite
def small_shoes(draw, ranks=3, copies=4):
    """A few low cards, and so many tens that four hands cannot empty the shoe."""
    counts = [0] * 9 + [draw(st.integers(14, 16))]
    for card in draw(st.lists(st.integers(1, 9), min_size=2, max_size=ranks, unique=True)):
        counts[card - 1] = draw(st.integers(1, copies))
    return tuple(counts)


def oracle_for(rules, shoe, **more):
    settings = {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules)}
    listed = rules.settings(every=True)["bonuses"]  # The oracle has its own of the named lists.
    settings["bonuses"] = listed if isinstance(listed, str) else tuple(map(_bonus, rules.bonuses))
    return Oracle(shoe, **settings, **more)


def _bonus(bonus):
    keys = dataclasses.asdict(bonus)
    low, high = keys.pop("total")
    return Bonus(totals=range(low, high + 1), **keys)


def game_for(rules, shoe, **more):
    """The game on a small shoe. Where suits matter, the rest of the decks have been seen."""
    if all(bonus.suits == "any" for bonus in rules.bonuses):
        return Game(rules, shoe, **more)
    gone = (full - left for full, left in zip(Game(rules).shoe.counts, shoe, strict=True))
    return Game(rules, seen=cards_in(gone), **more)


def cards_in(shoe):
    return [card for card, copies in enumerate(shoe, 1) for _ in range(copies)]


@st.composite
def deals(draw, shoe, cards):
    """An upcard and an unbusted hand that leave a hole card which makes no natural."""
    upcard, hole, *hand = draw(st.permutations(cards_in(shoe)))[: cards + 2]
    assume(sum(hand) <= 21 and {upcard, hole} != {1, 10})
    return hand, upcard


def evs_of(advice):
    return {action: play.ev for action, play in advice.actions.items()}

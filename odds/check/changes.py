"""The changes that might explain some figures: other rules, and programmers' usual slips."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, product
from typing import Any, NamedTuple

from odds.game.cards import ACE, CARDS, TEN
from odds.game.strategy.rows import Pair
from odds.reading.figures import BEST, Stated
from odds.support.errors import listed

MAX_CHANGES = 4
TWO_ACES, HIGH_ACE = "1-11, both aces", "1-11, 11 the ace"
ONE, ELEVEN = 0, 11
"""Cards that count 1 and 11, and are no aces."""
RANKS = {
    "1-10": dict.fromkeys(CARDS, 1),
    "1-11": dict.fromkeys((*CARDS, ELEVEN), 1),
    TWO_ACES: dict.fromkeys(CARDS, 1) | {ACE: 2},
    HIGH_ACE: dict.fromkeys((ONE, *CARDS), 1),
}
"""The decks that a random number makes. Programs read 1 to 11 in three ways."""
Changes = tuple[tuple[str, Any], ...]


class Kind(NamedTuple):
    """One thing that might be otherwise."""

    words: Mapping[Any, str]
    """For each value to try, how it reads after `These are the figures for`."""
    bears_on: Callable[[Stated], object] = lambda cell: True
    """Whether it can move a cell's figure. Games that differ only in what cannot share it."""


def _splits(cell: Stated) -> bool:
    return isinstance(cell.hands, Pair) and cell.play in ("split", BEST)


def _splits_aces(cell: Stated) -> bool:
    return _splits(cell) and cell.hands == Pair(ACE)


def _plays_on(cell: Stated) -> bool:
    return cell.play in ("hit", "split", BEST)


def may_meet_natural(cell: Stated) -> bool:
    return cell.upcard in (TEN, ACE, None)


def _ev_meets_natural(cell: Stated) -> bool:
    return bool(cell.play) and may_meet_natural(cell)


# fmt: off
KINDS = {
    "decks": Kind({"inf": "an infinite deck", 1: "1 deck"}
                  | {decks: f"{decks} decks" for decks in (2, 6, 8, 4, 3, 5, 7)}),
    "h17": Kind({True: "a dealer who hits soft 17", False: "a dealer who stands on soft 17"}),
    "peek": Kind({"all": "a dealer who peeks", "none": "a dealer who does not peek",
                  "ace": "a dealer who peeks only under an ace"}, _ev_meets_natural),
    "das": Kind({True: "doubling after a split", False: "no doubling after a split"}, _splits),
    "max_hands": Kind({1: "no splitting"} | {n: f"splitting to {n} hands" for n in (2, 3, 4)},
                      _splits),
    "surrender": Kind({"none": "no surrender", "late": "late surrender",
                       "early": "early surrender"}, lambda cell: cell.play in ("surrender", BEST)),
    "double": Kind({"any": "doubling on any two cards", "9-11": "doubling only on 9 to 11",
                    "10-11": "doubling only on 10 or 11", "none": "no doubling"},
                   lambda cell: cell.play in ("split", BEST)),
    "hit": Kind({"one-card": "a hit that is valued as one card and then standing"}, _plays_on),
    "double_any_cards": Kind({True: "doubling on any number of cards",
                              False: "doubling only on two cards"}, _plays_on),
    "rsa": Kind({True: "resplitting aces", False: "no resplitting of aces"}, _splits_aces),
    "split_aces": Kind({"one-card": "one card to a split ace", "hit": "hitting split aces",
                        "double": "hitting and doubling split aces"}, _splits_aces),
    "split_play": Kind({"informed": "split hands that allow for the other pair card",
                        "unsplit": "split hands that are played as if unsplit"}, _splits),
    "dealer_stands_on": Kind({n: f"a dealer who stands on {n}" for n in (16, 17, 18)}),
    "aces": Kind({"one": "an ace that always counts 1", "eleven": "an ace that always counts 11",
                  "once": "a hand in which only one ace can fall from 11 to 1",
                  "fixed": "an ace that keeps the value that it had when it was drawn"}),
    "ranks": Kind({"1-10": "cards from 1 to 10 that are equally likely, so too few tens",
                   "1-11": "equally likely cards from 1 to 11, with 1 the ace",
                   TWO_ACES: "equally likely cards from 1 to 11, with 1 and 11 both aces",
                   HIGH_ACE: "equally likely cards from 1 to 11, with 11 the ace"}),
    "ties": Kind({"lose": "ties that lose", "push": "ties that push"}, lambda cell: cell.play),
    "naturals": Kind({"player": "a dealer's blackjack that is an ordinary 21"}, _ev_meets_natural),
    "no_blackjack": Kind({True: "given that the dealer has no blackjack",
                          False: "with the dealer's blackjacks left in"}, may_meet_natural),
}
SLIPS: dict[Changes, str] = {
    **{(("blackjack_pays", x),): f"a blackjack that pays {x}"
       for x in ("1:1", "6:5", "2:1", "5:2")},
    (("ties", "lose"), ("blackjack_tie", "lose")): "ties that lose",
    **{((key, value),): KINDS[key].words[value] for key, value in [
        ("double", "none"), ("max_hands", 1), ("h17", True), ("peek", "none"),
        ("dealer_stands_on", 16), ("dealer_stands_on", 18),
    ]},
}
"""What may spoil a simulator's record. To add the stake to a natural's winnings makes 5:2."""
# fmt: on
ONLY_MONEY = {"blackjack_pays", "peek"}
"""These hardly change how many rounds are won."""


def candidates(stated: Mapping[str, Any], cells: list[Stated], size: int) -> Iterator[Changes]:
    """Every way to make so many changes that bear on the table, the usual ones first."""
    options = [
        [(key, value) for value in kind.words if value != stated.get(key)]
        for key, kind in KINDS.items()
        if any(map(kind.bears_on, cells))
    ]
    for kinds in combinations(options, size):
        yield from product(*kinds)


def as_fits(changes: Changes) -> dict[str, Any]:
    return {key: "1-11" if value in (TWO_ACES, HIGH_ACE) else value for key, value in changes}


def in_words(changes: Changes) -> str:
    said = {key: KINDS[key].words[value] for key, value in changes}
    condition = said.pop("no_blackjack", "")
    game = listed(said.values() or ["this game"], "and")
    return f"{game}, {condition}" if condition else game

"""The count at the table, and the marking of a player's own."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from odds.counting.spread import Spread
from odds.game.cards import Card
from odds.game.count import Count, System, show_count
from odds.game.notation.numbers import read_number
from odds.game.shoe import Shoe

USUAL_SPREAD = Spread((1, 2, 3, 4), tuple(map(Fraction, (1, 2, 4, 8))))
"""In bets, by the true count whatever the system."""


class SeenCount(NamedTuple):
    """The count of every card that has been face up."""

    system: System
    running: Count
    unseen: int

    @staticmethod
    def of(system: System, full: Shoe, unseen: Sequence[Card]) -> "SeenCount":
        last = system.first_count(full) + system.count_all(full)
        return SeenCount(system, last - system.count(unseen), max(len(unseen), 1))

    @property
    def true(self) -> Fraction:
        return self.system.true_count(self.running, self.unseen)

    @property
    def floored(self) -> int:
        """What spreads and indices go by."""
        return self.system.floored(self.running, self.unseen)

    @property
    def usual_bets(self) -> Fraction:
        return USUAL_SPREAD.bet(floor(self.true))


class Mark(NamedTuple):
    """Whether an answer was right, and what the coach says of it."""

    right: bool
    said: str


def mark_count(typed: str, count: Count, name: str = "running count") -> Mark:
    """No answer is a wrong one."""
    if not typed.strip():
        return Mark(False, f"The {name} is {show_count(count)}.")
    if (told := read_number(typed, f"The {name}")) == count:
        return Mark(True, f"Right: the {name} is {show_count(count)}.")
    return Mark(False, f"The {name} is {show_count(count)}, not {show_count(told)}.")

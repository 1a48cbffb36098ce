"""Counting systems, and shoes of which only the count is known."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from odds.game.cards import DECK_SIZE, SPANISH_SUIT, SUIT, Card
from odds.game.notation.numbers import read_number, show_amount
from odds.game.notation.shoes import read_tags
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.support.errors import OddsError, quoted, require_choice, require_range

MAX_COUNTED_DECKS = 16
MAX_COUNT = 1000
"""The largest true count that a bet or an index play may name."""
MAX_TAG = 12
USUAL_REACH = 10
MAX_RUNNING_COUNT = 10**4
DECK_ESTIMATES = {"exact": None, "half": Fraction(1, 2), "whole": Fraction(1)}
"""To what part of a deck a player judges the cards left."""

Count = int | Fraction
"""A tag or a running count. It is a `Fraction` only where it is not whole."""
GivenSystem = str | Iterable[Any] | Mapping[Any, Any]


def as_count(number: Count) -> Count:
    return int(number) if number.denominator == 1 else number


def read_count(given: object) -> Count:
    return as_count(read_number(given, "The running count"))


def show_count(count: Count) -> str:
    return f"{'+' if count >= 0 else ''}{show_amount(count)}"


@dataclass(frozen=True)
class System:
    """A card-counting system: what seeing an ace, two, ... ten adds to the running count."""

    name: str
    tags: tuple[Count, ...]
    last_count: Count | None = None
    """Where the count stands after the last card, if the system does not start it at 0."""
    first_counts: tuple[tuple[int, int], ...] = ()
    """For a system that lists them: numbers of decks, each with its first count."""
    remark: str = ""
    """What an answer should say of how the system is counted."""
    deck_size: int = DECK_SIZE
    drift: Fraction | None = None
    """The mean tag of the shoe that the count began on, if the tags do not balance in its decks."""
    deck_estimate: str = "exact"

    @staticmethod
    def parse(given: "GivenSystem | System") -> "System":
        """Read a system's name, ten tags in the order A, 2 ... 9, T, or tags by card."""
        if isinstance(given, System):
            return given
        if isinstance(given, Mapping):
            given = [f"{card}={tag}" for card, tag in given.items()]
        if not isinstance(given, Iterable):
            raise OddsError(f"A system is a name or ten tags, not {quoted(given)}.")
        text = given if isinstance(given, str) else ";".join(map(str, given))
        if system := _BY_NAME.get(_plain(text)):
            return system
        if len(re.findall(r"\d+", text)) < 2:
            raise OddsError(
                f"Unknown counting system {quoted(text)}: choose from "
                f"{', '.join(system.name for system in SYSTEMS)}, or give ten tags, A, 2 ... 9, T."
            )
        tags = tuple(map(as_count, read_tags(text)))
        system = System("tags " + ",".join(map(show_amount, tags)), tags)
        if max(map(abs, system.points)) > MAX_TAG or len(set(tags)) == 1:
            raise OddsError(
                f"Tags must lie between -{MAX_TAG} and {MAX_TAG} once they are multiplied into "
                "whole numbers, and not all agree."
            )
        return system

    def __str__(self) -> str:
        return f"{self.name} ({self.remark})" if self.remark else self.name

    def begun_on(
        self, full: Shoe, suit: tuple[int, ...] = SUIT, deck_estimate: str = "exact"
    ) -> "System":
        """The system begun on a `full` shoe, so that on a later one it counts the cards gone.

        `suit` holds the cards of one suit of the game's decks.
        """
        deck_size, total = 4 * sum(suit), self.count_all(full)
        first = self._listed(full, deck_size) if self.first_counts else self.first_count(full)
        begun = replace(
            self,
            last_count=as_count(first + total),
            deck_size=deck_size,
            drift=Fraction(total, full.size) if self.count_all(Shoe(suit)) else None,
        )
        return begun.estimating(deck_estimate)

    def estimating(self, deck_estimate: str) -> "System":
        """The system as counted by a player who judges the decks left so finely."""
        require_choice("The deck estimate", deck_estimate, DECK_ESTIMATES)
        if self.by_running_count and deck_estimate != "exact":
            raise OddsError(
                f"{self.name} goes by the running count, which needs no estimate of the decks "
                "left: leave the deck estimate out."
            )
        return replace(self, deck_estimate=deck_estimate)

    def _listed(self, full: Shoe, deck_size: int) -> int:
        for decks, first in self.first_counts:
            if decks * deck_size == full.size:
                return first
        known = ", ".join(str(decks) for decks, _ in self.first_counts)
        raise OddsError(f"{self.name} has a first count only for {known} decks: use KO.")

    @cached_property
    def scale(self) -> int:
        """What makes every tag whole: 2 for a system with halves."""
        return math.lcm(*(tag.denominator for tag in self.tags))

    @cached_property
    def points(self) -> tuple[int, ...]:
        """The tags times `scale`."""
        return tuple(int(tag * self.scale) for tag in self.tags)

    @cached_property
    def by_running_count(self) -> bool:
        """Whether bets and plays go by the running count, as an unbalanced system's do."""
        return self.drift is not None and self.count_all(Shoe(SUIT)) != 0

    @property
    def reach(self) -> int:
        """The farthest true count worth an index: 10 for Hi-Lo, and more for larger tags."""
        own, usual = (
            sum(n * tag**2 for n, tag in zip(SUIT, each.tags, strict=True))
            for each in (self, HI_LO)
        )
        return max(round(USUAL_REACH * math.sqrt(own / usual)), USUAL_REACH)

    @property
    def count_name(self) -> str:
        """The count that spreads and indices are in."""
        return "running count" if self.by_running_count else "true count"

    def count(self, cards: Iterable[Card]) -> Count:
        return as_count(sum(self.tags[card - 1] for card in cards))

    def count_all(self, shoe: Shoe) -> Count:
        return as_count(sum(tag * n for tag, n in zip(self.tags, shoe.counts, strict=True)))

    def first_count(self, shoe: Shoe) -> Count:
        """The running count before any card of this shoe is dealt."""
        return 0 if self.last_count is None else as_count(self.last_count - self.count_all(shoe))

    def expected_count(self, unseen: Count) -> Count:
        """The running count that makes a true count of 0."""
        return 0 if self.drift is None else (self.last_count or 0) - self.drift * unseen

    def true_count(self, running_count: Count, unseen: Count) -> Fraction:
        """The running count's lead over the expected one, for each deck unseen."""
        return Fraction((running_count - self.expected_count(unseen)) * self.deck_size, unseen)

    def running_count(self, true_count: Count, unseen: int) -> Count:
        """The running count nearest to a true count."""
        exact = Fraction(true_count * unseen, self.deck_size) + self.expected_count(unseen)
        return as_count(Fraction(nearest_whole(exact * self.scale), self.scale))

    def judged(self, unseen: int) -> Count:
        """The unseen cards as the player's eye rounds them."""
        if (part := DECK_ESTIMATES[self.deck_estimate]) is None:
            return max(unseen, 1)
        step = part * self.deck_size
        return step * max(nearest_whole(unseen / step), 1)

    def floored(self, running_count: Count, unseen: int) -> int:
        """The count that the player bets and plays by."""
        if self.by_running_count:
            return math.floor(running_count)
        return math.floor(self.true_count(running_count, self.judged(unseen)))

    def flooring(self, unseen: int) -> tuple[int, int, int]:
        """Whole a, b and c such that `floored` is `(a * scale * running_count + b) // c`."""
        if self.by_running_count:
            return 1, 0, self.scale
        at_zero = self.true_count(0, self.judged(unseen))
        step = self.true_count(Fraction(1, self.scale), self.judged(unseen)) - at_zero
        c = math.lcm(at_zero.denominator, step.denominator)
        return int(step * c), int(at_zero * c), c

    def require_reachable(self, running_count: Count) -> None:
        if abs(Fraction(running_count)) > MAX_RUNNING_COUNT or running_count * self.scale % 1:
            step = show_amount(Fraction(1, self.scale))
            raise OddsError(
                f"The running count of {self.name} moves in steps of {step}, from "
                f"-{MAX_RUNNING_COUNT:,} to {MAX_RUNNING_COUNT:,}: "
                f"it cannot be {quoted(show_amount(running_count))}."
            )


_HALF = Fraction(1, 2)
SYSTEMS = (
    HI_LO := System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    KO := System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), last_count=4),
    System("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    System("Wong Halves", (-1, _HALF, 1, 1, 3 * _HALF, 1, _HALF, 0, -_HALF, -1)),
    System(
        "Red 7",
        (-1, 1, 1, 1, 1, 1, _HALF, 0, 0, -1),
        last_count=0,
        remark="every seven counted as a half",
    ),
    System("REKO", KO.tags, first_counts=((1, -1), (2, -5), (4, -12), (6, -20), (8, -27))),
    System("Uston APC", (0, 1, 2, 2, 3, 2, 2, 1, -1, -3)),
    System("Mentor", (-1, 1, 2, 2, 2, 2, 1, 0, -1, -2)),
    System("Ace-Five", (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)),
)
_OTHER_NAMES = {
    "Hi-Lo": ("high-low", "hi-low"),
    "KO": ("knock-out",),
    "Wong Halves": ("halves", "Wong's halves"),
    "Red 7": ("red seven",),
    "Uston APC": ("APC", "Uston advanced point count"),
    "Ace-Five": ("ace-5", "A-5"),
}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|count", "", name.lower()).replace("2", "ii").replace("1", "i")


_BY_NAME = {
    _plain(name): system
    for system in SYSTEMS
    for name in (system.name, *_OTHER_NAMES.get(system.name, ()))
}


def nearest_whole(number: Count) -> int:
    """Round, with halves away from zero."""
    return math.floor(abs(Fraction(number)) + _HALF) * (-1 if number < 0 else 1)


def suit_of(rules: Rules) -> tuple[int, ...]:
    return SPANISH_SUIT if rules.spanish_deck else SUIT


def require_countable(shoe: Shoe) -> None:
    if shoe.infinite:
        raise OddsError("A count tells nothing about the infinite deck: give a number of decks.")
    if shoe.size > MAX_COUNTED_DECKS * DECK_SIZE:
        raise OddsError(f"Counts are limited to shoes of {MAX_COUNTED_DECKS} decks or fewer.")


@dataclass(frozen=True)
class CountedShoe:
    """Every shoe that dealing from `full` can leave at this count, each by its probability.

    Where a question shows cards, the count includes them and `cards_left` does not.
    """

    full: Shoe
    running_count: Count
    cards_left: int
    system: System = HI_LO

    def __post_init__(self) -> None:
        require_countable(self.full)
        require_range("The number of cards left", self.cards_left, 1, self.full.size)
        self.system.require_reachable(self.running_count)

    @property
    def discards(self) -> int:
        return self.full.size - self.cards_left

    @property
    def discard_count(self) -> Count:
        """The sum of the discards' tags."""
        return self.running_count - self.system.first_count(self.full)

    def before(self, shown: tuple[Card, ...]) -> "CountedShoe":
        """The shoe as it was counted before these cards were dealt."""
        if len(shown) > self.discards:
            raise OddsError(
                f"The cards left do not include the {len(shown)} on the table, so "
                f"there are at most {self.full.size - len(shown)}, not {self.cards_left}."
            )
        earlier = self.running_count - self.system.count(shown)
        return replace(self, running_count=earlier, cards_left=self.cards_left + len(shown))


AnyShoe = Shoe | CountedShoe

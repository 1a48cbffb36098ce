"""Counting systems, and shoes of which only the count is known."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from odds.cards import DECK_SIZE, Card
from odds.errors import OddsError, quoted, require_range
from odds.game.shoe import Shoe
from odds.notation.shoes import read_tags

MAX_COUNTED_DECKS = 16
MAX_TAG = 12


@dataclass(frozen=True)
class System:
    """A card-counting system: what seeing an ace, two, ... ten adds to the running count."""

    name: str
    tags: tuple[int, ...]
    last_count: int | None = None
    """Where the count stands after the last card, if the system does not start it at 0."""

    @staticmethod
    def parse(given: str | Iterable[int]) -> "System":
        """Read a system's name, or ten tags in the order A, 2 ... 9, T."""
        text = given if isinstance(given, str) else ",".join(map(str, given))
        if system := _BY_NAME.get(_plain(text)):
            return system
        if len(re.findall(r"\d+", text)) < 2:
            raise OddsError(
                f"Unknown counting system {quoted(text)}: choose from "
                f"{', '.join(system.name for system in SYSTEMS)}, or give ten tags, A, 2 ... 9, T."
            )
        tags = read_tags(text)
        if max(map(abs, tags)) > MAX_TAG or len(set(tags)) == 1:
            raise OddsError(f"Tags must lie between -{MAX_TAG} and {MAX_TAG}, and not all agree.")
        return System("tags " + ",".join(map(str, tags)), tags)

    def count(self, cards: Iterable[Card]) -> int:
        return sum(self.tags[card - 1] for card in cards)

    def count_all(self, shoe: Shoe) -> int:
        return sum(tag * count for tag, count in zip(self.tags, shoe.counts, strict=True))

    def begun_on(self, full: Shoe) -> "System":
        """The system begun on a `full` shoe, so that on a later one it counts the cards gone."""
        return replace(self, last_count=self.first_count(full) + self.count_all(full))

    def first_count(self, shoe: Shoe) -> int:
        """The running count before any card of this shoe is dealt."""
        return 0 if self.last_count is None else self.last_count - self.count_all(shoe)


SYSTEMS = (
    HI_LO := System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), last_count=4),
    System("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|count", "", name.lower()).replace("2", "ii").replace("1", "i")


_BY_NAME = {_plain(system.name): system for system in SYSTEMS} | {
    "highlow": HI_LO,
    "hilow": HI_LO,
    "knockout": SYSTEMS[1],
}


def nearest_whole(number: Fraction) -> int:
    """Round, with halves away from zero."""
    return math.floor(abs(number) + Fraction(1, 2)) * (-1 if number < 0 else 1)


def true_count(running_count: int, cards_left: int) -> Fraction:
    return Fraction(running_count * DECK_SIZE, cards_left)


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
    running_count: int
    cards_left: int
    system: System = HI_LO

    def __post_init__(self) -> None:
        require_countable(self.full)
        require_range("The number of cards left", self.cards_left, 1, self.full.size)
        require_range("The running count", self.running_count, -(10**4), 10**4)

    @property
    def discards(self) -> int:
        return self.full.size - self.cards_left

    @property
    def discard_count(self) -> int:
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

"""A shoe whose cards are known."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import index
from typing import Any, cast

from odds.game.cards import CARDS, DECK_SIZE, MAX_DECKS, SPANISH_SUIT, SUIT, Card, name
from odds.game.declarations import read_decks
from odds.game.notation.hands import read_cards
from odds.game.notation.shoes import read_counts
from odds.support.checking import checked
from odds.support.errors import OddsError, quoted

MAX_CARDS = MAX_DECKS * DECK_SIZE


def _counts(given: Any) -> tuple[int, ...]:
    if isinstance(given, Mapping):
        given = ",".join(f"{card}={count}" for card, count in given.items())
    try:
        return read_counts(given) if isinstance(given, str) else tuple(map(index, given))
    except TypeError:
        raise OddsError(f"A shoe is ten whole numbers, not {quoted(given)}.") from None


@dataclass(frozen=True)
class Shoe:
    """The numbers of aces, twos, ... nines and tens before a round is dealt."""

    counts: tuple[int, ...]
    infinite: bool = False
    """Whether cards are drawn with replacement, so that the counts are only proportions."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "counts", _counts(self.counts))
        if len(self.counts) != len(CARDS):
            raise OddsError(f"A shoe has ten counts (A, 2 ... 9, T), not {len(self.counts)}.")
        if min(self.counts) < 0:
            raise OddsError("A shoe's counts cannot be negative.")
        if not 0 < self.size <= MAX_CARDS:
            raise OddsError(f"A shoe must hold from 1 to {MAX_CARDS:,} cards.")

    @classmethod
    def of(cls, decks: int | None, *, spanish_deck: bool = False) -> "Shoe":
        """So many full decks, of 52 cards or of 48, or the infinite deck for None."""
        suit = SPANISH_SUIT if spanish_deck else SUIT
        if (decks := read_decks(decks)) is None:
            return cls(suit, infinite=True)
        return cls(tuple(4 * decks * count for count in suit))

    @classmethod
    @checked
    def parse(cls, text: str) -> "Shoe":
        """Read `24,24,24,24,24,24,24,24,24,96` or `A=24,2=24,...`."""
        return cls(read_counts(text))

    @property
    def size(self) -> int:
        """The number of cards."""
        return sum(self.counts)

    def without(self, cards: Card | str | Iterable[Card | str]) -> "Shoe":
        """The shoe that is left once these cards have been seen."""
        seen = read_cards(cards)
        if self.infinite and seen:
            raise OddsError("Seen cards do not change the infinite deck: give a number of decks.")
        if shortage := self.shortage(seen):
            raise OddsError(shortage)
        left = (count - seen.count(card) for card, count in zip(CARDS, self.counts, strict=True))
        return Shoe(tuple(left), self.infinite)

    def shortage(self, cards: tuple[Card, ...]) -> str | None:
        """Why the shoe cannot deal these cards, if it cannot."""
        for card, count in zip(CARDS, self.counts, strict=True):
            if cards.count(card) > count and not (self.infinite and count):
                return (
                    f"That takes {cards.count(card)} of the card {name(card)}, "
                    f"but the shoe has {count}: check the cards and the shoe."
                )
        return None


GivenShoe = Shoe | str | Iterable[int] | Mapping[Any, int]


def as_shoe(given: GivenShoe) -> Shoe:
    """A shoe from ten counts in order, as text, or by card."""
    return given if isinstance(given, Shoe) else Shoe(cast(Any, given))

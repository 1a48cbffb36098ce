"""Cards are their pip values: 1 is the ace, and 10 stands for ten, jack, queen and king."""

from collections.abc import Iterable
from fractions import Fraction

Card = int
Number = Fraction | float
"""A `Fraction` is exact. A `float` is rounded, estimated or simulated."""
ROUNDING = 1e-9
"""Floats that differ by less, for their size, prove nothing. Their error stays below 1e-12."""

ACE, TEN = 1, 10
CARDS = tuple(range(ACE, TEN + 1))
UPCARDS = (*CARDS[1:], ACE)
"""The order in which charts list the dealer's cards."""

SUIT = (1, 1, 1, 1, 1, 1, 1, 1, 1, 4)
"""How many of each card one suit holds."""
SPANISH_SUIT = (1, 1, 1, 1, 1, 1, 1, 1, 1, 3)
DECK_SIZE = 52
MAX_DECKS = 1000

RANKS = "A23456789TJQK"
Suit = str
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def name(card: Card) -> str:
    return "A23456789T"[card - 1]


def spoken(card: Card) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(card, f"a {card}")


def names(cards: Iterable[Card]) -> str:
    return ",".join(map(name, cards))


def pips(counts: Iterable[int]) -> int:
    """The hard total of so many aces, twos and so on."""
    return sum(card * count for card, count in zip(CARDS, counts, strict=True))


def zero_like(number: Number) -> Number:
    """Nothing, marked as inexact if this number is."""
    return 0.0 if isinstance(number, float) else Fraction(0)

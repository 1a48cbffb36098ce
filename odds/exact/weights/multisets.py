"""Multisets of cards packed into integer keys, so that joining two is adding them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from odds.game.cards import CARDS, Card
from odds.support.arrays import Keys, Rows, Values

BITS = 6
"""The width of each card's count in a key. No round uses 63 cards."""
MASK = (1 << BITS) - 1
SHIFTS = BITS * np.arange(len(CARDS), dtype=np.int64)
UNITS = 1 << SHIFTS
LOW_CARDS = (1 << 2 * BITS) - 1
"""The part of a key that holds aces and twos. Cut there, both halves make few multisets."""


def key_of(cards: Iterable[Card]) -> int:
    return sum(1 << BITS * (card - 1) for card in cards)


def cards_of(key: int) -> list[Card]:
    return [card for card in CARDS for _ in range(count_of(card, key))]


def count_of(card: Card, keys: Any) -> Any:
    return keys >> BITS * (card - 1) & MASK


def unpack(keys: Keys) -> Values:
    """`[card - 1, key]`: how many of each card each key holds."""
    counts: Values = keys >> SHIFTS[:, None] & MASK
    return counts


def size_of(keys: Keys) -> Values:
    """The number of cards: a number and its digit sum agree modulo one less than the base."""
    return keys - keys // MASK * MASK  # NumPy divides three times as fast as it takes remainders.


def anywhere(values: Values, axes: int = 1) -> Values:
    """Whether each place on the last `axes` is nonzero for any place on those before them."""
    return np.asarray(values.any(axis=tuple(range(values.ndim - axes))))


def distinct(numbers: Values) -> tuple[Rows, Rows]:
    """The distinct ones among small numbers, and which one each is. They need no sorting."""
    places = np.bincount(numbers)
    found = places.nonzero()[0]
    places[found] = np.arange(len(found))
    return found, places.take(numbers)


def merge(keys: Keys, orders: Values) -> tuple[Values, Values]:
    """The distinct keys, and the sum of the orders of each."""
    by_key = np.argsort(keys)
    keys = keys[by_key]
    new = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=new[1:])
    firsts = new.nonzero()[0]
    return keys[firsts], np.add.reduceat(orders[by_key], firsts)


class Multisets:
    """Many multisets. Far fewer distinct halves occur among them, and the halves share work."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys

    @cached_property
    def halves(self) -> list[tuple[Values, Values]]:
        """For the low cards and the high: the distinct halves, and which one each key has."""
        low = self.keys & LOW_CARDS
        lows, low_of = distinct(low)
        # A browser's places have 32 bits.
        return [(lows.astype(np.int64), low_of), np.unique(self.keys - low, return_inverse=True)]

"""Multisets of cards packed into integer keys, so that joining two is adding them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from odds.game.cards import CARDS, Card
from odds.support.arrays import Keys, Values

BITS = 6
"""The width of each card's count in a key. No round uses 63 cards."""
MASK = (1 << BITS) - 1
SHIFTS = BITS * np.arange(len(CARDS), dtype=np.int64)
UNITS = 1 << SHIFTS
HALVES = slice(0, 2), slice(2, len(CARDS))
"""The places of the low cards and of the high, cut so that both make few multisets."""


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
    return keys % MASK


def anywhere(values: Values, axes: int = 1) -> Values:
    """Whether each place on the last `axes` is nonzero for any place on those before them."""
    return np.asarray(values.any(axis=tuple(range(values.ndim - axes))))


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
        low = self.keys & (1 << BITS * HALVES[0].stop) - 1
        occurs = np.bincount(low) > 0  # Low halves are small numbers, so they need no sorting.
        distinct = np.flatnonzero(occurs).astype(np.int64)  # A browser's places have 32 bits.
        lows = distinct, (occurs.cumsum() - 1).take(low)
        return [lows, np.unique(self.keys - low, return_inverse=True)]

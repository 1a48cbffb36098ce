"""The hot loop: the ways to draw each of the dealer's hands, summed for many sets of cards gone.

The ways factor into one table for a hand's aces and twos, its *low half*, and one for the rest,
its *high half*. Few distinct halves occur, so the tables are small.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from odds.exact.dealer.hands import DealerHands, standing_hands
from odds.exact.weights.multisets import Multisets, cards_of, distinct, unpack
from odds.game.hand import Upcard
from odds.game.rulebook import DealerRule
from odds.game.shoe import Shoe
from odds.support.arrays import Keys, Rows, Values

EXACT_BELOW = {np.float64: 2.0**53, np.int64: 2.0**63, object: np.inf}
"""Number types, the fastest first, and the size below which each holds every integer."""
TERMS_AT_ONCE = 40_000
"""Keeps the hot loop's arrays in the processor's cache."""


class Halves:
    """Some halves of the dealer's hands, smallest first. Each is a smaller one and a card."""

    def __init__(self, keys: Keys) -> None:
        drawn = [tuple(cards_of(key)) for key in keys.tolist()]
        begun = sorted({cards[:size] for cards in drawn for size in range(len(cards) + 1)} | {()})
        begun.sort(key=len)
        place = {cards: at for at, cards in enumerate(begun)}
        self.places = np.array([place[cards] for cards in drawn], np.intp)
        self.sizes = np.array(list(map(len, begun)))
        steps = [(place[c[:-1]], c[-1] - 1, c.count(c[-1]) - 1) for c in begun[1:]]
        self._smaller, self._card, self._copies = np.array([(0, 0, 0), *steps]).T
        self.by_size = _runs(self.sizes)

    def ways(self, shoe: Shoe, gone: Keys, dtype: Any) -> Values:
        """`[gone, half]`: the ways to draw it in one order, once those cards have left the shoe.

        None ever leaves an infinite shoe, so that has one row.
        """
        left = np.array(shoe.counts)[:, None]
        if shoe.infinite:
            table: Values = left.astype(dtype).take(self._card, axis=0)
        else:
            table = np.maximum(left - unpack(gone), 0).astype(dtype).take(self._card, axis=0)
            table -= self._copies[:, None].astype(dtype)
        table[0] = 1
        for run in self.by_size[2:]:
            table[run] *= table.take(self._smaller[run], axis=0)
        return np.ascontiguousarray(table.T)


def _runs(rising: Rows) -> list[slice]:
    """Where each of the numbers from 0 up is."""
    ends = np.bincount(rising).cumsum().tolist()
    return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]


class Grouping(NamedTuple):
    """The dealer's hands that gain anything, in groups that share a low half and a kind."""

    by_high: list[tuple[slice, slice, Values]]
    """For each size of high half: its halves, its groups, and each hand's orders times its gain."""
    lows: Rows
    """The low half of each group."""
    by_kind: Values
    """`[group, kind]`: 1 where the group is of that kind."""


class Tier:
    """Some of the dealer's hands, and a number type that holds their sums exactly."""

    def __init__(self, hands: DealerHands, kinds: Keys, dtype: Any) -> None:
        self.hands, self.dtype = hands, dtype
        self.kinds, self._kind_of = np.unique(kinds, return_inverse=True)
        (lows, low_of), (highs, high_of) = Multisets(hands.keys).halves
        self.halves = low, high = Halves(lows), Halves(highs)
        self._low_of, self._high_of = low.places[low_of], high.places[high_of]
        self._groupings: dict[bytes, Grouping] = {}

    def _grouping(self, gains: Values) -> Grouping:
        factors = self.hands.orders * gains[self.hands.outcomes]
        needed, (low, high) = np.flatnonzero(factors), self.halves
        shape = len(high.by_size), len(low.sizes), len(self.kinds)
        traits = np.ravel_multi_index(
            (high.sizes[self._high_of], self._low_of, self._kind_of), shape
        )
        groups, group_of = np.unique(traits[needed], return_inverse=True)
        sizes, lows, kinds = np.unravel_index(groups, shape)
        by_high = np.zeros((len(high.sizes), len(groups)), np.int64)
        by_high[self._high_of[needed], group_of] = factors[needed]
        blocks = zip(high.by_size, _runs(sizes), strict=False)
        return Grouping(
            [(a, b, by_high[a, b].astype(self.dtype)) for a, b in blocks if b.start < b.stop],
            lows,
            (np.equal.outer(kinds, range(len(self.kinds))) * 1).astype(self.dtype),
        )

    def tables(self, shoe: Shoe, *gone: Keys) -> list[Values]:
        """The ways to draw each low half and each high one, given the low and high cards gone."""
        both = zip(self.halves, gone, strict=True)
        return [halves.ways(shoe, keys, self.dtype) for halves, keys in both]

    def add_up(self, tables: list[Values], low_of: Rows, high_of: Rows, gains: Values) -> Values:
        """`[kind of hand, row]`: the sum of ways * orders * gain.

        Each row has a place in each table. Many rows share their high cards, so the high halves
        are summed out first, once for them all.
        """
        if (grouping := self._groupings.get(key := gains.tobytes())) is None:
            grouping = self._groupings[key] = self._grouping(gains)
        sums = np.zeros((len(self.kinds), len(low_of)), self.dtype)
        if not len(grouping.lows):
            return sums
        wanted, high_of = distinct(high_of)
        low, highs = tables[0].take(grouping.lows, axis=1), tables[1].take(wanted, axis=0)
        high = np.empty((len(highs), len(grouping.lows)), self.dtype)
        for halves, groups, factors in grouping.by_high:
            _product(highs[:, halves], factors, high[:, groups])
        step = TERMS_AT_ONCE // len(grouping.lows) + 1
        for start in range(0, len(low_of), step):
            some = slice(start, start + step)
            ways = low.take(low_of[some], axis=0)
            ways *= high.take(high_of[some], axis=0)
            _product(ways, grouping.by_kind, sums[:, some].T)
        return sums


def _product(ways: Values, factors: Values, out: Values) -> None:
    """`ways @ factors`. Python integers are too slow to multiply by all the zeros."""
    if ways.dtype != object:
        np.matmul(ways, factors, out=out)
        return
    for column, own in enumerate(map(np.flatnonzero, factors.T)):
        out[:, column] = ways[:, own] @ factors[own, column]


@lru_cache(maxsize=128)
def tiers_of(upcard: Upcard, rule: DealerRule, kinds: bytes, widths: bytes) -> list[Tier]:
    """The dealer's standing hands, given each one's kind and its place in `EXACT_BELOW`."""
    hands = standing_hands(upcard, rule)
    kind, width = np.frombuffer(kinds, np.int64), np.frombuffer(widths, np.intp)
    return [
        Tier(hands.where(width == place), kind[width == place], dtype)
        for place, dtype in enumerate(EXACT_BELOW)
        if place in width
    ]

"""The weight of a deal: its probability times one integer that is fixed for the shoe.

Cards drawn in one given order weigh `ways * tail`. `ways` counts the ways to pick them from the
shoe, and `tail` the ways to go on dealing to a fixed depth. Neither depends on the order.
"""

from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np

from odds.exact.weights.multisets import MASK, SHIFTS, size_of, unpack
from odds.game.cards import Number
from odds.game.shoe import Shoe
from odds.support.arrays import Keys, Values

DEALER_CARDS = 17
"""The most that the dealer can hold: 13 if standing on 17, and more if drawing to soft 19."""
DEPTH = 21 + 13 + 2 + DEALER_CARDS
"""The most cards in one weight: a hand of 21 aces, its split's others, Switch's, the dealer's."""
_TWO_COUNTS = (MASK + 1) ** 2


class Weights:
    """The weights of a shoe of known cards, as Python integers if exact and as floats if not."""

    batch: tuple[int, ...] = ()
    """The leading shape of every weight, where several shoes are evaluated at once."""

    def __init__(self, shoe: Shoe, exact: bool, depth: int = DEPTH) -> None:
        self.shoe, self.exact, self.depth = shoe, exact, depth
        self.dtype: Any = object if exact else float
        self._picks: dict[Any, Values] = {}

    @property
    def rough(self) -> "Weights":
        """This shoe's weights in floats."""
        return self._rough if self.exact else self

    @cached_property
    def _rough(self) -> "Weights":
        return Weights(self.shoe, False, self.depth)

    def picks(self, dtype: Any) -> Values:
        """`[card - 1, out, n]`: the ways to pick n of a card, in order, when some are out."""
        if dtype not in self._picks:
            gone = np.add.outer(np.arange(MASK + 1), np.arange(-1, DEALER_CARDS))
            left = np.subtract.outer(self.shoe.counts, gone * (not self.shoe.infinite))
            left[..., 0] = 1
            self._picks[dtype] = np.maximum(left, 0).astype(dtype).cumprod(axis=-1)
        return self._picks[dtype]

    @cached_property
    def _ways(self) -> Values:
        gone = np.arange(-1, MASK) * (not self.shoe.infinite)
        left = np.maximum(np.subtract.outer(self.shoe.counts, gone, dtype=np.int64), 0)
        left[:, 0] = 1
        return left.astype(self.dtype).cumprod(axis=-1)

    @cached_property
    def _ways_by_twos(self) -> Values:
        """`_ways` for two kinds of card at once, as they lie side by side in a key."""
        with np.errstate(over="ignore"):  # Only where there are more cards than any round uses.
            return (self._ways[1::2, :, None] * self._ways[::2, None, :]).ravel()

    def ways(self, keys: Keys) -> Values:
        """The ways to pick each multiset in one given order."""
        places = keys >> SHIFTS[::2, None] & _TWO_COUNTS - 1
        places += _TWO_COUNTS * np.arange(len(places))[:, None]
        ways: Values = self.rough._ways_by_twos.take(places).prod(axis=0)
        if self.exact:  # Most are small enough to be exact in floats, which are far quicker.
            large = np.flatnonzero(ways >= 2**53)
            ways[large] = 0
            ways = ways.astype(np.int64).astype(object)
            if len(large):
                ways[large] = np.take_along_axis(self._ways, unpack(keys[large]), 1).prod(axis=0)
        return ways

    def kinds(self, keys: Keys) -> Values:
        """All that `tail` needs to know of a multiset. Kinds add as multisets do."""
        return size_of(keys)

    def _choices(self, cards: int) -> Values:
        """How many cards there are to choose from at each draw. An empty shoe counts as 1."""
        choices: Values = np.maximum(
            cards - np.arange(self.depth, dtype=np.int64) * (not self.shoe.infinite), 1
        )
        return choices

    def _tails(self, cards: int) -> Values:
        places = self._choices(cards).tolist()
        if self.exact:
            return np.array([*accumulate(reversed(places), mul, initial=1)][::-1], object)
        return np.array([1 / ways for ways in accumulate(places, mul, initial=1)])

    @cached_property
    def _tail(self) -> Values:
        return self._tails(self.shoe.size)

    @cached_property
    def _places_left(self) -> Values:
        return self._choices(self.shoe.size).astype(np.int64 if self.exact else float)

    def tail(self, kinds: Keys) -> Values:
        return self._tail.take(kinds)

    def weight(self, keys: Keys) -> Values:
        weight: Values = self.ways(keys) * self.tail(self.kinds(keys))
        return weight

    @cached_property
    def whole(self) -> Any:
        """The weight of certainty."""
        return self.weight(np.zeros(1, np.int64)).sum(axis=-1)

    def fold(self, ways: Values, sums: dict[int, Values], kinds: Keys, most: int) -> Values:
        """`ways` times the sum over `more` of `sums[more] * tail(kinds + more)`, by Horner's rule.

        The caller keeps each `sums[more]` within `most` times the ways to draw that many cards.
        """
        places = self._places_left
        value = sums[0]
        for more in range(1, max(sums) + 1):
            if self.exact and value.dtype != object and 2 * most * self.shoe.size**more >= 2**63:
                value, places = value.astype(object), places.astype(object)
            value = value * places[more - 1 :].take(kinds)
            if more in sums:
                value = value + sums[more]
        folded: Values = ways * value * self.tail(kinds + max(sums))
        return folded

    def roughly(self, weights: Values) -> Values:
        """Exact weights in the units of `rough`. The integers may be too large for floats."""
        if not self.exact:
            return weights
        shares = [x if isinstance(x, float) else x / self.whole for x in weights.ravel()]
        rough: Values = np.array(shares, float).reshape(weights.shape) * self.rough.whole
        return rough

    def times(self, weights: Any, factor: Fraction | int) -> Any:
        """Weights times a payout or a share. They stay integers, which are quicker, if they can."""
        if factor == 1:
            return weights
        if not self.exact:
            return weights * float(factor)
        scaled, parts = weights * factor.numerator, factor.denominator
        whole = scaled if parts == 1 else scaled // parts
        return whole if parts == 1 or np.all(whole * parts == scaled) else scaled / Fraction(parts)

    def ratio(self, part: Any, whole: Any) -> Number:
        return ratio(part, whole, self.exact)


def ratio(part: Any, whole: Any, exact: bool) -> Number:
    """The one division at the end."""
    return Fraction(part, whole) if exact else float(part / whole)

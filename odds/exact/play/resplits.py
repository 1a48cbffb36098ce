"""The shapes that a split can take, when every pair is resplit while the rules allow.

A card that is *not* a pair card is any card less a pair card. So the value of a split is an
integer combination of the values of single hands with so many other pair cards out.
"""

from collections import Counter
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from odds.support.arrays import Counts


class Shape(NamedTuple):
    """One way for a split to end."""

    hands: int
    unpaired: int
    """Hands whose second card was no pair card. They come first; the rest took any card."""
    orders: int

    def others_out(self, unpaired: int) -> dict[int, int]:
        """Signed counts by the number of pair cards out, beside one hand's first card."""
        return {
            self.hands - 1 + paired: (-1) ** paired * comb(unpaired, paired)
            for paired in range(unpaired + 1)
        }


@cache
def shapes(limit: int) -> tuple[Shape, ...]:
    def deal(hands: int, unpaired: int) -> Counter[tuple[int, int]]:
        if hands in (limit, unpaired):
            return Counter([(hands, unpaired)])
        return deal(hands + 1, unpaired) + deal(hands, unpaired + 1)

    return tuple(Shape(*shape, orders) for shape, orders in sorted(deal(2, 0).items()))


@cache
def coefficients(
    limit: int, most: int, hands: int | None = None, first: bool = True, further: bool = True
) -> Counts:
    """`[second card is a pair card, others out - 1]`: how often one hand's value counts.

    At `most` that many others are out. With `hands`, only splits that end in so many count. It is
    the value of the `first` hand, of each `further` one, or of both.
    """
    times = np.zeros((2, most + 1), np.int64)
    for shape in shapes(limit):
        if hands in (None, shape.hands):
            counted = [first] + [further] * (shape.hands - 1)
            for others, sign in shape.others_out(shape.unpaired - 1).items():
                times[0, others] += shape.orders * sum(counted[: shape.unpaired]) * sign
            if shape.hands > shape.unpaired:
                for others, sign in shape.others_out(shape.unpaired).items():
                    times[:, others] += shape.orders * sum(counted[shape.unpaired :]) * sign
    return times[:, 1:]

"""The counts for which a counter without a chart has the best plays worked out."""

from fractions import Fraction
from math import comb

import numpy as np

from odds.exact import CountWeights, expand, leanest_usable
from odds.game.count import CountedShoe, System
from odds.game.shoe import Shoe
from odds.support.arrays import Values
from odds.support.errors import OddsError

MOST_COUNTS = 25
RARE = 1e-6
"""Counts less likely than this are not sampled."""


class CountSample:
    """A spread of the running counts after so many cards, or as deep as can be evaluated."""

    def __init__(self, full: Shoe, system: System, dealt: int) -> None:
        if (dealt := min(dealt, full.size - leanest_usable(full))) < 0:
            raise OddsError("The shoe could run out of cards during a hand: give more cards.")
        likely = _likely_counts(full, system, dealt)
        places = np.linspace(0, len(likely) - 1, min(len(likely), MOST_COUNTS))
        chosen = [likely[round(place)] for place in places.tolist()]
        self.weights = CountWeights(CountedShoe(full, 0, full.size - dealt, system), False, chosen)
        self._last = float(system.first_count(full) + system.count_all(full))
        self._richness = (np.array(chosen, float) - self._last) / (full.size - dealt)

    def nearest(self, running_counts: Values, unseen: Values) -> Values:
        """`[unseen, running count]`: the sampled count whose unseen cards have the nearest tags."""
        between = (self._richness[1:] + self._richness[:-1]) / 2
        return np.searchsorted(between, (running_counts - self._last) / unseen[:, None])


def _likely_counts(full: Shoe, system: System, dealt: int) -> list[Fraction]:
    lowest = min(system.points)
    groups = [(tag - lowest, n) for tag, n in zip(system.points, full.counts, strict=True)]
    (piles,) = expand(groups, range(dealt, dealt + 1), range(sum(t * n for t, n in groups) + 1))
    sums = np.flatnonzero(piles / comb(full.size, dealt) > RARE) + lowest * dealt
    return [system.first_count(full) + Fraction(points, system.scale) for points in sums.tolist()]

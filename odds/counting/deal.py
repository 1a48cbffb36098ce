"""The running counts of a dealt shoe, sampled for the exact evaluator."""

from fractions import Fraction
from math import comb
from typing import Any

import numpy as np

from odds.arrays import Values
from odds.cards import DECK_SIZE
from odds.errors import OddsError
from odds.exact import CountWeights, expand, leanest_usable
from odds.game.count import CountedShoe, System
from odds.game.shoe import Shoe

COUNTS_AT_A_DEPTH = 25
RARE = 1e-6
"""Counts less likely than this are not sampled."""


class Deal:
    """The running counts that dealing from a full shoe goes through."""

    def __init__(self, full: Shoe, system: System, cut: int) -> None:
        self.full, self.system, self.cut = full, system, cut
        self.deepest = full.size - leanest_usable(full)
        if self.deepest < 0:
            raise OddsError("The shoe could run out of cards during a hand: give more cards.")
        self._lowest = min(system.points)
        groups = [
            (tag - self._lowest, n) for tag, n in zip(system.points, full.counts, strict=True)
        ]
        self._piles = expand(groups, range(cut), range(sum(tag * n for tag, n in groups) + 1))

    def counts(self, dealt: int) -> tuple[Values, Values]:
        """The running counts possible after so many cards, and their chances."""
        possible = np.flatnonzero(self._piles[dealt])
        chances = (self._piles[dealt, possible] / comb(self.full.size, dealt)).astype(float)
        gone = [Fraction(n, self.system.scale) for n in (possible + self._lowest * dealt).tolist()]
        return np.array(gone) + self.system.first_count(self.full), chances

    def richness(self, counts: Values | int, dealt: int) -> Any:
        """The true count, measured so that an unbalanced one compares across depths too."""
        last = self.system.first_count(self.full) + self.system.count_all(self.full)
        return np.asarray((counts - last) * DECK_SIZE / (self.full.size - dealt), float)

    def sample(self, dealt: int) -> tuple[Values, CountWeights]:
        """The richness and weights of a spread of counts at this depth, or the deepest usable."""
        dealt = min(dealt, self.deepest)
        counts, chances = self.counts(dealt)
        likely = counts[chances > RARE]
        places = np.linspace(0, len(likely) - 1, min(len(likely), COUNTS_AT_A_DEPTH))
        chosen = likely[places.round().astype(int)]
        counted = CountedShoe(self.full, 0, self.full.size - dealt, self.system)
        return self.richness(chosen, dealt), CountWeights(counted, False, chosen.tolist())

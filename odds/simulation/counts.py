"""A counter's habits as the kernel's tables: one entry for each running count at each depth."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

import numpy as np

from odds.counting.counter import CardCounter
from odds.exact import CountWeights, expand, leanest_usable
from odds.game.cards import Card
from odds.game.count import CountedShoe, System
from odds.game.shoe import Shoe
from odds.simulation.tables import Betting, CountTables
from odds.support.arrays import Values
from odds.support.errors import OddsError

FARTHEST_COUNT = 100
"""Counts beyond this, and beyond every one that a spread or an index names, are tallied as one."""
MOST_COUNTS, RARE = 25, 1e-6
"""The best plays are worked out for so many counts, none of them less likely than this."""
Pager = Callable[[Values, Values], Values]
"""Given running counts and numbers of unseen cards: `[unseen, running count]`, the page."""


def flat_betting(cards: int, values: list[Card]) -> Betting:
    """One unit on every round, with no count."""
    # The infinite deck never shrinks, so the hole card is one unseen card more than it holds.
    zeros = np.zeros((cards + 2, 1), np.uint16)
    tags, always = np.zeros(len(values), np.int8), np.ones(1, bool)
    tables = CountTables(tags, 0, zeros, zeros, zeros.astype(bool), always, recounts=False)
    return Betting(tables, range(1), (Fraction(1),))


def counted_betting(
    shoe: Shoe, values: list[Card], counter: CardCounter, pager: Pager | None = None
) -> Betting:
    """With a `pager` the page is chosen before the deal, and otherwise by the index plays."""
    system, indices = counter.system, counter.indices
    points, start = _running_points(shoe, system)
    reach = max(FARTHEST_COUNT, *(abs(n) + 1 for n in (*counter.spread.counts, *indices.counts)))
    counts = range(-reach, reach + 1)
    unseen = np.arange(shoe.size + 1)
    a, b, c = np.array([system.flooring(left) for left in unseen.tolist()]).T[:, :, None]
    step = (np.clip((a * points + b) // c, -reach, reach) + reach).astype(np.uint16)
    if pager:
        page = pager(points / system.scale, np.maximum(unseen, 1))
    else:
        page = np.searchsorted(indices.counts, counts, side="right")[step]
    bets = tuple(map(counter.spread.bet, counts))
    tables = CountTables(
        np.array([system.points[value - 1] for value in values], np.int8),
        start,
        step,
        page.astype(np.uint16),
        np.array([indices.insures(count) for count in counts])[step],
        np.array([bet > 0 for bet in bets]),
        recounts=pager is None and bool(indices),
    )
    return Betting(tables, counts, bets)


def _running_points(shoe: Shoe, system: System) -> tuple[Values, int]:
    """Every running count that the shoe can make, in whole points, and the place of the first."""
    sums = np.multiply(system.points, shoe.counts)
    fall, rise = int(sums[sums < 0].sum()), int(sums[sums > 0].sum())
    return int(system.first_count(shoe) * system.scale) + np.arange(fall, rise + 1), -fall


class CountSample:
    """The counts for which a counter without a chart has the best plays worked out.

    They are taken after `dealt` cards, or as deep as can be evaluated.
    """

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

"""The counts at which a side bet favours the player."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import numpy as np

from odds.exact import CountWeights
from odds.game.cards import Card
from odds.game.count import Count, CountedShoe, as_count
from odds.game.rulebook import DealerRule
from odds.sidebets.definition import Definition
from odds.sidebets.pays import Pays
from odds.sidebets.tally import weigh
from odds.sidebets.value import RUNS_OUT, pays_of, require_reachable
from odds.support.errors import OddsError
from odds.support.results import Result

MAX_TRUE_COUNT = 26
"""How far from 0 the search goes: Hi-Lo's count at half the cards left."""


class CountValue(NamedTuple):
    running_count: Count
    true_count: Fraction
    ev: Fraction


@dataclass(frozen=True)
class SideBetCounts(Result):
    """A side bet's exact EV at each running count, with so many cards left."""

    name: str
    system: str
    cards_left: int
    counts: tuple[CountValue, ...]
    """In rising order: each `running_count`, with its `true_count` and `ev`."""

    @property
    def favourable(self) -> list[tuple[CountValue, CountValue]]:
        """The first and last count of each stretch in which the EV is above 0."""
        stretches = (list(run) for good, run in groupby(self.counts, lambda at: at.ev > 0) if good)
        return [(stretch[0], stretch[-1]) for stretch in stretches]

    @property
    def index(self) -> Fraction | None:
        """The true count from which every higher one favours the player, if there is one."""
        return self.favourable[-1][0].true_count if self.counts[-1].ev > 0 else None


def _running_counts(counted: CountedShoe) -> list[Count]:
    system, left = counted.system, counted.cards_left
    low, high = (system.running_count(n, left) for n in (-MAX_TRUE_COUNT, MAX_TRUE_COUNT))
    steps = range(int((high - low) * system.scale) + 1)
    return [as_count(low + Fraction(step, system.scale)) for step in steps]


def by_count(
    bet: Definition, dealer: DealerRule, counted: CountedShoe, pays: Pays | None
) -> SideBetCounts:
    """Only the depth of `counted` matters, not its count."""
    system, left, running = counted.system, counted.cards_left, _running_counts(counted)

    def before(shown: tuple[Card, ...]) -> CountWeights:
        earlier = [count - system.count(shown) for count in running]
        return CountWeights(counted.before(shown), True, earlier)

    table = np.array(list(pays_of(bet, pays).values()), object)
    lines, wholes = weigh(bet, dealer, before)
    counts = tuple(
        CountValue(count, system.true_count(count, left), weights @ table / whole)
        for count, weights, whole in zip(running, lines, wholes, strict=True)
        if whole and weights.sum() == whole
    )
    if not counts:
        raise OddsError(RUNS_OUT)
    require_reachable(bet, lines.sum(axis=0))
    return SideBetCounts(bet.name, system.name, left, counts)

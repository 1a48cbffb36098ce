"""A model of a counter's results: how often each true count occurs, and the advantage there.

Rounds are taken to start evenly through the shoe. The chance of each count is worked out at
every depth; the advantage at a few depths and counts, and interpolated between them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb, exp, sqrt
from typing import Any

import numpy as np

from odds.analysis.outcomes import outcomes
from odds.arrays import Values
from odds.cards import DECK_SIZE
from odds.counting.spread import Spread
from odds.errors import OddsError
from odds.exact import (
    CountWeights,
    Solver,
    expand,
    leanest_usable,
    opening,
    opening_spot,
    round_payback,
)
from odds.game.count import CountedShoe, System
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.progress import Progress, tracked
from odds.strategy import Strategy

DEPTHS = 5
COUNTS_AT_A_DEPTH = 25
LEAST_VARIANCE = 1e-6
RARE = 1e-6
"""Counts less likely than this take the advantage of the last likelier one."""


@dataclass(frozen=True)
class AtCount:
    frequency: float
    advantage: float
    bet: Fraction


@dataclass(frozen=True)
class Ramp:
    """Estimates per round dealt, in the units of the spread's bets. Sitting out is a round."""

    counts: Mapping[int, AtCount]
    """By floored true count."""
    round_variance: float
    """The variance of one bet off the top of the shoe, which stands in at every count."""
    fewest_cards: int | None
    """If the shoe is dealt too deep to evaluate: the cards left at the point that stands in."""

    @property
    def win_rate(self) -> float:
        return sum(at.frequency * at.advantage * float(at.bet) for at in self.counts.values())

    @property
    def flat_bet_ev(self) -> float:
        return sum(at.frequency * at.advantage for at in self.counts.values())

    @property
    def average_bet(self) -> float:
        return sum(at.frequency * float(at.bet) for at in self.counts.values())

    @property
    def standard_deviation(self) -> float:
        squares = (
            at.frequency * float(at.bet) ** 2 * (self.round_variance + at.advantage**2)
            for at in self.counts.values()
        )
        return sqrt(sum(squares) - self.win_rate**2)

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win equals one standard deviation."""
        return (self.standard_deviation / self.win_rate) ** 2 if self.win_rate > 0 else None

    @property
    def score(self) -> float | None:
        """The win per 100 rounds on a bankroll of 10,000, with the spread scaled by Kelly."""
        return 1e6 / self.n0 if self.n0 else None

    def kelly_scale(self, bankroll: float) -> float:
        """The multiple of the whole spread that makes this bankroll grow fastest."""
        return bankroll * self.win_rate / self.standard_deviation**2 if self.n0 else 0.0

    def kelly_bet(self, advantage: float, bankroll: float) -> float:
        return max(bankroll * advantage / self.round_variance, 0.0)

    def risk_of_ruin(self, bankroll: float) -> float:
        """The chance of ever losing the bankroll, by the diffusion approximation."""
        return exp(-2 * max(self.kelly_scale(bankroll), 0))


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


def _advantages(weights: CountWeights, rules: Rules, strategy: Strategy) -> Values:
    upcards = [card for card, copies in enumerate(weights.shoe.counts, 1) if copies]
    paybacks = (
        round_payback(opening(opening_spot(weights, rules, up), strategy)) for up in upcards
    )
    advantages: Values = sum(paybacks) / weights.whole - 1
    return advantages


def _starts(
    deal: Deal, rules: Rules, strategy: Strategy, depths: Values
) -> Iterator[tuple[int, float, float]]:
    """For each count at each of a run of depths: the floored true count, chance and advantage."""
    richness, weights = deal.sample(int(depths[len(depths) // 2]))
    sampled = _advantages(weights, rules, strategy)
    for dealt in depths.tolist():
        counts, chances = deal.counts(dealt)
        advantages = np.interp(deal.richness(counts, dealt), richness, sampled)
        floored = [deal.system.floored(count, deal.full.size - dealt) for count in counts]
        yield from zip(floored, chances.tolist(), advantages.tolist(), strict=True)


def ramp(
    solver: Solver, strategy: Strategy, deal: Deal, spread: Spread, progress: Progress | None
) -> Ramp:
    if (variance := float(outcomes(solver.rough, strategy).variance)) < LEAST_VARIANCE:
        raise OddsError("Every round from this shoe ends alike: give a shoe with more ranks.")
    frequency: dict[int, float] = defaultdict(float)
    winnings: dict[int, float] = defaultdict(float)
    for depths in tracked(np.array_split(np.arange(deal.cut), min(DEPTHS, deal.cut)), progress):
        for count, chance, advantage in _starts(deal, solver.rules, strategy, depths):
            frequency[count] += chance / deal.cut
            winnings[count] += chance / deal.cut * advantage
    counts = {
        count: AtCount(often, winnings[count] / often, spread.bet(count))
        for count, often in sorted(frequency.items())
    }
    fewest = deal.full.size - deal.deepest if deal.cut - 1 > deal.deepest else None
    return Ramp(counts, variance, fewest)

"""The counts at which plays change. One pass in floats serves every count of a depth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from odds.analysis.position import Position, insurance_ev
from odds.analysis.totals import NEAR_TIE, best_of, conditioned
from odds.arrays import Values
from odds.cards import ACE, Card
from odds.counting.plays import NO_SUCH_DECISION, decision_name, no_indices
from odds.errors import OddsError
from odds.exact import (
    SURRENDERS,
    CountWeights,
    Decisions,
    Evaluator,
    Solver,
    leanest_usable,
    opening,
    opening_spot,
)
from odds.game.count import Count, CountedShoe, as_count
from odds.game.rulebook import INSURANCE_PAYS
from odds.game.rules import Rules
from odds.hand import ACTIONS, OPENING_HANDS, TOTALS, Hand, Total, shown
from odds.progress import Progress, tracked
from odds.results import Result
from odds.strategy import optimal
from odds.strategy.chart import PAIRS

SHOWN = 3
"""Cards on the table at a first decision."""
INSURANCE = ("decline", "insure")
DECISIONS: list[Hand | Total] = [
    *(pair.hand for pair in PAIRS),
    *(total for total in TOTALS if total.total < 21 and not total.hands()[0].is_pair),
]


@dataclass(frozen=True)
class Index:
    """From this count up, a decision's best play is `play`; just below, it is `below`."""

    decision: str
    running_count: Count
    true_count: Fraction
    below: str
    play: str
    worth: float
    """What using it gains per round at this depth, at a flat bet of one."""
    without_surrender: bool = False
    """Whether it is for the hands that may not surrender, where the first two cards would."""


@dataclass(frozen=True)
class Indices(Result):
    """The counts at which first plays change, at one depth."""

    indices: list[Index]
    """The most valuable first."""
    evs: Mapping[str, Mapping[str, Mapping[Fraction, float]]]
    """By decision, play and true count."""
    reach: int
    """The true counts searched run this far on either side of 0."""


class Curve(NamedTuple):
    """One decision at every count: `paybacks[play, count]`, and their `weights[count]`."""

    plays: tuple[str, ...]
    paybacks: Values
    weights: Values
    asked: tuple[Hand | Total, Card] | None


class EVsByCount(Mapping[str, Mapping[str, Mapping[Fraction, float]]]):
    """Each decision's EVs, listed only when they are asked for."""

    def __init__(self, curves: Mapping[str, Curve], true_counts: list[Fraction]) -> None:
        self._curves, self._true_counts = curves, true_counts

    def __iter__(self) -> Iterator[str]:
        return iter(self._curves)

    def __len__(self) -> int:
        return len(self._curves)

    def __getitem__(self, decision: str) -> dict[str, dict[Fraction, float]]:
        curve = self._curves[decision]
        possible = np.flatnonzero(curve.weights > 0)
        counts = [self._true_counts[at] for at in possible]
        evs = curve.paybacks[:, possible] / curve.weights[possible] - 1
        return {
            str(play): dict(zip(counts, values.tolist(), strict=True))
            for play, values in zip(curve.plays, evs, strict=True)
            if np.isfinite(values).all()
        }


def _hands(decision: Hand | Total) -> tuple[Hand, ...]:
    return (decision,) if isinstance(decision, Hand) else decision.hands()


def _names_against(upcard: Card) -> list[str]:
    return [decision_name(each, upcard) for each in DECISIONS] + (
        ["insurance"] if upcard == ACE else []
    )


class CountScan:
    """Every first decision, at each running count that is a true count within reach."""

    def __init__(self, rules: Rules, counted: CountedShoe) -> None:
        self.rules, self.counted = rules, counted
        self._before = counted.before((ACE,) * SHOWN)
        if self._before.cards_left < (fewest := leanest_usable(counted.full)):
            raise OddsError(f"The shoe could run out: leave at least {fewest - SHOWN} cards in it.")
        system, left = counted.system, counted.cards_left
        self.reach = system.reach
        low, high = (
            int(system.running_count(n * self.reach, left) * system.scale) for n in (-1, 1)
        )
        self.counts = np.arange(low - 1, high + 1)
        """Running counts, in the system's points."""
        self.true_counts = [system.true_count(self._running(n), left) for n in self.counts]
        tags = system.points
        self._lowest = self.counts[0] - SHOWN * max(tags)
        earlier = range(self._lowest, self.counts[-1] - SHOWN * min(tags) + 1)
        self._weights = CountWeights(self._before, False, list(map(self._running, earlier)))

    def _running(self, points: int) -> Count:
        return as_count(Fraction(int(points), self.counted.system.scale))

    def _at_table(self, decisions: Decisions, values: Values) -> Values:
        """`[..., count, hand]`: the values by the count once each hand is shown, in all orders."""
        spot, points = decisions.spot, self.counted.system.points
        shows = [sum(points[c - 1] for c in h.cards + shown(spot.upcard)) for h in decisions.hands]
        places = np.subtract.outer(self.counts - self._lowest, shows)
        dealt: Values = values[..., places, np.arange(len(shows))]
        return dealt * (decisions.orders.astype(float) / spot.graph.scale)

    def _insurance(self, decisions: Decisions) -> Curve:
        natural, weight = (
            self._at_table(decisions, of(decisions.keys)).sum(axis=-1)
            for of in (decisions.spot.natural, decisions.spot.weight)
        )
        insured = weight + ((1 + INSURANCE_PAYS) * natural - weight) / 2  # It is half the bet.
        return Curve(INSURANCE, np.stack([weight, insured]), weight, None)

    def against(self, upcard: Card, only: str | None) -> Iterator[tuple[str, Curve]]:
        """Every decision, or `only` one. Splits are most of the work, and a total needs none."""
        spot = opening_spot(self._weights, self.rules, upcard)
        named = {decision_name(each, upcard): each for each in DECISIONS}
        if only is None:
            decisions = opening(spot, optimal)
        else:
            named = {only: named[only]} if only in named else {}
            hands = tuple(hand for each in named.values() for hand in _hands(each)) or OPENING_HANDS
            decisions = Decisions(Evaluator(spot, optimal), spot.book.suits.spread(hands))
        if named:
            values = [self._at_table(decisions, each) for each in conditioned(decisions)]
            cards = [hand.cards for hand in decisions.hands]
            for decision, each in named.items():
                own = [hand.cards for hand in _hands(each)]
                paybacks, weights = (v[..., [c in own for c in cards]].sum(axis=-1) for v in values)
                yield decision, Curve(ACTIONS, paybacks, weights, (each, upcard))
        if upcard == ACE and only in (None, "insurance"):
            yield "insurance", self._insurance(decisions)

    def _best(self, curve: Curve) -> Values:
        """The place of the best play at each count. The exact evaluator settles near ties."""
        second, first = np.sort(curve.paybacks, axis=0)[-2:]
        best: Values = curve.paybacks.argmax(axis=0)
        for at in np.flatnonzero(
            (first - second <= NEAR_TIE * curve.weights) & (curve.weights > 0)
        ):
            best[at] = self._exactly_best(curve, int(at))
        return best

    def _exactly_best(self, curve: Curve, at: int) -> int:
        count = self._running(self.counts[at])
        solver = Solver(self.rules, replace(self.counted, running_count=count))
        if not curve.asked:
            return int(insurance_ev(solver.facing(OPENING_HANDS, ACE)) > 0)
        evs = Position(solver, *curve.asked).evs
        is_open = dict(zip(ACTIONS, np.isfinite(curve.paybacks[:, at]), strict=True))
        return ACTIONS.index(best_of({play: evs[play] for play in evs if is_open[play]}))

    def indices(self, decision: str, curve: Curve) -> list[Index]:
        found = list(self._changes(decision, curve))
        is_total = curve.asked and isinstance(curve.asked[0], Total)
        if is_total and SURRENDERS in curve.paybacks.argmax(axis=0):
            paybacks = curve.paybacks.copy()
            paybacks[SURRENDERS] = -np.inf
            known = {(index.running_count, index.below, index.play) for index in found}
            found += [
                replace(index, without_surrender=True)
                for index in self._changes(decision, curve._replace(paybacks=paybacks))
                if (index.running_count, index.below, index.play) not in known
            ]
        return found

    def _changes(self, decision: str, curve: Curve) -> Iterator[Index]:
        possible = np.flatnonzero(curve.weights > 0)
        best = zip(possible.tolist(), self._best(curve)[possible].tolist(), strict=True)
        for (_, below), (at, play) in pairwise(best):
            if below != play and abs(true := self.true_counts[at]) <= self.reach:
                count = self._running(self.counts[at])
                worth = self._worth(curve, at, below, play)
                yield Index(decision, count, true, curve.plays[below], curve.plays[play], worth)

    def _worth(self, curve: Curve, at: int, below: int, play: int) -> float:
        """The gain on the rarer side of the change, over making the other side's play there."""
        upper = np.arange(len(self.counts)) >= at
        lead = curve.paybacks[play] - curve.paybacks[below]
        if curve.weights[upper].sum() < curve.weights[~upper].sum():
            return float(np.maximum(lead[upper], 0).sum())
        return float(np.maximum(-lead[~upper], 0).sum())


def indices(
    rules: Rules, counted: CountedShoe, only: str | None, progress: Progress | None
) -> Indices:
    """For every decision, or `only` the one of that name."""
    if rules.exposed or rules.switch:
        raise no_indices(rules)
    scan = CountScan(rules, counted)
    upcards = [card for card, copies in enumerate(counted.full.counts, 1) if copies]
    upcards = [card for card in upcards if not only or only in _names_against(card)]
    curves = {
        decision: curve
        for upcard in tracked(upcards, progress)
        for decision, curve in scan.against(upcard, only)
    }
    if not any(curve.weights.any() for curve in curves.values()):
        raise OddsError(NO_SUCH_DECISION)
    found = [index for decision, curve in curves.items() for index in scan.indices(decision, curve)]
    evs = EVsByCount(curves, scan.true_counts)
    return Indices(sorted(found, key=lambda index: -index.worth), evs, scan.reach)

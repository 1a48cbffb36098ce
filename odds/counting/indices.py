"""The counts at which plays change. One pass in floats serves every count of a depth."""

from collections.abc import Container, Iterator, Mapping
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
from odds.exact import CountWeights, Decisions, Solver, leanest_usable, opening, opening_spot
from odds.game.count import Count, CountedShoe, as_count
from odds.game.rulebook import INSURANCE_PAYS
from odds.game.rules import Rules
from odds.hand import ACTIONS, OPENING_HANDS, SURRENDER, TOTALS, Hand, Total, Upcard, shown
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
        tags = system.points
        self._lowest = self.counts[0] - SHOWN * max(tags)
        earlier = range(self._lowest, self.counts[-1] - SHOWN * min(tags) + 1)
        self._weights = CountWeights(self._before, False, list(map(self._running, earlier)))

    def _running(self, points: int) -> Count:
        return as_count(Fraction(int(points), self.counted.system.scale))

    def _true(self, at: int) -> Fraction:
        return self.counted.system.true_count(
            self._running(self.counts[at]), self.counted.cards_left
        )

    def _at_table(self, decisions: Decisions, values: Values, hands: Container[Hand]) -> Values:
        """Add up `[..., count before the deal, hand]` by the count once each hand is shown."""
        spot = decisions.spot
        each = [
            orders / spot.graph.scale * values[..., self._places(hand, spot.upcard), at]
            for at, (hand, orders) in enumerate(
                zip(decisions.hands, decisions.orders.tolist(), strict=True)
            )
            if hand._replace(suit=None) in hands
        ]
        return np.asarray(np.sum(each, axis=0))

    def _places(self, hand: Hand, upcard: Upcard) -> Values:
        points = sum(self.counted.system.points[card - 1] for card in hand.cards + shown(upcard))
        places: Values = self.counts - points - self._lowest
        return places

    def _insurance(self, decisions: Decisions) -> Curve:
        natural, weight = (
            self._at_table(decisions, of(decisions.keys), OPENING_HANDS)
            for of in (decisions.spot.natural, decisions.spot.weight)
        )
        insured = weight + ((1 + INSURANCE_PAYS) * natural - weight) / 2  # It is half the bet.
        return Curve(INSURANCE, np.stack([weight, insured]), weight, None)

    def against(self, upcard: Card) -> Iterator[tuple[str, Curve]]:
        decisions = opening(opening_spot(self._weights, self.rules, upcard), optimal)
        paybacks, weights = conditioned(decisions)
        for each in DECISIONS:
            hands = (each,) if isinstance(each, Hand) else each.hands()
            payback, weight = (self._at_table(decisions, v, hands) for v in (paybacks, weights))
            yield decision_name(each, upcard), Curve(ACTIONS, payback, weight, (each, upcard))
        if upcard == ACE:
            yield "insurance", self._insurance(decisions)

    def evs(self, curve: Curve) -> dict[str, dict[Fraction, float]]:
        possible = np.flatnonzero(curve.weights > 0)
        counts = [self._true(at) for at in possible.tolist()]
        evs = curve.paybacks[:, possible] / curve.weights[possible] - 1
        return {
            str(play): dict(zip(counts, values.tolist(), strict=True))
            for play, values in zip(curve.plays, evs, strict=True)
            if np.isfinite(values).all()
        }

    def best(self, curve: Curve, at: int) -> int:
        """The place of the best play. The exact evaluator settles a near tie."""
        second, first = np.sort(curve.paybacks[:, at])[-2:]
        if first - second > NEAR_TIE * curve.weights[at]:
            return int(curve.paybacks[:, at].argmax())
        solver = Solver(
            self.rules, replace(self.counted, running_count=self._running(self.counts[at]))
        )
        if curve.asked:
            evs = Position(solver, *curve.asked).evs
            is_open = dict(zip(ACTIONS, np.isfinite(curve.paybacks[:, at]), strict=True))
            return ACTIONS.index(best_of({play: evs[play] for play in evs if is_open[play]}))
        return int(insurance_ev(solver.facing(OPENING_HANDS, ACE)) > 0)

    def indices(self, decision: str, curve: Curve) -> list[Index]:
        found = list(self._changes(decision, curve))
        if curve.asked and isinstance(curve.asked[0], Total) and SURRENDER in curve.plays:
            paybacks = curve.paybacks.copy()
            paybacks[curve.plays.index(SURRENDER)] = -np.inf
            known = {(index.running_count, index.below, index.play) for index in found}
            found += [
                replace(index, without_surrender=True)
                for index in self._changes(decision, curve._replace(paybacks=paybacks))
                if (index.running_count, index.below, index.play) not in known
            ]
        return found

    def _changes(self, decision: str, curve: Curve) -> Iterator[Index]:
        possible = np.flatnonzero(curve.weights > 0).tolist()
        best = [(at, self.best(curve, at)) for at in possible]
        for (_, below), (at, play) in pairwise(best):
            if below != play and abs(true := self._true(at)) <= self.reach:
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
        for decision, curve in scan.against(upcard)
        if only in (None, decision)
    }
    if not any(curve.weights.any() for curve in curves.values()):
        raise OddsError(NO_SUCH_DECISION)
    found = [index for decision, curve in curves.items() for index in scan.indices(decision, curve)]
    evs = {decision: scan.evs(curve) for decision, curve in curves.items()}
    return Indices(sorted(found, key=lambda index: -index.worth), evs, scan.reach)

"""Where a chart gives up value: a user's mistakes, and the hands that overrule basic strategy."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from odds.analysis.basic import reached
from odds.analysis.edge import upcard_value
from odds.analysis.totals import average, best_of, worths
from odds.cards import Card, Number, name
from odds.exact import Decisions, Evaluator, Solver, opening
from odds.hand import OPENING_HANDS, Action
from odds.progress import Progress, tracked
from odds.strategy import optimal
from odds.strategy.chart import ROWS, Chart


@dataclass(frozen=True)
class Mistake:
    """A cell that differs from basic strategy, and what correcting it alone takes off the edge."""

    row: str
    upcard: str
    plays: str
    should_play: str
    cost: Number


@dataclass(frozen=True)
class ChartException:
    """Cards that overrule their total's cell, and what that gains each time and per round."""

    hand: str
    upcard: str
    play: Action
    instead_of: Action
    gain: Number
    gain_per_round: Number


def _mistakes_against(
    solver: Solver, upcard: Card, chart: Chart, basic: Chart
) -> Iterator[Mistake]:
    spot, places = solver.spot(upcard), [(row, upcard) for row in ROWS]
    column = Chart({place: chart[place] for place in places})
    wrong = [place for place in places if chart[place] != basic[place]]
    chance, ev = upcard_value(opening(spot, column)) if wrong else (0, 0)
    for place in wrong:
        _, corrected = upcard_value(opening(spot, column | {place: basic[place]}))
        if (cost := chance * (corrected - ev)) > (0 if solver.exact else 1e-15):
            yield Mistake(str(place[0]), name(upcard), chart[place], basic[place], cost)


def mistakes(
    solver: Solver, chart: Chart, basic: Chart, progress: Progress | None = None
) -> list[Mistake]:
    upcards = tracked(solver.upcards, progress)
    found = [each for upcard in upcards for each in _mistakes_against(solver, upcard, chart, basic)]
    return sorted(found, key=lambda mistake: -mistake.cost)


def _exceptions_against(solver: Solver, upcard: Card, chart: Chart) -> Iterator[ChartException]:
    spot, rules = solver.spot(upcard), solver.rules
    by_chart, best = opening(spot, chart), Evaluator(spot, optimal)
    orders = reached(by_chart)
    differing = (best.choices(None) != by_chart.evaluator.choices(None)) & (orders > 0)
    hands = tuple(
        dict.fromkeys([*OPENING_HANDS, *map(spot.graph.hand, np.flatnonzero(differing).tolist())])
    )
    for hand, worth in worths([Decisions(best, hands)]).items():
        evs = average(solver, [worth])
        (usual,), play = chart(rules, hand, upcard, tuple(evs)), best_of(evs)
        if evs[play] > evs[usual]:
            weight = worth.weight * int(orders[spot.graph.find([hand])[0]])
            chance = spot.chance(weight) / (hand.orders * int(spot.graph.shares([hand])[0]))
            gain = evs[play] - evs[usual]
            yield ChartException(str(hand), name(upcard), play, usual, gain, gain * chance)


def exceptions(
    solver: Solver, chart: Chart, progress: Progress | None = None
) -> list[ChartException]:
    upcards = tracked(solver.upcards, progress)
    found = [each for upcard in upcards for each in _exceptions_against(solver, upcard, chart)]
    return sorted(found, key=lambda exception: -exception.gain_per_round)

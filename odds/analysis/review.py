"""Where a chart gives up value: a user's mistakes, and the hands that overrule basic strategy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from odds.analysis.charting.tally import reached
from odds.analysis.charting.values import spots_by_column
from odds.analysis.edge import value_against
from odds.analysis.totals import average, best_of, worths
from odds.exact import Decisions, Evaluator, Solver, Spot, opening
from odds.game.cards import Number
from odds.game.hand import Action, upcard_name
from odds.game.strategy import optimal
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import DOUBLED, VALUES, Column, Place, column_name, in_order, parts_of
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result, ResultList

LEAST_COST = 1e-15
"""In floats, a mistake that costs a round less is a tie."""


@dataclass(frozen=True)
class Mistake(Result):
    """A cell that differs from basic strategy, and what correcting it alone takes off the edge."""

    row: str
    upcard: str
    plays: str
    should_play: str
    cost: Number


@dataclass(frozen=True)
class ChartException(Result):
    """Cards that overrule their total's cell, and what that gains each time and per round."""

    hand: str
    upcard: str
    play: Action
    instead_of: Action
    gain: Number
    gain_per_round: Number


class Mistakes(ResultList[Mistake]):
    """A chart's mistakes, the costliest first."""


class ChartExceptions(ResultList[ChartException]):
    """The hands that overrule a chart, the most valuable first."""


class _Correction(NamedTuple):
    row: str
    plays: str
    should_play: str
    cells: dict[Place, str]


def _corrections(chart: Chart, basic: Chart, column: Column) -> Iterator[_Correction]:
    """Each cell that differs. The values that decide a switch only work together, so are one."""
    values: dict[Place, str] = {}
    for row in sorted({*chart.lines, *basic.lines}, key=in_order):
        if parts_of(row)[0] == VALUES:
            values |= {(row, column): basic[row, column]} if (row, column) in basic else {}
        elif (own := chart.implied(row, column)) != (right := basic.implied(row, column)):
            yield _Correction(str(row), own, right, {(row, column): right})
    if any(chart[place] != value for place, value in values.items()):
        yield _Correction("switch values", "its own", "the EVs", values)


def _in_full(chart: Chart, basic: Chart, column: Column) -> Chart:
    """One column, with the doubled cells that it only implies, so that each can change alone."""
    doubled = (row for row in basic.lines if parts_of(row)[0] in DOUBLED)
    return chart.column(column) | {(row, column): chart.implied(row, column) for row in doubled}


def _share(solver: Solver, spots: Sequence[Spot], chart: Chart) -> Number:
    """What these upcards add to the round's EV."""
    parts = (value_against(solver, spot.upcard, chart, False) for spot in spots)
    return sum(chance * ev for chance, ev, _ in parts)


def mistakes(
    solver: Solver, chart: Chart, basic: Chart, progress: Progress | None = None
) -> Mistakes:
    spots, found = spots_by_column(solver), []
    own = {column: _in_full(chart, basic, column) for column in spots}
    wrong = [(up, each) for up in spots for each in _corrections(own[up], basic, up)]
    shares: dict[Column, Number] = {}
    for column, (row, plays, should_play, cells) in tracked(wrong, progress):
        if column not in shares:
            shares[column] = _share(solver, spots[column], own[column])
        cost = _share(solver, spots[column], own[column] | cells) - shares[column]
        if cost > (0 if solver.exact else LEAST_COST):
            found.append(Mistake(row, column_name(column), plays, should_play, cost))
    return Mistakes(sorted(found, key=lambda mistake: -mistake.cost))


def _exceptions_in(solver: Solver, spot: Spot, chart: Chart) -> Iterator[ChartException]:
    by_chart, best = opening(spot, chart), Evaluator(spot, optimal)
    orders, graph = reached(by_chart)[by_chart.bet], spot.graph
    differing = np.flatnonzero((best.choices() != by_chart.evaluator.choices()) & (orders > 0))
    hands = tuple(dict.fromkeys([*spot.book.opening_hands, *map(graph.hand, differing.tolist())]))
    for hand, worth in worths([Decisions(best, hands)]).items():
        evs = average(solver, [worth])
        (usual,), play = chart(solver.rules, hand, spot.upcard, tuple(evs)), best_of(evs)
        if (gain := evs[play] - evs[usual]) > 0:
            weight = worth.weight * int(orders[graph.find([hand])[0]])
            chance = spot.chance(weight) / (hand.orders * int(graph.shares([hand])[0]))
            against = upcard_name(spot.upcard)
            yield ChartException(str(hand), against, play, usual, gain, gain * chance)


def exceptions(solver: Solver, chart: Chart, progress: Progress | None = None) -> ChartExceptions:
    """Among hands that have not been split or doubled."""
    if solver.rules.switch:
        raise OddsError(
            "Exceptions are not listed for Switch, where they turn on the other hand's cards: "
            "ask `odds advise` about the two hands."
        )
    spots = tracked([spot for each in spots_by_column(solver).values() for spot in each], progress)
    found = [each for spot in spots for each in _exceptions_in(solver, spot, chart)]
    return ChartExceptions(sorted(found, key=lambda exception: -exception.gain_per_round))

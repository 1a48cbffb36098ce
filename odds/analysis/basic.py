"""Basic strategy: the best chart by totals and pairs, derived a column at a time.

The search runs in floats, and takes two cells for equal if only rounding separates them.
Every figure reported for the finished chart is then worked out afresh.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from odds.arrays import Values
from odds.cards import UPCARDS, Card
from odds.exact import (
    SPLITS,
    SURRENDERS,
    Decisions,
    Evaluator,
    Solver,
    Spot,
    opening,
    round_payback,
)
from odds.game.count import CountedShoe
from odds.hand import ACTIONS, OPENING_HANDS, SPLIT, TOTALS, Action, Total
from odds.progress import Progress, tracked
from odds.strategy import Strategy, never_split, optimal
from odds.strategy.chart import CELLS, PAIRS, ROWS, Chart, Pair, Row, play_of, total_of

TOTAL_CELLS = [cell for cell, plays in CELLS.items() if SPLIT not in plays]
TIE = 1e-12
MAX_PASSES = 20
REMOVAL_EFFECT = 2
"""Roughly the most that a split's other cards move a decision, times the cards in the shoe."""


def reached(decisions: Decisions) -> Values:
    """In how many orders an unsplit hand comes to each row with a decision to make."""
    orders = decisions.endings(decisions.orders, decisions.choices)[decisions.bet].reached
    orders[decisions.rows] = decisions.orders
    return orders


def _best(cells: Iterable[str], *measures: Callable[[str], float]) -> str:
    """The best cell by the first measure, with each later one breaking the ties left."""
    left = list(cells)
    for measure in measures:
        if len(left) > 1:
            values = list(map(measure, left))
            good_enough = max(values) - TIE * abs(max(values))
            left = [cell for cell, value in zip(left, values, strict=True) if value >= good_enough]
    return left[0]


def _fallback(cell: str) -> str:
    return cell[-1].upper()


def _undealt(row: Row) -> str:
    """A harmless cell for hands that the shoe cannot deal."""
    return "H" if total_of(row).total < 17 else "S"


class Hands:
    """Some of a spot's hands, each counted so many `times`, added up by total."""

    def __init__(self, spot: Spot, paybacks: Values, weights: Values, times: Values) -> None:
        samples, kind = spot.kinds()
        sums = np.stack([np.bincount(kind, values * times) for values in (weights, *paybacks)])
        self.weight: dict[Total, float] = defaultdict(float)
        self._kinds: dict[Total, list[dict[Action, float]]] = defaultdict(list)
        for hand, (weight, *by_play) in zip(samples, sums.T.tolist(), strict=True):
            if weight:
                legal = never_split(
                    spot.rules, hand, spot.upcard, spot.book.plays(hand, spot.upcard)
                )
                self.weight[Total(hand.total, hand.soft)] += weight
                self._kinds[Total(hand.total, hand.soft)].append(
                    {play: by_play[ACTIONS.index(play)] for play in legal}
                )

    def payback(self, row: Total, cell: str) -> float:
        return sum(legal[play_of(cell, legal)] for legal in self._kinds[row])


class Column:
    """What each cell would be worth against one upcard, if the other cells follow `strategy`."""

    def __init__(self, spot: Spot, strategy: Strategy) -> None:
        self.spot, evaluator = spot, Evaluator(spot, strategy)
        self.first = first = Decisions(evaluator, OPENING_HANDS, optimal, prune=True)
        paybacks = np.zeros((len(ACTIONS), len(spot.graph)))
        paybacks[: len(evaluator.paybacks)] = evaluator.paybacks
        paybacks[SURRENDERS, first.rows] = np.maximum(first.paybacks[SURRENDERS], 0)
        orders = reached(first if strategy is optimal else Decisions(evaluator, OPENING_HANDS))
        orders[first.rows[first.open_plays[SPLITS]]] = 0  # Pairs have rows of their own.
        two_cards = np.bincount(first.rows, minlength=len(spot.graph))
        weights = spot.weight(spot.graph.keys)
        self.reaching, self.opening, self.possible = (
            Hands(spot, paybacks, weights, times)
            for times in (orders, two_cards, np.ones_like(orders))
        )

    def best_for_total(self, row: Total) -> str:
        """By the hands that reach the row; where they leave a choice, by those that could."""
        if not self.possible.weight[row]:
            return _undealt(row)
        return _best(
            TOTAL_CELLS,
            lambda cell: self.reaching.payback(row, cell),
            lambda cell: self.opening.payback(row, cell),
            lambda cell: self.possible.payback(row, _fallback(cell)),
        )

    def best_for_pair(self, row: Pair) -> str:
        at = self.first.pairs.get(row.card, [None])[0]
        if at is None or not self.first.paybacks[:, at].max() > 0:
            return self.best_for_total(total_of(row))
        paybacks = dict(zip(ACTIONS, self.first.paybacks[:, at], strict=True))
        return _best(
            CELLS, lambda cell: paybacks[CELLS[cell][0]], lambda cell: paybacks[CELLS[cell][-1]]
        )

    def cells(self) -> Chart:
        best: dict[Row, str] = {row: self.best_for_total(row) for row in TOTALS}
        best |= {row: self.best_for_pair(row) for row in PAIRS}
        return Chart({(row, self.spot.upcard): cell for row, cell in best.items()})

    def rivals(self, row: Total, cell: str, margin: float) -> Iterator[str]:
        """The cells that keep this one's first play or its fallback, and are nearly as good."""
        hands = self.reaching if self.reaching.weight[row] else self.possible
        for rival in TOTAL_CELLS:
            if rival[:-1] == cell[:-1] or _fallback(rival) == _fallback(cell):
                behind = hands.payback(row, cell) - hands.payback(row, rival)
                if 0 < behind < margin * hands.weight[row]:
                    yield rival


def _settle(spot: Spot) -> tuple[Chart, Column]:
    """Improve every cell, given the others, until none changes."""
    chart = Column(spot, optimal).cells()
    for _ in range(MAX_PASSES):
        column = Column(spot, chart)
        if (better := column.cells()) == chart:
            break
        chart = better
    return chart, column


def _derive(spot: Spot, margin: float) -> Chart:
    """Split hands reach the cells too, and can tip a close one: try those on the whole round."""
    chart, column = _settle(spot)
    trials = [
        (row, rival)
        for row in TOTALS
        for rival in column.rivals(row, chart[row, spot.upcard], margin)
    ]
    value = round_payback(opening(spot, chart)) if trials else 0
    for row, rival in trials:
        changed = chart | {(row, spot.upcard): rival}
        if (tried := round_payback(opening(spot, changed))) > value * (1 + TIE):
            chart, value = changed, tried
    return chart


def basic_chart(solver: Solver, progress: Progress | None = None) -> Chart:
    rough, shoe = solver.rough, solver.shoe
    cards = shoe.cards_left if isinstance(shoe, CountedShoe) else shoe.size
    margin = 0 if solver.full.infinite or solver.rules.max_hands == 1 else REMOVAL_EFFECT / cards
    cells: dict[tuple[Row, Card], str] = {
        (row, up): _undealt(row) for row in ROWS for up in UPCARDS
    }
    for upcard in tracked(rough.upcards, progress):
        column = _derive(rough.spot(upcard), margin)
        cells |= {place: column[place] for place in column}
    return Chart(cells)

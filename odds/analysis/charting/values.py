"""The EVs behind a chart's cells, and the values of hands by which it decides a switch."""

from itertools import groupby

from odds.analysis.charting.tally import FREE_BET
from odds.analysis.totals import EVs, Worth, average, worths
from odds.exact import Decisions, Evaluator, Solver, Spot
from odds.game.cards import Card
from odds.game.hand import FIRST_BET, OPENING_HANDS, SPLIT, Bet, Hand, Total, hands_of_size
from odds.game.strategy import never_split, optimal
from odds.game.strategy.chart import Chart, valued_as
from odds.game.strategy.rows import (
    DOUBLED,
    FREE,
    NATURAL,
    VALUED,
    VALUES,
    AnyRow,
    Cards,
    Column,
    Extra,
    Place,
    column_of,
    parts_of,
)
from odds.game.suits import Suits
from odds.support.progress import Progress, tracked

SWITCHED_21 = NATURAL.hand.on(Bet(switched=True))


def spots_by_column(solver: Solver) -> dict[Column, list[Spot]]:
    """Each column that has anything to decide. An exposed natural ends the round."""
    columns: dict[Column, list[Spot]] = {}
    for upcard in solver.upcards:
        if not (isinstance(upcard, Hand) and solver.book.peeks(upcard)):
            columns.setdefault(column_of(upcard), []).append(solver.spot(upcard))
    return columns


def hand_values(spot: Spot, chart: Chart, upcard: Card) -> dict[Place, str]:
    """Each two-card hand's EV when the chart plays it, in hundredths of a bet."""
    evaluator = Evaluator(spot, chart)
    found: dict[AnyRow, list[Worth]] = {Extra(VALUES, row): [] for row in VALUED}
    groups = [Decisions(evaluator, hands) for hands in (OPENING_HANDS, (SWITCHED_21,))]
    for hand, worth in worths(groups).items():
        found[valued_as(hand)].append(worth)

    def value(hands: list[Worth]) -> int:
        weight = sum(hand.weight for hand in hands)
        payback = sum(max(hand.paybacks.values()) for hand in hands)
        return round(100 * (payback / weight - 1)) if hands else 0

    return {(row, upcard): f"{value(hands):+}" for row, hands in found.items()}


def _bet_of(table: str) -> Bet:
    if table in DOUBLED:
        doubles = DOUBLED.index(table) + 1
        return Bet(2**doubles, 2**doubles, doubles)
    return FREE_BET if table == FREE else FIRST_BET


def _hands_of(row: AnyRow, chart: Chart, suits: Suits) -> tuple[Hand, ...]:
    """The shortest hands that a row is for."""
    table, hands = parts_of(row)
    if table in DOUBLED:
        every = hands_of_size(2 + _bet_of(table).doubles)
        return suits.spread(tuple(hand for hand in every if Total(hand.total, hand.soft) == hands))
    every_suit = suits.spread(hands.hands() if isinstance(hands, Total) else (hands.hand,))
    if not isinstance(hands, Cards):
        return every_suit
    return tuple(hand for hand in every_suit if next(chart.rows_for(hand, ())) == row)


def _worths(spot: Spot, hands_of: dict[AnyRow, tuple[Hand, ...]]) -> dict[AnyRow, list[Worth]]:
    found: dict[AnyRow, list[Worth]] = {}
    for table, group in groupby(hands_of, lambda row: parts_of(row)[0]):
        rows = list(group)
        hands = tuple(dict.fromkeys(hand for row in rows for hand in hands_of[row]))
        evaluator = Evaluator(spot, optimal, _bet_of(table))
        worth = worths(
            [Decisions(evaluator, hands, never_split if table else optimal)], partly=True
        )
        found |= {row: [worth[hand] for hand in hands_of[row] if hand in worth] for row in rows}
    return found


def cell_evs(solver: Solver, chart: Chart, progress: Progress | None = None) -> dict[Place, EVs]:
    """Each cell's EVs as a first decision, with the best play after."""
    rows = [row for row in chart.lines if parts_of(row)[0] != VALUES]
    hands_of = {row: _hands_of(row, chart, solver.book.suits) for row in rows}
    columns, table = spots_by_column(solver), {}
    for column in tracked(list(columns), progress):
        by_spot = [_worths(spot, hands_of) for spot in columns[column]]
        for row in rows:
            if dealt := [worth for each in by_spot for worth in each[row]]:
                evs = average(solver, dealt).items()
                table[row, column] = {
                    p: v for p, v in evs if p != SPLIT or not isinstance(row, Total)
                }
    return table

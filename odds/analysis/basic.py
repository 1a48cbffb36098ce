"""Basic strategy: the best chart for a game, derived a column at a time.

The search runs in floats. Every figure reported for the finished chart is worked out afresh.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from odds.analysis.charting import choice
from odds.analysis.charting.tally import Tally
from odds.analysis.charting.values import hand_values, spots_by_column
from odds.exact import Solver, Spot, opening, round_payback
from odds.game.cards import SUITS, UPCARDS, Card
from odds.game.count import CountedShoe
from odds.game.hand import TOTALS
from odds.game.rulebook import Rulebook
from odds.game.strategy import optimal
from odds.game.strategy.cells import with_cards
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import (
    DEALER_21,
    DEALER_TOTALS,
    DOUBLED,
    NATURAL,
    PAIRS,
    ROWS,
    SUITED,
    VALUES,
    AnyRow,
    Cards,
    Column,
    Extra,
    Place,
    in_order,
    kind_of,
    parts_of,
    total_of,
)
from odds.support.progress import Progress, tracked

MAX_PASSES = 20
REMOVAL_EFFECT = 2
"""Roughly the most that a split's other cards move a decision, times the cards in the shoe."""


def _undealt(row: AnyRow) -> str:
    """A harmless cell for hands that the shoe cannot deal."""
    table, _ = parts_of(row)
    if table == VALUES:
        return "+0"
    return "H" if total_of(row).total < 17 and table not in DOUBLED else "S"


def _counts_cards(book: Rulebook) -> bool:
    """Whether a play can be worth something else with more cards, and not just be barred."""
    rules = book.rules
    paid_later = rules.free_doubles and rules.double_any_cards
    late_later = book.surrenders_early and rules.surrender_any_cards
    long_bonus = any(bonus.min_cards > 2 for bonus in rules.bonuses)
    return bool(rules.charlie) or long_bonus or paid_later or late_later


def _best_cells(tally: Tally, book: Rulebook, column: Column) -> Chart:
    best: dict[AnyRow, str] = {}
    totals: list[AnyRow] = [*TOTALS, *(row for row in tally.rows if isinstance(row, Extra))]
    for row in totals:
        groups = tally.rows.get(row)
        cells = choice.DOUBLED_CELLS if parts_of(row)[0] in DOUBLED else choice.TOTAL_CELLS
        if not groups:
            best[row] = _undealt(row)
        elif _counts_cards(book):
            best[row] = choice.by_cards(groups, cells, book.card_counts)
        else:
            best[row] = choice.for_total(groups, cells)
    for pair in PAIRS:
        groups = tally.rows.get(pair)
        best[pair] = choice.for_pair(groups) if groups else with_cards(best[total_of(pair)], 2)
    chart = Chart({(row, column): cell for row, cell in best.items()})
    for named in sorted((row for row in tally.rows if isinstance(row, Cards)), key=in_order):
        inherited = chart.inherited(named, column)
        if (cell := choice.for_cards(tally.rows[named], inherited)) != inherited:
            chart |= {(named, column): cell}
    return chart


def _settle(spots: Sequence[Spot], column: Column) -> tuple[Chart, Tally]:
    """Improve every cell, given the others, until none changes."""
    book = spots[0].book
    charts = [_best_cells(tally := Tally(spots, optimal), book, column)]
    while len(charts) <= MAX_PASSES and charts[-1] not in charts[:-1]:
        charts.append(_best_cells(tally := Tally(spots, charts[-1]), book, column))
    return charts[-1], tally


def _derive(spots: Sequence[Spot], column: Column, margin: float) -> Chart:
    """Split hands reach the cells too, and can tip a close one: try those on the whole round."""
    spots = [spot.remembering() for spot in spots]
    chart, tally = _settle(spots, column)
    trials = [
        (row, rival)
        for row in (TOTALS if margin else ())
        for rival in choice.rivals(tally.rows[row], chart[row, column], margin)
    ]

    def value_of(tried: Chart) -> float:
        return float(sum(round_payback(opening(spot, tried)) for spot in spots))

    value = value_of(chart) if trials else 0
    for row, rival in trials:
        changed = chart | {(row, column): rival}
        if (tried := value_of(changed)) > value * (1 + choice.TIE):
            chart, value = changed, tried
    if spots[0].rules.switch and isinstance(column, int):
        chart |= hand_values(spots[0], chart, column)
    return chart


def _margin(solver: Solver) -> float:
    """How close a cell must be to be tried on the whole round.

    None is where a cell counts cards, or where a round is not one hand against one upcard.
    """
    rules, shoe = solver.rules, solver.shoe
    if solver.full.infinite or rules.max_hands == 1:
        return 0
    if _counts_cards(solver.book) or rules.exposed or rules.switch:
        return 0
    return REMOVAL_EFFECT / (shoe.cards_left if isinstance(shoe, CountedShoe) else shoe.size)


def _joined(derived: dict[Column, Chart], columns: Sequence[Column]) -> Chart:
    """The columns side by side, with every row that any of them has."""
    rows = {*ROWS, *(row for chart in derived.values() for row in chart.lines)}
    return Chart(
        {
            (row, column): derived[column].implied(row, column)
            if column in derived
            else _undealt(row)
            for row, column in product(sorted(rows, key=in_order), columns)
        }
    )


def _across(chart: Chart, row: AnyRow) -> tuple[str, ...]:
    return tuple(chart.implied(row, column) for column in chart.columns)


def _suited_rows(chart: Chart, cards: tuple[Card, ...]) -> Iterator[tuple[Cards, tuple[str, ...]]]:
    """One row for the suits that are played alike, and one for each suit that differs."""
    suits = {Cards(cards, suit): _across(chart, Cards(cards, suit)) for suit in SUITS.values()}
    ((usual, _),) = Counter(suits.values()).most_common(1)
    yield from ((row, own) for row, own in suits.items() if own != usual)
    if usual != _across(chart, Cards(cards)):
        yield Cards(cards, SUITED), usual


def _standing_soft_rows(chart: Chart, table: str) -> list[Extra]:
    """The soft rows of a doubled table, if all of them only stand."""
    rows = [row for row in chart.lines if isinstance(row, Extra) and row.table == table]
    soft = [row for row in rows if kind_of(row.row) == "soft"]
    return soft if all(cell == "S" for row in soft for cell in _across(chart, row)) else []


def _without_idle_rows(chart: Chart) -> Chart:
    suited = {row for row in chart.lines if isinstance(row, Cards) and row.suit}
    idle = suited | {row for table in DOUBLED for row in _standing_soft_rows(chart, table)}
    cells: dict[Place, str] = {place: chart[place] for place in chart if place[0] not in idle}
    for cards in {row.cards for row in suited}:
        for row, own in _suited_rows(chart, cards):
            cells |= {(row, up): cell for up, cell in zip(chart.columns, own, strict=True)}
    return Chart(cells)


def basic_chart(solver: Solver, progress: Progress | None = None, every_hand: bool = True) -> Chart:
    """Without `every_hand`, the further hands of a split are not played by this chart."""
    book, margin = solver.book, _margin(solver) if every_hand else 0
    columns: Sequence[Column] = UPCARDS
    if solver.rules.exposed:
        columns = DEALER_TOTALS if book.peeks(NATURAL.hand) else (*DEALER_TOTALS, DEALER_21)
    spots = spots_by_column(solver.rough)
    derived = {up: _derive(spots[up], up, margin) for up in tracked(list(spots), progress)}
    return _without_idle_rows(_joined(derived, columns))

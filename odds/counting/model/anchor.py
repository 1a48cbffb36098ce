"""Making each first play's EV agree with the exact evaluator's, off the top of the shoe."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import prod

from odds.cards import ACE, TEN, Card, Number
from odds.counting.model.column import Column
from odds.game.shoe import Shoe
from odds.hand import OPENING_HANDS, SURRENDER, Action, Hand, Total, Upcard, shown
from odds.strategy.chart import Pair, Row


def _ways(shoe: Shoe, cards: tuple[Card, ...]) -> int:
    return prod(max(shoe.counts[c - 1] - cards[:at].count(c), 0) for at, c in enumerate(cards))


def _cut_short(column: Column, hand: Hand) -> float:
    """The chance of a natural that an EV at the table leaves out."""
    book, upcard, shoe = column.book, column.upcard, column.measure.grid.shoe
    early = SURRENDER in book.plays(hand, upcard) and book.gives_up_early(hand, upcard)
    if isinstance(upcard, Hand) or early or not book.peeks(upcard):
        return 0
    hole = ACE + TEN - upcard
    return max(shoe.counts[hole - 1] - hand.cards.count(hole), 0) / (shoe.size - 3)


def offsets(
    column: Column, exact: Mapping[tuple[Row, Upcard], Mapping[Action, Number]]
) -> Iterator[tuple[tuple[Hand, Upcard, Action], float]]:
    """For each row and play, the exact EV less the column's, which must play optimally."""
    grid, upcard = column.measure.grid, column.upcard
    rows: dict[Row, dict[Hand, int]] = defaultdict(dict)
    for hand in OPENING_HANDS:
        if hand.total < 21 and (ways := hand.orders * _ways(grid.shoe, hand.cards + shown(upcard))):
            rows[Pair(hand.cards[0]) if hand.is_pair else Total(hand.total, hand.soft)][hand] = ways
    for row, hands in rows.items():
        for play, ev in exact.get((row, upcard), {}).items():
            gap = 0.0
            for hand, ways in hands.items():
                modelled = column.opening(hand, play)[0, grid.top + grid.step(hand.cards + shown(upcard))]
                gap += ways * (ev - (1 + ev) * _cut_short(column, hand) - float(modelled))
            yield from (((hand, upcard, play), gap / sum(hands.values())) for hand in hands)

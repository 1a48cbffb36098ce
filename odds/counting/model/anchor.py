"""Making each first play's EV agree with the exact evaluator's.

To a player who ignores the count, a hand is worth the same at any depth as off the top of the shoe.
The comparison is made a few cards in, where the model's error has settled to what it stays at.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from math import prod

import numpy as np

from odds.cards import ACE, TEN, Card, Number
from odds.counting.model.column import Column
from odds.counting.model.grid import FLOAT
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
    deepest = np.zeros((grid.rows, grid.width), FLOAT)
    deepest[grid.starts - 1] = grid.chances[grid.starts - 1]
    shows = reduce(grid.push, shown(upcard), deepest.ravel())
    rows: dict[Row, dict[Hand, int]] = defaultdict(dict)
    for hand in OPENING_HANDS:
        if hand.total < 21 and (ways := hand.orders * _ways(grid.shoe, hand.cards + shown(upcard))):
            rows[Pair(hand.cards[0]) if hand.is_pair else Total(hand.total, hand.soft)][hand] = ways
    for row, hands in rows.items():
        where = {hand: reduce(grid.push, hand.cards, shows) for hand in hands}
        for play, ev in exact.get((row, upcard), {}).items():
            gap = 0.0
            for hand, ways in hands.items():
                modelled = column.opening(hand, play)[0] @ where[hand] / where[hand].sum()
                gap += ways * (ev - (1 + ev) * _cut_short(column, hand) - float(modelled))
            yield from (((hand, upcard, play), gap / sum(hands.values())) for hand in hands)

"""Making each first play's EV agree with the exact evaluator's.

To a player who ignores the count, a hand is worth the same at any depth as off the top of the shoe.
The comparison is made a few cards in, where the model's error has settled to what it stays at.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from math import prod

import numpy as np

from odds.counting.model.facing import Facing
from odds.counting.model.lattice import FLOAT
from odds.game.cards import ACE, TEN, Card, Number
from odds.game.hand import OPENING_HANDS, SURRENDER, Action, Hand, Total, Upcard, shown
from odds.game.shoe import Shoe
from odds.game.strategy.rows import Pair, Row


def _ways(shoe: Shoe, cards: tuple[Card, ...]) -> int:
    return prod(max(shoe.counts[c - 1] - cards[:at].count(c), 0) for at, c in enumerate(cards))


def _cut_short(facing: Facing, hand: Hand) -> float:
    """The chance of a natural that an EV at the table leaves out."""
    book, upcard, shoe = facing.book, facing.upcard, facing.measure.lattice.shoe
    early = SURRENDER in book.plays(hand, upcard) and book.gives_up_early(hand, upcard)
    if isinstance(upcard, Hand) or early or not book.peeks(upcard):
        return 0
    hole = ACE + TEN - upcard
    return max(shoe.counts[hole - 1] - hand.cards.count(hole), 0) / (shoe.size - 3)


def offsets(
    facing: Facing, exact: Mapping[tuple[Row, Upcard], Mapping[Action, Number]]
) -> Iterator[tuple[tuple[Hand, Upcard, Action], float]]:
    """For each row and play, the exact EV less the facing's, which must play optimally."""
    lattice, upcard = facing.measure.lattice, facing.upcard
    deepest = np.zeros((lattice.rows, lattice.width), FLOAT)
    deepest[lattice.starts - 1] = lattice.chances[lattice.starts - 1]
    shows = reduce(lattice.push, shown(upcard), deepest.ravel())
    rows: dict[Row, dict[Hand, int]] = defaultdict(dict)
    for hand in OPENING_HANDS:
        if hand.total < 21 and (
            ways := hand.orders * _ways(lattice.shoe, hand.cards + shown(upcard))
        ):
            rows[Pair(hand.cards[0]) if hand.is_pair else Total(hand.total, hand.soft)][hand] = ways
    for row, hands in rows.items():
        where = {hand: reduce(lattice.push, hand.cards, shows) for hand in hands}
        for play, ev in exact.get((row, upcard), {}).items():
            gap = 0.0
            for hand, ways in hands.items():
                modelled = facing.opening(hand, play)[0] @ where[hand] / where[hand].sum()
                gap += ways * (ev - (1 + ev) * _cut_short(facing, hand) - float(modelled))
            yield from (((hand, upcard, play), gap / sum(hands.values())) for hand in hands)

"""Making each first play's EV agree with the exact evaluator's.

To a player who ignores the count, a hand is worth the same at any depth as off the top of the shoe.
The comparison is made a few cards in, where the model's error has settled to what it stays at.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce

import numpy as np

from odds.analysis.totals import average, worths
from odds.counting.model.facing import Facing
from odds.counting.model.lattice import FLOAT
from odds.exact import Decisions, Evaluator, Solver
from odds.game.cards import ACE, TEN
from odds.game.hand import SURRENDER, Action, Hand, Total, Upcard, shown
from odds.game.rulebook import Rulebook
from odds.game.strategy import optimal


def _cut_short(facing: Facing, hand: Hand) -> float:
    """The chance of a natural that an EV at the table leaves out."""
    book, upcard, shoe = facing.book, facing.upcard, facing.measure.lattice.shoe
    early = SURRENDER in book.plays(hand, upcard) and book.gives_up_early(hand, upcard)
    if isinstance(upcard, Hand) or early or not book.peeks(upcard):
        return 0
    hole = ACE + TEN - upcard
    return max(shoe.counts[hole - 1] - hand.cards.count(hole), 0) / (shoe.size - 3)


def _row(book: Rulebook, hand: Hand) -> Hand | Total:
    """Hands of one total share their offsets, unless they are pairs or a bonus names them."""
    return hand if hand.is_pair or hand.cards in book.named_hands else Total(hand.total, hand.soft)


def offsets(facing: Facing, solver: Solver) -> Iterator[tuple[tuple[Hand, Upcard, Action], float]]:
    """For each row and play, the exact EV less the facing's, which must play optimally."""
    lattice, upcard, book = facing.measure.lattice, facing.upcard, facing.book
    deepest = np.zeros((lattice.rows, lattice.width), FLOAT)
    deepest[lattice.starts - 1] = lattice.chances[lattice.starts - 1]
    shows = reduce(lattice.push, shown(upcard), deepest.ravel())
    dealt = tuple(hand for hand in book.opening_hands if hand.total < 21)
    exact = worths([Decisions(Evaluator(solver.spot(upcard), optimal), dealt, optimal)])
    rows: dict[Hand | Total, list[Hand]] = defaultdict(list)
    for hand in exact:
        rows[_row(book, hand)].append(hand)
    for hands in rows.values():
        where = {hand: reduce(lattice.push, hand.cards, shows) for hand in hands}
        weight = sum(exact[hand].weight for hand in hands)
        for play, ev in average(solver, [exact[hand] for hand in hands]).items():
            gap = 0.0
            for hand in hands:
                modelled = facing.opening(hand, play)[0] @ where[hand] / where[hand].sum()
                own = ev - (1 + ev) * _cut_short(facing, hand) - float(modelled)
                gap += float(own * exact[hand].weight / weight)
            yield from (((hand, upcard, play), gap) for hand in hands)

"""What the model leaves out by forgetting which cards made the count, from the exact evaluator.

To a player who ignores the count, a hand is worth the same at any depth as off the top of the shoe.
So the two are compared a few cards in, where the model's error has settled to what it stays at.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce

import numpy as np

from odds.analysis.edge import value_round
from odds.counting.model.facing import Facing, Habits, Offsets, facings
from odds.counting.model.holdings import LARGE
from odds.counting.model.lattice import FLOAT, Lattice
from odds.counting.model.measures import PRIZE_RETURN, Means, Measure, Moments, Uncounted
from odds.exact import Decisions, Evaluator, Solver
from odds.game.count import System
from odds.game.hand import ACTIONS, Action, Hand, Total, Upcard, shown
from odds.game.rulebook import Rulebook
from odds.game.shoe import Shoe
from odds.game.strategy import Strategy, optimal
from odds.game.strategy.chart import Chart
from odds.support.arrays import Values

SETTLED = 16
"""The depth at which the model is compared with the exact evaluator."""


class Anchor:
    """The model of the first few cards of a shoe, and how far it is from the exact figures."""

    def __init__(self, book: Rulebook, shoe: Shoe, system: System) -> None:
        self.book, self.lattice = book, Lattice(shoe, system, min(shoe.size // 5, SETTLED) + 1)
        self.uncounted = Uncounted(self.lattice, book)

    def _solver(self) -> Solver:
        return Solver(self.book.rules, self.lattice.shoe, exact=False)

    def rounds(self, measure: Measure, strategy: Strategy) -> Values:
        """The values of a round that starts in each cell."""
        return np.asarray(sum(f.round() for f in facings(measure, Habits(strategy), self.offsets)))

    @cached_property
    def offsets(self) -> Offsets:
        solver, played = self._solver(), facings(self.uncounted, Habits(always_resplits=True), {})
        return dict(each for facing in played for each in self._offsets(facing, solver))

    def _row(self, hand: Hand) -> Hand | Total:
        """Hands of one total share their offsets, unless they are pairs or a bonus names them."""
        apart = hand.is_pair or hand.cards in self.book.named_hands
        return hand if apart else Total(hand.total, hand.soft)

    def _offsets(
        self, facing: Facing, solver: Solver
    ) -> Iterator[tuple[tuple[Hand, Upcard, Action], float]]:
        """For each opening hand and play, the exact EV less that of a facing at its best."""
        lattice, upcard = self.lattice, facing.upcard
        deepest = np.zeros((lattice.rows, lattice.width), FLOAT)
        deepest[lattice.starts - 1] = lattice.chances[lattice.starts - 1]
        shows = reduce(lattice.push, shown(upcard), deepest.ravel())
        hands = tuple(hand for hand in self.book.opening_hands if hand.total < 21)
        exact = Decisions(Evaluator(solver.spot(upcard), optimal), hands)
        weights = exact.spot.weight(exact.keys)
        gaps: dict[tuple[Hand | Total, Action], dict[int, float]] = defaultdict(dict)
        for at in np.flatnonzero(weights > 0).tolist():
            where = reduce(lattice.push, hands[at].cards, shows)
            for place in np.flatnonzero(exact.open_plays[:, at]):
                modelled = facing.opening(hands[at], ACTIONS[place])[0] @ where / where.sum()
                ev = exact.paybacks[place, at] / weights[at] - 1
                gaps[self._row(hands[at]), ACTIONS[place]][at] = ev - float(modelled)
        often = weights * exact.orders.astype(float)
        for (_, play), own in gaps.items():
            gap = float(np.average(list(own.values()), weights=often[list(own)]))
            yield from (((hands[at], upcard, play), gap) for at in own)

    def residue(self, strategy: Strategy) -> Values:
        """At each of the first depths: a round's exact EV, less the model's over all counts."""
        exact = value_round(self._solver(), strategy).ev
        lattice, modelled = self.lattice, self.rounds(self.uncounted, strategy)[0]
        by_depth: Values = (modelled.reshape(lattice.rows, -1) * lattice.chances).sum(axis=1)
        if not isinstance(strategy, Chart):  # The exact EV has the gain from the cards in sight.
            counted = self.rounds(Means(lattice, self.book), strategy)[0]
            by_depth += counted[lattice.top] - modelled[lattice.top]
        return float(exact) - by_depth[: lattice.starts]

    def prize_error(self, strategy: Strategy) -> float:
        """The share by which the model overstates what the prizes return."""
        if all(bonus.pays <= LARGE for bonus in self.book.bonuses.values()):
            return 0
        exact = value_round(self._solver(), strategy, par=True).bonuses
        returns = sum(each.pays * each.returns for each in exact if each.pays > LARGE)
        top = Moments(self.lattice, self.book, np.array([self.lattice.top]))
        modelled = self.rounds(top, strategy)[PRIZE_RETURN, 0]
        return float(1 - returns / modelled) if modelled else 0

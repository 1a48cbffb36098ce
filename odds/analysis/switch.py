"""Switch: two hands are dealt, and their second cards may be swapped.

Each is then the one-hand game with the other's first two cards seen. All four cards are out either
way, so keeping and switching share one weight, and their paybacks compare as they are.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from odds.analysis.par import Sums, Wagers
from odds.exact import (
    FLOAT_TIE,
    Decisions,
    Evaluator,
    Solver,
    SplitsFollowed,
    opening_spot,
    require_supply_for_two,
)
from odds.game.cards import ACE, CARDS, TEN, Card
from odds.game.hand import OPENING_HANDS, Bet, Hand
from odds.game.strategy import Strategy, switches_by
from odds.support.arrays import Counts, Mask, Rows

SWITCHED = Bet(switched=True)
HANDS = (*OPENING_HANDS, Hand.of((ACE, TEN), bet=SWITCHED))
"""A switched ace and ten is the one hand that differs from the same cards as dealt."""
AS_DEALT = np.array([OPENING_HANDS.index(Hand.of(hand.cards)) for hand in HANDS])


@cache
def _deals() -> tuple[Rows, Rows]:
    """`[first or second hand, deal]`: places in `HANDS`, if the cards are kept and if switched."""
    kept = np.array([OPENING_HANDS.index(Hand.of(cards)) for cards in product(CARDS, repeat=2)])
    switched = np.where(kept == AS_DEALT[-1], len(HANDS) - 1, kept)
    one, two, three, four = np.indices((len(CARDS),) * 4).reshape(4, -1)
    size = len(CARDS)
    return (
        np.stack([kept[one * size + two], kept[three * size + four]]),
        np.stack([switched[one * size + four], switched[three * size + two]]),
    )


class Switching:
    """Every deal of two hands against one upcard. With `par`, their wagers are kept too.

    `each` is shown the decisions beside each other hand, which are too large to keep.
    """

    def __init__(
        self,
        solver: Solver,
        upcard: Card,
        strategy: Strategy,
        par: bool = False,
        each: Callable[[int, Decisions], None] | None = None,
    ) -> None:
        require_supply_for_two(weights := solver.weights(), solver.rules)
        self.spot, self._strategy = opening_spot(weights, solver.rules, upcard), strategy
        followed: SplitsFollowed = {}
        self._upcard, shape = upcard, (len(HANDS), len(OPENING_HANDS))
        self.paybacks, self.live, self._peeked = np.zeros((3, *shape), weights.dtype)
        """`[hand, other hand]`, for one order of the four cards, where play goes on."""
        self._wagers: dict[int, Wagers] = {}
        for at, other in enumerate(OPENING_HANDS):
            if not solver.full.shortage((upcard, *other.cards)):
                spot = self.spot.seeing(other.cards, followed)
                decisions = Decisions(Evaluator(spot, strategy), HANDS, prune=True)
                self._peeked[:, at], self.live[:, at] = (
                    decisions.peeked(),
                    spot.live(decisions.keys),
                )
                self.paybacks[:, at] = decisions.best - self._peeked[:, at]
                if par:
                    self._wagers[at] = Wagers(decisions)
                if each:
                    each(at, decisions)

    def switches(self) -> Mask:
        """`[card - 1] * 4`: whether to switch, by the first hand's cards and then the second's."""
        kept, switched = _deals()
        if prefers := switches_by(self._strategy):
            deals = zip(*kept.tolist(), *switched.tolist(), strict=True)
            chosen = [
                prefers(
                    (HANDS[c].on(SWITCHED), HANDS[d].on(SWITCHED)),
                    (HANDS[a], HANDS[b]),
                    self._upcard,
                )
                for a, b, c, d in deals
            ]
            return np.reshape(chosen, (len(CARDS),) * 4)
        each = self.paybacks[:, AS_DEALT]
        keep, switch = ((each + each.T)[first, second] for first, second in (kept, switched))
        better: Mask = switch > (keep if self.spot.weights.exact else keep * (1 + FLOAT_TIE))
        return better.reshape((len(CARDS),) * 4)

    def _orders(self, first: Rows, second: Rows) -> Counts:
        """`[hand, other hand]`: how many deals end with those two."""
        places = np.ravel_multi_index((first, AS_DEALT[second]), self.paybacks.shape)
        return np.bincount(places, minlength=self.paybacks.size).reshape(self.paybacks.shape)

    def value(self) -> tuple[Any, Sums]:
        """One hand's part of the round's payback, and the sums of its wagers."""
        kept, switched = _deals()
        orders = self._orders(*np.where(self.switches().ravel(), switched, kept))
        sums = Sums()
        for at, wagers in self._wagers.items():
            sums.add(wagers.sums(orders[:, at]))
        return (orders * self.paybacks + self._orders(*kept) * self._peeked).sum(), sums

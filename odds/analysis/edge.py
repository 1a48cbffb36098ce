"""The value of a whole round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from odds.analysis.par import WAGER, BonusReturn, Sums, Wagers, bonus_returns
from odds.exact import Decisions, Solver, Spot, is_exact, opening, round_payback
from odds.game.cards import Card, Number
from odds.game.hand import Upcard, upcard_name
from odds.game.strategy import Strategy
from odds.support.progress import Progress, tracked
from odds.support.results import Result


@dataclass(frozen=True)
class RoundValue(Result):
    """The player's EV for one round, and the same for each upcard beside that upcard's chance."""

    ev: Number
    by_upcard: Mapping[str, Number]
    upcard_chances: Mapping[str, Number]
    wager: Number | None = None
    """The average total wager in first bets, with doubles and splits but without free bets."""
    edge_on_wager: Number | None = None
    """The house edge as a share of that."""
    bonuses: tuple[BonusReturn, ...] = ()


def _chance_and_ev(spot: Spot, payback: Any) -> tuple[Number, Number]:
    weights, weight = spot.weights, spot.weight(np.zeros(1, np.int64))[0] * spot.orders
    return weights.ratio(weight, weights.whole), weights.ratio(payback - weight, weight)


def upcard_value(decisions: Decisions) -> tuple[Number, Number]:
    """The chance of an opening's upcard, and the round's EV against it."""
    chance, ev = _chance_and_ev(decisions.spot, round_payback(decisions))
    return chance, ev if is_exact(decisions) else float(ev)


def value_against(
    solver: Solver, upcard: Upcard, strategy: Strategy, par: bool
) -> tuple[Number, Number, Sums]:
    """The upcard's chance, the EV against it, and with `par` the sums of its wagers."""
    if solver.rules.switch:
        from odds.analysis.switch import Switching

        switching = Switching(solver, cast(Card, upcard), strategy, par)
        payback, sums = switching.value()
        return *_chance_and_ev(switching.spot, payback), sums
    decisions = opening(solver.spot(upcard), strategy)
    return *upcard_value(decisions), Wagers(decisions).sums(decisions.orders) if par else Sums()


def value_round(
    solver: Solver, strategy: Strategy, progress: Progress | None = None, par: bool = False
) -> RoundValue:
    """With `par`, the wager and the bonuses are worked out too. In Switch all is per hand."""
    chances, evs, sums = {}, {}, Sums()
    for upcard in tracked(solver.upcards, progress):
        name = upcard_name(upcard)
        chances[name], evs[name], more = value_against(solver, upcard, strategy, par)
        sums.add(more)
    ev = sum(chances[upcard] * evs[upcard] for upcard in evs)
    if not par:
        return RoundValue(ev, evs, chances)
    if isinstance(ev, float):  # Then all that follows is inexact too.
        sums[WAGER] = float(sums[WAGER])
    bonuses = bonus_returns(solver.book, sums)
    return RoundValue(ev, evs, chances, sums[WAGER], -ev / sums[WAGER], bonuses)

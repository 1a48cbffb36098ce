"""The value of a whole round."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from odds.cards import Number, name
from odds.exact import Decisions, Solver, is_exact, opening, round_payback
from odds.progress import Progress, tracked
from odds.results import Result
from odds.strategy import Strategy


@dataclass(frozen=True)
class Round(Result):
    """The player's EV for one round, and the same for each upcard beside that upcard's chance."""

    ev: Number
    by_upcard: Mapping[str, Number]
    upcard_chances: Mapping[str, Number]


def upcard_value(decisions: Decisions) -> tuple[Number, Number]:
    """The chance of an opening's upcard, and the round's EV against it."""
    weights, weight = decisions.spot.weights, decisions.spot.weight(np.zeros(1, np.int64))[0]
    ev = weights.ratio(round_payback(decisions) - weight, weight)
    return weights.ratio(weight, weights.whole), ev if is_exact(decisions) else float(ev)


def value_round(solver: Solver, strategy: Strategy, progress: Progress | None = None) -> Round:
    chances, evs = {}, {}
    for upcard in tracked(solver.upcards, progress):
        decisions = opening(solver.spot(upcard), strategy)
        chances[name(upcard)], evs[name(upcard)] = upcard_value(decisions)
    return Round(sum(chances[upcard] * evs[upcard] for upcard in evs), evs, chances)

"""Running the chain: for so many rounds, or for as long as play goes on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import sqrt

import numpy as np

from odds.analysis.outcomes import Outcomes
from odds.game.cards import Number
from odds.risk.chain import Chain, TooLargeError
from odds.risk.matrix import work_of
from odds.risk.staking import Staking
from odds.risk.visits import visits_until_stopping
from odds.support.arrays import Values
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result

PERCENTILES = (5, 25, 50, 75, 95)
TOLERANCE = 1e-12
"""The most probability that may wander beyond the money that is followed."""
MAX_WORK = 5 * 10**10
"""Transitions times rounds: about a minute."""
CHECKPOINTS = 100


@dataclass(frozen=True)
class Risk(Result):
    """What becomes of a bankroll. Results are gains on it; None means no finite value."""

    ruin: Number
    """The chance that, after some round, less than one bet is left."""
    goal: Number | None
    ahead: Number
    expected_result: float | None = None
    expected_rounds: float | None = None
    percentiles: Mapping[int, float] = field(default_factory=dict)
    history: Mapping[int, Mapping[int, float]] = field(default_factory=dict, repr=False)
    """The percentiles after various numbers of rounds."""


def _percentiles(chain: Chain, chances: Values) -> dict[int, float]:
    places = np.searchsorted(chances.cumsum(), np.array(PERCENTILES) / 100 - TOLERANCE)
    return {
        p: float(int(chain.gains[at]) * chain.unit)
        for p, at in zip(PERCENTILES, places, strict=True)
    }


def _summary(chain: Chain, chances: Values, rounds: float) -> Risk:
    def chance(where: Values) -> float:
        return min(max(float(chances[where].sum()), 0.0), 1.0)

    return Risk(
        ruin=chance(chain.gains < chain.solvent),
        goal=chance(chain.gains >= chain.goal) if chain.goal else None,
        ahead=chance(chain.gains > 0),
        expected_result=float(chances @ chain.gains) * float(chain.unit),
        expected_rounds=rounds,
        percentiles=_percentiles(chain, chances),
    )


def _for_rounds(chain: Chain, rounds: int, progress: Progress | None) -> tuple[Values, Risk]:
    transitions, states = chain.transitions().quickest(), chain.start()
    if work_of(transitions) * rounds > MAX_WORK:
        raise TooLargeError
    visits, history = np.zeros_like(states), {0: _percentiles(chain, chain.by_gain(states))}
    for some in tracked(np.array_split(np.arange(rounds), min(rounds, CHECKPOINTS)), progress):
        for _ in some:
            visits += states  # Play leaves a stopped state after one visit, so these add up.
            states = transitions @ states
        states[states < 1e-200] = 0  # Subnormal floats are very slow.
        chances = chain.by_gain(states) + chain.by_gain(visits) * ~chain.playing
        history[int(some[-1]) + 1] = _percentiles(chain, chances)
    played = float(chain.by_gain(visits)[chain.playing].sum())
    return chances, replace(_summary(chain, chances, played), history=history)


def _long_run(chain: Chain, progress: Progress | None = None) -> tuple[Values, Risk]:
    visits = chain.by_gain(visits_until_stopping(chain, progress))
    chances = visits * ~chain.playing
    return chances, _summary(chain, chances, float(visits[chain.playing].sum()))


def _follow(round_: Outcomes, staking: Staking, span: float, progress: Progress | None) -> Risk:
    """Widen the span of money until next to nothing wanders out of it."""
    while True:
        chain = Chain(round_.net, staking, span)
        if staking.rounds:
            chances, found = _for_rounds(chain, staking.rounds, progress)
        else:
            chances, found = _long_run(chain, progress)
        if chances[chain.beyond_span].sum() < TOLERANCE:
            return found
        span *= 2


def _without_end(round_: Outcomes, staking: Staking) -> Risk:
    """With no goal, only ruin stops play."""
    if min(round_.net) >= 0:
        return Risk(Fraction(0), None, Fraction(max(round_.net) > 0))
    certain = Risk(Fraction(1), None, Fraction(0))
    if round_.ev == 0:
        return certain
    # The chance of ever drifting x bets against the edge is about exp(-2 * edge * x / variance).
    far = float(16 * round_.variance / abs(float(round_.ev)) + 8) * float(staking.steps[-1])
    span = far + float(staking.bankroll / staking.bet)
    try:
        chain = Chain(round_.net, staking, span)
    except TooLargeError:
        chain = None
    if not (chain and chain.is_narrow):
        if round_.ev > 0:
            raise OddsError("Endless play is past the limit on work here: give rounds or a goal.")
        return certain
    _, found = _long_run(chain)
    if round_.ev > 0:
        return Risk(found.ruin, None, 1 - found.ruin)
    return replace(found, ruin=certain.ruin, ahead=certain.ahead)


def risk(round_: Outcomes, staking: Staking, progress: Progress | None = None) -> Risk:
    if staking.rounds:
        swing = 8 * sqrt(staking.rounds * round_.variance) + staking.rounds * abs(float(round_.ev))
        top = float(staking.steps[-1])
        return _follow(round_, staking, swing * sqrt(top) + 16 * top, progress)
    if staking.goal and set(round_.net) != {0}:
        return _follow(round_, staking, float(staking.goal / staking.bet), progress)
    return _without_end(round_, staking)

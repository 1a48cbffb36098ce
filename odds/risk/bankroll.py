"""Running the chain: for so many rounds, or for as long as play goes on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import log, prod, sqrt

import numpy as np

from odds.analysis.outcomes import Outcomes
from odds.game.cards import Number
from odds.risk.chain import Chain, TooLargeError
from odds.risk.staking import Staking
from odds.risk.visits import is_narrow, visits_until_stopping
from odds.support.arrays import Values
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result

PERCENTILES = (5, 25, 50, 75, 95)
TOLERANCE = 1e-12
"""The most probability that may wander beyond the money that is followed."""
MAX_WORK = 5 * 10**10
"""States times moves times rounds: under a minute."""
CHECKPOINTS = 100
QUICK_STATES = 10**5
"""Where ruin is certain, its other figures are worth about a second."""
ENDLESS = 1e30
Net = Mapping[Fraction, Number]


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
    if places[-1] >= len(chances) - 1 and chain.high == chain.goal:
        raise TooLargeError  # It is a win that passes the goal by more than is followed.
    return {
        p: float((int(chain.gains[0]) + int(at)) * chain.unit)
        for p, at in zip(PERCENTILES, places, strict=True)
    }


def _summary(chain: Chain, chances: Values, visits: Values) -> Risk:
    def chance(where: Values) -> float:
        return min(max(float(chances[where].sum()), 0.0), 1.0)

    # Summed round by round, the result includes the wins that a cap cuts short.
    played = visits.sum(axis=1)
    gain = sum(played[move.step] * move.chance * move.gain for move in chain.moves)
    return Risk(
        ruin=chance(chain.gains < chain.solvent),
        goal=chance(chain.gains >= chain.goal) if chain.goal else None,
        ahead=chance(chain.gains > 0),
        expected_result=float(gain) * float(chain.unit),
        expected_rounds=float(played.sum()),
        percentiles=_percentiles(chain, chances),
    )


def _longest_fall(net: Net, rounds: float) -> float:
    """A loss that so many rounds of at most one bet all but never reach: Chernoff's bound."""
    results, chances = np.array(list(net.items()), float).T
    tilts = np.geomspace(1e-9, 100, 500)
    with np.errstate(all="ignore"):
        growth = np.expm1(-np.outer(tilts, results)) @ chances
        return float(np.nanmin((rounds * np.log1p(growth.clip(0)) - log(TOLERANCE / 100)) / tilts))


def _usual_swing(net: Net, rounds: int) -> float:
    """How far so many flat bets range, without any wins too rare to reach a percentile."""
    results, chances = np.array(sorted(net.items(), reverse=True), float).T
    usual = np.where(rounds * chances.cumsum() > 0.04, chances, 0)
    return 8 * sqrt(rounds * usual @ results**2) + rounds * abs(float(usual @ results))


def _for_rounds(chain: Chain, rounds: int, fall: int, progress: Progress | None) -> Risk | None:
    """None if the chain's span proves too short. Nobody loses more than `fall` units."""
    if len(chain.inner_moves) * chain.shape[1] * rounds > MAX_WORK:
        raise TooLargeError
    states, visits = chain.start(), np.zeros(chain.shape)
    history = {0: dict.fromkeys(PERCENTILES, 0.0)}
    for some in tracked(np.array_split(np.arange(rounds), min(rounds, CHECKPOINTS)), progress):
        for _ in some:
            visits += states
            states = chain.play_round(states)
        states[states < 1e-200] = 0  # Subnormal floats are very slow.
        chances = chain.exits(visits)
        chances[chain.playing] = states.sum(axis=0)
        cut_short = 0.0
        if chain.capped:
            cut_short, chances[-1] = chances[-1], 0
        if chain.low > chain.solvent and chances[: chain.playing.start].sum() > TOLERANCE:
            return None
        history[int(some[-1]) + 1] = percentiles = _percentiles(chain, chances)
        # A cap changes no figure while those whom it holds stay above every percentile and bet.
        clear = max(
            percentiles[max(PERCENTILES)] / chain.unit, chain.units(chain.staking.steps[-1])
        )
        if cut_short > TOLERANCE and (chain.goal or chain.high - fall <= clear + 1):
            return None
    return replace(_summary(chain, chances, visits), history=history)


def _long_run(chain: Chain, progress: Progress | None = None) -> Risk:
    visits = visits_until_stopping(chain, progress)
    return _summary(chain, chain.exits(visits), visits)


def _without_end(round_: Outcomes, staking: Staking, progress: Progress | None) -> Risk:
    """With no goal, only ruin stops play."""
    if min(round_.net) >= 0:
        return Risk(Fraction(0), None, Fraction(max(round_.net) > 0))
    certain = Risk(Fraction(1), None, Fraction(0))
    if round_.ev == 0:
        return certain
    # Money is followed as far as it can ever drift against the edge.
    favoured = {result if round_.ev > 0 else -result: p for result, p in round_.net.items()}
    far = _longest_fall(favoured, ENDLESS) * float(staking.steps[-1])
    try:
        chain = Chain(round_.net, staking, far + float(staking.bankroll / staking.bet))
        if round_.ev > 0:
            ruin = _long_run(chain, progress).ruin
            return Risk(ruin, None, 1 - ruin)
        if is_narrow(chain) or prod(chain.shape) <= QUICK_STATES:
            return replace(_long_run(chain), ruin=certain.ruin, ahead=certain.ahead)
    except TooLargeError:
        if round_.ev > 0:
            raise OddsError(
                "Endless play is past the limit on work here: give rounds or a goal."
            ) from None
    return certain


def risk(round_: Outcomes, staking: Staking, progress: Progress | None = None) -> Risk:
    net, rounds, top = round_.net, staking.rounds, float(staking.steps[-1])
    if rounds:
        span, fall = _usual_swing(net, rounds) * sqrt(top) + 16 * top, _longest_fall(net, rounds)
        while True:
            chain = Chain(net, staking, span)
            if found := _for_rounds(chain, rounds, chain.units(fall * top), progress):
                return found
            span *= 2
    if staking.goal and set(net) != {0}:
        return _long_run(Chain(net, staking, float(staking.goal / staking.bet)), progress)
    return _without_end(round_, staking, progress)

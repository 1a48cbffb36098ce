"""How often play passes each state of a chain before it stops: a system of linear equations."""

from collections.abc import Callable
from math import log

import numpy as np

from odds.risk.chain import Chain, TooLargeError
from odds.risk.matrix import Transitions, has_scipy, work_of
from odds.support.arrays import Values
from odds.support.progress import Progress

MAX_ITERATION = 2 * 10**9
"""Entries times iterations: about a minute."""
LEFT_OVER = 1e-9
"""The most probability that iterating may leave unplaced. That bounds every chance's error."""


def _stabilised_gradients(
    moves: Transitions, start: Values, most: int, report: Callable[[Values], None]
) -> Values:
    """Van der Vorst's BiCGSTAB, for where SciPy is missing."""
    shadow = np.cos(np.arange(len(start)))  # The usual choice, the start, is too sparse to serve.
    visits, residual, direction = np.zeros_like(start), start, start
    for _ in range(most):
        along, aligned = direction - moves @ direction, shadow @ residual
        step = aligned / (shadow @ along)
        halfway = residual - step * along
        if not abs(halfway).sum() > LEFT_OVER / 1000:
            visits = visits + step * direction
            break
        bent = halfway - moves @ halfway
        damping = (bent @ halfway) / (bent @ bent)
        visits, residual = visits + step * direction + damping * halfway, halfway - damping * bent
        turn = (shadow @ residual) / aligned * step / damping
        direction = residual + turn * (direction - damping * along)
        report(visits)
    return visits


def _iterate(moves: Transitions, start: Values, progress: Progress | None) -> Values:
    quick = moves.quickest()

    def left_over(visits: Values) -> float:
        return float(abs(visits - quick @ visits - start).sum())

    def report(visits: Values) -> None:
        if progress:
            progress(min(max(log(left_over(visits) + LEFT_OVER, LEFT_OVER), 0), 1))

    most = MAX_ITERATION // (work_of(quick) + 40 * len(start)) + 1  # It keeps about 40 vectors.
    if has_scipy():
        from scipy.sparse import eye_array, linalg

        system = (eye_array(moves.size) - quick).tocsr()
        visits: Values = linalg.gcrotmk(system, start, rtol=1e-12, maxiter=most, callback=report)[0]
    else:
        with np.errstate(all="ignore"):  # A breakdown is caught below.
            visits = _stabilised_gradients(moves, start, 10 * most, report)
    if not left_over(visits) < LEFT_OVER:
        raise TooLargeError
    return visits


def visits_until_stopping(chain: Chain, progress: Progress | None) -> Values:
    """By state. A stopped state is visited at most once, so there this is its chance."""
    transitions, start = chain.transitions(), chain.start()
    playing = np.flatnonzero(chain.playing.repeat(len(chain.staking.steps)))
    moves, visits = transitions.among(playing[0], len(playing)), np.zeros_like(start)
    if chain.is_narrow:
        visits[playing] = moves.visits(start[playing])
    else:
        visits[playing] = _iterate(moves, start[playing], progress)
    everywhere: Values = start + transitions @ visits
    return everywhere

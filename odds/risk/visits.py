"""How often play passes each state of a chain before it stops: a system of linear equations."""

from math import log

import numpy as np

from odds.arrays import Values
from odds.errors import OddsError
from odds.progress import Progress
from odds.risk.chain import Chain, TooLargeError
from odds.risk.matrix import Transitions, has_scipy

MAX_ITERATION = 2 * 10**9
"""Entries times iterations: about a minute."""
LEFT_OVER = 1e-9
"""The most probability that iterating may leave unplaced. That bounds every chance's error."""


def _iterate(moves: Transitions, start: Values, progress: Progress | None) -> Values:
    if not has_scipy():
        raise OddsError(
            "So wide a game needs SciPy for the long run, and it is not installed here: give "
            "rounds, or lower the goal or the table maximum."
        )
    from scipy import sparse
    from scipy.sparse.linalg import gcrotmk

    system = (sparse.eye_array(moves.size) - moves.quickest()).tocsr()

    def left_over(visits: Values) -> float:
        return float(abs(system @ visits - start).sum())

    def report(visits: Values) -> None:
        if progress:
            progress(min(max(log(left_over(visits) + LEFT_OVER, LEFT_OVER), 0), 1))

    most = MAX_ITERATION // (system.nnz + 40 * len(start))  # It keeps about 40 vectors.
    visits: Values = gcrotmk(system, start, rtol=1e-12, maxiter=most + 1, callback=report)[0]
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

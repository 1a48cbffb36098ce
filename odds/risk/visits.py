"""How often play passes each state before it stops: `visits = start + play_round(visits)`."""

from collections.abc import Callable
from math import log

import numpy as np

from odds.risk.chain import Chain, TooLargeError
from odds.support.arrays import Values
from odds.support.progress import Progress

SMALLEST_BLOCK = 32
"""Smaller blocks of states cost more in calls than they save in arithmetic."""
MAX_BAND, MAX_ELIMINATION = 2 * 10**7, 3 * 10**9
"""The most entries, and the most arithmetic, for solving directly."""
MAX_ROUND = 2 * 10**7
"""The most arithmetic in one iteration."""
ITERATIONS, PASSES = 150, 3
"""Most chains take 30 to 80 iterations. A later pass mends the rounding of the one before."""
LEFT_OVER = 1e-9
"""The most probability that iterating may leave unplaced. That bounds every chance's error."""
Approximation = Callable[[Values], Values]


def _gains_in_a_block(chain: Chain) -> int:
    return max(chain.jump, SMALLEST_BLOCK // len(chain.needs) + 1)


def is_narrow(chain: Chain) -> bool:
    """Whether the moves are short enough to solve the equations directly."""
    steps, length = chain.shape
    states, width = steps * length, steps * _gains_in_a_block(chain)
    return states * width <= MAX_BAND and states * width**2 <= MAX_ELIMINATION


def _eliminate(chain: Chain) -> Values:
    """Cut the gains into blocks as wide as the longest move, so that each reaches only its two
    neighbours. One sweep forward eliminates them, and one sweep back fills them in."""
    (steps, length), size = chain.shape, _gains_in_a_block(chain)
    width, blocks = steps * size, -(-length // size)
    step, next_step, gain, chance = map(np.array, zip(*chain.inner_moves, strict=True))
    own = np.arange(size)[:, None]

    def moves_from(block: int) -> Values:
        """Three matrices: to the block below, within this one, and to the block above."""
        after = block * size + own + gain
        covered = np.searchsorted(chain.needs, after, "right") - 1
        to = (size + own + gain) * steps + np.clip(covered, 0, next_step)
        places = to * width + own * steps + step
        kept = np.where((after >= 0) & (after < length), chance, 0)
        return np.bincount(places.ravel(), kept.ravel(), 3 * width**2).reshape(3, width, width)

    starts = np.pad(chain.start(), ((0, 0), (0, blocks * size - length))).T.reshape(blocks, width)
    solved: list[Values] = []  # Each block in terms of the next, and a constant.
    carried, (_, within, up) = np.zeros((width, width + 1)), moves_from(0)
    for block, start in enumerate(starts):
        system = np.eye(width) - within - carried[:, :-1]
        down, within, next_up = moves_from(block + 1)
        solved.append(np.linalg.solve(system, np.column_stack([down, start + carried[:, -1]])))
        carried, up = up @ solved[-1], next_up
    visits = [np.zeros(width)]
    for each in reversed(solved):
        visits.append(each[:, :-1] @ visits[-1] + each[:, -1])
    return np.concatenate(visits[:0:-1]).reshape(-1, steps)[:length].T


def _solver_on_a_circle(chain: Chain) -> Approximation:
    """Nearly the solution for any start. Were the gains a circle with no stops, a round would be
    a convolution, which Fourier's transform turns into a few equations for each frequency."""
    steps, length = chain.shape
    grain = 2 ** max(length.bit_length() - 4, 0)
    size = length + -length % grain  # The transform is slow for sizes with large prime factors.
    system = np.zeros((size, steps, steps))
    for move in chain.inner_moves:
        system[move.gain % size, move.next_step, move.step] -= move.chance
    # In place of the stops, play ends after about as long as it takes to wander to them.
    spread = sum(move.chance * move.gain**2 for move in chain.inner_moves if move.step == 0)
    system[0] += np.eye(steps) * (1 + (1 + spread) / length**2)
    inverse = np.linalg.inv(np.fft.rfft(system, axis=0))

    def solve(start: Values) -> Values:
        waves = np.einsum("fts,sf->tf", inverse, np.fft.rfft(start, size))
        return np.fft.irfft(waves, size)[:, :length]

    return solve


def _correction(
    chain: Chain, nearly: Approximation, residual: Values, progress: Progress
) -> Values:
    """The visits from `residual` as a start, by van der Vorst's BiCGSTAB, steered by `nearly`."""
    visits, direction = np.zeros_like(residual), residual
    # The usual choice, the start, is too sparse to serve.
    shadow = np.random.default_rng(0).random(residual.shape)
    for _ in range(ITERATIONS):
        first, aligned = nearly(direction), np.vdot(shadow, residual)
        along = first - chain.play_round(first)
        step = aligned / np.vdot(shadow, along)
        visits, residual = visits + step * first, residual - step * along
        if not (left_over := abs(residual).sum()) > LEFT_OVER / 100:
            break
        progress(min(max(log(left_over, LEFT_OVER), 0), 1))
        second = nearly(residual)
        bent = second - chain.play_round(second)
        damping = np.vdot(bent, residual) / np.vdot(bent, bent)
        visits, residual = visits + damping * second, residual - damping * bent
        turn = np.vdot(shadow, residual) / aligned * step / damping
        direction = residual + turn * (direction - damping * along)
    return visits


def _iterate(chain: Chain, progress: Progress) -> Values:
    steps, length = chain.shape
    if length * max(len(chain.inner_moves), 3 * steps**2) > MAX_ROUND:
        raise TooLargeError
    nearly, visits, residual = _solver_on_a_circle(chain), np.zeros(chain.shape), chain.start()
    for _ in range(PASSES):
        visits += _correction(chain, nearly, residual, progress)
        residual = chain.start() + chain.play_round(visits) - visits
        if abs(residual).sum() < LEFT_OVER:
            return visits
    raise TooLargeError


def visits_until_stopping(chain: Chain, progress: Progress | None = None) -> Values:
    if is_narrow(chain):
        return _eliminate(chain)
    with np.errstate(all="ignore"):  # A breakdown leaves too much over, and so is refused.
        return _iterate(chain, progress or (lambda share: None))

"""Many independent trials of one event: a streak of it, or a number of times."""

from collections import deque
from fractions import Fraction
from math import comb, log10

import numpy as np

from odds.game.cards import Number

MAX_ROUNDS, MAX_STREAK = 1_000_000, 10_000
EXACT_TRIALS, EXACT_DIGITS = 1_000, 4_000
"""More trials, or a fraction that would be longer, are worked in floats."""


def _workable(chance: Number, trials: int) -> tuple[Number, Number]:
    """The chances of the event and of its opposite."""
    few = trials <= EXACT_TRIALS
    if few and isinstance(chance, Fraction) and trials * log10(chance.denominator) <= EXACT_DIGITS:
        return chance, 1 - chance
    return float(chance), float(1 - chance)


def streak(chance: Number, length: int, trials: int) -> Number:
    """The chance of at least one run of `length` or more.

    The first run ends at a trial if none came before it, and a miss was followed by `length` hits.

    >>> streak(Fraction(1, 2), 2, 3)
    Fraction(3, 8)
    """
    if length > trials or chance in (0, 1):
        return Fraction(0) if length > trials else chance
    hit, miss = _workable(chance, trials)
    by_trial = deque([*[0] * length, hit**length], maxlen=length + 1)
    new_run = miss * hit**length
    for _ in range(trials - length):
        by_trial.append(by_trial[-1] + (1 - by_trial[0]) * new_run)
    return min(by_trial[-1], type(hit)(1))


def at_least(chance: Number, times: int, trials: int) -> Number:
    """The chance of the event in `times` or more of the trials.

    >>> at_least(Fraction(1, 2), 2, 3)
    Fraction(1, 2)
    """
    if times > trials or chance in (0, 1):
        return Fraction(0) if times > trials else chance
    hit, miss = _workable(chance, trials)
    if isinstance(hit, Fraction):
        hits, whole = hit.as_integer_ratio()
        counts = range(times, trials + 1)
        ways = sum(comb(trials, n) * hits**n * (whole - hits) ** (trials - n) for n in counts)
        return Fraction(ways, whole**trials)
    # Each term is worked from the likeliest outwards, so that none overflows.
    likeliest, count = min(int((trials + 1) * hit), trials), np.arange(1, trials + 1)
    rises = (trials - count + 1) / count * (hit / miss)
    below, above = (1 / rises[:likeliest][::-1]).cumprod(), rises[likeliest:].cumprod()
    terms = np.concatenate([below[::-1], [1], above])
    return float(terms[times:].sum() / terms.sum())

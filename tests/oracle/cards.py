"""Totals, and distributions as {key: probability}."""

from fractions import Fraction
from functools import cache

ONE = Fraction(1)
SUITS = ("spades", "hearts", "diamonds", "clubs")


def add(items, *more):
    return tuple(sorted((*items, *more)))


def is_soft(cards):
    return 1 in cards and sum(cards) <= 11


def total(cards):
    return sum(cards) + 10 * is_soft(cards)


def is_ace_and_ten(cards):
    return sorted(cards) == [1, 10]


def tally(pairs):
    """Sum the probabilities of equal keys."""
    sums = {}
    for key, p in pairs:
        sums[key] = sums[key] + p if key in sums else p
    return sums


def product(p, q):
    """Most factors are certainties, and fractions are slow."""
    return q if p is ONE else p if q is ONE else p * q


def mix(branches):
    """Merge (probability, distribution) branches into one distribution."""
    return tally((key, product(p, q)) for p, branch in branches for key, q in branch.items())


def normalise(weights):
    whole = sum(weights.values())
    if not whole:
        raise ValueError("this situation cannot arise")
    return {key: Fraction(weight) / whole for key, weight in weights.items() if weight}


def remember(owner, names):
    """Cache methods on the instance, so that their tables are freed with it."""
    for name in names.split():
        setattr(owner, name, cache(getattr(owner, name)))

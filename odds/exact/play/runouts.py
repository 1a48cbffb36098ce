"""The chance that some draws take every card of a shoe.

Sets of draws are polynomials: each multiset of cards is a term, and its coefficient counts its
orders. Draws that follow one another multiply, and the term that is the whole shoe is read off.
"""

from math import exp, factorial, lgamma, log, prod
from typing import NamedTuple

import numpy as np

from odds.exact.weights.counted import CountWeights
from odds.exact.weights.multisets import merge, unpack
from odds.exact.weights.piles import expand
from odds.game.cards import CARDS
from odds.support.arrays import Keys, Values

MAX_TERMS = 4_000_000
"""The most terms in one product before they are merged."""
MAX_EXPONENT = 600


class TooManyTermsError(Exception):
    """The chance would take too long to find."""


class Draws(NamedTuple):
    keys: Keys
    """In rising order."""
    orders: Values


def either(*alternatives: Draws) -> Draws:
    keys, orders = map(np.concatenate, zip(*alternatives, strict=True))
    return Draws(*merge(keys, orders)) if len(keys) else Draws(keys, orders)


def times(draws: Draws, factor: float) -> Draws:
    return Draws(draws.keys, draws.orders * factor)


class Leftover:
    """The cards that are left, known by some sums over them.

    Each card adds `digits[place, card - 1]` to a key's digits, which cannot pass `whole`.
    The last digit measures how far the shoe has been dealt.
    """

    def __init__(self, digits: Values, whole: Values, size: int) -> None:
        self.size, self._digits, self._whole = size, digits, whole
        widths = np.array([int(most).bit_length() for most in whole], np.int64)
        shifts = np.cumsum(widths + 1) - widths - 1  # One more bit each, to catch an overdraft.
        self._units, self._top = 1 << shifts, int(shifts[-1])
        self._guards = int((self._units << widths).sum())
        self._slack = int(self._units @ ((1 << widths) - 1 - whole))

    def _worth(self, counts: Values) -> Values:
        """What each order of `counts[card - 1, multiset]` counts for."""
        return np.ones(counts.shape[1])

    def chance(self, draws: Draws) -> Values:
        """The chance that these draws take exactly every card, or a bound on it."""
        raise NotImplementedError

    def _coefficient(self, draws: Draws, digits: Values) -> Values:
        """That of each `digits[..., place]`."""
        found: Values = np.equal.outer(digits @ self._units, draws.keys) @ draws.orders
        return found

    def draws(self, keys: Keys, orders: Values) -> Draws:
        """Those of these multisets that the shoe can deal."""
        counts = unpack(keys)
        digits, orders = self._digits @ counts, orders * self._worth(counts)
        fits = (digits <= self._whole[:, None]).all(axis=0) & (orders > 0)
        return either(Draws(self._units @ digits[:, fits], orders[fits]))

    def reach(self, draws: Draws) -> int:
        """How far these draws can go into the shoe."""
        return int(draws.keys[-1]) >> self._top if len(draws.keys) else 0

    def then(self, first: Draws, second: Draws, others: int) -> Draws:
        """Both draws, where they could empty the shoe beside `others` that reach so far."""
        least = max(int(self._whole[-1]) - others, 0) << self._top
        keys, orders = self._beside(first, second, least)
        more_keys, more_orders = self._beside(second, first, least)
        if len(keys) * len(more_keys) > MAX_TERMS:
            raise TooManyTermsError
        sums = np.add.outer(keys, more_keys)
        one, other = np.nonzero((sums >= least) & ((sums + self._slack) & self._guards == 0))
        return either(Draws(sums[one, other], orders[one] * more_orders[other]))

    def _beside(self, draws: Draws, other: Draws, least: int) -> Draws:
        start = np.searchsorted(draws.keys, least - (self.reach(other) + 1 << self._top))
        return Draws(draws.keys[start:], draws.orders[start:])


class KnownLeftover(Leftover):
    """Every card is known, and the chances are exact but for rounding."""

    def __init__(self, counts: Values) -> None:
        digits = np.vstack([np.eye(len(CARDS), dtype=np.int64), CARDS])
        super().__init__(digits, digits @ counts, int(counts.sum()))

    def chance(self, draws: Draws) -> Values:
        one_order = prod(map(factorial, self._whole[:-1].tolist())) / factorial(self.size)
        return self._coefficient(draws, self._whole) * one_order


class CountedLeftover(Leftover):
    """Only the number of cards and their count are known, and the chances are upper bounds.

    Each factor picks from the full shoe less the cards `out`, as if the others had taken nothing.
    Without `by_count`, draws of any count are let in: the bound is looser, and far quicker.
    """

    def __init__(self, weights: CountWeights, out: Values, by_count: bool) -> None:
        counted, self._full = weights.counted, np.array(weights.shoe.counts) - out
        points, size = np.array(counted.system.points), counted.cards_left - int(out.sum())
        tags = points - points.min()
        counts = weights.points_left - points @ out - points.min() * size
        groups = tuple((tag, int(self._full[tags == tag].sum())) for tag in set(tags.tolist()))
        wanted = groups, range(size, size + 1), range(int(counts.min()), int(counts.max()) + 1)
        if wanted not in weights.subsets:
            weights.subsets[wanted] = list(expand(*wanted)[0])
        shoes = weights.subsets[wanted]  # The ways to pick the cards left, at each count.
        orders = size * log(self._full.sum()) - lgamma(size + 1)
        scales = np.array([exp(min(orders - log(n), MAX_EXPONENT)) if n else 0 for n in shoes])
        self._scales = scales[counts - counts.min()]
        self._wholes = np.stack([np.maximum(counts, 0) * by_count, np.full_like(counts, size)], -1)
        digits = np.stack([tags * by_count, np.ones_like(tags)])
        super().__init__(digits, self._wholes.reshape(-1, 2).max(axis=0), size)

    def _worth(self, counts: Values) -> Values:
        taken = np.arange(-1, counts.max(initial=0))
        shares = np.maximum(np.subtract.outer(self._full, taken), 0) / self._full.sum()
        shares[:, 0] = 1
        worth: Values = np.take_along_axis(shares.cumprod(axis=1), counts, axis=1).prod(axis=0)
        return worth

    def chance(self, draws: Draws) -> Values:
        chance: Values = self._coefficient(draws, self._wholes) * self._scales
        return chance

"""The dealer plays out in one shoe, against many sets of cards gone at once."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from odds.exact.dealer.hands import drawing_alike, standing_hands
from odds.exact.dealer.sums import EXACT_BELOW, Tier, tiers_of
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import LOW_CARDS, Multisets, distinct
from odds.game.cards import ROUNDING
from odds.game.hand import Upcard
from odds.game.rulebook import DealerRule
from odds.support.arrays import Counts, Rows, Values

MOST_PAID = 2
"""What is paid on an outcome is a whole number up to this. The proof of exactness relies on it."""
Line = int
"""What is paid on each of the dealer's outcomes, as the digits of one number."""
BASE = MOST_PAID + 1
_SCATTER = np.int64(0x61C8864680B583EB)
"""Multiplying by it, modulo 2**64, spreads keys evenly over the top bits."""
_SLOT_BITS = 15


def paid_by(lines: Rows, rule: DealerRule) -> Counts:
    """`[line, outcome]`"""
    digits: Counts = lines[:, None] // BASE ** np.arange(len(rule.outcomes)) % BASE
    return digits


def _places_of(line_of: Rows, lines: int) -> list[Rows | slice]:
    """The rows on each line. A slice is quicker, where that will do."""
    if lines == 1:
        return [slice(None)]
    return [np.flatnonzero(line_of == line) for line in range(lines)]


class Dealer:
    """The dealer's standing hands for one upcard, ready to be weighed in one shoe."""

    def __init__(self, weights: Weights, upcard: Upcard, rule: DealerRule) -> None:
        self.weights, self.upcard, self.rule = weights, upcard, rule

    @cached_property
    def tiers(self) -> list[Tier]:
        """Removing cards only shrinks a sum, so its size in the whole shoe bounds it."""
        hands = standing_hands(upcard := drawing_alike(self.upcard), self.rule)
        kinds = self.weights.kinds(hands.keys)
        bound: Values = np.zeros(len(kinds))
        if self.weights.exact:
            _, kind_of = np.unique(kinds, return_inverse=True)
            ways = hands.orders * self.weights.rough.ways(hands.keys)
            bound = np.bincount(kind_of, ways)[kind_of] * MOST_PAID * (1 + ROUNDING)
        widths = np.searchsorted(list(EXACT_BELOW.values()), bound, side="right")
        return tiers_of(upcard, self.rule, kinds.tobytes(), widths.tobytes())

    def weigh(self, removed: Multisets, out: int, lines: Rows) -> Values:
        """What each line pays, times its weight, once each multiset and `out` are gone."""
        lines, line_of = distinct(lines)
        return Showdown(self, removed, out).weigh(paid_by(lines, self.rule), line_of)


class RememberingDealer(Dealer):
    """For spots that are valued many times over: a showdown depends only on all the cards gone.

    Each is kept in the one slot that its hash names, until another takes its place.
    """

    def __init__(self, weights: Weights, upcard: Upcard, rule: DealerRule) -> None:
        super().__init__(weights, upcard, rule)
        self._keys, self._lines = np.full((2, 1 << _SLOT_BITS), -1, np.int64)
        self._values = np.zeros(1 << _SLOT_BITS, weights.dtype)

    def weigh(self, removed: Multisets, out: int, lines: Rows) -> Values:
        keys = removed.keys + out
        slots = ((keys + lines * _SCATTER) * _SCATTER >> 64 - _SLOT_BITS).astype(np.intp)
        values = self._values.take(slots)
        new = np.flatnonzero((self._keys.take(slots) != keys) | (self._lines.take(slots) != lines))
        if len(new):
            unknown = removed if len(new) == len(keys) else Multisets(removed.keys[new])
            values[new] = super().weigh(unknown, out, lines[new])
            self._keys[slots[new]] = -1
            self._lines[slots[new]], self._values[slots[new]] = lines[new], values[new]
            self._keys[slots[new]] = keys[new]  # Last, so that an interrupt leaves nothing false.
        return values


Dealers = Callable[[Weights, Upcard, DealerRule], Dealer]


def remembering() -> Dealers:
    """Dealers who remember their showdowns, for all the spots that use them."""

    @cache
    def dealer(weights: Weights, upcard: Upcard, rule: DealerRule) -> Dealer:
        if weights.batch or weights.shoe.infinite:
            return Dealer(weights, upcard, rule)
        return RememberingDealer(weights, upcard, rule)

    return dealer


class Showdown:
    """The dealer plays out after each of the `removed` multisets, and `out`, left the shoe."""

    def __init__(self, dealer: Dealer, removed: Multisets, out: int) -> None:
        self._dealer, self.weights = dealer, (weights := dealer.weights)
        (lows, low_of), (highs, high_of) = removed.halves
        lows, highs = lows + (out & LOW_CARDS), highs + (out & ~LOW_CARDS)
        self._halves = low_of, high_of
        self._ways = weights.ways(lows).take(low_of) * weights.ways(highs).take(high_of)
        self._kinds = weights.kinds(removed.keys + out)
        self._tables = [tier.tables(weights.shoe, lows, highs) for tier in dealer.tiers]

    def _sums(self, paid: Counts, line_of: Rows, low_of: Rows, high_of: Rows) -> dict[int, Values]:
        """By the kind of the cards drawn: each row's ways to draw them, times what they pay."""
        whole = np.int64 if self.weights.exact else np.float64
        # Pay for a bust everywhere, then correct that for the hands on which the dealer stands.
        sums = {0: paid[:, -1].astype(whole).take(line_of)}
        gains = paid - paid[:, -1:]
        on_line = _places_of(line_of, len(paid))
        for tier, tables in zip(self._dealer.tiers, self._tables, strict=True):
            dtype = object if tier.dtype is object else whole
            part = np.zeros((len(tier.kinds), len(line_of)), dtype)
            for gain, rows in zip(gains, on_line, strict=True):
                part[:, rows] = tier.add_up(tables, low_of[rows], high_of[rows], gain)
            for kind, column in zip(tier.kinds.tolist(), part, strict=True):
                sums[kind] = sums[kind] + column if kind in sums else column
        return sums

    def weigh(self, paid: Counts, line_of: Rows) -> Values:
        """Each row's weight times its mean payment. `paid[line_of[row]]` pays by outcome."""
        if self.weights.shoe.infinite:  # No card is ever gone, so one row serves for each line.
            by_line = self._sums(paid, np.arange(len(paid)), *np.zeros((2, len(paid)), np.intp))
            sums = {kind: column.take(line_of) for kind, column in by_line.items()}
        else:
            sums = self._sums(paid, line_of, *self._halves)
        return self.weights.fold(self._ways, sums, self._kinds, MOST_PAID)

    def outcomes(self) -> Values:
        """The weight of each of the dealer's outcomes, then of each row."""
        only_line = np.zeros(len(self._ways), np.intp)
        ones = np.eye(len(self._dealer.rule.outcomes), dtype=np.int64)[:-1]
        standing = [self.weigh(one[None], only_line) for one in ones]
        return np.stack([*standing, self._ways * self.weights.tail(self._kinds) - sum(standing)])

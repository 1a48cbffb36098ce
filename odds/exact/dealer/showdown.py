"""The hot loop: the dealer plays out against many sets of removed cards at once."""

from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from odds.exact.dealer.hands import DealerHands, standing_hands
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import HALVES, Multisets, unpack
from odds.game.hand import Upcard
from odds.game.rulebook import DealerRule
from odds.support.arrays import Counts, Keys, Rows, Values

EXACT_BELOW = {np.float64: 2.0**53, np.int64: 2.0**63, object: np.inf}
"""Number types, the fastest first, and the size below which each holds every integer."""
MOST_PAID = 2
"""What is paid on an outcome is a whole number up to this. The proof of exactness relies on it."""
TERMS_AT_ONCE = 40_000
"""Keeps the hot loop's arrays in the processor's cache."""


class Grouping(NamedTuple):
    """The dealer's hands that gain anything, grouped by their low half and their kind."""

    by_high: Values
    """`[high half, group]`: the orders of that hand, times its gain."""
    lows: Values
    """The low half of each group."""
    by_kind: Values
    """`[group, kind]`: 1 where the group is of that kind."""


class Tier:
    """Some of the dealer's hands, and a number type that holds their sums exactly."""

    def __init__(self, hands: DealerHands, kinds: Keys, dtype: Any) -> None:
        self.hands, self.dtype = hands, dtype
        self.kinds, self._kind_of = np.unique(kinds, return_inverse=True)
        (lows, self._low_of), (highs, self._high_of) = Multisets(hands.keys).halves
        self._drawn = unpack(lows), unpack(highs)
        self._groupings: dict[bytes, Grouping] = {}

    def half_tables(self, picks: Values, gone: list[Values]) -> list[Values]:
        """`[half gone, half drawn]`: the ways to draw, for the low cards and for the high."""
        tables = []
        for cards, out, drawn in zip(HALVES, gone, self._drawn, strict=True):
            table = np.ones((out.shape[1], drawn.shape[1]), self.dtype)
            for card in range(cards.start, cards.stop):
                table *= picks[card].take(drawn[card], axis=1).take(out[card], axis=0)
            tables.append(table)
        return tables

    def _grouping(self, gains: Values) -> Grouping:
        if (key := gains.tobytes()) not in self._groupings:
            factors = self.hands.orders * gains[self.hands.outcomes]
            needed = np.flatnonzero(factors)
            traits = (self._low_of * len(self.kinds) + self._kind_of)[needed]
            groups, group_of = np.unique(traits, return_inverse=True)
            by_high = np.zeros((self._drawn[1].shape[1], len(groups)), np.int64)
            by_high[self._high_of[needed], group_of] = factors[needed]
            lows, kinds = np.divmod(groups, len(self.kinds))
            by_kind = np.equal.outer(kinds, range(len(self.kinds))) * 1
            self._groupings[key] = Grouping(
                by_high.astype(self.dtype), lows, by_kind.astype(self.dtype)
            )
        return self._groupings[key]

    def add_up(
        self, tables: list[Values], halves: list[Values], gains: Values, sums: Values
    ) -> None:
        """Fill `sums`, for each row and kind of hand, with the sum of ways * orders * gain.

        Many rows share a high half, so the high cards are summed out first, once for them all.
        """
        grouping = self._grouping(gains)
        if not len(grouping.lows):
            return
        wanted = np.bincount(halves[1], minlength=len(tables[1])) > 0
        low, high = (
            tables[0].take(grouping.lows, axis=1),
            _product(tables[1][wanted], grouping.by_high),
        )
        high_of = (wanted.cumsum() - 1).take(halves[1])
        step = TERMS_AT_ONCE // len(grouping.lows) + 1
        for start in range(0, len(sums), step):
            some = slice(start, start + step)
            ways = low.take(halves[0][some], axis=0)
            ways *= high.take(high_of[some], axis=0)
            sums[some] = _product(ways, grouping.by_kind)


def _product(ways: Values, factors: Values) -> Any:
    """`ways @ factors`. Python integers are too slow to multiply by all the zeros."""
    if ways.dtype != object:
        return ways @ factors
    nonzero = map(np.flatnonzero, factors.T)
    return np.stack([ways[:, own] @ factors[own, k] for k, own in enumerate(nonzero)], axis=1)


@lru_cache(maxsize=128)
def _tiers(upcard: Upcard, rule: DealerRule, kinds: bytes, widths: bytes) -> list[Tier]:
    hands = standing_hands(upcard, rule)
    kind, width = np.frombuffer(kinds, np.int64), np.frombuffer(widths, np.intp)
    return [
        Tier(hands.where(width == place), kind[width == place], dtype)
        for place, dtype in enumerate(EXACT_BELOW)
        if place in width
    ]


class Dealer:
    """The dealer's standing hands for one upcard, ready to be weighed in one shoe."""

    def __init__(self, weights: Weights, upcard: Upcard, rule: DealerRule) -> None:
        self.weights, self.upcard, self.rule = weights, upcard, rule

    @cached_property
    def tiers(self) -> list[Tier]:
        """Removing cards only shrinks a sum, so its size in the whole shoe bounds it."""
        hands = standing_hands(self.upcard, self.rule)
        kinds = self.weights.kinds(hands.keys)
        bound: Values = np.zeros(len(kinds))
        if self.weights.exact:
            _, kind_of = np.unique(kinds, return_inverse=True)
            ways = hands.orders * self.weights.rough.ways(hands.keys)
            bound = np.bincount(kind_of, ways)[kind_of] * MOST_PAID * (1 + 1e-9)
        widths = np.searchsorted(list(EXACT_BELOW.values()), bound, side="right")
        return _tiers(self.upcard, self.rule, kinds.tobytes(), widths.tobytes())


class Showdown:
    """The dealer plays out after each of the `removed` multisets, and `out`, left the shoe."""

    def __init__(self, dealer: Dealer, removed: Multisets, out: int) -> None:
        self._dealer, self.weights = dealer, (weights := dealer.weights)
        gone = [unpack(half + out) for half, _ in removed.halves]
        self._halves = [which for _, which in removed.halves]
        self._tiers = [(t, t.half_tables(weights.picks(t.dtype), gone)) for t in dealer.tiers]
        low, high = (
            weights.ways_among(counts, cards).take(which)
            for cards, counts, which in zip(HALVES, gone, self._halves, strict=True)
        )
        self._ways, self._kinds = low * high, weights.kinds(removed.keys + out)

    def weigh(self, payoffs: Counts, line_of: Rows, times: Counts | None = None) -> Values:
        """Each row's weight times its mean payoff. `payoffs[line_of[row]]` pays by outcome."""
        whole = np.int64 if self.weights.exact else np.float64
        # Pay for a bust everywhere, then correct that for the hands on which the dealer stands.
        sums = {0: payoffs[:, -1].astype(whole).take(line_of)}
        gains = payoffs - payoffs[:, -1:]
        one_line = len(payoffs) == 1
        by_line = slice(None) if one_line else np.argsort(line_of.astype(np.int8), kind="stable")
        runs = list(pairwise([0, *np.bincount(line_of, minlength=len(payoffs)).cumsum().tolist()]))
        halves = [which[by_line] for which in self._halves]
        for tier, tables in self._tiers:
            part = np.zeros((len(line_of), len(tier.kinds)), tier.dtype)
            for gain, (start, stop) in zip(gains, runs, strict=True):
                if start < stop:
                    tier.add_up(tables, [h[start:stop] for h in halves], gain, part[start:stop])
            columns = np.empty(part.shape[::-1], object if tier.dtype is object else whole)
            columns[:, by_line] = part.T
            for kind, column in zip(tier.kinds.tolist(), columns, strict=True):
                sums[kind] = sums[kind] + column if kind in sums else column
        ways = self._ways if times is None else self._ways * times.astype(self.weights.dtype)
        return self.weights.fold(ways, sums, self._kinds, MOST_PAID)

    def outcomes(self) -> Values:
        """The weight of each of the dealer's outcomes, then of each row."""
        only_line = np.zeros(len(self._ways), np.intp)
        ones = np.eye(len(self._dealer.rule.outcomes), dtype=np.int64)[:-1]
        standing = [self.weigh(one[None], only_line) for one in ones]
        return np.stack([*standing, self._ways * self.weights.tail(self._kinds) - sum(standing)])

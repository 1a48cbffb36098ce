"""The dealer's finished hands, told apart as finely as a question needs and no further.

The evaluator weighs a few outcomes, one at a time. Here there may be a hundred, so the ways to draw
every hand are found once, and then added up by how the hands end.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from odds.analysis.finishes import Part
from odds.chance.facts import NEED_DRAWS, RESULT, Facts, among, of_dealer
from odds.exact import (
    DRAWING,
    TERMS_AT_ONCE,
    UNITS,
    CountWeights,
    Weights,
    dealer_hands,
    key_of,
    size_of,
    unpack,
)
from odds.game.cards import ACE, CARDS
from odds.game.hand import BLACKJACK, BUST, Score, Upcard, best_total, shown
from odds.game.rulebook import DealerRule
from odds.support.arrays import Counts, Keys, Values

AMPLE = 52
"""So many cards see one hand and the dealer's to the end, even if both bust."""
LOW = 3
"""The cards up to this one are a multiset's low half. Many multisets share each half."""
CELLS_AT_ONCE = 200_000
"""Bounds the memory."""


class End(NamedTuple):
    """One way for the dealer's hand to end."""

    score: Score
    """Where no result is asked for, every hand but a natural has the score of a bust."""
    facts: Facts


RAN_OUT = End(DRAWING, ())


def cards_left(weights: Weights) -> float:
    if isinstance(weights, CountWeights):
        return weights.counted.cards_left
    return np.inf if weights.shoe.infinite else weights.shoe.size


class _Draws(NamedTuple):
    """Some of the dealer's hands in order of their columns, and a type that holds their sums."""

    dtype: Any
    cards: Counts
    """`[card - 1, hand]`"""
    orders: Counts
    columns: Counts

    def sums(self, weights: Weights, gone: Keys) -> Iterator[tuple[int, Values]]:
        """For each column, the ways to draw its hands once each multiset is gone."""
        lows, tables = gone % UNITS[LOW], []
        for half, cards in ((lows, range(LOW)), (gone - lows, range(LOW, len(CARDS)))):
            distinct, which = np.unique(half, return_inverse=True)
            table, out = np.ones((len(distinct), len(self.orders)), self.dtype), unpack(distinct)
            for card in cards:
                table *= weights.picks(self.dtype)[card][:, self.cards[card]].take(out[card], 0)
            tables.append((table, which))
        (low, low_of), (high, high_of) = tables
        low *= self.orders.astype(self.dtype)
        columns, firsts = np.unique(self.columns, return_index=True)
        sums, step = np.empty((len(gone), len(firsts)), self.dtype), TERMS_AT_ONCE // low.shape[1]
        for some in (slice(start, start + step) for start in range(0, len(gone), step)):
            ways = low.take(low_of[some], 0)
            ways *= high.take(high_of[some], 0)
            sums[some] = np.add.reduceat(ways, firsts, axis=1)
        whole = np.int64 if weights.exact and self.dtype is float else self.dtype
        return zip(columns.tolist(), np.ascontiguousarray(sums.T, whole), strict=True)


class Ends(list[End]):
    """The ends against one upcard. The last is never dealt out: it is whatever is left."""

    def __init__(
        self, weights: Weights, upcard: Upcard, rule: DealerRule, asked: frozenset[str]
    ) -> None:
        def end(total: int, cards: int) -> End:
            score = rule.score(total, cards)
            kept = score if score == BLACKJACK or asked & RESULT.keys() else BUST
            return End(kept, among(asked, of_dealer(score, total, cards)))

        self.weights, self._shown = weights, key_of(shown(upcard))
        self._about = upcard, rule, asked
        hands = dealer_hands(upcard, rule)
        keys, orders, _ = hands.where(hands.outcomes != DRAWING)
        counts = unpack(held := keys + self._shown)
        totals = best_total(CARDS @ counts, counts[ACE - 1] > 0)
        finished = list(zip(totals.tolist(), size_of(held).tolist(), strict=True))
        ends = list(map({each: end(*each) for each in set(finished)}.__getitem__, finished))
        super().__init__(each for each, _ in reversed(Counter(ends).most_common()))
        if asked & NEED_DRAWS and cards_left(weights) < AMPLE:
            self.append(RAN_OUT)
        places = np.array(list(map({each: at for at, each in enumerate(self)}.get, ends)))
        dealt = places < len(self) - 1
        self._kinds, kind_of = np.unique(weights.kinds(keys[dealt]), return_inverse=True)
        columns = places[dealt] * len(self._kinds) + kind_of
        self._draws = list(self._by_width(keys[dealt], orders[dealt], columns))

    @property
    def rough(self) -> "Ends":
        """These ends, weighed in floats."""
        return Ends(self.weights.rough, *self._about)

    def _by_width(self, keys: Keys, orders: Counts, columns: Counts) -> Iterator[_Draws]:
        """A column is an end and a kind. Its sum in the whole shoe bounds it in any smaller one."""
        bound = np.bincount(columns, orders * self.weights.rough.ways(keys))[columns]
        widths = np.searchsorted([2.0**52, 2.0**62], bound) if self.weights.exact else 0
        for width, dtype in enumerate((float, np.int64, object)):
            own = np.flatnonzero((widths == width) & (bound > 0))
            if len(own := own[np.argsort(columns[own])]):
                yield _Draws(dtype, unpack(keys[own]), orders[own], columns[own])

    def _by_key(self, keys: Keys) -> Values:
        """`[end, key]`"""
        weights, gone = self.weights, keys + self._shown
        ways, kinds = weights.ways(gone), weights.kinds(gone)
        nothing = np.zeros(len(keys), np.int64 if weights.exact else float)
        by_end = [{0: nothing} for _ in self[:-1]]
        for column, sums in (each for draws in self._draws for each in draws.sums(weights, gone)):
            end, kind = divmod(column, len(self._kinds))
            by_end[end][int(self._kinds[kind])] = sums
        if weights.exact:
            dealt = [weights.fold(ways, sums, kinds, 1) for sums in by_end]
        else:  # Floats do not grow, so the tails can be shared by all the ends.
            tails = {more: ways * weights.tail(kinds + more) for more in (0, *self._kinds.tolist())}
            dealt = [sum((tails[n] * own for n, own in sums.items()), nothing) for sums in by_end]
        return np.stack([*dealt, ways * weights.tail(kinds) - sum(dealt)])

    def weigh(self, parts: Sequence[Part]) -> Values:
        """`[part, end]`: the weight of the player's cards in each part, with each end."""
        keys, which = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        orders = np.concatenate([part.orders for part in parts]).astype(self.weights.dtype)
        part_of = np.repeat(range(len(parts)), [len(part.keys) for part in parts])
        sums = np.zeros((len(parts), len(self)), self.weights.dtype)
        step = CELLS_AT_ONCE // len(self)
        for start in range(0, len(keys), step):
            terms = np.flatnonzero((start <= which) & (which < start + step))
            firsts = np.flatnonzero(np.diff(part_of[terms], prepend=-1))
            by_key, own = self._by_key(keys[start : start + step]), which[terms] - start
            times = orders[terms]
            for end, weights in enumerate(by_key):
                sums[part_of[terms[firsts]], end] += np.add.reduceat(weights[own] * times, firsts)
        return sums

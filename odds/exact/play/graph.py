"""Every unbusted hand that can grow from some given hands, and which card leads where."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from odds.arrays import Values
from odds.cards import ACE, CARDS
from odds.exact.weights.multisets import (
    UNITS,
    Multisets,
    anywhere,
    cards_of,
    count_of,
    key_of,
    size_of,
)
from odds.hand import Hand, best_total

HARD_TOTALS = range(2, 22)


class HandGraph:
    """The hands are numbered in order of hard total; such a number is a *row*."""

    def __init__(self, roots: Iterable[Hand]) -> None:
        levels: dict[int, Values] = {}
        self.steps: dict[int, dict[int, Values]] = {total: {} for total in HARD_TOTALS}
        """For each hard total and card: where each hand lands among those of the new total."""
        for total in HARD_TOTALS:
            cards = [card for card in CARDS if total - card in levels]
            drawn = [levels[total - card] + UNITS[card - 1] for card in cards]
            given = [key_of(hand.cards) for hand in roots if sum(hand.cards) == total]
            arrivals = np.concatenate([*drawn, np.array(given, np.int64)])
            levels[total], places = np.unique(arrivals, return_inverse=True)
            for card, keys, end in zip(cards, drawn, accumulate(map(len, drawn)), strict=True):
                self.steps[total - card][card] = places[end - len(keys) : end]
        self.keys = np.concatenate(list(levels.values()))
        self.multisets = Multisets(self.keys)
        sizes = list(map(len, levels.values()))
        self.hard = np.repeat(HARD_TOTALS, sizes)
        ends = zip(HARD_TOTALS, sizes, accumulate(sizes), strict=True)
        self.rows = {total: slice(end - size, end) for total, size, end in ends}
        self.total: Values = best_total(self.hard, count_of(ACE, self.keys) > 0)
        self._kinds: dict[int | None, tuple[list[Hand], Values]] = {}

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def _row_by_key(self) -> dict[int, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}

    def find(self, hands: Iterable[Hand]) -> Values:
        return np.array([self._row_by_key[key_of(hand.cards)] for hand in hands], np.intp)

    def hand(self, row: int) -> Hand:
        return Hand.of(cards_of(int(self.keys[row])))

    def kinds(self, charlie: int | None) -> tuple[list[Hand], Values]:
        """One hand for each kind that the rules can tell apart, and each row's kind."""
        if charlie not in self._kinds:
            size = size_of(self.keys)
            length = (size > 2) * 1 + (size >= (charlie or 99))
            traits = np.ravel_multi_index((length, self.total, self.hard), (3, 22, 22))
            _, firsts, kind = np.unique(traits, return_index=True, return_inverse=True)
            self._kinds[charlie] = [self.hand(row) for row in firsts], kind
        return self._kinds[charlie]

    @cached_property
    def after(self) -> Values:
        """The row that each card makes of each hand. One past the last row means bust."""
        after = np.full((len(self), len(CARDS)), len(self))
        for total, steps in self.steps.items():
            for card, places in steps.items():
                after[self.rows[total], card - 1] = self.rows[total + card].start + places
        return after

    @cached_property
    def _before(self) -> Values:
        """For each card, the row that it turns into each hand, or one past the last."""
        before = np.full((len(CARDS), len(self) + 1), len(self))
        before[np.arange(len(CARDS)), self.after] = np.arange(len(self))[:, None]
        return before[:, :-1]

    def reach(self, starts: Values, hits: Values) -> Values:
        """In how many orders each hand is reached from `starts` if the hands in `hits` draw."""
        shape = np.broadcast_shapes(starts.shape, hits.shape)
        # With rows first, each step below copies whole lines of memory.
        reached = np.broadcast_to(starts, shape).reshape(-1, len(self)).T.astype(np.int32, "C")
        draws = np.broadcast_to(hits, shape).reshape(-1, len(self)).T
        drawers = np.flatnonzero(draws.any(axis=1))
        drawing = np.zeros((len(self) + 1, reached.shape[1]), np.int32)
        drawing[drawers] = draws[drawers]
        for rows in self.rows.values():
            reached[rows] += drawing.take(self._before[:, rows], axis=0).sum(axis=0, dtype=np.int32)
            drawing[rows] *= reached[rows]
        return np.ascontiguousarray(reached.T).reshape(shape)

    def draw_one(self, orders: Values) -> Values:
        """In how many orders each hand is reached by adding one card to these."""
        drawn = np.zeros((*orders.shape[:-1], len(self) + 1), orders.dtype)
        rows = np.flatnonzero(anywhere(orders))
        drawing = orders[..., rows]
        for landing in self.after[rows].T:
            drawn[..., landing] += drawing
        return drawn[..., :-1]


@lru_cache(maxsize=128)
def graph_from(roots: tuple[Hand, ...]) -> HandGraph:
    return HandGraph(roots)

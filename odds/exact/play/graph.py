"""Every unbusted hand that can grow from some given hands, and which card leads where."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import (
    UNITS,
    Multisets,
    anywhere,
    cards_of,
    count_of,
    key_of,
    size_of,
)
from odds.game.cards import ACE, CARDS, Card
from odds.game.hand import Hand, best_total
from odds.support.arrays import Counts, Mask, Rows, Values

HARD_TOTALS = range(2, 22)


class Draw(NamedTuple):
    """Where one card takes each hand of a level."""

    level: int
    landing: Rows
    """Places within that level."""
    chance: Fraction | int = 1
    """Of that card's suit being the one that leads there."""


class HandGraph:
    """The hands are numbered, and such a number is a *row*. A *level* is those of a hard total."""

    scale = 1
    """Orders are counted in so many parts, which lets a hand in one suit have a whole number."""

    def __init__(self, roots: Iterable[Hand]) -> None:
        levels: dict[int, Values] = {}
        self.draws: dict[int, list[Draw]] = {total: [] for total in HARD_TOTALS}
        """For each level, the cards that do not bust it."""
        for total in HARD_TOTALS:
            cards = [card for card in CARDS if total - card in levels]
            drawn = [levels[total - card] + UNITS[card - 1] for card in cards]
            given = [key_of(hand.cards) for hand in roots if sum(hand.cards) == total]
            arrivals = np.concatenate([*drawn, np.array(given, np.int64)])
            levels[total], places = np.unique(arrivals, return_inverse=True)
            for card, keys, end in zip(cards, drawn, accumulate(map(len, drawn)), strict=True):
                self.draws[total - card].append(Draw(total, places[end - len(keys) : end]))
        self.keys = np.concatenate(list(levels.values()))
        self.multisets = Multisets(self.keys)
        sizes = list(map(len, levels.values()))
        self.hard = np.repeat(HARD_TOTALS, sizes)
        ends = zip(HARD_TOTALS, sizes, accumulate(sizes), strict=True)
        self.rows = {total: slice(end - size, end) for total, size, end in ends}
        self.total: Values = best_total(self.hard, count_of(ACE, self.keys) > 0)
        self._kinds: dict[object, tuple[list[Hand], Rows]] = {}

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def _row_by_key(self) -> dict[int, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}

    def find(self, hands: Iterable[Hand]) -> Rows:
        return np.array([self._row_by_key[key_of(hand.cards)] for hand in hands], np.intp)

    def hand(self, row: int) -> Hand:
        return Hand.of(cards_of(int(self.keys[row])))

    def shares(self, hands: Iterable[Hand]) -> Counts:
        """The parts, out of `scale`, in which each hand's cards have its suit or have none."""
        return np.array([1 for _ in hands], self.orders_type)

    @property
    def orders_type(self) -> Any:
        """The narrowest number type that holds the orders of any hand."""
        return np.int32

    def kinds(
        self, card_counts: int | None, named: frozenset[tuple[Card, ...]] = frozenset()
    ) -> tuple[list[Hand], Rows]:
        """One hand of each kind, and each row's kind.

        Hands are of a kind if they agree in total and, up to `card_counts`, in their number of
        cards. Two-card hands and the `named` ones are each a kind, as all are for None.
        """
        if (card_counts, named) not in self._kinds:
            size = np.minimum(size_of(self.keys), card_counts or 0)
            traits = np.ravel_multi_index((size, self.total, self.hard), (22, 22, 22))
            apart = size <= 2
            for cards in named:
                apart |= self.keys == key_of(cards)
            traits = np.where(apart, np.arange(len(self)) - len(self), traits)
            _, firsts, kind = np.unique(traits, return_index=True, return_inverse=True)
            self._kinds[card_counts, named] = [self.hand(row) for row in firsts], kind
        return self._kinds[card_counts, named]

    @cached_property
    def after(self) -> Rows:
        """The row that each card makes of each hand. One past the last row means bust."""
        after = np.full((len(self), len(CARDS)), len(self))
        for total, draws in self.draws.items():
            for level, landing, _ in draws:
                after[self.rows[total], level - total - 1] = self.rows[level].start + landing
        return after

    def landings(self, row: int, card: Card) -> Iterator[tuple[int, Fraction | int]]:
        """The rows that this card can make of one hand, each with the chance of its suit."""
        yield self.after[row, card - 1], 1

    def one_card(self, weights: Weights, paybacks: Values, rows: Rows) -> Values:
        """The sum of the paybacks one card on from these rows. A bust pays nothing back."""
        after = self.after[rows]
        unbusted = after < len(self)
        summed: Values = np.where(unbusted, paybacks[..., after * unbusted], 0).sum(axis=-1)
        return summed

    def reach(self, starts: Counts, hits: Mask) -> Counts:
        """In how many orders each hand is reached from `starts` if the hands in `hits` draw."""
        shape = np.broadcast_shapes(starts.shape, hits.shape)
        # With rows first, each step below copies whole lines of memory.
        reached = np.broadcast_to(starts, shape).reshape(-1, len(self)).T.copy()
        draws = np.broadcast_to(hits, shape).reshape(-1, len(self)).T
        drawers = np.flatnonzero(anywhere(hits))
        for total, rows in self.rows.items():
            own = drawers[slice(*drawers.searchsorted((rows.start, rows.stop)))]
            if len(own):
                made = self.after[own, : 21 - total].T
                reached[made] = reached.take(made, axis=0) + reached.take(own, axis=0) * draws[own]
        return np.ascontiguousarray(reached.T).reshape(shape)

    def draw_one(self, orders: Counts) -> Counts:
        """In how many orders each hand is reached by adding one card to these."""
        drawn = np.zeros((*orders.shape[:-1], len(self) + 1), orders.dtype)
        rows = np.flatnonzero(anywhere(orders))
        drawing = orders[..., rows]
        for landing in self.after[rows].T:
            drawn[..., landing] += drawing
        return drawn[..., :-1]

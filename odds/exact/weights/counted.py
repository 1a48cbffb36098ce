"""Weights for a shoe of which only the count is known.

`ways` is that of the full shoe. `tail` also counts the discard piles that still give the count,
so a weight is the joint probability of the cards and the count.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import UNITS, size_of, unpack
from odds.exact.weights.piles import Piles
from odds.game.cards import CARDS
from odds.game.count import Count, CountedShoe
from odds.support.arrays import Keys, Values
from odds.support.errors import OddsError

MAX_WORK = 100_000
"""About two minutes and a gigabyte, for a whole round."""


def _require_feasible(counted: CountedShoe, counts: int) -> None:
    """Each distinct tag about doubles the kinds of hand; wide tags and decks lengthen each sum."""
    points, decks = counted.system.points, counted.full.size / counted.system.deck_size
    tags = len(set(points))
    work = round(2**tags * (max(points) - min(points)) * decks * (1 + counts // 10))
    if work > MAX_WORK:
        raise OddsError(
            f"That is too much work: {tags} distinct tags on this shoe make a size of {work:,}, "
            f"and the limit is {MAX_WORK:,}. Use fewer or smaller tags, or fewer decks."
        )


class CountWeights(Weights):
    """One counted shoe or, given `running_counts`, a batch of shoes that differ only in those."""

    def __init__(
        self, counted: CountedShoe, exact: bool, running_counts: Sequence[Count] | None = None
    ) -> None:
        _require_feasible(counted, len(running_counts or ()))
        super().__init__(counted.full, exact)
        self.counted, self._running_counts = counted, running_counts
        self.batch = () if running_counts is None else (len(running_counts),)
        first, scale = counted.system.first_count(counted.full), counted.system.scale
        counts = np.array(
            [int((n - first) * scale) for n in running_counts or [counted.running_count]]
        )
        left = int(counted.system.count_all(counted.full) * scale) - counts
        self.points_left: Values = left.reshape(self.batch)
        """The sum of the points of the cards left."""
        self._wanted = counts - counts.min()
        # The piles are quickest with the groups that a hand holds most of near the end.
        tags = counted.system.points
        order = sorted(set(tags), key=lambda tag: (tag == min(tags), -tags.index(tag)))
        self._groups = np.equal.outer(order, tags)
        sizes = dict(zip(order, (self._groups @ self.shoe.counts).tolist(), strict=True))
        self._piles = Piles(sizes, counted.discards, range(counts.min(), counts.max() + 1), exact)
        self.subsets: dict[tuple[Any, ...], list[int]] = {}
        """Kept for the bounds on running out of cards."""
        self._known = np.zeros(0, np.int64), np.zeros((0, *self.batch), self.dtype)
        """The kinds met so far, and their tails. The two are only replaced together."""

    @cached_property
    def _rough(self) -> Weights:
        return CountWeights(self.counted, False, self._running_counts)

    def kinds(self, keys: Keys) -> Values:
        """How many cards of each tag, packed as a key is."""
        unit_of_card = UNITS[: len(self._groups)] @ self._groups
        kinds: Keys = unit_of_card @ unpack(keys)
        return kinds

    @cached_property
    def _tail(self) -> Values:
        return self._tails(self.counted.cards_left)

    def _places(self, kinds: Keys) -> tuple[Values, Values]:
        """A table of tails, with any new ones worked out, and the place of each kind in it."""
        known, table = self._known
        distinct, which = np.unique(kinds, return_inverse=True)
        if len(new := distinct[~np.isin(distinct, known, assume_unique=True)]):
            piles = self._piles.without(unpack(new)[: len(self._groups)].T)[:, self._wanted]
            tails = (piles * self._tail[size_of(new), None]).reshape(-1, *self.batch)
            at = np.searchsorted(known, new)
            known, table = np.insert(known, at, new), np.insert(table, at, tails, axis=0)
            self._known = known, table
        return table, np.searchsorted(known, distinct)[which].reshape(kinds.shape)

    def tail(self, kinds: Keys) -> Values:
        tails, places = self._places(kinds)
        tail: Values = tails[places].T
        return tail

    def fold(self, ways: Values, sums: dict[int, Values], kinds: Keys, most: int) -> Values:
        by_kind = np.argsort(kinds, kind="stable")
        distinct, firsts = np.unique(kinds[by_kind], return_index=True)
        tails, places = self._places(np.add.outer(distinct, list(sums)))
        table = np.stack(list(sums.values()), axis=1).astype(self.dtype)
        value = np.zeros((len(kinds), *self.batch), self.dtype)
        for rows, own in zip(np.split(by_kind, firsts[1:]), places, strict=False):
            value[rows] = table[rows] @ tails[own]
        folded: Values = ways * value.T
        return folded

    @cached_property
    def fewest_pips(self) -> int:
        """The lowest hard total that all the cards left can have at this count."""
        counted = self.counted
        full, left, tags = counted.full, counted.cards_left, np.array(counted.system.points)
        count = int((counted.system.count_all(full) - counted.discard_count) * counted.system.scale)
        count -= tags.min() * left
        fewest = np.full((left + 1, max(count, 0) + 1), 10 * full.size)
        fewest[0, 0] = 0
        for card, tag, copies in zip(CARDS, tags - tags.min(), full.counts, strict=True):
            for _ in range(min(copies, left) if tag <= count else 0):
                fewest[1:, tag:] = np.minimum(
                    fewest[1:, tag:], fewest[:-1, : count + 1 - tag] + card
                )
        return int(fewest[-1, -1])

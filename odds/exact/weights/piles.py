"""Counting the discard piles of a given size and count, once some cards are known to be elsewhere.

Cards are grouped by tag. The piles are the coefficients of the product of
`(1 + y * z**tag) ** cards` over the groups: `y` marks a pile's size and `z` its count.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import Any

import numpy as np

from odds.support.arrays import Values

SLACK = 5
"""Cards held back beyond need, so that the next question seldom has to start afresh."""


def expand(groups: Sequence[tuple[int, int]], sizes: range, counts: range) -> Values:
    """`[size, count]`: the piles that (tag, cards) groups can make. No tag is negative."""
    width = max(counts.stop, 1)
    row = np.zeros(width, object)
    row[0] = 1
    lacking = [np.zeros(width, object) for _ in groups]  # Piles without one card of the group.
    window = np.zeros((len(sizes), len(counts)), object)
    for size in range(sizes.stop):
        if size in sizes and counts.stop > 0:
            window[size - sizes.start, max(-counts.start, 0) :] = row[max(counts.start, 0) :]
        grown = np.zeros(width, object)
        for place, (tag, cards) in enumerate(groups):
            holding = np.zeros(width, object)
            holding[tag:] = (row - lacking[place])[: max(width - tag, 0)]
            lacking[place] = holding
            grown += cards * holding
        row = grown // (size + 1)  # Each larger pile was counted once for each of its cards.
    return window


def _put_back(window: Values, tag: int, cards: int = 1) -> Values:
    """Let more cards of one tag join the piles. Each uses up the window's lower edges."""
    for _ in range(cards):
        window = window[1:, tag:] + window[:-1, : window.shape[1] - tag]
    return window


@lru_cache(maxsize=256)
def _binomials(most: int, dtype: Any) -> Values:
    """`[taken, row]`: all the `_put_back`s of tag 0 at once, for any number taken of `most`."""
    rows = [
        [comb(most - taken, most - row) for row in range(most + 1)] for taken in range(most + 1)
    ]
    return np.array(rows, dtype)


class Piles:
    """The piles of one `size`, for each of the `counts`, from groups of (tag, cards)."""

    def __init__(self, groups: dict[int, int], size: int, counts: range, exact: bool) -> None:
        """The last group must have the lowest tag."""
        lowest = min(groups)
        self._tags = np.array(list(groups)) - lowest
        self._cards = np.array(list(groups.values()))
        self._size, self._exact = size, exact
        self._counts = range(counts.start - lowest * size, counts.stop - lowest * size)
        self._started = np.full(len(groups), -1), np.zeros(0)
        """The cards held back, and the piles without them. The two are only replaced together."""

    def _start(self, held_back: Values) -> tuple[Values, Values]:
        sizes = range(self._size - int(held_back.sum()), self._size + 1)
        counts = range(self._counts.start - int(held_back @ self._tags), self._counts.stop)
        rest = zip(self._tags.tolist(), (self._cards - held_back).tolist(), strict=True)
        window = expand(list(rest), sizes, counts)
        if not self._exact:
            window = (window / comb(int(self._cards.sum()), self._size)).astype(float)
        return held_back, window

    def without(self, taken: Values) -> Values:
        """`[question, count]`: the piles left when `taken[question, group]` cards cannot join.

        In floats they come as a share of all the piles of that size.
        """
        taken = np.minimum(taken, self._cards)  # No weight is asked of more cards than there are.
        needed = taken.max(axis=0)
        held_back, window = self._started
        if (needed > held_back).any():
            more = np.minimum(np.maximum(needed + SLACK, held_back), self._cards)
            held_back, window = self._started = self._start(more)
        return self._settle(window, held_back, taken)

    def _settle(self, window: Values, held_back: Values, taken: Values) -> Values:
        """Put back, a group at a time, the cards that each question has not taken."""
        tags = self._tags[-len(held_back) :].tolist()
        if len(tags) == 1:
            piles: Values = _binomials(int(held_back[0]), window.dtype)[taken[:, 0]] @ window
            return piles
        needed = taken.max(axis=0)
        for tag, surplus in zip(tags, (held_back - needed).tolist(), strict=True):
            window = _put_back(window, tag, surplus)
        piles = np.zeros((len(taken), len(self._counts)), window.dtype)
        for cards in range(needed[0], taken[:, 0].min() - 1, -1):
            if len(asking := np.flatnonzero(taken[:, 0] == cards)):
                rest = window[cards:, cards * tags[0] :]  # The taken cards leave edges unused.
                piles[asking] = self._settle(rest, needed[1:], taken[asking, 1:])
            window = _put_back(window, tags[0]) if cards else window
        return piles

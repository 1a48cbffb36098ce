"""Sets of cards, cut up and indexed so that the kernels can weigh them.

As in the evaluator, the ways to pick some cards are a product of two halves: aces and twos, which
are *low*, and the rest. The *kind* of some cards is all that their tail depends on: how many they
are and, in a split, how many are pair cards. Low halves and kinds add as the cards do.
"""

from typing import Any, NamedTuple

import numpy as np

from odds.game.cards import CARDS, Card
from odds.support.arrays import Counts, Values

WIDTH = 16
"""The number of lanes."""
LOW = 2
SPAN = 53
"""More than the cards in any weight."""
INDEX = np.uint32
"""Unsigned, so that a kernel need not allow for counting from the end."""


def lanes(*rows: int, dtype: Any = float) -> Values:
    """Zeros `[..., lane]` that start on a cache line."""
    size = int(np.prod(rows)) * WIDTH * np.dtype(dtype).itemsize
    spare = np.zeros(size + 64, np.uint8)
    return np.asarray(spare[-spare.ctypes.data % 64 :][:size].view(dtype).reshape(*rows, WIDTH))


def lows(cards: Counts) -> Values:
    return np.asarray(cards[:, 0] * SPAN + cards[:, 1], INDEX)


def kinds(cards: Counts, pair: Card | None) -> Values:
    return np.asarray(cards.sum(axis=1) + (cards[:, pair - 1] * SPAN if pair else 0), INDEX)


def highs(cards: Counts) -> Values:
    """One integer for each high half."""
    return np.asarray(cards[:, LOW:] @ SPAN ** np.arange(len(CARDS) - LOW, dtype=np.int64))


def starts(sorted_places: Values, places: int) -> Values:
    """Where the run of each place starts, and where the last one ends."""
    return np.searchsorted(sorted_places, np.arange(places + 1)).astype(INDEX)


class HighHalves(NamedTuple):
    """The high halves of the dealer's hands. Each but the first is an earlier one and a card."""

    earlier: Values
    card: Values
    """As a place in the shoe's counts."""
    held: Values
    """How many of that card the earlier half holds."""


def draws(cards: Counts) -> tuple[HighHalves, Values]:
    """The draws that make these hands' high halves, and the place of each hand's among them."""
    places, steps = {(): 0}, [(0, 0, 0)]

    def place(half: tuple[Any, ...]) -> int:
        if half not in places:
            steps.append((place(half[1:]), half[0], half.count(half[0]) - 1))
            places[half] = len(steps) - 1
        return places[half]

    _, firsts, which = np.unique(highs(cards), return_index=True, return_inverse=True)
    high = range(LOW, len(CARDS))
    halves = (sum(((at,) * hand[at] for at in high), ()) for hand in cards[firsts].tolist())
    found = np.array([place(half) for half in halves], INDEX)
    return HighHalves(*np.array(steps, INDEX).T.copy()), found[which]


class DealerSums(NamedTuple):
    """A sum over the dealer's hands for each line of payoffs, nested by kind and by low half.

    A line is a range of *runs*, each of one kind. A run is a range of *groups*, each of one low
    half. A group is a range of *entries*, each a high half and a factor.
    """

    runs: Values
    kind: Values
    groups: Values
    low: Values
    entries: Values
    high: Values
    factor: Values


def plan(cards: Counts, high: Values, factors: Values, pair: Card | None) -> DealerSums:
    """The plan for the dealer's hands with these `factors[line, hand]`."""
    kind, low = kinds(cards, pair), lows(cards)
    order = np.lexsort((low, kind))
    line, hand = np.nonzero(factors[:, order])
    hand = order[hand]
    run = line * SPAN**2 + kind[hand]
    entries = np.flatnonzero(np.diff(run.astype(np.int64) * SPAN**2 + low[hand], prepend=-1))
    groups = np.flatnonzero(np.diff(run[entries], prepend=-1))
    return DealerSums(
        runs=starts(line[entries[groups]], len(factors)),
        kind=kind[hand[entries[groups]]],
        groups=np.append(groups, len(entries)).astype(INDEX),
        low=low[hand[entries]],
        entries=np.append(entries, len(hand)).astype(INDEX),
        high=high[hand],
        factor=factors[line, hand].astype(float),
    )

"""Where in the shoe rounds start, and which of them the counter plays."""

from math import sqrt

import numpy as np

from odds.counting.counter import Seating
from odds.counting.model.lattice import Lattice
from odds.game.cards import ACE, Card
from odds.game.hand import best_total
from odds.game.rulebook import DealerRule
from odds.support.arrays import Values

# A round's length follows that of a dealer's hand from the same cards. These three were measured
# by dealing basic strategy at true counts of -10 and +10, to one hand and to four.
SHORTER = 0.94
"""A round takes this share of the cards that its hands would take if all were the dealer's."""
FOLLOWS = 0.88
"""The power of the dealer's length by which a round's length changes with the cards."""
LENGTH_DEVIATION = 0.85
"""Of the number of cards in one hand."""


def _hand_length(rule: DealerRule, chances: dict[Card, Values]) -> Values:
    """The mean number of cards in a dealer's hand, if each card has these chances."""
    more: dict[tuple[int, bool], Values] = {}
    for hard in range(rule.most_pips, -1, -1):
        for ace in (True, False):
            if rule.draws(total := best_total(hard, ace), total > hard):
                after = (p * more.get((hard + c, ace or c == ACE), 0) for c, p in chances.items())
                more[hard, ace] = np.asarray(1 + sum(after))
    return more[0, False]


def _renewals(mean: float, hands: int, cut: int) -> Values:
    """The chance that a round starts at each depth."""
    lengths = np.arange(cut + 8 * hands)
    chances = np.exp(-(((lengths - mean) / (LENGTH_DEVIATION * sqrt(hands))) ** 2) / 2)
    chances[0] = 0
    chances /= chances.sum()
    starts: Values = np.eye(1, cut)[0]
    for depth in range(1, cut):
        starts[depth] = starts[:depth] @ chances[depth:0:-1]
    return starts


def _seated(lattice: Lattice, seating: Seating, cut: int, length: int) -> Values:
    """`[watching or playing, depth, count]`: chances, if the count is looked at once a round."""
    floored = lattice.floored.reshape(lattice.rows, -1)
    now = np.zeros((2, length, lattice.width))  # Each phase looks at other depths.
    now[int(seating.enter_at is None), :, lattice.top] = 1
    found = np.zeros((2, cut, lattice.width))
    for depth in range(cut):
        watching, playing = now[:, depth % length] if depth else now
        leaving = playing * (floored[depth] <= seating.gets_up_at)
        playing -= leaving
        if seating.enter_at is not None:
            entering = watching * (floored[depth] >= seating.enter_at)
            playing += entering
            watching += leaving - entering
        found[:, depth] = now[:, depth % length]
        now = lattice.one_deeper(now, depth)
    return found


def round_starts(lattice: Lattice, rule: DealerRule, seating: Seating, cut: int) -> Values:
    """`[watched or played, cell]`: the rounds that start in each cell, for each shoe.

    High cards make short rounds, so more rounds start just after them: the cut card's effect.
    """
    shoe, depths = lattice.shoe, np.arange(cut).repeat(lattice.width)
    discards = {}
    for card in lattice.cards:
        gone = shoe.counts[card - 1] - lattice.next_is((card,))[: len(depths)] * (
            shoe.size - depths
        )
        discards[card] = np.maximum(gone, 0) + 1e-3 * shoe.counts[card - 1] / shoe.size
    total = sum(discards.values())
    lengths = _hand_length(rule, {card: gone / total for card, gone in discards.items()})
    hands = seating.hands + seating.others + 1
    mean = SHORTER * hands * float(lengths[lattice.top])
    often = lengths.reshape(cut, -1) ** -FOLLOWS
    often *= (_renewals(mean, hands, cut) / (often * lattice.chances[:cut]).sum(axis=1))[:, None]
    starts = np.zeros((2, lattice.rows, lattice.width))
    if seating.enter_at is seating.leave_at is None:
        starts[1, :cut] = often * lattice.chances[:cut]
    else:
        starts[:, :cut] = often * _seated(lattice, seating, cut, round(mean))
    return starts.reshape(2, -1)

"""Who is at the table, when the counter plays, and so where rounds start."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from odds.arrays import Values
from odds.cards import ACE, Card
from odds.counting.model.grid import Grid
from odds.counting.spread import MAX_COUNT
from odds.errors import OddsError, require_range
from odds.game.rulebook import DealerRule
from odds.hand import best_total

SEATS = 7
SHORTER = 0.93
"""A round takes this share of the cards that its hands would take if all were the dealer's."""
LENGTH_DEVIATION = 0.95
"""Of the number of cards in one hand."""


@dataclass(frozen=True)
class Seating:
    hands: int = 1
    others: int = 0
    enter_at: int | None = None
    """The counter watches each shoe, and sits down at this count or more."""
    leave_at: int | None = None
    """At this count or less the counter gets up: to watch again, or else for a fresh shoe."""

    def __post_init__(self) -> None:
        require_range("The number of hands", self.hands, 1, SEATS)
        require_range("The number of other players", self.others, 0, SEATS - self.hands)
        for name, count in (("enter", self.enter_at), ("leave", self.leave_at)):
            if count is not None:
                require_range(f"The count at which to {name}", count, -MAX_COUNT, MAX_COUNT)
        if None not in (self.enter_at, self.leave_at) and self.gets_up_at >= (self.enter_at or 0):
            raise OddsError("The count at which to leave must be below the one at which to enter.")

    @property
    def gets_up_at(self) -> int:
        return (self.enter_at or 0) - 1 if self.leave_at is None else self.leave_at

    @property
    def seen_first(self) -> int:
        """The cards of other hands that show before a hand in the middle of the table is played."""
        return round(2.35 * (self.hands + self.others - 1))


def _hand_length(rule: DealerRule, chances: dict[Card, Values]) -> Values:
    """The mean number of cards in a dealer's hand, if each card has these chances."""
    more: dict[tuple[int, bool], Values] = {}
    for hard in range(16, -1, -1):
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
    starts = np.eye(1, cut)[0]
    for depth in range(1, cut):
        starts[depth] = starts[:depth] @ chances[depth:0:-1]
    return starts


def _seated(grid: Grid, seating: Seating, cut: int, length: int) -> Values:
    """`[watching or playing, depth, count]`: chances, if the count is looked at once a round."""
    floored = grid.floored.reshape(grid.rows, -1)
    now = np.zeros((2, length, grid.width))  # Each phase looks at other depths.
    now[int(seating.enter_at is None), :, grid.top] = 1
    found = np.zeros((2, cut, grid.width))
    for depth in range(cut):
        watching, playing = now[:, depth % length] if depth else now
        leaving = playing * (floored[depth] <= seating.gets_up_at)
        playing -= leaving
        if seating.enter_at is not None:
            entering = watching * (floored[depth] >= seating.enter_at)
            playing += entering
            watching += leaving - entering
        found[:, depth] = now[:, depth % length]
        now = grid.one_deeper(now, depth)
    return found


def round_starts(grid: Grid, rule: DealerRule, seating: Seating, cut: int) -> Values:
    """`[watched or played, cell]`: the rounds that start in each cell, for each shoe.

    High cards make short rounds, so more rounds start just after them: the cut card's effect.
    """
    shoe, depths = grid.shoe, np.arange(cut).repeat(grid.width)
    discards = {}
    for card in grid.cards:
        gone = shoe.counts[card - 1] - grid.next_is((card,))[: len(depths)] * (shoe.size - depths)
        discards[card] = np.maximum(gone, 0) + 1e-3 * shoe.counts[card - 1] / shoe.size
    total = sum(discards.values())
    lengths = _hand_length(rule, {card: gone / total for card, gone in discards.items()})
    hands = seating.hands + seating.others + 1
    mean = SHORTER * hands * float(lengths[grid.top])
    often = 1 / lengths.reshape(cut, -1)
    often *= (_renewals(mean, hands, cut) / (often * grid.chances[:cut]).sum(axis=1))[:, None]
    starts = np.zeros((2, grid.rows, grid.width))
    if seating.enter_at is seating.leave_at is None:
        starts[1, :cut] = often * grid.chances[:cut]
    else:
        starts[:, :cut] = often * _seated(grid, seating, cut, round(mean))
    return starts.reshape(2, -1)

"""Where fixed choices lead: the hands on which play ends, and in how many orders."""

from typing import Any, NamedTuple

import numpy as np

from odds.exact.play.evaluator import Choices
from odds.exact.play.spot import Spot
from odds.exact.play.traits import DOUBLES, HITS, STANDS, SURRENDERS, doubling_rows
from odds.game.hand import Bet
from odds.support.arrays import Counts, Rows


class Stage(NamedTuple):
    """For each hand of a graph, the orders, times the graph's scale, in which play on a bet ..."""

    enters: Counts
    """... begins with it, or comes to this bet by doubling it,"""
    stands: Counts
    """... stands on it,"""
    hits: Counts | None = None
    """... hits it,"""
    doubles: Counts | None = None
    """... doubles it,"""
    gives_up: Counts | None = None
    """... and surrenders or rescues it. None is a play that is never made."""

    @property
    def reached(self) -> Counts:
        """The orders in which each unbusted hand is held on this bet."""
        return sum((orders for orders in self[2:] if orders is not None), self.stands)

    @property
    def ended(self) -> Counts:
        """The hands begun less those doubled: by weight, those that end on this bet."""
        return self.enters if self.doubles is None else self.enters - self.doubles

    def part(self, *index: Any) -> "Stage":
        """One place on the leading axes."""
        enters, stands, *plays = (None if each is None else each[index] for each in self)
        return Stage(enters, stands, *plays)  # type: ignore[arg-type]


Endings = dict[Bet, Stage]
"""The first bet comes first."""


def follow(spot: Spot, bet: Bet, starts: Counts, choices: Choices) -> Endings:
    """Play so many orders of each hand. A doubled bet with no choices stands."""
    reached = spot.graph.reach(starts, choices[bet] == HITS)
    return _onward(spot, bet, np.broadcast_to(starts, reached.shape), reached, choices)


def _only(rows: Rows, orders: Counts) -> Counts:
    kept = np.zeros_like(orders)
    kept[..., rows] = orders[..., rows]
    return kept


def _onward(spot: Spot, bet: Bet, enters: Counts, reached: Counts, choices: Choices) -> Endings:
    chosen = choices[bet]
    stands, hits, doubles = (reached * (chosen == place) for place in (STANDS, HITS, DOUBLES))
    gives_up = reached * (chosen >= SURRENDERS) if chosen.max() >= SURRENDERS else None
    ends = {bet: Stage(enters, stands, hits, doubles, gives_up)}
    doubling = doubling_rows(spot.book, spot.graph, bet)
    for doubled, rows in doubling.items():
        own = doubles if len(doubling) == 1 else _only(rows, doubles)
        drawn = spot.graph.draw_one(own)
        if doubled in choices:
            ends |= _onward(spot, doubled, own, drawn, choices)
        else:
            ends[doubled] = Stage(own, drawn)
    return ends

"""The recursion: a hand is worth its best play, and a hit is worth the hands it can make."""

from functools import cached_property, lru_cache

import numpy as np

from odds.arrays import Values
from odds.cards import ACE, TEN, Card
from odds.exact.play.graph import HARD_TOTALS, HandGraph
from odds.exact.play.spot import Spot
from odds.exact.weights.multisets import key_of
from odds.game.rules import Rules
from odds.hand import DOUBLE, HIT, STAND
from odds.strategy import Strategy

DRAWING_PLAYS = (STAND, HIT, DOUBLE)
"""The plays that recur. Splitting and surrender come only at the start of a hand."""
STANDS, HITS, DOUBLES = range(3)
ACE_AND_TEN = key_of((ACE, TEN))
FORBIDDEN = -np.inf
FLOAT_TIE = 1e-13
"""Floats this close, for their size, are taken for the tie that exact arithmetic would find."""


class Evaluator:
    """The paybacks of every hand in a spot, when later draws follow a strategy.

    Paybacks carry their hands' weights, so averaging over the next card is only adding.
    Each memo entry is a vector over all the hands of one hard total.
    """

    def __init__(self, spot: Spot, strategy: Strategy) -> None:
        self.spot, self.strategy = spot, strategy
        self._open = self._open_plays(spot.split_card)
        self._memo: dict[int, tuple[Values, Values]] = {}

    def _solve(self, total: int) -> tuple[Values, Values]:
        """For the hands of one hard total: the payback of hitting, and that of the best play."""
        if total not in self._memo:
            rows = self.spot.graph.rows[total]
            stand, double = self.spot.stand[..., rows], self.spot.double[..., rows]
            hit = np.zeros_like(stand)  # A card that busts adds nothing.
            for card, landing in self.spot.graph.steps[total].items():
                _, best = self._solve(total + card)
                hit += best.take(landing, axis=-1)
            self._memo[total] = hit, _best((stand, hit, double), self._open[:, rows])
        return self._memo[total]

    @cached_property
    def paybacks(self) -> Values:
        """The paybacks of standing, hitting and doubling, for each hand."""
        hit = np.concatenate([self._solve(total)[0] for total in HARD_TOTALS], axis=-1)
        return np.stack([self.spot.stand, hit, self.spot.double])

    def choices(self, split_card: Card | None) -> Values:
        """Each hand's best play by these paybacks, among those open after that split, if any."""
        open_plays = self._open_plays(split_card)
        if split_card and not self.spot.split_card:
            # These are the paybacks of unsplit hands, and an unsplit ace and ten stands.
            open_plays = open_plays.copy()
            open_plays[HITS:, (self.spot.graph.keys == ACE_AND_TEN) & open_plays[STANDS]] = False
        return first_best(self.paybacks, open_plays)

    def _open_plays(self, split_card: Card | None) -> Values:
        spot = self.spot
        return _open_plays(spot.rules, self.strategy, spot.upcard, spot.graph, split_card)


def _best(paybacks: tuple[Values, ...], open_plays: Values) -> Values:
    best = np.where(open_plays[0], paybacks[0], FORBIDDEN)
    for payback, is_open in zip(paybacks[1:], open_plays[1:], strict=True):
        np.maximum(best, payback, out=best, where=is_open)
    return best


def first_best(paybacks: Values, open_plays: Values) -> Values:
    """The place of the best open play along the first axis. A tie goes to the earlier one."""
    best, choice = np.full_like(paybacks[0], FORBIDDEN), np.zeros(paybacks.shape[1:], np.int8)
    for place, (payback, is_open) in enumerate(zip(paybacks, open_plays, strict=True)):
        at_least = payback if payback.dtype == object else payback - FLOAT_TIE * abs(payback)
        better = np.greater(at_least, best, out=np.zeros(best.shape, bool), where=is_open)
        np.copyto(best, payback, where=better)
        choice[better] = place
    return choice


@lru_cache(maxsize=256)
def _open_plays(
    rules: Rules, strategy: Strategy, upcard: Card, graph: HandGraph, split_card: Card | None
) -> Values:
    """Whether each of the drawing plays is both legal and in the strategy, for each hand."""
    hands, kind = graph.kinds(rules.charlie)
    legal = (rules.plays(hand, upcard, split_card) for hand in hands)
    considered = (
        strategy(rules, hand, upcard, tuple(play for play in plays if play in DRAWING_PLAYS))
        for hand, plays in zip(hands, legal, strict=True)
    )
    by_kind = [[play in plays for play in DRAWING_PLAYS] for plays in considered]
    return np.array(by_kind).T[:, kind]

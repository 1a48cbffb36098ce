"""The recursion: a hand is worth its best play, and a hit is worth the hands it can make."""

from functools import cached_property

import numpy as np

from odds.exact.play.payouts import less
from odds.exact.play.spot import Spot
from odds.exact.play.traits import DOUBLES, HITS, STANDS, doubling_rows, open_plays
from odds.game.cards import Card
from odds.game.hand import BUST, FIRST_BET, Bet
from odds.game.strategy import Strategy, optimal
from odds.support.arrays import Mask, Values

FORBIDDEN = -np.inf
FLOAT_TIE = 1e-13
"""Floats this close, for their size, are taken for the tie that exact arithmetic would find."""

Choices = dict[Bet, Values]
"""For each bet that leaves a choice: each hand's play, as a place in `ACTIONS`."""


class Evaluator:
    """The paybacks of every hand in a spot on one bet, when later draws follow a strategy.

    Paybacks carry their hands' weights, so averaging over the next card is only adding.
    Each memo entry is a vector over all the hands of one level.
    """

    def __init__(self, spot: Spot, strategy: Strategy, bet: Bet | None = None) -> None:
        self.spot, self.strategy = spot, strategy
        self.bet = bet or Bet(split_card=spot.split_card)
        self._memo: dict[int, tuple[Values, Values]] = {}
        self._choices: dict[Card | None, Values] = {}

    def _solve(self, level: int) -> tuple[Values, Values]:
        """For the hands of one level: the payback of hitting, and that of the best play."""
        if level not in self._memo:
            rows, times = self.spot.graph.rows[level], self.spot.weights.times
            paybacks = [each[..., rows] for each in self._without_hitting]
            hit = paybacks[HITS] = np.zeros_like(paybacks[STANDS])  # A bust adds nothing.
            for next_level, landing, chance in self.spot.graph.draws[level]:
                _, best = self._solve(next_level)
                hit += times(best.take(landing, axis=-1), chance)
            self._memo[level] = hit, _best(paybacks, self._open[:, rows])
        return self._memo[level]

    def _double(self) -> Values:
        """One card, and then the best play on the larger bet, less what more a bust then loses."""
        spot, nets = self.spot, self.spot.payouts.nets
        payback = np.zeros_like(spot.stand(self.bet))
        for bet, rows in doubling_rows(spot.book, spot.graph, self.bet).items():
            best = self.doubled[bet].best() if spot.book.decides_after_double else spot.stand(bet)
            more = less(nets(self.bet, BUST), nets(bet, BUST))
            if len(rows) > len(spot.graph) // 2:
                added = spot.settled(more, spot.graph.keys)[..., rows]
            else:
                added = spot.settled(more, spot.graph.keys[rows])
            payback[..., rows] = spot.graph.one_card(spot.weights, best, rows) - added
        return payback

    @cached_property
    def doubled(self) -> dict[Bet, "Evaluator"]:
        """The evaluator of each bet that doubling can make of this one."""
        bets = doubling_rows(self.spot.book, self.spot.graph, self.bet)
        return {bet: Evaluator(self.spot, self.strategy, bet) for bet in bets}

    @cached_property
    def _without_hitting(self) -> list[Values]:
        """The paybacks by place. A place that is never open holds a filler."""
        stand = self.spot.stand(self.bet)
        paybacks = [stand] * len(self._open)
        paybacks[DOUBLES] = self._double()
        if len(paybacks) > DOUBLES + 1:
            paybacks[-1] = self.spot.give_up(self.bet)
        return paybacks

    def best(self) -> Values:
        """The payback of each hand's best play."""
        return _best(self._by_place(), self._open)

    def _by_place(self) -> list[Values]:
        paybacks = list(self._without_hitting)
        if not self.bet.doubles:
            hits = [self._solve(level)[0] for level in self.spot.graph.rows]
            paybacks[HITS] = np.concatenate(hits, axis=-1)
        return paybacks

    @cached_property
    def paybacks(self) -> Values:
        """`[place, ..., row]`, for the plays that can follow a draw. Only legal ones mean much."""
        return np.stack(self._by_place())

    @cached_property
    def _open(self) -> Mask:
        return self._open_plays(self.bet)

    def _open_plays(self, bet: Bet, strategy: Strategy | None = None) -> Mask:
        spot = self.spot
        return open_plays(spot.book, spot.graph, bet, strategy or self.strategy, spot.upcard)

    def choices(self, split_card: Card | None = None) -> Values:
        """Each hand's best play by these paybacks, among those open after that split, if any."""
        if split_card not in self._choices:
            self._choices[split_card] = first_best(self.paybacks, self.open_after(split_card))
        return self._choices[split_card].copy()

    def open_after(self, split_card: Card | None) -> Mask:
        """`[place, row]`: the plays open to a hand that was split from this card, if any."""
        is_open = self._open_plays(self._after(split_card))
        if split_card and not self.spot.split_card:
            # It plays as it would unsplit, so it stands where that must, as on ace and ten.
            must_stand = ~self._open_plays(FIRST_BET, optimal)[HITS:].any(axis=0)
            is_open = is_open.copy()
            is_open[HITS:, must_stand & is_open[STANDS]] = False
        return is_open

    def _after(self, split_card: Card | None) -> Bet:
        return self.bet._replace(split_card=split_card or self.bet.split_card)

    def all_choices(self, split_card: Card | None = None) -> Choices:
        """Each hand's best play, keyed by bet: this one and its doubles."""
        choices = {self._after(split_card): self.choices(split_card)}
        if self.spot.book.decides_after_double:
            for doubled in self.doubled.values():
                choices |= doubled.all_choices(split_card)
        return choices


def _best(paybacks: list[Values], is_open: Mask) -> Values:
    best = np.where(is_open[0], paybacks[0], FORBIDDEN)
    for payback, where in zip(paybacks[1:], is_open[1:], strict=True):
        np.maximum(best, payback, out=best, where=where)
    return best


def first_best(paybacks: Values, is_open: Mask) -> Values:
    """The place of the best open play along the first axis. A tie goes to the earlier one."""
    best, choice = (
        np.where(is_open[0], paybacks[0], FORBIDDEN),
        np.zeros(paybacks.shape[1:], np.int8),
    )
    for place, (payback, where) in enumerate(zip(paybacks[1:], is_open[1:], strict=True), 1):
        at_least = payback if payback.dtype == object else payback - FLOAT_TIE * abs(payback)
        better = np.greater(at_least, best, out=np.zeros(best.shape, bool), where=where)
        np.copyto(best, payback, where=better)
        choice[better] = place
    return choice

"""One upcard in one game, and what ending a hand against it pays back.

A *payback* is how much more a hand nets than a bust would, times the weight of the hand. On a bet
of one it is nothing for a loss, one weight for a push and two for a win: EV = payback / weight - 1.

Paybacks are never conditioned on the peek. They need not be: what a peeked natural takes does not
depend on how the hand would have been played.
"""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np

from odds.exact.dealer.showdown import Dealer, Dealers, Line, Showdown, remembering
from odds.exact.play.graph import HandGraph
from odds.exact.play.payouts import ByOutcome, payouts_of
from odds.exact.play.traits import bonus_rows, kinds, ranks
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import Multisets, key_of
from odds.game.cards import ACE, TEN, Card, Number
from odds.game.hand import Bet, Hand, Upcard, in_view, shown
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.support.arrays import Keys, Rows, Values

_NATURAL_WITH: dict[Upcard, int] = {ACE: key_of([TEN]), TEN: key_of([ACE]), Hand.of((ACE, TEN)): 0}
"""The upcards that can make a natural, and the key of the hole card that each needs."""
SplitsFollowed = dict[Hashable, list[Any]]
"""By the cards split: each policy followed so far, and where it led."""


class Spot:
    """The hands of `graph` against `upcard`.

    After a split, one other `split_card` is out. The cards `beside` are those of another hand.
    """

    def __init__(
        self,
        weights: Weights,
        rules: Rules,
        upcard: Upcard,
        graph: HandGraph,
        split_card: Card | None = None,
        beside: tuple[Card, ...] = (),
        dealers: Dealers = Dealer,
    ) -> None:
        self.weights, self.rules, self.upcard, self.graph = weights, rules, upcard, graph
        self.split_card, self.beside, self.book = split_card, beside, rulebook(rules)
        self.out = key_of(in_view(upcard, split_card, beside))
        self.orders = Hand.of(shown(upcard)).orders
        """In how many orders the dealer can come to show these cards."""
        self.peeks = self.book.peeks(upcard)
        self.payouts = payouts_of(self.book, self.peeks, upcard in _NATURAL_WITH)
        self.ranks = ranks(self.book, graph)
        self._dealers, self.dealer = dealers, dealers(weights, upcard, self.book.dealer)
        self.followed: SplitsFollowed | None = None
        """Where splits have led, if this spot is valued many times over."""
        self._stand: dict[Bet, Values] = {}
        self._showdowns: dict[tuple[Line, ...], Values] = {}

    def _but(self, **changes: Any) -> "Spot":
        same = {"weights": self.weights, "split_card": self.split_card, "beside": self.beside}
        given: dict[str, Any] = same | {"dealers": self._dealers} | changes
        return Spot(rules=self.rules, upcard=self.upcard, graph=self.graph, **given)

    def weighed_by(self, weights: Weights) -> "Spot":
        return self._but(weights=weights)

    @cached_property
    def rough(self) -> "Spot":
        """This spot in floats."""
        return self.weighed_by(self.weights.rough)

    def after_split(self, card: Card) -> "Spot":
        return self._but(split_card=card)

    def remembering(self) -> "Spot":
        """This spot, for valuing under many strategies."""
        spot = self._but(dealers=remembering())
        spot.followed = {}
        return spot

    def seeing(self, beside: tuple[Card, ...], followed: SplitsFollowed) -> "Spot":
        """This spot beside another hand. It adds to where splits have led beside others."""
        spot = self._but(beside=beside)
        spot.followed = followed
        return spot

    def kinds(self, card_counts: int | None = 0) -> tuple[list[Hand], Rows]:
        """One hand of each kind that the rules or these card counts tell apart, and each row's."""
        return kinds(self.book, self.graph, card_counts)

    def weight(self, keys: Keys) -> Values:
        return self.weights.weight(keys + self.out)

    def natural(self, keys: Keys) -> Values:
        """The part of each weight in which the dealer has a natural."""
        if self.upcard in _NATURAL_WITH:
            return self.weight(keys + _NATURAL_WITH[self.upcard])
        return np.zeros((*self.weights.batch, len(keys)), self.weights.dtype)

    def live(self, keys: Keys) -> Values:
        """The part of each weight in which the peek does not end the round."""
        live: Values = self.weight(keys) - self.natural(keys) if self.peeks else self.weight(keys)
        return live

    def chance(self, weight: Any) -> Number:
        """The chance, in a whole round, of a weight that was multiplied by orders of hands."""
        return self.weights.ratio(weight * self.orders, self.weights.whole * self.graph.scale)

    def outcomes(self, keys: Keys) -> Values:
        """The part of each weight in which the dealer makes each of the outcomes."""
        return Showdown(self.dealer, Multisets(keys), self.out).outcomes()

    def showdown(self, removed: Multisets, lines: Rows) -> Values:
        """What each line pays, times its weight, once each multiset is gone."""
        return self.dealer.weigh(removed, self.out, lines)

    def settled(self, paid: ByOutcome, keys: Keys) -> Values:
        """The weighed sum of what is `paid` on each outcome. The dealer draws only if need be."""
        usual, times, natural_at = paid[-1], self.weights.times, self.book.dealer.natural_at
        live = self.live_hands if keys is self.graph.keys else self.live(keys)
        summed: Values = times(live, usual)
        if at_natural := paid[natural_at] - (0 if self.peeks else usual):
            summed = summed + times(self.natural(keys), at_natural)
        if unusual := [at for at, each in enumerate(paid) if each != usual and at != natural_at]:
            outcomes = self.outcomes(keys)
            summed = summed + sum(times(outcomes[at], paid[at] - usual) for at in unusual)
        return summed

    @cached_property
    def live_hands(self) -> Values:
        """`live` for every hand of the graph."""
        return self.live(self.graph.keys)

    def by_rank(self, lines: tuple[Line, ...]) -> Rows:
        """Each hand's line, given that of each rank."""
        return np.array(lines).take(self.ranks - self.book.stiff)

    def _standing_on(self, lines: tuple[Line, ...]) -> Values:
        if lines not in self._showdowns:
            self._showdowns[lines] = self.showdown(self.graph.multisets, self.by_rank(lines))
        return self._showdowns[lines]

    def stand(self, bet: Bet) -> Values:
        """The payback of standing on each hand. Ace and ten is a plain 21 here."""
        if bet not in self._stand:
            first, *rest = (
                self.weights.times(self._standing_on(lines), factor)
                for factor, lines in self.payouts.standing(bet)
            )
            payback = sum(rest, first.copy())
            for score, rows in bonus_rows(self.book, self.graph, bet).items():
                paid = self.payouts.paybacks(bet, score)
                payback[..., rows] = self.settled(paid, self.graph.keys[rows])
            self._stand[bet] = payback
        return self._stand[bet]

    def give_up(self, bet: Bet) -> Values:
        """The payback of each hand's rescue or, on a bet not yet doubled, its late surrender."""
        paid = self.payouts.paybacks(bet, self.book.given_up_late(bet))
        return self.settled(paid, self.graph.keys)

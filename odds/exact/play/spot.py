"""One upcard in one game, and what ending a hand against it pays back.

A *payback* is what comes back from a bet, times the weight of the hand. On a bet of one that is
nothing for a loss, one weight for a push and two for a win. So EV = payback / weight - 1.

Paybacks are never conditioned on the peek. They need not be: a natural that the peek finds
takes the first bet however the hand would have been played.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from odds.exact.dealer.showdown import Dealer, Showdown
from odds.exact.play.graph import HandGraph
from odds.exact.play.lines import BACK, WINS, lines_of
from odds.exact.play.traits import bonus_rows, kinds, ranks
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import Multisets, key_of
from odds.game.cards import ACE, TEN, Card, Number
from odds.game.hand import Bet, Hand, Score, Upcard, shown
from odds.game.rulebook import NATURAL, Net, rulebook
from odds.game.rules import Rules
from odds.support.arrays import Counts, Keys, Rows, Values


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
    ) -> None:
        self.weights, self.rules, self.upcard, self.graph = weights, rules, upcard, graph
        self.split_card, self.beside, self.book = split_card, beside, rulebook(rules)
        self.out = key_of((*shown(upcard), *beside, *filter(None, [split_card])))
        self.orders = Hand.of(shown(upcard)).orders
        """In how many orders the dealer can come to show these cards."""
        self.peeks = self.book.peeks(upcard)
        self.lines, self.ranks = lines_of(self.book, self.peeks), ranks(self.book, graph)
        self.dealer = Dealer(weights, upcard, self.book.dealer, self.lines.most)
        self._stand: dict[Bet, Values] = {}

    def weighed_by(self, weights: Weights) -> "Spot":
        return Spot(weights, self.rules, self.upcard, self.graph, self.split_card, self.beside)

    @cached_property
    def rough(self) -> "Spot":
        """The same spot in floats."""
        return self.weighed_by(self.weights.rough)

    def after_split(self, card: Card) -> "Spot":
        return Spot(self.weights, self.rules, self.upcard, self.graph, card, self.beside)

    def seeing(self, beside: tuple[Card, ...]) -> "Spot":
        """The same spot beside another hand. The dealer is made ready once for them all."""
        spot = Spot(self.weights, self.rules, self.upcard, self.graph, self.split_card, beside)
        spot.dealer, spot.rough.dealer = self.dealer, self.rough.dealer
        return spot

    def kinds(self, card_counts: int | None = 0) -> tuple[list[Hand], Rows]:
        """One hand of each kind that the rules or these card counts tell apart, and each row's."""
        return kinds(self.book, self.graph, card_counts)

    def weight(self, keys: Keys) -> Values:
        return self.weights.weight(keys + self.out)

    def natural(self, keys: Keys) -> Values:
        """The part of each weight in which the dealer has a natural."""
        if self.upcard in (ACE, TEN):
            return self.weight(keys + key_of([ACE + TEN - sum(shown(self.upcard))]))
        if shown(self.upcard) == (ACE, TEN):
            return self.weight(keys)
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

    def showdown(self, removed: Multisets, lines: Rows, times: Counts | None = None) -> Values:
        """What each line pays back, so many times, once each multiset is gone."""
        return Showdown(self.dealer, removed, self.out).weigh(self.lines.table, lines, times)

    def pays_back(self, bet: Bet, score: Score, before_peek: bool = False) -> list[Net]:
        """For each outcome. Only a natural or an early surrender is settled `before_peek`."""
        back = [bet.risked + self.book.net(bet, score, dealer) for dealer in self.book.outcomes]
        if self.peeks and not before_peek:
            back[NATURAL] = 0
        return back

    def settled(self, back: Sequence[Net], keys: Keys) -> Values:
        """The payback of a hand that pays so much `back` on each outcome, mostly alike."""
        usual, times = back[-1], self.weights.times
        payback: Values = times(self.weight(keys), usual)
        for place, each in enumerate(back):
            if each != usual:
                part = self.natural(keys) if place == NATURAL else self.outcomes(keys)[place]
                payback = payback + times(part, each - usual)
        return payback

    @cached_property
    def _back(self) -> Values:
        return self.showdown(self.graph.multisets, self.ranks + BACK)

    @cached_property
    def _wins(self) -> Values:
        return self.showdown(self.graph.multisets, self.ranks + WINS)

    def stand(self, bet: Bet) -> Values:
        """The payback of standing on each hand. Ace and ten is a plain 21 here."""
        if bet not in self._stand:
            times = self.weights.times
            payback = times(self._back, bet.risked)
            if bet.won > bet.risked:
                payback = payback + times(self._wins, bet.won - bet.risked)
            if bonuses := bonus_rows(self.book, self.graph, bet):
                payback = payback.copy()
            for score, rows in bonuses.items():
                payback[..., rows] = self.settled(self.pays_back(bet, score), self.graph.keys[rows])
            self._stand[bet] = payback
        return self._stand[bet]

    @cached_property
    def live_hands(self) -> Values:
        """`live` for every hand of the graph."""
        return self.live(self.graph.keys)

    def give_up(self, bet: Bet) -> Values:
        """The payback of each hand's rescue or, on a bet not yet doubled, its late surrender."""
        back = self.pays_back(bet, self.book.given_up_late(bet))
        if self.peeks or back[NATURAL] == back[-1]:
            given_up: Values = self.weights.times(self.live_hands, back[-1])
            return given_up
        return self.settled(back, self.graph.keys)

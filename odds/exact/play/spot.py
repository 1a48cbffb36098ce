"""One upcard in one game, and what ending a hand against it pays back.

A *payback* is what comes back from a bet of one, times the weight of the hand: nothing for a
loss, one weight for a push and two for a win. So EV = payback / weight - 1.

Paybacks are never conditioned on the peek. They need not be: a natural that the peek finds
takes the first bet however the hand would have been played.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from odds.arrays import Keys, Rows, Values
from odds.cards import ACE, TEN, Card
from odds.exact.dealer.showdown import Dealer, Showdown
from odds.exact.play.graph import HandGraph
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import Multisets, key_of
from odds.game.rules import Rules
from odds.hand import BLACKJACK, BUST, CHARLIE, OUTCOMES, STIFF, Score

SCORES = range(STIFF, CHARLIE + 1)
STAKE = CHARLIE + 1
"""In place of a score: a bet, which pays itself back whenever it gets to be made."""
GAIN = len(SCORES)
"""Added to a score above stiff: only what that score pays beyond a stiff hand."""


@lru_cache(maxsize=64)
def _payoffs(rules: Rules, peeks: bool) -> Values:
    """`[line, outcome]`: a line for each score, one for a stake, and one for each gain."""
    scores = np.array(
        [[1 + rules.settle(score, dealer) for dealer in OUTCOMES] for score in SCORES]
    )
    stake = [not (peeks and dealer == BLACKJACK) for dealer in OUTCOMES]
    return np.vstack([scores, stake, scores[1:] - scores[0]])


@lru_cache(maxsize=64)
def _traits(rules: Rules, graph: HandGraph) -> tuple[Values, Values]:
    """Each hand's score, with a natural as a plain 21, and the rows that may double."""
    hands, kind = graph.kinds(rules.charlie)
    scores = np.array([rules.score(hand, split_card=hand.cards[0]) for hand in hands])
    doubles = np.array([rules.may_double(hand) for hand in hands])
    return scores[kind], np.flatnonzero(doubles[kind])


class Spot:
    """The hands of `graph` against `upcard`. After a split, one other `split_card` is out."""

    def __init__(
        self,
        weights: Weights,
        rules: Rules,
        upcard: Card,
        graph: HandGraph,
        split_card: Card | None = None,
    ) -> None:
        self.weights, self.rules, self.upcard = weights, rules, upcard
        self.graph, self.split_card = graph, split_card
        self.out = key_of((upcard, split_card) if split_card else (upcard,))
        self.peeks = rules.peeks(upcard)
        self.payoffs = _payoffs(rules, self.peeks)
        self.scores, self._doubling = _traits(rules, graph)
        self.dealer = Dealer(weights, upcard, rules.h17)

    @property
    def rough(self) -> "Spot":
        """The same spot in floats."""
        return Spot(self.weights.rough, self.rules, self.upcard, self.graph, self.split_card)

    def weight(self, keys: Keys) -> Values:
        return self.weights.weight(keys + self.out)

    def natural(self, keys: Keys) -> Values:
        """The part of each weight in which the dealer has a natural."""
        if self.upcard in (ACE, TEN):
            return self.weight(keys + key_of([ACE + TEN - self.upcard]))
        return np.zeros((*self.weights.batch, len(keys)), self.weights.dtype)

    def live(self, keys: Keys) -> Values:
        """The part of each weight in which the peek does not end the round."""
        live: Values = self.weight(keys) - self.natural(keys) if self.peeks else self.weight(keys)
        return live

    def outcomes(self, keys: Keys) -> Values:
        """The part of each weight in which the dealer makes each of the `OUTCOMES`."""
        return Showdown(self.dealer, Multisets(keys), self.out).outcomes()

    def showdown(self, removed: Multisets, scores: Values, times: Values | None = None) -> Values:
        """The payback of standing on each score, so many times, once each multiset is gone."""
        return Showdown(self.dealer, removed, self.out).weigh(self.payoffs, scores - STIFF, times)

    def settled_by(self, settle: Callable[[Score], Fraction | int], keys: Keys) -> Values:
        """The payback of a natural or a surrender, which `settle` pays by the dealer's score."""
        usual, number = settle(BUST), self.weights.number
        payback: Values = number(1 + usual) * self.weight(keys)
        for place, dealer in enumerate(OUTCOMES):
            if settle(dealer) != usual:
                part = self.natural(keys) if dealer == BLACKJACK else self.outcomes(keys)[place]
                payback = payback + number(settle(dealer) - usual) * part
        return payback

    @cached_property
    def stand(self) -> Values:
        """The payback of standing on each hand."""
        return self.showdown(self.graph.multisets, self.scores)

    def one_more_card(self, rows: Rows) -> Values:
        """The payback of taking exactly one card. A bust pays nothing back."""
        after = self.graph.after[rows]
        unbusted = after < len(self.graph)
        payback: Values = np.where(unbusted, self.stand[..., after * unbusted], 0).sum(axis=-1)
        return payback

    @cached_property
    def double(self) -> Values:
        """The payback of doubling each hand that may, less the second bet."""
        rows, payback = self._doubling, np.zeros_like(self.stand)
        payback[..., rows] = 2 * self.one_more_card(rows) - self.live(self.graph.keys[rows])
        return payback

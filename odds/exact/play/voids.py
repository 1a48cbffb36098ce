"""How far a split's value can be from dealing it out, where its hands could empty the shoe.

The value adds up single hands, each as if the dealer drew next. Dealt out, a round that empties
the shoe is void. Reordering the cards matches every other round to one of equal chance and equal
result, so the two differ by at most the stakes of the void rounds, times their chance.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from math import inf

import numpy as np

from odds.exact.dealer.hands import DRAWING, dealer_hands
from odds.exact.play.resplits import Shape, shapes
from odds.exact.play.runouts import (
    CountedLeftover,
    Draws,
    KnownLeftover,
    Leftover,
    TooManyTermsError,
    either,
    times,
)
from odds.exact.play.splits import Splits
from odds.exact.weights.counted import CountWeights
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import UNITS, key_of, size_of, unpack
from odds.game.cards import CARDS, Card
from odds.game.hand import Bet, shown
from odds.support.arrays import Values

TOLERANCE = 0.01
"""The most that a figure may be off, in first bets, and still be given as inexact."""
NEGLIGIBLE = TOLERANCE / 10
"""A bound that is not worth tightening."""
UNFINISHED = 8
"""In stakes, the most that the sum can credit to a hand that the shoe could not finish."""


def _most(plays: Iterable[Values | None]) -> Values:
    """Each hand's orders over these plays, in whichever shoe of a batch it has the most."""
    orders = np.sum([each.astype(float) for each in plays if each is not None], axis=0)
    most: Values = orders.reshape(-1, orders.shape[-1]).max(axis=0)
    return most


class _Deal:
    """The draws of one split, as far as one shoe can make them."""

    def __init__(self, splits: Splits, card: Card, left: Leftover) -> None:
        self.splits, self.card, self.left, spot = splits, card, left, splits.spot
        self.limit = splits.most_hands(card)
        self.nothing, self.any_card = self._each(np.zeros(1, np.int64)), self._each(UNITS)
        self.pair_card = self._each(UNITS[card - 1 : card])
        dealer = dealer_hands(spot.upcard, spot.book.dealer)
        has_hole = size_of(dealer.keys) + len(shown(spot.upcard)) >= 2
        drawing = dealer.where((dealer.outcomes == DRAWING) & has_hole)
        self.dealer = left.draws(drawing.keys, drawing.orders)
        """The dealer's cards, where another is wanted."""
        self.hole = self.any_card if len(shown(spot.upcard)) == 1 else self.nothing
        self.hand, self._rest = cache(self._hand), cache(self._rest_of)
        self.bets = splits.bets[splits.cards.index(card)]
        hands = (self.hand(bet, paired) for bet in self.bets for paired in (False, True))
        self.longest = max(left.reach(draws) for both in hands for draws in both)
        self.longest = max(self.longest, left.reach(self.any_card))

    def _each(self, keys: Values) -> Draws:
        return self.left.draws(keys, np.ones(len(keys)))

    def _hand(self, bet: Bet, paired: bool) -> tuple[Draws, Draws]:
        """The cards that one hand takes: to finish, and where it wants another."""
        graph = self.splits.spot.graph
        stages = self.splits.endings(bet, paired).values()
        ended = _most(each for stage in stages for each in (stage.stands, stage.gives_up))
        wanting = _most(each for stage in stages for each in (stage.hits, stage.doubles))
        keys = graph.keys - key_of([self.card])
        stops, draws = np.flatnonzero(ended), np.flatnonzero(wanting)
        row, card = np.nonzero(np.add.outer(graph.hard[draws], CARDS) > 21)
        finished = either(
            self.left.draws(keys[stops], ended[stops]),
            self.left.draws(keys[draws[row]] + UNITS[card], wanting[draws[row]]),
        )
        unfinished = self.left.draws(keys[draws], wanting[draws])
        return times(finished, 1 / graph.scale), times(unfinished, 1 / graph.scale)

    def _short(self, bet: Bet, any_second: bool, after: Draws, stakes: int, before: int) -> Draws:
        """One hand is left wanting a card, on so many `stakes`; or it ends, and `after` is."""
        both = [self.hand(bet, paired) for paired in (False, True)[: 1 + any_second]]
        finished, wanting = (either(*each) for each in zip(*both, strict=True))
        stuck = self.left.then(either(self.nothing, wanting), self.hole, before)
        return either(times(stuck, stakes), self.left.then(finished, after, before))

    def _rest_of(self, hands: int, done: int) -> Draws:
        """The draws from here that end in want of a card, times the number of hands at stake."""
        if done == hands:
            return times(self.dealer, hands)
        before = (hands - 2) * self.left.reach(self.pair_card) + done * self.longest
        full, after = hands == self.limit, self._rest(hands, done + 1)
        played = self._short(self.bets[done > 0], full, after, self.limit, before)
        if full:
            return played
        return either(played, self.left.then(self.pair_card, self._rest(hands + 1, done), before))

    def void_hands(self) -> Values:
        """The mean number of hands in void rounds."""
        return self.left.chance(self._rest(2, 0))

    def unfinished_hands(self) -> Values:
        """The mean number of hands that do not fit beside the other hands' first two cards.

        "Any card less a pair card" then fails, and each such card may double the error.
        """
        card, total = self.left.reach(self.any_card), np.zeros(())
        most = (2 * self.limit - 3) * card
        one = either(*(self._short(bet, True, self.dealer, 1, most) for bet in set(self.bets)))
        for shape in shapes(self.limit) if len(one.keys) else ():
            others = [self.pair_card] * (shape.hands - 2)
            others += [self.any_card] * min(shape.unpaired, shape.hands - 1)
            draws = one
            for place, other in enumerate(others, 1):
                draws = self.left.then(other, draws, (len(others) - place) * card)
            total = total + _terms_in(shape) * self.left.chance(draws)
        return total


def _terms_in(shape: Shape) -> int:
    return shape.orders * shape.hands << shape.unpaired


def most_at_stake(splits: Splits, card: Card) -> float:
    """The most that one hand of this split can win or lose."""
    book, most = splits.spot.book, 1.0
    for first in splits.bets[splits.cards.index(card)]:
        for paired in (False, True):
            for bet, stage in splits.endings(first, paired).items():
                bonuses = (b for b in book.bonuses.values() if b.after_double or not bet.doubles)
                pays = max(
                    [Fraction(1), *(b.pays for b in bonuses if b.after_split and not b.is_natural)]
                )
                most = max(most, float(bet.won * pays) if stage.enters.any() else 0)
    return most


def _if_lean(splits: Splits, card: Card, needed: int) -> float:
    """At a count: the worst error, times the chance that the cards left total only `needed`.

    Chernoff's bound holds for cards that are not put back, too (Hoeffding, 1963).
    """
    weights, rules, limit = splits.spot.weights, splits.spot.rules, splits.most_hands(card)
    if not isinstance(weights, CountWeights):
        return inf
    tilts, shares = np.linspace(0, 2, 21), np.array(weights.shoe.counts) / weights.shoe.size
    each = np.log(np.exp(-np.outer(tilts, CARDS)) @ shares)
    chance = np.exp((weights.counted.cards_left * each + tilts * needed).min())
    stake = 2**rules.doubles * max([Fraction(1), *(bonus.pays for bonus in rules.bonuses)])
    return float(chance * stake * (limit + 2 * UNFINISHED * sum(map(_terms_in, shapes(limit)))))


def error_bound(splits: Splits, card: Card, needed: int) -> Values:
    """For each shoe of the batch: at most how far off the EV is, after any peek.

    A shoe of more than `needed` pips cannot be emptied.
    """
    spot, pair = splits.spot, np.array([key_of([card, card])], np.int64)
    out, weights, rough = unpack(pair + spot.out)[:, 0], spot.weights, spot.rough
    dealt, live = rough.weight(pair)[..., 0], rough.live(pair)[..., 0]
    is_live = spot.live(pair)[..., 0] > 0
    bound = np.divide(_if_lean(splits, card, needed), live, out=np.zeros(live.shape), where=is_live)
    leftovers = _leftovers(weights, out)
    with suppress(TooManyTermsError):
        while bound.max() > NEGLIGIBLE and (left := next(leftovers, None)):
            if left.size >= 2 * splits.most_hands(card) - 1:  # Each hand's two cards, and the hole.
                deal = _Deal(splits, card, left)
                hands = deal.void_hands() + UNFINISHED * deal.unfinished_hands()
                stakes = most_at_stake(splits, card) * hands * dealt
                bound = np.minimum(bound, stakes / np.where(is_live, live, 1))
    return bound


def _leftovers(weights: Weights, out: Values) -> Iterator[Leftover]:
    """Ways to look at the cards left, the quickest first."""
    if isinstance(weights, CountWeights):
        yield from (CountedLeftover(weights, out, by_count) for by_count in (False, True))
    else:
        yield KnownLeftover(np.array(weights.shoe.counts) - out)

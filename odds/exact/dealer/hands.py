"""The dealer's hands. They depend on the upcard and the soft-17 rule, never on the shoe."""

from functools import cache
from typing import NamedTuple

import numpy as np

from odds.arrays import Keys, Values
from odds.cards import ACE, CARDS, Card
from odds.exact.weights.multisets import UNITS, count_of, merge, unpack
from odds.game.rules import Rules, dealer_score
from odds.hand import BUST, OUTCOMES, best_total


class DealerHands(NamedTuple):
    """Multisets of the cards drawn to the upcard, with the orders in which each can come."""

    keys: Keys
    orders: Values
    outcomes: Values
    """Places in `OUTCOMES`, in rising order. `DRAWING` comes after them all."""

    def where(self, chosen: Values) -> "DealerHands":
        return DealerHands(*(column[chosen] for column in self))


BUSTED, DRAWING = OUTCOMES.index(BUST), len(OUTCOMES)


@cache
def _fates(h17: bool, size: int) -> Values:
    """`[hard total, has an ace]`: the outcome of a hand of so many cards, or `DRAWING`."""

    def fate(hard: int, has_ace: bool) -> int:
        total = best_total(hard, has_ace)
        draws = rules.dealer_draws(total, soft=total > hard)
        return DRAWING if draws else OUTCOMES.index(dealer_score(total, size))

    rules = Rules(h17=h17)
    return np.array([[fate(hard, False), fate(hard, True)] for hard in range(27)])


def _holding(size: int, upcard: Card, h17: bool) -> list[DealerHands]:
    """Every hand the dealer can hold, listed by size up to `size` cards."""
    if size == 1:
        return [DealerHands(np.zeros(1, np.int64), np.ones(1, np.int64), np.array([DRAWING]))]
    smaller = _holding(size - 1, upcard, h17)
    drawing = smaller[-1].where(smaller[-1].outcomes == DRAWING)
    if not len(drawing.keys):
        return smaller
    keys, orders = merge(np.add.outer(drawing.keys, UNITS).ravel(), drawing.orders.repeat(10))
    hard: Values = CARDS @ unpack(keys) + upcard
    has_ace = (count_of(ACE, keys) > 0) | (upcard == ACE)
    return [*smaller, DealerHands(keys, orders, _fates(h17, min(size, 3))[hard, has_ace * 1])]


@cache
def dealer_hands(upcard: Card, h17: bool) -> DealerHands:
    """Every hand the dealer can hold on the way, busted and unfinished ones too."""
    by_size = _holding(17, upcard, h17)  # Each card adds a pip, and hard 17 stands.
    hands = DealerHands(*map(np.concatenate, zip(*by_size, strict=True)))
    return hands.where(np.argsort(hands.outcomes, kind="stable"))


@cache
def standing_hands(upcard: Card, h17: bool) -> DealerHands:
    """The hands on which the dealer stands. Busting is whatever is left."""
    hands = dealer_hands(upcard, h17)
    return hands.where(hands.outcomes < BUSTED)

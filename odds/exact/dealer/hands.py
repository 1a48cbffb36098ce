"""The dealer's hands. They depend on what is shown and on the dealer's rule, never on the shoe."""

from functools import cache
from typing import NamedTuple

import numpy as np

from odds.exact.weights.multisets import UNITS, count_of, merge, unpack
from odds.game.cards import ACE, CARDS, TEN
from odds.game.hand import OPENING_HANDS, Hand, Upcard, best_total, shown
from odds.game.rulebook import DealerRule
from odds.support.arrays import Counts, Keys, Mask, Rows

DRAWING = 99
"""In place of an outcome, for a hand that takes another card."""
_BY_TOTAL = {(hand.total, hand.soft): hand for hand in OPENING_HANDS}


class DealerHands(NamedTuple):
    """Multisets of the cards drawn to those shown, with the orders in which each can come."""

    keys: Keys
    orders: Counts
    outcomes: Rows
    """Places among the rule's outcomes, in rising order, or `DRAWING`."""

    def where(self, chosen: Mask | Rows) -> "DealerHands":
        return DealerHands(self.keys[chosen], self.orders[chosen], self.outcomes[chosen])


def drawing_alike(upcard: Upcard) -> Upcard:
    """One upcard for all that the dealer draws to alike: of two cards, only the total matters."""
    if isinstance(upcard, Hand) and len(upcard.cards) == 2:
        return _BY_TOTAL[upcard.total, upcard.soft]
    return upcard


@cache
def _fates(rule: DealerRule, size: int) -> Rows:
    """`[hard total, has an ace]`: the outcome of a hand of so many cards, or `DRAWING`."""

    def fate(hard: int, has_ace: bool) -> int:
        total = best_total(hard, has_ace)
        draws = rule.draws(total, soft=total > hard)
        return DRAWING if draws else rule.outcomes.index(rule.score(total, size))

    return np.array(
        [[fate(hard, False), fate(hard, True)] for hard in range(rule.most_pips + TEN + 1)]
    )


@cache
def dealer_hands(upcard: Upcard, rule: DealerRule) -> DealerHands:
    """Every hand the dealer can hold on the way, busted and unfinished ones too."""
    cards, by_size = shown(upcard), list[DealerHands]()
    keys, orders = np.zeros(1, np.int64), np.ones(1, np.int64)
    while True:
        hard: Counts = CARDS @ unpack(keys) + sum(cards)
        has_ace = (count_of(ACE, keys) > 0) | (ACE in cards)
        fates = _fates(rule, min(len(cards) + len(by_size), 3))[hard, has_ace * 1]
        by_size.append(DealerHands(keys, orders, fates))
        if not len((drawing := by_size[-1].where(fates == DRAWING)).keys):
            hands = DealerHands(*map(np.concatenate, zip(*by_size, strict=True)))
            return hands.where(np.argsort(hands.outcomes, kind="stable"))
        keys, orders = merge(np.add.outer(drawing.keys, UNITS).ravel(), drawing.orders.repeat(10))


@cache
def standing_hands(upcard: Upcard, rule: DealerRule) -> DealerHands:
    """The finished hands that are no bust. Busting, the last outcome, is whatever is left."""
    hands = dealer_hands(upcard, rule)
    return hands.where(hands.outcomes < len(rule.outcomes) - 1)

"""The ways for the dealer to finish, by the paying hands that each leaves open."""

from functools import cache

import numpy as np

from odds.exact import DRAWING, UNITS, Weights, dealer_hands, key_of, unpack
from odds.game.cards import ACE, CARDS, Card
from odds.game.hand import best_total
from odds.game.rulebook import DealerRule
from odds.game.shoe import Shoe
from odds.sidebets.cards import STAND_INS, Held
from odds.sidebets.deals import hopes_of, likenesses
from odds.sidebets.definition import Definition
from odds.support.arrays import Values


def _hopes(bet: Definition, counts: Values) -> Values:
    """`[hand, likeness]`, for the hands of `counts[card - 1, hand]`."""
    of_dealer, looks = hopes_of(bet, "dealer"), bet.keys("dealer") & {"cards", "contains", "ranks"}

    @cache
    def hopes(size: int, hard: int, has_ace: bool, own: tuple[int, ...]) -> list[int]:
        cards = tuple(STAND_INS[card] for card, n in enumerate(own, ACE) for _ in range(n))
        total = best_total(hard, has_ace)
        return [of_dealer(Held(cards, size, hard, total, alike)) for alike in likenesses(bet)]

    columns = counts.sum(axis=0), CARDS @ counts, counts[0] > 0
    owns = map(tuple, counts.T.tolist()) if looks else [()] * counts.shape[1]
    return np.array(list(map(hopes, *(column.tolist() for column in columns), owns)), np.int64)


class DealerClasses:
    """The dealer's hands to one upcard, in classes that share their hopes and their kind."""

    def __init__(self, bet: Definition, weights: Weights, upcard: Card, dealer: DealerRule) -> None:
        keys, orders = UNITS, np.ones(len(UNITS), np.int64)
        if bet.dealer_draws:
            hands = dealer_hands(upcard, dealer)
            keys, orders, _ = hands.where(hands.outcomes != DRAWING)
        traits = np.column_stack(
            [weights.kinds(keys), _hopes(bet, unpack(keys + key_of([upcard])))]
        )
        order = np.lexsort(traits.T)
        self._keys, self._orders, traits = keys[order], orders[order].astype(object), traits[order]
        self._firsts = np.flatnonzero(np.diff(traits, axis=0, prepend=-1).any(axis=1))
        self.classes: list[list[int]] = traits[self._firsts].tolist()
        """For each: its kind, then its hopes at each likeness."""
        shoe = weights.shoe
        parts = (tuple(n >> alike for n in shoe.counts) for alike in likenesses(bet))
        self._parts = [Weights(Shoe(part, shoe.infinite), exact=True) for part in parts]
        self.ways = cache(self._ways)

    def _ways(self, alike: int, out: int) -> list[int]:
        """Each class's ways, with all its cards at least so like the upcard, and `out` gone."""
        part = self._parts[alike]  # All the shoe, the upcard's colour, or the upcard's suit.
        ways = np.add.reduceat(part.ways(self._keys + out) * self._orders, self._firsts)
        return list(ways // part.ways(np.array([out], np.int64))[0])

"""The joint result of a split's hands, which share a dealer and a shoe.

Two hands are dealt out together. More are taken as independent once the dealer's outcome is
known. That is exact on the infinite deck; on a finite shoe it is an estimate, but each hand keeps
its own exact distribution, so the mean stays exact.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from itertools import product
from typing import Any

import numpy as np

from odds.analysis.advice import NATURAL
from odds.analysis.finishes import BUSTS, nets, one_hand, parts_of, two_hands
from odds.arrays import Values
from odds.cards import Card, Number
from odds.exact import Endings, Shape, Splits, Spot, key_of, shapes
from odds.hand import OUTCOMES

UNPAIRED, ANY = 0, 1
"""The two sorts of hand: its second card was no pair card, or was any card."""
NOISE = 1e-13
"""In floats, a difference this small beside its terms is rounding, not a chance."""


class SplitResults:
    """One pair's split, played by the policy of `splits` and weighed in `spot`."""

    def __init__(self, splits: Splits, card: Card, spot: Spot) -> None:
        self.spot, self._unit = spot, key_of([card])
        self._shapes = [s for s in shapes(splits.limit(card)) if self._enough(card, s.hands)]
        by_second = [orders[splits.cards.index(card)] for orders in splits.endings]
        sorts = ([orders[0] for orders in by_second], [orders.sum(axis=0) for orders in by_second])
        self._parts = [parts_of(spot, Endings(*ends)) for ends in sorts]
        self._nets = nets(spot.rules)
        self._played = [at for at in range(len(OUTCOMES)) if at != NATURAL or not spot.peeks]
        self._one = cache(self._one_hand)
        self._product = cache(self._mean_product)

    def _enough(self, card: Card, hands: int) -> bool:
        return not self.spot.weights.shoe.shortage((card,) * hands)

    def _one_hand(self, sort: int, others: int) -> Values:
        return one_hand(self.spot, self._parts[sort], others * self._unit)

    def _hand_in(self, shape: Shape, sort: int) -> Values:
        """`[finish, outcome]`: the weights of one hand of this sort, in splits of this shape."""
        signs = shape.others_out(shape.unpaired - (sort == UNPAIRED))
        joint: Values = np.sum([sign * self._one(sort, j) for j, sign in signs.items()], axis=0)
        if self.spot.weights.exact:
            return joint
        return np.where(joint > NOISE * self._one(sort, shape.hands - 1).sum(), joint, 0)

    def _chance(self, weight: Any, over: Any = 1) -> Number:
        return self.spot.weights.ratio(weight, over * self.spot.weights.whole)

    def _together(self, shape: Shape) -> Iterator[tuple[int | None, Number]]:
        """Each net result with its chance, then None with the chance of a bust."""
        parts = self._parts[UNPAIRED if shape.unpaired else ANY]
        joint = two_hands(self.spot, parts, parts)[self._played]
        each = self._nets.T[self._played]
        both = each[:, :, None] + each[:, None, :]
        floor = 0 if self.spot.weights.exact else NOISE * joint.sum()
        for net in range(-4, 5):
            if (weight := joint[both == net].sum()) > floor:
                yield net, self._chance(weight)
        yield None, self._chance(joint[:, np.logical_or.outer(BUSTS, BUSTS)].sum())

    def _apart(self, shape: Shape) -> Iterator[tuple[int | None, Number]]:
        sorts = _sorts(shape)
        joints = {sort: self._hand_in(shape, sort) for sort in set(sorts)}
        for outcome in self._played:
            hands = [joints[sort][:, outcome] for sort in sorts]
            if min(hand.sum() for hand in hands) > 0:
                weight = shape.orders * hands[0].sum()
                if not self.spot.weights.exact:  # Their product would underflow.
                    hands = [hand / hand.sum() for hand in hands]
                by_net = np.equal.outer(range(-2, 3), self._nets[:, outcome]) * 1
                total = reduce(np.convolve, (by_net @ hand for hand in hands))
                unbusted = reduce(lambda product, hand: product * hand[~BUSTS].sum(), hands, 1)
                for net, ways in enumerate(total, -2 * shape.hands):
                    if ways:
                        yield net, self._chance(weight * ways, total.sum())
                yield None, self._chance(weight * (total.sum() - unbusted), total.sum())

    def results(self) -> tuple[dict[int, Number], Number]:
        """The chance, in a whole round, of this split with each net result; and with a bust."""
        chances: dict[int | None, Number] = defaultdict(int)
        for shape in self._shapes:
            together = shape.hands == 2 and not self.spot.weights.shoe.infinite
            for net, chance in self._together(shape) if together else self._apart(shape):
                chances[net] += chance
        return {net: chance for net, chance in chances.items() if net is not None}, chances[None]

    def _mean_product(self, first: int, second: int, others: int) -> Any:
        """The product of two hands' results, weighed with so many more pair cards out."""
        joint = two_hands(self.spot, self._parts[first], self._parts[second], others * self._unit)
        return sum(self._nets[:, at] @ joint[at] @ self._nets[:, at] for at in self._played)

    def mean_square(self) -> Number:
        """The split's exact share of the round's mean square. It needs no more than two hands."""
        total = 0
        for shape in self._shapes:
            for (i, first), (j, second) in product(enumerate(_sorts(shape)), repeat=2):
                if i == j:
                    squares = self._hand_in(shape, first) * self._nets**2
                    total += shape.orders * squares[:, self._played].sum()
                    continue
                signs = shape.others_out(shape.unpaired - [first, second].count(UNPAIRED))
                for others, sign in signs.items():
                    total += (
                        shape.orders * sign * self._product(*sorted((first, second)), others - 1)
                    )
        return self._chance(total)


def _sorts(shape: Shape) -> list[int]:
    return [UNPAIRED] * shape.unpaired + [ANY] * (shape.hands - shape.unpaired)

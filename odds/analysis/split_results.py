"""The joint result of a split's hands, which share a dealer and a shoe.

Two hands are dealt out together. More are taken as independent once the dealer's outcome is
known. That is exact on the infinite deck; on a finite shoe it is an estimate, but each hand keeps
its own exact distribution, so the mean stays exact.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from odds.analysis.finishes import Finishes, each_hand, two_hands
from odds.exact import DEALER_CARDS, Shape, Splits, Spot, Weights, key_of, merge, shapes, size_of
from odds.game.cards import Card, Number
from odds.game.hand import BLACKJACK, Bet
from odds.support.arrays import Counts, Values

NOISE = 1e-13
"""In floats, a difference this small beside its terms is rounding, not a chance."""
TINY = np.finfo(float).tiny


class Sort(NamedTuple):
    """One hand of a split: its bet, and whether its second card is known to be no pair card."""

    bet: Bet
    unpaired: bool


def _by_net(nets: Counts, weights: Values) -> tuple[Counts, Values]:
    """Each distinct net, and the sum of its weights. These may have further axes."""
    narrow = nets.dtype == object and abs(nets).max() < 2**56  # Sums of eight must still fit.
    flat = weights.reshape(nets.size, *weights.shape[nets.ndim :])
    return merge((nets.astype(np.int64) if narrow else nets).ravel(), flat)


def by_net(nets: Counts, weights: Values) -> Iterator[tuple[int, Any]]:
    return zip(*(each.tolist() for each in _by_net(nets, weights)), strict=True)


def _convolved(
    first: tuple[Counts, Values], second: tuple[Counts, Values]
) -> tuple[Counts, Values]:
    return _by_net(np.add.outer(first[0], second[0]), first[1][:, None] * second[1])


class SplitResults:
    """One pair's split, played by the policy of `splits` and weighed in `spot`."""

    def __init__(self, splits: Splits, card: Card, spot: Spot) -> None:
        self._unit, self._bets = key_of([card]), splits.bets[splits.cards.index(card)]
        enough = (s for s in shapes(splits.limit(card)) if not _short(spot, card, s.hands))
        self._shapes = list(enough)
        self._hands = {
            sort: Finishes(spot, *(splits.endings(sort.bet, p) for p in {False, not sort.unpaired}))
            for sort in {sort for shape in self._shapes for sort in self._sorts(shape)}
        }
        self.spot = self._deep_enough(spot, 2 * splits.limit(card))
        outcomes = enumerate(spot.book.outcomes)
        self._played = [at for at, each in outcomes if each != BLACKJACK or not spot.peeks]
        self._natural_at = spot.book.dealer.natural_at
        refunds = map(spot.book.refund, range(splits.limit(card) + 1))
        self._refunds = np.array([*map(spot.book.in_units, refunds)], object)
        """By the number of hands that pool their loss to a natural."""
        self._product = cache(self._mean_product)

    def _deep_enough(self, spot: Spot, others: int) -> Spot:
        """Weights go to a fixed depth, which two very long hands can pass."""
        keys = [part.keys for hand in self._hands.values() for part in hand.parts]
        depth = 2 * max(int(size_of(each).max(initial=0)) for each in keys) + others + DEALER_CARDS
        if depth <= (weights := spot.weights).depth:
            return spot
        return spot.weighed_by(Weights(weights.shoe, weights.exact, depth))

    def _sorts(self, shape: Shape) -> list[Sort]:
        return [Sort(self._bets[at > 0], at < shape.unpaired) for at in range(shape.hands)]

    @cached_property
    def _one(self) -> dict[tuple[Sort, int], Values]:
        """The weights of one hand of each sort, with each number of other pair cards out."""
        most = max(max(shape.others_out(shape.unpaired)) for shape in self._shapes)
        cases = list(product(self._hands, range(1, most + 1)))
        hands = [(self._hands[sort], others * self._unit) for sort, others in cases]
        return dict(zip(cases, each_hand(self.spot, hands), strict=True))

    def _hand_in(self, shape: Shape, sort: Sort) -> Values:
        """`[finish, outcome]`: the weights of one hand of this sort, in splits of this shape."""
        signs = shape.others_out(shape.unpaired - sort.unpaired)
        joint: Values = np.sum([sign * self._one[sort, j] for j, sign in signs.items()], axis=0)
        if self.spot.weights.exact:
            return joint
        return np.where(joint > NOISE * self._one[sort, shape.hands - 1].sum(), joint, 0)

    def _chance(self, weight: Any, over: int = 1) -> Number:
        return self.spot.chance(weight) / over

    def _together(self, shape: Shape) -> Iterator[tuple[int | None, Number]]:
        """Each net result with its chance, then None with the chance of a bust."""
        first, second = (self._hands[sort] for sort in self._sorts(shape))
        joint, scale = two_hands(self.spot, first, second)[self._played], self.spot.graph.scale
        both = first.nets.T[:, :, None] + second.nets.T[:, None, :]
        both[self._natural_at] += self._refunds[np.add.outer(first.pools, second.pools)]
        both = both[self._played]
        floor = 0 if self.spot.weights.exact else NOISE * joint.sum()
        for net, weight in by_net(both, joint):
            if weight > floor:
                yield net, self._chance(weight, scale)
        bust = np.logical_or.outer(first.busts, second.busts)
        yield None, self._chance(joint[:, bust].sum(), scale)

    def _by_outcome(self, sort: Sort, joint: Values) -> tuple[Counts, Values]:
        """A hand's nets, with a last digit of 1 where it pools, and `[net, outcome]` weights."""
        hand, outcomes = self._hands[sort], np.eye(joint.shape[1], dtype=int)
        pools = np.outer(hand.pools, outcomes[self._natural_at])
        return _by_net(len(self._refunds) * hand.nets + pools, joint[..., None] * outcomes)

    def _sums(self, sorts: list[Sort], joints: dict[Sort, Values]) -> tuple[Counts, Values]:
        """The net results of independent hands, and their weights by `[net, outcome]`."""
        each = {sort: self._by_outcome(sort, joint) for sort, joint in joints.items()}
        sums, weights = reduce(_convolved, (each[sort] for sort in sorts))
        base = len(self._refunds)
        return sums // base + self._refunds[(sums % base).astype(int)], weights

    def _apart(self, shape: Shape) -> Iterator[tuple[int | None, Number]]:
        sorts = self._sorts(shape)
        joints = {sort: self._hand_in(shape, sort) for sort in set(sorts)}
        by_outcome = shape.orders * joints[sorts[0]].sum(axis=0)
        if not self.spot.weights.exact:  # Their product would underflow.
            joints = {sort: own / np.maximum(own.sum(axis=0), TINY) for sort, own in joints.items()}
        whole = np.prod([joints[sort].sum(axis=0) for sort in sorts], axis=0)
        unbusted = [joints[sort][~self._hands[sort].busts].sum(axis=0) for sort in sorts]
        played = [at for at in self._played if whole[at] > 0]
        shares = np.array([self.spot.chance(by_outcome[at]) / whole[at] for at in played])
        nets, weights = self._sums(sorts, joints)
        for net, chance in zip(nets.tolist(), (weights[:, played] @ shares).tolist(), strict=True):
            if chance:
                yield net, chance
        yield None, sum(((whole - np.prod(unbusted, axis=0))[played] * shares).tolist())

    def results(self) -> tuple[dict[Fraction, Number], Number]:
        """The chance, in a whole round, of this split with each net result; and with a bust."""
        chances: dict[int | None, Number] = defaultdict(int)
        for shape in self._shapes:
            together = shape.hands == 2 and not self.spot.weights.shoe.infinite
            for net, chance in self._together(shape) if together else self._apart(shape):
                chances[net] += chance
        unit, bust = self.spot.book.unit, chances.pop(None, 0)
        return {Fraction(net or 0, unit): chance for net, chance in chances.items()}, bust

    def _nets(self, sort: Sort) -> Values:
        return self._hands[sort].nets.astype(self.spot.weights.dtype)

    def _mean_product(self, first: Sort, second: Sort, others: int) -> Any:
        """The product of two hands' results, weighed with so many more pair cards out."""
        joint = two_hands(self.spot, self._hands[first], self._hands[second], others * self._unit)
        one, other = self._nets(first), self._nets(second)
        return sum(one[:, at] @ joint[at] @ other[:, at] for at in self._played)

    def mean_square(self) -> Number:
        """The split's exact share of the round's mean square. It needs no more than two hands."""
        total, scale = 0, self.spot.graph.scale
        for shape in self._shapes:
            for (i, first), (j, second) in product(enumerate(self._sorts(shape)), repeat=2):
                if i == j:
                    squares = self._hand_in(shape, first) * self._nets(first) ** 2
                    total += shape.orders * scale * squares[:, self._played].sum()
                    continue
                signs = shape.others_out(shape.unpaired - first.unpaired - second.unpaired)
                for others, sign in signs.items():
                    both = self._product(*sorted((first, second)), others - 1)
                    total += shape.orders * sign * both
        return self._chance(total, scale * self.spot.book.unit**2)


def _short(spot: Spot, card: Card, hands: int) -> bool:
    return bool(spot.weights.shoe.shortage((card,) * hands))

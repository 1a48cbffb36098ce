"""The net result of all the hands of one split together, with each of the dealer's ends.

As in `analysis/split_results.py`, two hands are dealt out together, and more are taken as
independent once the dealer's end is known: exact on the infinite deck, and an estimate elsewhere.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from odds.analysis.finishes import Finishes, Part
from odds.analysis.outcomes import MAX_WORK
from odds.analysis.split_results import NOISE, Sort
from odds.chance.dealer import RAN_OUT, End, Ends
from odds.exact import DEALER_CARDS, Shape, Splits, key_of, merge, shapes, size_of
from odds.game.cards import Card, Number
from odds.game.hand import BLACKJACK
from odds.support.arrays import Values
from odds.support.errors import OddsError

Totals = dict[tuple[int, int], Any]
"""Weights by the sum of some hands' nets, in units, and by how many of them pool their loss."""


class Together:
    """One pair's split, weighed as `ends` are: exactly, or in floats."""

    def __init__(self, splits: Splits, card: Card, ends: Ends) -> None:
        self._spot, self._ends, self._unit = splits.spot, ends, key_of([card])
        self._bets = splits.bets[splits.cards.index(card)]
        self._shapes = [s for s in shapes(splits.limit(card)) if s.hands <= splits.most_hands(card)]
        self._hands = {
            sort: Finishes(
                splits.spot, *(splits.endings(sort.bet, p) for p in {False, not sort.unpaired})
            )
            for sort in {sort for shape in self._shapes for sort in self._sorts(shape)}
        }
        self._one = cache(self._one_hand)

    def _sorts(self, shape: Shape) -> list[Sort]:
        return [Sort(self._bets[at > 0], at < shape.unpaired) for at in range(shape.hands)]

    def _cleaned(self, joint: Values, gross: Values) -> Values:
        """In floats, a difference that is tiny beside its `gross[end]` is rounding."""
        if self._ends.weights.exact:
            return joint
        return np.where(joint > NOISE * np.append(gross[:-1], gross.sum()), joint, 0)

    def _one_hand(self, sort: Sort) -> Values:
        """`[other pair cards out - 1, finish, end]`"""
        hand, own = self._hands[sort], (s for s in self._shapes if sort in self._sorts(s))
        most = max(s.hands + s.unpaired for s in own) - sort.unpaired
        shifts = self._unit * np.arange(1, most, dtype=np.int64)
        parts = [Part(part.keys + shift, part.orders) for shift in shifts for part in hand.parts]
        signed: Values = hand.signs @ self._ends.weigh(parts).reshape(
            len(shifts), -1, len(self._ends)
        )
        return signed

    def _hand_in(self, shape: Shape, sort: Sort) -> Values:
        signs, one = shape.others_out(shape.unpaired - sort.unpaired), self._one(sort)
        joint = np.sum([sign * one[others - 1] for others, sign in signs.items()], axis=0)
        return self._cleaned(joint, one[shape.hands - 2].sum(axis=0))

    def _two_hands(self, first: Finishes, second: Finishes) -> Values:
        """`[finish, finish, end]`"""
        alike, sizes = first is second, (len(first.parts), len(second.parts))
        couples = [(a, b) for a, b in product(*map(range, sizes)) if a <= b or not alike]
        parts = [_both(first.parts[a], second.parts[b]) for a, b in couples]
        longest = max(int(size_of(part.keys).max(initial=0)) for part in parts)
        if longest + 1 + DEALER_CARDS > self._ends.weights.depth:
            raise OddsError(
                "Two split hands can grow too long under this strategy: add --per hand."
            )
        joint = np.zeros((len(self._ends), *sizes), self._ends.weights.dtype)
        for (a, b), weight in zip(couples, self._ends.weigh(parts), strict=True):
            joint[:, a, b] = weight
            if alike:
                joint[:, b, a] = weight
        signed = np.moveaxis(first.signs @ joint @ second.signs.T, 0, -1)
        return self._cleaned(signed, signed.sum(axis=(0, 1)))

    def _finishes(self, sort: Sort, end: End) -> list[tuple[int, int]]:
        hand, outcome = self._hands[sort], self._spot.book.outcomes.index(end.score)
        pools = hand.pools * (end.score == BLACKJACK)
        return list(zip(hand.nets[:, outcome].tolist(), pools.tolist(), strict=True))

    def _played(self) -> Iterator[tuple[int, End]]:
        for at, end in enumerate(self._ends):
            if end != RAN_OUT and not (end.score == BLACKJACK and self._spot.peeks):
                yield at, end

    def _dealt_out(self, shape: Shape) -> Iterator[tuple[End, Totals]]:
        first, second = self._sorts(shape)
        joint = self._two_hands(self._hands[first], self._hands[second])
        for at, end in self._played():
            totals: Totals = defaultdict(int)
            couples = product(self._finishes(first, end), self._finishes(second, end))
            for (one, other), weight in zip(couples, joint[..., at].ravel().tolist(), strict=True):
                totals[one[0] + other[0], one[1] + other[1]] += weight
            yield end, {key: self._chance(weight, 2) for key, weight in totals.items() if weight}

    def _independent(self, shape: Shape) -> Iterator[tuple[End, Totals]]:
        sorts = self._sorts(shape)
        joints = {sort: self._hand_in(shape, sort) for sort in set(sorts)}
        for at, end in self._played():
            wholes = {sort: joint[:, at].sum() for sort, joint in joints.items()}
            if min(wholes.values()) > 0:
                totals: Totals = {(0, 0): self._chance(shape.orders * wholes[sorts[0]], 1)}
                for sort in sorts:
                    hand: Totals = defaultdict(int)
                    for key, weight in zip(self._finishes(sort, end), joints[sort], strict=True):
                        hand[key] += weight[at]
                    ratio = self._ends.weights.ratio
                    shares = {key: ratio(part, wholes[sort]) for key, part in hand.items() if part}
                    totals = _added(totals, shares, shape.hands)
                yield end, totals

    def _chance(self, weight: Any, hands: int) -> Number:
        weights = self._ends.weights
        return weights.ratio(weight, weights.whole * self._spot.graph.scale**hands)

    def results(self) -> Iterator[tuple[int, End, Fraction, Number]]:
        """The number of hands, the dealer's end, the net, and their chance in a whole round."""
        book, infinite = self._spot.book, self._ends.weights.shoe.infinite
        for shape in self._shapes:
            way = self._independent if infinite or shape.hands > 2 else self._dealt_out
            for end, totals in way(shape):
                for (units, pooling), chance in totals.items():
                    net = Fraction(units + book.in_units(book.refund(pooling)), book.unit)
                    yield shape.hands, end, net, chance


def _both(first: Part, second: Part) -> Part:
    keys = np.add.outer(first.keys, second.keys).ravel()
    orders = np.outer(first.orders, second.orders).ravel()
    return Part(*merge(keys, orders)) if len(keys) else Part(keys, orders)


def _added(totals: Totals, hand: Totals, hands: int) -> Totals:
    more: Totals = defaultdict(int)
    for ((net, pooling), chance), ((own, pools), share) in product(totals.items(), hand.items()):
        more[net + own, pooling + pools] += chance * share
    if len(more) > MAX_WORK // hands**2:
        raise OddsError(
            f"With {hands} hands this round has more than {MAX_WORK // hands**2:,} different "
            "results, which is the limit: allow fewer hands, or add --per hand."
        )
    return more

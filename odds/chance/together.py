"""The net result of all the hands of one split together, with each of the dealer's ends.

As in `analysis/split_results.py`, two hands are dealt out together, and more are taken as
independent once the dealer's end is known: exact on the infinite deck, and an estimate elsewhere.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import Any

import numpy as np

from odds.analysis.finishes import Finishes, Part, by_two_finishes, coupled
from odds.analysis.outcomes import MAX_WORK
from odds.analysis.split_results import NOISE, Sort
from odds.chance.dealer import RAN_OUT, End, Ends
from odds.exact import DEALER_CARDS, Shape, Splits, key_of, shapes, size_of
from odds.game.cards import Card, Number
from odds.game.hand import BLACKJACK
from odds.support.arrays import Values
from odds.support.errors import OddsError

Totals = dict[tuple[int, int], Any]
"""Weights by the sum of some hands' nets, in units, and by how many of them pool their loss."""
Results = Iterator[tuple[int, End, int, Number]]
"""A number of hands, the dealer's end, the net in units, and their chance in a whole round."""


def together(splits: Splits, cards: list[Card], ends: Ends) -> Iterator[tuple[Card, Results]]:
    """Each pair's results. Their hands hold many of the same cards, so all are weighed at once."""
    each = [_Split(splits, card, ends) for card in cards]
    wanted = [(split, key, parts) for split in each for key, parts in split.wanted()]
    weights = iter(ends.weigh([part for *_, parts in wanted for part in parts]) if wanted else ())
    for split, key, parts in wanted:
        split.weighed[key] = np.array(list(islice(weights, len(parts))))
    return zip(cards, map(_Split.results, each), strict=True)


class _Split:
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
        self.weighed: dict[Sort | Shape, Values] = {}
        """`[part, end]`, for each list of parts that is `wanted`."""

    def _sorts(self, shape: Shape) -> list[Sort]:
        return [Sort(self._bets[at > 0], at < shape.unpaired) for at in range(shape.hands)]

    def _is_dealt_out(self, shape: Shape) -> bool:
        return shape.hands == 2 and not self._ends.weights.shoe.infinite

    def wanted(self) -> Iterator[tuple[Sort | Shape, list[Part]]]:
        """The parts of two hands together, and of each sort of hand with other pair cards out."""
        apart = [shape for shape in self._shapes if not self._is_dealt_out(shape)]
        for sort, hand in self._hands.items():
            if out := [s.hands + s.unpaired for s in apart if sort in self._sorts(s)]:
                shifts = self._unit * np.arange(1, max(out) - sort.unpaired, dtype=np.int64)
                yield sort, [Part(p.keys + shift, p.orders) for shift in shifts for p in hand.parts]
        for shape in filter(self._is_dealt_out, self._shapes):
            first, second = (self._hands[sort] for sort in self._sorts(shape))
            if _longest(first) + _longest(second) + 1 + DEALER_CARDS > self._ends.weights.depth:
                raise OddsError(
                    "Two split hands can grow too long under this strategy: add --per hand."
                )
            yield shape, coupled(first, second)

    def _cleaned(self, joint: Values, gross: Values) -> Values:
        """In floats, a difference that is tiny beside its `gross[end]` is rounding."""
        if self._ends.weights.exact:
            return joint
        return np.where(joint > NOISE * np.append(gross[:-1], gross.sum()), joint, 0)

    def _hand_in(self, shape: Shape, sort: Sort) -> Values:
        """`[finish, end]`: one hand of this sort, in splits of this shape."""
        hand, signs = self._hands[sort], shape.others_out(shape.unpaired - sort.unpaired)
        one = hand.signs @ self.weighed[sort].reshape(-1, len(hand.parts), len(self._ends))
        joint = np.sum([sign * one[others - 1] for others, sign in signs.items()], axis=0)
        return self._cleaned(joint, one[shape.hands - 2].sum(axis=0))

    def _two_hands(self, shape: Shape) -> Values:
        """`[finish, finish, end]`"""
        first, second = (self._hands[sort] for sort in self._sorts(shape))
        signed = np.moveaxis(by_two_finishes(first, second, self.weighed[shape]), 0, -1)
        return self._cleaned(signed, signed.sum(axis=(0, 1)))

    def _finishes(self, sort: Sort, end: End) -> list[tuple[int, int]]:
        hand, outcome = self._hands[sort], self._spot.book.outcomes.index(end.score)
        pools = hand.pools if end.score == BLACKJACK else np.zeros_like(hand.pools)
        return list(zip(hand.nets[:, outcome].tolist(), pools.tolist(), strict=True))

    def _played(self) -> Iterator[tuple[int, End]]:
        for at, end in enumerate(self._ends):
            if end != RAN_OUT and not (end.score == BLACKJACK and self._spot.peeks):
                yield at, end

    def _dealt_out(self, shape: Shape) -> Iterator[tuple[End, Totals]]:
        first, second = self._sorts(shape)
        joint = self._two_hands(shape)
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
                shares = {s: self._shares(s, end, joints[s][:, at], wholes[s]) for s in joints}
                totals: Totals = {(0, 0): self._chance(shape.orders * wholes[sorts[0]], 1)}
                for sort in sorts:
                    totals = _added(totals, shares[sort], shape.hands)
                yield end, totals

    def _shares(self, sort: Sort, end: End, weights: Values, whole: Any) -> Totals:
        """One hand's results, given the dealer's end."""
        hand: Totals = defaultdict(int)
        for key, weight in zip(self._finishes(sort, end), weights.tolist(), strict=True):
            hand[key] += weight
        return {key: self._ends.weights.ratio(part, whole) for key, part in hand.items() if part}

    def _chance(self, weight: Any, hands: int) -> Number:
        weights = self._ends.weights
        return weights.ratio(weight, weights.whole * self._spot.graph.scale**hands)

    def results(self) -> Results:
        book = self._spot.book
        refund = cache(lambda pooling: book.in_units(book.refund(pooling)))
        for shape in self._shapes:
            way = self._dealt_out if self._is_dealt_out(shape) else self._independent
            for end, totals in way(shape):
                for (units, pooling), chance in totals.items():
                    yield shape.hands, end, units + refund(pooling), chance


def _longest(hand: Finishes) -> int:
    return max(int(size_of(part.keys).max(initial=0)) for part in hand.parts)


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

"""What comes back when a natural takes only one bet from all of a split's standing hands.

The value of a split adds up single hands, each losing its own bet; this is the rest. The dealer
draws nothing, so only the hands' own cards are weighed. Two hands are dealt out together. More are
taken as independent, which is exact on the infinite deck and an estimate on any other.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from odds.exact.play.endings import Endings
from odds.exact.play.resplits import Shape
from odds.exact.play.spot import Spot
from odds.exact.play.terms import Terms, joined, paid_at_once, terms_on, waiting
from odds.exact.weights.multisets import key_of
from odds.game.cards import Card
from odds.support.arrays import Values


def _pooling(spot: Spot, ends: Endings) -> Iterator[Terms]:
    for bet, stage in ends.items():
        ranks = [rank for rank in spot.book.ranks if spot.book.pools(bet, rank)]
        rows = np.flatnonzero(np.isin(spot.ranks, ranks))
        yield terms_on(spot, 0, waiting(spot, bet, stage), rows)
        yield from (t for score, t in paid_at_once(spot, bet, stage) if spot.book.pools(bet, score))


def pooled(spot: Spot, endings: list[Endings]) -> Terms:
    """The hands among these endings that share their loss, as far as the shoe can deal them."""
    keys, lines, orders = joined(terms for ends in endings for terms in _pooling(spot, ends))
    can_come = spot.weights.rough.ways(keys + spot.out) > 0
    return Terms(keys[can_come], lines[can_come], orders[..., can_come].astype(object))


def _both(spot: Spot, first: Terms, second: Terms) -> Values:
    """The weight of a natural while both of two hands share their loss."""
    keys = np.add.outer(first.keys, second.keys).ravel()
    whole: Any = np.int64 if spot.graph.scale < 2**12 and spot.weights.exact else spot.weights.dtype
    weight = np.zeros(spot.weights.batch, spot.weights.dtype)
    distinct, which = np.unique(keys, return_inverse=True)
    naturals = spot.natural(distinct)
    for shoe in np.ndindex(spot.weights.batch):
        orders = np.zeros(len(distinct), whole)
        one, other = (each.times[shoe].astype(whole) for each in (first, second))
        np.add.at(orders, which, np.outer(one, other).ravel())
        weight[shoe] = naturals[shoe] @ orders.astype(spot.weights.dtype)
    scaled: Values = spot.weights.times(weight, Fraction(1, spot.graph.scale**2))
    return scaled


def _apart(spot: Spot, card: Card, shape: Shape, hands: list[Terms]) -> Values:
    """The refund where each hand shares its loss with its own chance, whatever the others do."""

    def natural(keys: Values, unpaired: int) -> Any:
        signs = shape.others_out(unpaired).items()
        return np.add.reduce([sign * spot.natural(keys + key_of([card] * n)) for n, sign in signs])

    whole = natural(np.array([key_of([card])]), shape.unpaired)[..., 0]
    share = np.frompyfunc(lambda part, of: spot.weights.ratio(part, of) if of > 0 else 0, 2, 1)
    by_count: list[Any] = [whole]
    for at, (keys, _, orders) in enumerate(hands):
        weight = (natural(keys, shape.unpaired - (at < shape.unpaired)) * orders).sum(axis=-1)
        p = share(weight, whole * spot.graph.scale)
        stays, moves = [*by_count, 0], [0, *by_count]
        by_count = [(1 - p) * same + p * fewer for same, fewer in zip(stays, moves, strict=True)]
    summed = sum(spot.book.refund(count) * weight for count, weight in enumerate(by_count))
    return np.asarray(summed).astype(spot.weights.dtype)


def refund(spot: Spot, card: Card, shape: Shape, hands: list[Terms]) -> Values:
    """Its weight in the splits of one shape, whose `hands` are `pooled`."""
    if shape.hands > 2 or spot.weights.shoe.infinite:
        return shape.orders * _apart(spot, card, shape, hands)
    both: Values = spot.weights.times(_both(spot, *hands), spot.book.refund(2))
    return both

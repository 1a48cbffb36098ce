"""How hands finish, jointly with the dealer's outcome.

A *finish* is a bet and a score. Busts are never listed: they are the hands that end on a bet, less
those that did not bust. So the finishes are signed sums of a few *parts* of the endings.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from odds.exact import Endings, Spot, Stage, Terms, joined, merge, paid_at_once, terms_on, waiting
from odds.game.hand import BUST, Bet, Score
from odds.game.rulebook import Net
from odds.support.arrays import Counts, Keys, Values

FEW_TERMS = 200
"""Fewer are quicker to weigh twice than to merge."""


class Part(NamedTuple):
    keys: Keys
    orders: Counts


def _by_score(spot: Spot, bet: Bet, stage: Stage) -> Iterator[tuple[Score, Terms]]:
    """A stage's parts. That in the place of a bust is all the hands that end on the bet."""
    yield BUST, terms_on(spot, BUST, stage.ended)
    standing = terms_on(spot, spot.ranks, waiting(spot, bet, stage))
    for rank in sorted(set(standing.lines.tolist())):
        yield rank, Terms(*(column[standing.lines == rank] for column in standing))
    yield from paid_at_once(spot, bet, stage)


class Finishes:
    """The finishes of one hand, which ends in any of some endings. Arrays list them first."""

    def __init__(self, spot: Spot, *endings: Endings) -> None:
        found: dict[tuple[Bet, Score], list[Terms]] = defaultdict(list)
        for bet, stage in (each for ends in endings for each in ends.items()):
            for score, terms in _by_score(spot, bet, stage):
                found[bet, score].append(terms)
        parts = {finish: _possible(spot, joined(terms)) for finish, terms in found.items()}
        listed = [finish for finish, part in parts.items() if len(part.keys) or finish[1] == BUST]
        self.parts = [parts[finish] for finish in listed]
        self.pools = np.array([spot.book.pools(*finish) for finish in listed], int)
        self.busts = np.array([score == BUST for _, score in listed])
        same_bet = np.array([[bet == other for other, _ in listed] for bet, _ in listed])
        self.signs = np.eye(len(listed), dtype=int) - same_bet * np.outer(self.busts, ~self.busts)
        """`[finish, part]`"""
        book = spot.book
        self._book, self._scores = book, [score for _, score in listed]
        self.nets = np.array([[*map(book.in_units, spot.payouts.nets(*f))] for f in listed], object)
        """`[finish, outcome]`: what the bet nets in play, in the rulebook's units."""

    @cached_property
    def results(self) -> Values:
        """`[finish, outcome]`: 1 for a win, 0 for a push and -1 for a loss."""
        book = self._book
        return np.array([[_sign(book.settle(s, o)) for o in book.outcomes] for s in self._scores])

    def settle_as(self, finishes: Any, outcomes: Any, nets: Any, results: Any = None) -> None:
        """Give some finishes other nets, in the rulebook's units, and results: by default those."""
        self.nets[finishes, outcomes] = nets
        self.results[finishes, outcomes] = np.sign(nets if results is None else results)


def _sign(net: Net) -> int:
    return (net > 0) - (net < 0)


def _possible(spot: Spot, terms: Terms) -> Part:
    """The hands that the shoe can deal. With suits, a product of orders needs more than 64 bits."""
    can_come = spot.weights.rough.ways(terms.keys + spot.out) > 0
    orders = terms.times.astype(np.int64 if spot.graph.scale == 1 else spot.weights.dtype)
    return Part(terms.keys[can_come], orders[can_come])


def _weigh(spot: Spot, parts: list[Part]) -> list[Values]:
    """Each part's weight by the dealer's outcome, with each distinct multiset weighed once."""
    distinct, which = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
    nothing = np.zeros((len(spot.book.outcomes), 0), spot.weights.dtype)
    outcomes = spot.outcomes(distinct) if len(distinct) else nothing
    places = np.split(which, np.cumsum([len(part.keys) for part in parts])[:-1])
    return [
        outcomes.take(own, axis=1) @ part.orders for own, part in zip(places, parts, strict=True)
    ]


def one_hand(spot: Spot, hand: Finishes, others: int = 0) -> Values:
    """`[finish, outcome]`: the weights, with the cards of the key `others` out as well."""
    return each_hand(spot, [(hand, others)])[0]


def each_hand(spot: Spot, hands: list[tuple[Finishes, int]]) -> list[Values]:
    """`one_hand` for several hands, each with its other cards out, in one showdown."""
    parts = [Part(keys + others, orders) for hand, others in hands for keys, orders in hand.parts]
    weights = iter(_weigh(spot, parts))
    return [
        hand.signs @ np.array([next(weights) for _ in hand.parts], spot.weights.dtype)
        for hand, _ in hands
    ]


def two_hands(spot: Spot, first: Finishes, second: Finishes, others: int = 0) -> Values:
    """`[outcome, finish, finish]`: the weights of two hands that share the shoe and the dealer."""
    weights = np.array(_weigh(spot, coupled(first, second, others)), spot.weights.dtype)
    return by_two_finishes(first, second, weights)


def _couples(first: Finishes, second: Finishes) -> list[tuple[int, int]]:
    """The places of a part of each hand. Hands that are alike need each couple only once."""
    places = product(range(len(first.parts)), range(len(second.parts)))
    return [(a, b) for a, b in places if a <= b or first is not second]


def coupled(first: Finishes, second: Finishes, others: int = 0) -> list[Part]:
    """Each couple of two hands' parts as one part, with the cards of the key `others` out too."""
    return [_together(first.parts[a], second.parts[b], others) for a, b in _couples(first, second)]


def _together(first: Part, second: Part, others: int) -> Part:
    keys = np.add.outer(first.keys + others, second.keys).ravel()
    orders = np.outer(first.orders, second.orders).ravel()
    return Part(*merge(keys, orders)) if len(keys) > FEW_TERMS else Part(keys, orders)


def by_two_finishes(first: Finishes, second: Finishes, weights: Values) -> Values:
    """`[outcome, finish, finish]`, from the `weights[couple, outcome]` of the `coupled` parts."""
    joint = np.zeros((weights.shape[1], len(first.parts), len(second.parts)), weights.dtype)
    for (a, b), weight in zip(_couples(first, second), weights, strict=True):
        joint[:, a, b] = weight
        if first is second:
            joint[:, b, a] = weight
    signed: Values = first.signs @ joint @ second.signs.T
    return signed

"""How hands finish, jointly with the dealer's outcome.

A *finish* is a stake and a score. Busts are never listed: they are the hands that began, less
those that did not bust. So the finishes are signed sums of a few *parts* of the endings.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from odds.arrays import Keys, Values
from odds.exact import SCORES, Endings, Spot, merge
from odds.game.rules import Rules
from odds.hand import BUST, OUTCOMES, STIFF

FINISHES = list(product((1, 2), (BUST, *SCORES)))
BUSTS = np.array([score == BUST for _, score in FINISHES])
_DOUBLED = FINISHES.index((2, BUST))


def _signs() -> Values:
    """`[finish, part]`. The parts in the busts' places are the hands begun and those doubled."""
    signs = np.eye(len(FINISHES), dtype=int)
    signs[0, 1 : _DOUBLED + 1] = -1
    signs[_DOUBLED, _DOUBLED + 1 :] = -1
    return signs


SIGNS = _signs()


@lru_cache(maxsize=32)
def nets(rules: Rules) -> Values:
    """`[finish, outcome]`: the net result."""
    return np.array(
        [[stake * rules.settle(score, o) for o in OUTCOMES] for stake, score in FINISHES]
    )


class Part(NamedTuple):
    keys: Keys
    orders: Values


def parts_of(spot: Spot, ends: Endings) -> dict[int, Part]:
    """The parts that the shoe can deal, by their places."""
    keys, parts = spot.graph.keys, {}
    possible = spot.weights.rough.ways(keys + spot.out) > 0
    for place, (stake, score) in enumerate(FINISHES):
        begun, ended = (ends.starts, ends.stands) if stake == 1 else (ends.doubles, ends.doubled)
        orders = begun if score == BUST else ended * (spot.scores == max(score, STIFF))
        if len(rows := np.flatnonzero(orders * possible)):
            parts[place] = Part(keys[rows], orders[rows].astype(np.int64))
    return parts


def _weigh(spot: Spot, parts: list[Part]) -> list[Values]:
    """Each part's weight by the dealer's outcome, with each distinct multiset weighed once."""
    if not parts:
        return []
    distinct, which = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
    outcomes = spot.outcomes(distinct)
    places = np.split(which, np.cumsum([len(part.keys) for part in parts])[:-1])
    return [outcomes[:, own] @ part.orders for own, part in zip(places, parts, strict=True)]


def one_hand(spot: Spot, parts: dict[int, Part], others: int = 0) -> Values:
    """`[finish, outcome]`: the weights, with the cards of the key `others` out as well."""
    joint = np.zeros((len(FINISHES), len(OUTCOMES)), spot.weights.dtype)
    shifted = [Part(part.keys + others, part.orders) for part in parts.values()]
    for place, weight in zip(parts, _weigh(spot, shifted), strict=True):
        joint[place] = weight
    signed: Values = SIGNS @ joint
    return signed


def two_hands(
    spot: Spot, first: dict[int, Part], second: dict[int, Part], others: int = 0
) -> Values:
    """`[outcome, finish, finish]`: the weights of two hands that share the shoe and the dealer."""
    alike = first is second
    couples = [(a, b) for a, b in product(first, second) if a <= b or not alike]
    joined = [_joined(first[a], second[b], others) for a, b in couples]
    joint = np.zeros((len(OUTCOMES), len(FINISHES), len(FINISHES)), spot.weights.dtype)
    for (a, b), weight in zip(couples, _weigh(spot, joined), strict=True):
        joint[:, a, b] = weight
        if alike:
            joint[:, b, a] = weight
    signed: Values = SIGNS @ joint @ SIGNS.T
    return signed


def _joined(first: Part, second: Part, others: int) -> Part:
    keys = np.add.outer(first.keys + others, second.keys).ravel()
    return Part(*merge(keys, np.outer(first.orders, second.orders).ravel()))

"""A designer's par sheet: how much is wagered in a round, and what each bonus costs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from odds.exact import (
    DOUBLES,
    SPLITS,
    Decisions,
    Endings,
    Spot,
    Terms,
    follow,
    joined,
    paid_at_once,
    terms_on,
)
from odds.game.cards import Number, zero_like
from odds.game.hand import BONUS, DOUBLE
from odds.game.rulebook import Rulebook
from odds.support.arrays import Counts, Values
from odds.support.results import Result

WAGER = 0
"""Sums are kept by label: this, a bonus's score for its hands, and minus that for their stakes."""


class Sums(defaultdict[int, Any]):
    def __init__(self) -> None:
        super().__init__(int)

    def add(self, more: Mapping[int, Any]) -> None:
        for label, amount in more.items():
            self[label] += amount


@dataclass(frozen=True)
class BonusReturn(Result):
    """How often a bonus is paid in a round, and what it pays in all, in first bets."""

    hand: str
    pays: Number
    frequency: Number
    returns: Number


def _labelled(spot: Spot, ends: Endings) -> Terms:
    parts = []
    for bet, stage in ends.items():
        parts.append(terms_on(spot, WAGER, bet.risked * stage.ended))
        for score, (keys, _, orders) in paid_at_once(spot, bet, stage):
            if score >= BONUS:
                label = np.full(len(keys), score)
                parts += [Terms(keys, label, orders), Terms(keys, -label, bet.won * orders)]
    return joined(parts)


def _by_label(labels: Counts, weights: Values) -> dict[int, Any]:
    return {label: weights[labels == label].sum() for label in set(labels.tolist())}


class Wagers:
    """An opening's stakes and bonuses. It keeps the choices, and lets go of the paybacks."""

    def __init__(self, opening: Decisions) -> None:
        self._spot = spot = opening.spot.weighed_by(opening.spot.weights)
        self._bet, self._rows, self._keys = opening.bet, opening.rows, opening.keys
        self._naturals, self._split = opening.naturals, opening.choices == SPLITS
        if spot.book.bonuses or any(DOUBLE in plays for plays in spot.book.later_plays):
            self._choices = opening.all_choices(opening.choices)
        else:  # Only a first play of double changes the sums, so all other hands may stand.
            self._choices = {opening.bet: np.zeros(len(spot.graph), np.int8)}
            self._choices[opening.bet][opening.rows[opening.choices == DOUBLES]] = DOUBLES
        self._splits = list(self._of_splits(opening)) if self._split.any() else []

    def _of_splits(self, opening: Decisions) -> Iterator[tuple[list[int], dict[int, Any]]]:
        """Each split pair's places, and the sums of one order of it."""
        pair, (keys, labels, times) = opening.splits.terms(of=_labelled)
        for at, places in enumerate(opening.pairs.values()):
            if split := [place for place in places if self._split[place]]:
                own = pair == at
                yield split, _by_label(labels[own], self._spot.live(keys[own]) * times[own])

    def _unsplit(self, orders: Counts) -> Sums:
        spot, played, sums = self._spot, orders * ~self._split, Sums()
        played[list(self._naturals)] = 0
        starts = np.zeros(len(spot.graph), spot.graph.orders_type)
        np.add.at(starts, self._rows, played)
        keys, labels, times = _labelled(spot, follow(spot, self._bet, starts, self._choices))
        sums.add(_by_label(labels, spot.live(keys) * times))
        # The first bet is wagered on a natural too, and where the peek ends the round.
        counted = spot.live(self._keys) @ (played + orders * self._split)
        sums[WAGER] += spot.weight(self._keys) @ orders - counted
        for at, score in self._naturals.items():
            if score >= BONUS:
                wins = tuple(int(spot.book.settle(score, each) > 0) for each in spot.book.outcomes)
                paid = spot.settled(wins, self._keys[[at]]) @ orders[[at]]
                sums.add({score: paid, -score: paid})
        return sums

    def sums(self, orders: Counts) -> Sums:
        """Each label's share of a whole round, if the hands come in so many orders."""
        spot, sums = self._spot, Sums()
        sums.add({label: spot.chance(weight) for label, weight in self._unsplit(orders).items()})
        for places, weights in self._splits:
            share = Fraction(int(orders[places].sum()), spot.graph.scale)
            sums.add({label: share * spot.chance(weight) for label, weight in weights.items()})
        return sums


def bonus_returns(book: Rulebook, sums: Sums) -> tuple[BonusReturn, ...]:
    zero = zero_like(sums[WAGER])
    return tuple(
        BonusReturn(str(bonus), bonus.pays, zero + sums[score], zero + bonus.pays * sums[-score])
        for score, bonus in book.bonuses.items()
    )

"""The distribution of a round's net result."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from odds.analysis.advice import NATURAL
from odds.analysis.edge import upcard_value
from odds.analysis.finishes import BUSTS, nets, one_hand, parts_of
from odds.analysis.split_results import SplitResults
from odds.arrays import Values
from odds.cards import Number
from odds.errors import OddsError
from odds.exact import SPLITS, SURRENDERS, Decisions, Solver, is_exact, opening, split_cards
from odds.hand import BLACKJACK, OUTCOMES, Score
from odds.progress import Progress, tracked
from odds.strategy import Strategy

UNFINISHED = 1e-6
"""How far rounds that exhaust the shoe may move the sum of the chances."""


@dataclass(frozen=True)
class Outcomes:
    """The chance of each net result of a round, in units of the first bet."""

    net: Mapping[Fraction, Number]
    ev: Number
    variance: Number
    blackjack: Number
    """The chance that the player is dealt a natural."""
    bust: Number
    """The chance that the player busts at least one hand."""
    estimated: bool
    """Whether rounds of three or more hands were estimated."""

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def win(self) -> Number:
        return sum((p for net, p in self.net.items() if net > 0), 0 * self.ev)

    @property
    def push(self) -> Number:
        return self.net.get(Fraction(0), abs(0 * self.ev))

    @property
    def lose(self) -> Number:
        return sum((p for net, p in self.net.items() if net < 0), 0 * self.ev)


class Tally:
    """The chances gathered so far. Adding a float to a result marks it as inexact."""

    def __init__(self, solver: Solver) -> None:
        self.solver, zero = solver, solver.ratio(0, 1)
        self.net: dict[Fraction, Number] = defaultdict(lambda: zero)
        self.blackjack = self.bust = self.unsplit_squares = zero

    def _chance(self, weight: Any) -> Number:
        return self.solver.ratio(weight, self.solver.weights().whole)

    def _add(self, net: Fraction | int, weight: Any) -> None:
        if weight:
            self.net[Fraction(net)] += self._chance(weight)
            self.unsplit_squares += net * net * self._chance(weight)

    def _add_settled(
        self, decisions: Decisions, chosen: Values, settle: Callable[[Score], Any]
    ) -> None:
        if len(chosen):
            weights = decisions.spot.outcomes(decisions.keys[chosen]) @ decisions.orders[chosen]
            for dealer, weight in zip(OUTCOMES, weights, strict=True):
                self._add(settle(dealer), weight)

    def add_unsplit(self, decisions: Decisions) -> None:
        """Everything but the splits: those that the peek cuts short are counted here too."""
        spot, rules, naturals = decisions.spot, self.solver.rules, decisions.naturals
        self._add_settled(decisions, naturals, partial(rules.settle, BLACKJACK))
        self.blackjack += self._chance(
            spot.weight(decisions.keys[naturals]) @ decisions.orders[naturals]
        )
        surrendering = np.flatnonzero(decisions.choices == SURRENDERS)
        self._add_settled(decisions, surrendering, rules.settle_surrender)
        orders = decisions.orders * (decisions.choices != SURRENDERS)
        orders[naturals] = 0
        ends = decisions.endings(orders * (decisions.choices != SPLITS), decisions.choices)
        joint = one_hand(spot, parts_of(spot, ends))
        if spot.peeks:
            joint[:, NATURAL] = 0
            self._add(-1, spot.natural(decisions.keys) @ orders)
        self.bust += self._chance(joint[BUSTS].sum())
        for net in range(-2, 3):
            self._add(net, joint[nets(rules) == net].sum())

    def add_split(self, split: SplitResults, exact: bool) -> None:
        results, bust = split.results()
        mark: Callable[[Number], Number] = (lambda chance: chance) if exact else float
        self.bust += mark(bust)
        for net, chance in results.items():
            self.net[Fraction(net)] += mark(chance)


def outcomes(
    solver: Solver,
    strategy: Strategy,
    exact_variance: bool = False,
    progress: Progress | None = None,
) -> Outcomes:
    tally = Tally(solver)
    openings = [opening(solver.spot(upcard), strategy) for upcard in solver.upcards]
    splits = [(each, card) for each in openings for card in split_cards(each)]
    estimated = not solver.full.infinite and any(
        min(each.splits.limit(card), solver.full.counts[card - 1]) > 2 for each, card in splits
    )
    for decisions in openings:
        tally.add_unsplit(decisions)
    exact = all(map(is_exact, openings))
    squares = tally.unsplit_squares
    for decisions, card in tracked(splits, progress):
        spot = decisions.spot
        tally.add_split(
            SplitResults(decisions.splits, card, spot.rough if estimated else spot), exact
        )
        if estimated and exact_variance:
            squares += SplitResults(decisions.splits, card, spot).mean_square()
    net = {result: chance for result, chance in sorted(tally.net.items()) if chance > 0}
    if abs(float(sum(net.values())) - 1) > UNFINISHED:
        raise OddsError("Splits run this shoe out of cards: add cards, or allow fewer hands.")
    if not (estimated and exact_variance):
        squares = sum(result * result * chance for result, chance in net.items())
    ev = sum(chance * value for chance, value in map(upcard_value, openings))
    return Outcomes(net, ev, squares - ev * ev, tally.blackjack, tally.bust, estimated)

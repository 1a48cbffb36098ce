"""The distribution of a round's net result."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, sqrt

import numpy as np

from odds.analysis.edge import upcard_value
from odds.analysis.finishes import Finishes, one_hand
from odds.analysis.split_results import SplitResults, by_net
from odds.exact import SPLITS, SURRENDERS, Decisions, Solver, is_exact, opening, split_cards
from odds.game.cards import Card, Number, zero_like
from odds.game.hand import BUST, GAVE_UP, Score
from odds.game.rulebook import Net
from odds.game.strategy import Strategy
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result

UNFINISHED = 1e-6
"""How far rounds that exhaust the shoe may move the sum of the chances."""
MAX_WORK = 640_000
"""The most different results that a round may have, times the square of its most hands."""


@dataclass(frozen=True)
class Outcomes(Result):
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
        return sum((p for net, p in self.net.items() if net > 0), zero_like(self.ev))

    @property
    def push(self) -> Number:
        return self.net.get(Fraction(0), zero_like(self.ev))

    @property
    def lose(self) -> Number:
        return sum((p for net, p in self.net.items() if net < 0), zero_like(self.ev))


class _Chances:
    """The chances gathered so far. Adding a float to a result marks it as inexact."""

    def __init__(self, solver: Solver) -> None:
        zero = solver.ratio(0, 1)
        self.net: dict[Fraction, Number] = defaultdict(lambda: zero)
        self.blackjack = self.bust = self.unsplit_squares = zero

    def _add(self, net: Net, chance: Number) -> None:
        if chance:
            self.net[Fraction(net)] += chance
            self.unsplit_squares += net * net * chance

    def _add_before_peek(self, decisions: Decisions, places: list[int], score: Score) -> Number:
        """Naturals or early surrenders. Returns their chance."""
        spot, orders = decisions.spot, decisions.orders[places]
        weights = (spot.outcomes(decisions.keys[places]) * orders).sum(axis=1)
        backs = spot.payouts.in_a_round(spot.payouts.nets(decisions.bet, score), score)
        for back, weight in zip(backs, weights, strict=True):
            self._add(back - 1, spot.chance(weight))
        return spot.chance(weights.sum())

    def add_unsplit(self, decisions: Decisions) -> None:
        """Everything but the splits: those that the peek cuts short are counted here too."""
        spot, early = decisions.spot, decisions.early & (decisions.choices == SURRENDERS)
        for place, score in decisions.naturals.items():
            self.blackjack += self._add_before_peek(decisions, [place], score)
        if early.any():
            self._add_before_peek(decisions, np.flatnonzero(early).tolist(), GAVE_UP)
        orders = decisions.orders * ~early
        orders[list(decisions.naturals)] = 0
        ends = decisions.endings(orders * (decisions.choices != SPLITS), decisions.choices)
        joint = one_hand(spot, hand := Finishes(spot, ends))
        if spot.peeks:
            joint[:, spot.book.dealer.natural_at] = 0
            self._add(
                spot.book.net_after_peek(BUST), spot.chance(spot.natural(decisions.keys) @ orders)
            )
        self.bust += spot.chance(joint[hand.busts].sum())
        for net, weight in by_net(hand.nets, joint):
            self._add(Fraction(net, spot.book.unit), spot.chance(weight))

    def add_split(self, split: SplitResults, share: Fraction, exact: bool) -> None:
        results, bust = split.results()
        mark: Callable[[Number], Number] = (lambda chance: chance) if exact else float
        self.bust += mark(share * bust)
        for net, chance in results.items():
            self.net[net] += mark(share * chance)


def _split_share(decisions: Decisions, card: Card) -> Fraction:
    """How much of a pair is split. It is all, unless the suits decide."""
    places = [at for at in decisions.pairs[card] if decisions.choices[at] == SPLITS]
    return Fraction(int(decisions.orders[places].sum()), decisions.spot.graph.scale)


def _require_one_hand(solver: Solver) -> None:
    if solver.rules.switch:
        raise OddsError(
            "The distribution of a round, and risk, are not worked out for Switch, whose two hands "
            "share a dealer: `odds simulate` measures its standard deviation."
        )


def _require_few_results(one_hand: Collection[Fraction], hands: int) -> None:
    """Splits are refused if their hands add up in too many ways to be worked through quickly."""
    unit = lcm(*(net.denominator for net in one_hand))
    nets, sums = [int(net * unit) for net in one_hand], {0}
    for _ in range(hands):
        if len(sums := {each + net for each in sums for net in nets}) > MAX_WORK // hands**2:
            raise OddsError(
                f"With up to {hands} hands this round could have over {MAX_WORK // hands**2:,} "
                "different results, which is the limit: allow fewer hands, or round the payouts."
            )


def outcomes(
    solver: Solver,
    strategy: Strategy,
    exact_variance: bool = False,
    progress: Progress | None = None,
) -> Outcomes:
    _require_one_hand(solver)
    chances = _Chances(solver)
    openings = [opening(solver.spot(upcard), strategy) for upcard in solver.upcards]
    exact = min(is_exact(each, squared=True) for each in openings)
    splits = [(each, card) for each in openings for card in split_cards(each)]
    estimated = not solver.full.infinite and any(
        min(each.splits.limit(card), solver.full.counts[card - 1]) > 2 for each, card in splits
    )
    exact_variance &= not any(each.splits.refunds for each, _ in splits)
    for decisions in openings:
        chances.add_unsplit(decisions)
    _require_few_results(chances.net, max((e.splits.limit(card) for e, card in splits), default=1))
    squares = chances.unsplit_squares
    for decisions, card in tracked(splits, progress):
        spot, share = decisions.spot, _split_share(decisions, card)
        split = SplitResults(decisions.splits, card, spot.rough if estimated else spot)
        chances.add_split(split, share, exact)
        if estimated and exact_variance:
            squares += share * SplitResults(decisions.splits, card, spot).mean_square()
    net = {result: chance for result, chance in sorted(chances.net.items()) if chance > 0}
    if abs(float(sum(net.values())) - 1) > UNFINISHED:
        raise OddsError("Splits run this shoe out of cards: add cards, or allow fewer hands.")
    if not (estimated and exact_variance):
        squares = sum(result * result * chance for result, chance in net.items())
    ev = sum(chance * value for chance, value in map(upcard_value, openings))
    return Outcomes(net, ev, squares - ev * ev, chances.blackjack, chances.bust, estimated)

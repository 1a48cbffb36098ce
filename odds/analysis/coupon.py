"""A match play or a free bet: what it is worth, and how to play it.

A coupon only changes what a bet nets, so it is a rulebook like any other. After a push it is played
again, so a push nets the very value that is sought. With the plays fixed, that is one linear
equation; solving it and choosing the plays again soon changes nothing.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import factorial, lcm
from typing import Any

import numpy as np

from odds.analysis.basic import basic_chart
from odds.analysis.edge import upcard_value
from odds.exact import (
    SPLITS,
    Decisions,
    Endings,
    Multisets,
    Solver,
    Spot,
    Terms,
    joined,
    line_of,
    opening,
    terms_on,
    waiting,
)
from odds.game.cards import ROUNDING, Card, Number
from odds.game.declarations import DECLARATIONS
from odds.game.hand import FIRST_BET, Bet, Score
from odds.game.rulebook import Net, Rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import optimal
from odds.game.strategy.chart import Chart
from odds.support.arrays import Counts, Keys, Values
from odds.support.errors import OddsError, require_choice
from odds.support.progress import Progress, tracked
from odds.support.results import Result

KINDS = ("match", "free")
NO_SURRENDER = {"surrender": "none", "surrender_any_cards": False, "rescue": False}
UNAGREED = ("switch", "free_doubles", "free_splits", "doubles")
"""House rules under which no one says what rides on a coupon's hand."""
FIRST_GUESS = Fraction(12, 25)
NEARLY = 1e-5
"""Floats find the plays. Once the value moves less than this, it is worked out exactly."""
SETTLED = 1e-13
"""The plays are chosen with a push worth the value to within this, as floats tell ties apart."""
MOST_ROUNDS = 20


class CouponBook(Rulebook):
    """The coupon rides on the first hand, beside its first bet or in place of it."""

    rules: "CouponRules"

    @cached_property
    def _cash(self) -> Rulebook:
        return Rulebook(self.rules)

    def split_bets(self, card: Card, bet: Bet) -> tuple[Bet, Bet]:
        kept, further = super().split_bets(card, bet)
        return kept, further._replace(extra=True)

    def played_as(self, bet: Bet) -> Bet:
        """Each hand of a split is played as is best for its own stake."""
        return bet

    def _in_cash(self, bet: Bet) -> Bet:
        """The bet as it would be marked with no coupon."""
        return bet._replace(extra=bet.extra and self.rules.natural_takes == "original")

    def net(self, bet: Bet, player: Score, dealer: Score) -> Net:
        rules, cash = self.rules, self._cash.net(self._in_cash(bet), player, dealer)
        if bet.extra:
            return cash
        if rules.coupon == "free":
            cash -= self._cash.net(FIRST_BET, player, dealer)
        if (each := self.settle(player, dealer)) > 0:
            return cash + (each if rules.full_natural and self.is_natural(player) else 1)
        return cash + (rules.push if each == 0 else 0)

    def pools(self, bet: Bet, player: Score) -> bool:
        return self._cash.pools(self._in_cash(bet), player)

    @cached_property
    def unit(self) -> int:
        return lcm(self._cash.unit, self.rules.push.denominator)


@dataclass(frozen=True, kw_only=True, repr=False)
class CouponRules(Rules):
    book = CouponBook

    coupon: str
    full_natural: bool = False
    push: Fraction = Fraction(0)
    """What the coupon is worth after a push."""


@dataclass(frozen=True)
class CouponPlay(Result):
    """A cell of basic strategy that is played otherwise with the coupon."""

    hand: str
    upcard: str
    usual: str
    play: str


@dataclass(frozen=True)
class Coupon(Result):
    """A coupon's worth in face values, with the best play, and a chart for the hand it rides on."""

    kind: str
    value: Number
    chart: Chart
    changes: tuple[CouponPlay, ...]


def _with_coupon(rules: Rules, kind: str, full_natural: bool) -> CouponRules:
    require_choice("A coupon", kind, KINDS)
    for rule in (rule for rule in UNAGREED if rule in rules.house_rules()):
        raise OddsError(
            f"A coupon has no agreed meaning with {rules.shorthand([rule])} "
            f"({DECLARATIONS[rule].flag}), so that is not supported: drop the rule."
        )
    settings: Any = rules.settings() | NO_SURRENDER
    return CouponRules(**settings, coupon=kind, full_natural=full_natural)


def _standing(spot: Spot, ends: Endings) -> Terms:
    """The coupon's hands that wait for the dealer, each with its rank."""
    held = (waiting(spot, bet, stage) * (not bet.extra) for bet, stage in ends.items())
    return joined(terms_on(spot, spot.ranks, orders) for orders in held)


def _pushes(spot: Spot, keys: Keys, scores: Counts, orders: Values) -> Number:
    """The chance, in a whole round, that one of these finished hands comes and pushes."""
    book, (distinct, which) = spot.book, np.unique(scores, return_inverse=True)
    ties = ([book.settle(score, dealer) == 0 for dealer in book.outcomes] for score in distinct)
    lines = np.array([line_of(tied) for tied in ties], np.intp)[which]
    if not (can := lines > 0).any():
        return 0
    return spot.chance(spot.showdown(Multisets(keys[can]), lines[can]) @ orders[can])


def _push_chance(first: Decisions) -> Number:
    """The chance of this upcard and a push on the coupon's hand, when the best plays are made."""
    spot, split, naturals = first.spot, first.choices == SPLITS, list(first.naturals)
    played = first.orders * ~split
    played[naturals] = 0
    scores = np.array([*first.naturals.values()], int)
    parts = [Terms(first.keys[naturals], scores, first.orders[naturals])]
    parts.append(_standing(spot, first.endings(played, first.choices)))
    chance = _pushes(spot, *joined(parts))
    if split.any():
        pair, (keys, ranks, times) = first.splits.terms(of=_standing)
        shares = np.array([(first.orders * split)[own].sum() for own in first.pairs.values()])[pair]
        made = shares > 0
        orders = times[made].astype(spot.weights.dtype) * shares[made]
        chance += _pushes(spot, keys[made], ranks[made], orders) / spot.graph.scale
    return chance


def _value(solver: Solver, push: Fraction | None, progress: Progress | None) -> Number:
    """The value, with the plays that are best if a push is worth so much. None is a lost coupon."""
    ev: Any = 0
    pushes: Any = 0
    for upcard in tracked(solver.upcards, progress):
        first = opening(solver.spot(upcard), optimal)
        chance, against = upcard_value(first)
        ev += chance * against
        pushes += 0 if push is None else _push_chance(first)
    if pushes > 1 - ROUNDING:
        raise OddsError("In this shoe the coupon would push for ever: check the shoe.")
    value: Number = (ev - pushes * (push or 0)) / (1 - pushes)
    return value


def _rounded(value: Number, shoe: Shoe, finely: bool) -> Fraction:
    """To 6 places, or finely to about 13: in parts that divide exact weights, for speed."""
    parts = (shoe.size**12 if shoe.infinite else factorial(16)) if finely else 10**6
    return Fraction(round(value * parts), parts)


def _solve(plain: Solver, rules: CouponRules, progress: Progress | None) -> Number:
    push, exact = FIRST_GUESS, False
    for _ in range(MOST_ROUNDS):
        value = _value(Solver(replace(rules, push=push), plain.shoe, exact), push, progress)
        gap = abs(float(value - push)) / max(1, abs(float(value)))
        if exact == plain.exact and gap < SETTLED:
            return value
        push, exact = _rounded(value, plain.full, gap < NEARLY), plain.exact and gap < NEARLY
    raise OddsError("In this shoe the coupon's plays and its value never agree: check the shoe.")


@lru_cache(maxsize=8)
def _values(*terms: object) -> list[Number]:
    """Holds a recent coupon's value, which a page needs again for each card that is dealt."""
    return []


class CouponGame:
    """The game that is played with a coupon, and the coupon's `value`."""

    def __init__(
        self,
        plain: Solver,
        kind: str,
        full_natural: bool,
        lost_on_push: bool,
        progress: Progress | None = None,
    ) -> None:
        rules = _with_coupon(plain.rules, kind, full_natural)
        known = _values(rules, plain.shoe, plain.exact, lost_on_push)
        if not known and lost_on_push:
            known.append(_value(Solver(rules, plain.shoe, plain.exact), None, progress))
        elif not known:
            known.append(_solve(plain, rules, progress))
        self.value = known[0]
        if not lost_on_push:
            rules = replace(rules, push=Fraction(self.value))
        self.rules, self._shoe, self._full = rules, plain.shoe, plain.full
        self._exact = plain.exact and (lost_on_push or isinstance(self.value, Fraction))

    def solver(self) -> Solver:
        """For one hand. Where a push's worth is not exact, nor is any figure."""
        return Solver(self.rules, self._shoe, self._exact)

    def against(self, usual: Chart) -> Coupon:
        rules = replace(self.rules, push=_rounded(self.rules.push, self._full, finely=False))
        chart = basic_chart(Solver(rules, self._shoe), every_hand=False)
        changes = tuple(CouponPlay(*each) for each in usual.differences(chart))
        return Coupon(rules.coupon, self.value, chart, changes)

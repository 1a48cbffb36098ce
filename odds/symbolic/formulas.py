"""Formulas for the dealer, a hand and insurance, from the evaluator's own tables."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from odds.analysis.advice import NATURAL, Question
from odds.arrays import Keys, Values
from odds.cards import ACE, TEN, Card
from odds.errors import OddsError
from odds.exact import BUSTED, Terms, key_of, standing_hands, terms_of
from odds.game.rules import INSURANCE_PAYS, Rules
from odds.hand import OUTCOMES, SPLIT, STIFF, SURRENDER, Action, outcome_name
from odds.symbolic.variables import DECKS, TEN_DENSITY, Expr, Ratio, Variable


@dataclass(frozen=True)
class Change:
    """From `at` decks, or from that density of tens, the best play is `play`."""

    at: Expr
    below: str
    play: str

    @property
    def polynomial(self) -> Expr:
        """The polynomial in p of which an irrational density is a root."""
        scale, root = self.at.as_coeff_Mul()  # SymPy may scale a root to shrink its polynomial.
        return root.poly.as_expr(TEN_DENSITY.symbol.as_expr() / scale).as_numer_denom()[0]


@dataclass(frozen=True)
class Formulas:
    """SymPy expressions in `variable`. For decks, each is near `limit + correction / d`."""

    variable: Expr
    formulas: Mapping[str, Expr]
    limits: Mapping[str, Expr]
    corrections: Mapping[str, Expr]
    changes: tuple[Change, ...] = ()


def gather(
    variable: Variable, ratios: Mapping[str, Ratio], changes: tuple[Change, ...] = ()
) -> Formulas:
    far = {key: ratio.at_infinity() for key, ratio in ratios.items() if variable is DECKS}
    return Formulas(
        variable.symbol.as_expr(),
        {key: ratio.expression() for key, ratio in ratios.items()},
        {key: limit for key, (limit, _) in far.items()},
        {key: correction for key, (_, correction) in far.items()},
        changes,
    )


def _showdown(variable: Variable, rules: Rules, upcard: Card, keys: Keys, payoffs: Values) -> Ratio:
    """The sum of `payoffs[key, outcome]` times the chance of that key and that outcome."""
    dealer, keys = standing_hands(upcard, rules.h17), keys + key_of([upcard])
    gains = (payoffs - payoffs[:, BUSTED:])[:, dealer.outcomes] * dealer.orders
    row, hand = np.nonzero(gains)
    drawn = np.concatenate([keys, keys[row] + dealer.keys[hand]])
    return variable.chance(drawn, np.concatenate([payoffs[:, BUSTED], gains[row, hand]]))


def dealer_ratios(
    variable: Variable, rules: Rules, upcard: Card, no_blackjack: bool
) -> dict[str, Ratio]:
    counted = np.eye(len(OUTCOMES), dtype=np.int64)
    counted[NATURAL] *= not no_blackjack
    nothing = np.zeros(1, np.int64)
    whole = _showdown(variable, rules, upcard, nothing, counted.sum(axis=0)[None])
    return {
        outcome_name(outcome): _showdown(variable, rules, upcard, nothing, payoffs[None]) / whole
        for outcome, payoffs in zip(OUTCOMES, counted, strict=True)
    }


def insurance_ratio(variable: Variable, keys: Keys, orders: Values) -> Ratio:
    """Insurance's EV, with one of these multisets seen beside the ace."""
    seen = keys + key_of([ACE])
    net = np.concatenate([(1 + INSURANCE_PAYS) * orders, -orders])
    return variable.chance(np.concatenate([seen + key_of([TEN]), seen]), net) / variable.chance(
        seen, orders
    )


def play_ratio(variable: Variable, question: Question, action: Action) -> Ratio:
    """A play's EV, with later draws made as is best in the question's own shoe."""
    if question.is_natural:
        raise OddsError("A natural must stand, so there is nothing to compare: give another hand.")
    (decisions,) = question.groups
    spot, orders = decisions.spot, decisions.orders
    ended_by_peek = np.eye(len(OUTCOMES), dtype=np.int64)[NATURAL] * spot.peeks

    def weigh(keys: Keys, payoffs: Values) -> Ratio:
        return _showdown(variable, spot.rules, spot.upcard, keys, payoffs)

    counted = 1 - ended_by_peek * question.after_peek
    whole = weigh(decisions.keys, np.outer(orders, counted))
    if action == SURRENDER:
        halves = [int(2 * spot.rules.settle_surrender(dealer)) for dealer in OUTCOMES] * counted
        return weigh(decisions.keys, np.outer(orders, halves)) / Ratio(2 * whole.top, whole.bottom)
    terms: Terms = (
        decisions.splits.terms(None)[1]
        if action == SPLIT
        else terms_of(spot, decisions.endings_after(action))
    )
    payoffs = spot.payoffs[terms.lines - STIFF] * terms.times[:, None]
    lost_to_peek = np.outer(orders, -ended_by_peek * counted)
    return (
        weigh(np.concatenate([terms.keys, decisions.keys]), np.vstack([payoffs, lost_to_peek]))
        / whole
    )

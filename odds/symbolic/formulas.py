"""Formulas for the dealer, a hand and insurance, from the evaluator's own tables."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from odds.analysis.position import Position
from odds.exact import Decisions, Terms, certain_natural, key_of, standing_hands, terms_of
from odds.game.cards import ACE, TEN
from odds.game.hand import BUST, FIRST_BET, SPLIT, SURRENDER, Action, Upcard, outcome_name, shown
from odds.game.rulebook import INSURANCE_PAYS, DealerRule, UnfollowedError
from odds.support.arrays import Counts, Keys, Values
from odds.support.errors import OddsError
from odds.support.results import Result
from odds.symbolic.variables import TEN_DENSITY, Expr, Ratio, Variable


@dataclass(frozen=True)
class Change(Result):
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
class Formulas(Result):
    """SymPy expressions in `variable`. For decks, each is near `limit + correction / d`."""

    variable: Expr
    formulas: Mapping[str, Expr]
    limits: Mapping[str, Expr]
    corrections: Mapping[str, Expr]
    changes: tuple[Change, ...] = ()


def gather(
    variable: Variable, ratios: Mapping[str, Ratio], changes: tuple[Change, ...] = ()
) -> Formulas:
    far = {key: ratio.at_infinity() for key, ratio in ratios.items() if variable.in_decks}
    return Formulas(
        variable.symbol.as_expr(),
        {key: ratio.expression() for key, ratio in ratios.items()},
        {key: limit for key, (limit, _) in far.items()},
        {key: correction for key, (_, correction) in far.items()},
        changes,
    )


def _showdown(
    variable: Variable, rule: DealerRule, upcard: Upcard, keys: Keys, payoffs: Counts
) -> Ratio:
    """The sum of `payoffs[key, outcome]` times the chance of that key and that outcome."""
    dealer, keys = standing_hands(upcard, rule), keys + key_of(shown(upcard))
    gains = (payoffs - payoffs[:, -1:])[:, dealer.outcomes] * dealer.orders
    row, hand = np.nonzero(gains)
    drawn = np.concatenate([keys, keys[row] + dealer.keys[hand]])
    return variable.chance(drawn, np.concatenate([payoffs[:, -1], gains[row, hand]]))


def dealer_ratios(
    variable: Variable, rule: DealerRule, upcard: Upcard, no_blackjack: bool
) -> dict[str, Ratio]:
    counted = np.eye(len(rule.outcomes), dtype=np.int64)
    counted[rule.natural_at] *= not no_blackjack
    nothing = np.zeros(1, np.int64)
    whole = _showdown(variable, rule, upcard, nothing, counted.sum(axis=0)[None])
    if not whole.top:
        raise certain_natural(upcard)
    return {
        outcome_name(outcome): _showdown(variable, rule, upcard, nothing, payoffs[None]) / whole
        for outcome, payoffs in zip(rule.outcomes, counted, strict=True)
    }


def insurance_ratio(variable: Variable, keys: Keys, orders: Values) -> Ratio:
    """Insurance's EV, with one of these multisets seen beside the ace."""
    seen = keys + key_of([ACE])
    net = np.concatenate([(1 + INSURANCE_PAYS) * orders, -orders])
    return variable.chance(np.concatenate([seen + key_of([TEN]), seen]), net) / variable.chance(
        seen, orders
    )


def play_ratio(variable: Variable, position: Position, action: Action) -> Ratio:
    """A play's EV, with later draws made as is best in the position's own shoe."""
    if position.is_natural:
        raise OddsError("A natural must stand, so there is nothing to compare: give another hand.")
    (decisions,) = position.groups
    spot, book, orders = decisions.spot, decisions.spot.book, decisions.orders
    score = book.given_up(decisions.hands[0], spot.upcard) if action == SURRENDER else BUST
    peeked = np.eye(len(book.outcomes), dtype=np.int64)[book.dealer.natural_at] * spot.peeks
    counted = 1 - peeked * position.after_peek
    # An early surrender is weighed before the peek, and so is every play beside it.
    nets = book.in_units(book.net_after_peek(score)) * peeked * counted
    if action == SURRENDER:
        nets += [book.in_units(net) for net in spot.payouts.nets(FIRST_BET, score)]
    keys, payoffs = decisions.keys, np.outer(orders, nets)
    if action != SURRENDER:
        ends, lines, times = _terms(decisions, action)
        paid = spot.payouts.paid(lines) * times[:, None].astype(
            object if book.bonuses else np.int64
        )
        keys, payoffs = np.concatenate([keys, ends]), np.vstack([payoffs, paid])
    weights = np.outer(orders, counted * book.unit)
    whole = _showdown(variable, book.dealer, spot.upcard, decisions.keys, weights)
    return _showdown(variable, book.dealer, spot.upcard, keys, payoffs) / whole


def _terms(decisions: Decisions, action: Action) -> Terms:
    if action != SPLIT:
        return terms_of(decisions.spot, decisions.endings_after(action))
    if decisions.splits.refunds:
        raise UnfollowedError(
            "There is no formula for a split whose hands share their loss to a blackjack: "
            "`odds advise` values it."
        )
    return decisions.splits.terms()[1]

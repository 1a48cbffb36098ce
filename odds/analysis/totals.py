"""From paybacks to the EVs that a player at the table sees: conditioned, and averaged by total."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from odds.exact import (
    FLOAT_TIE,
    FORBIDDEN,
    TOLERANCE,
    Decisions,
    Evaluator,
    Solver,
    short_for_split,
    split_error,
)
from odds.game.cards import Number
from odds.game.hand import ACTIONS, FIRST_BET, SPLIT, TOTALS, Action, Hand, Upcard
from odds.game.strategy import never_split, optimal
from odds.game.strategy.rows import PAIRS, Pair, Row
from odds.support.arrays import Mask, Values
from odds.support.progress import Progress, tracked

EVs = dict[Action, Number]


class Worth(NamedTuple):
    """A hand's paybacks and the weight they are for, over all the orders of its cards."""

    paybacks: dict[Action, Any]
    weight: Any
    split_error: float = 0.0
    """At most how far off the split's EV is, where its hands could empty the shoe."""


def after_peek(decisions: Decisions) -> Mask:
    """Whether each hand decides knowing that the dealer has no natural."""
    known: Mask = decisions.spot.peeks & ~decisions.early
    return known


def conditioned(decisions: Decisions) -> tuple[Values, Values]:
    """The paybacks and weights, less the dealer's naturals where the peek has ruled them out."""
    spot, known, paybacks = decisions.spot, after_peek(decisions), decisions.paybacks.copy()
    ruled_out = np.where(known, spot.natural(decisions.keys), 0)
    peeked = np.where(known, decisions.peeked(), 0)
    np.subtract(paybacks, peeked, out=paybacks, where=paybacks != FORBIDDEN)
    return paybacks, spot.weight(decisions.keys) - ruled_out


def worths(groups: Iterable[Decisions], partly: bool = False) -> dict[Hand, Worth]:
    """What each hand is worth, leaving out those that cannot get to decide.

    A split that the shoe is too short to value is refused or, with `partly`, left out.
    """
    found = {}
    for decisions in groups:
        paybacks, weights = conditioned(decisions)
        for at, (hand, orders) in enumerate(
            zip(decisions.hands, decisions.orders.tolist(), strict=True)
        ):
            if weights[at] > 0:
                places = np.flatnonzero(decisions.open_plays[:, at])
                plays = {ACTIONS[place]: orders * paybacks[place, at] for place in places}
                error = float(split_error(decisions.splits, hand.cards[0])) if SPLIT in plays else 0
                if error > TOLERANCE:
                    if not partly:
                        raise short_for_split(hand.cards[0], decisions.spot.upcard)
                    del plays[SPLIT]
                found[hand] = Worth(plays, orders * weights[at], error)
    return found


def average(solver: Solver, hands: Sequence[Worth]) -> EVs:
    """The EV of each play that is open to all the hands."""
    weight = sum(hand.weight for hand in hands)
    evs = {
        action: solver.ratio(sum(hand.paybacks[action] for hand in hands) - weight, weight)
        for action in hands[0].paybacks
        if all(action in hand.paybacks for hand in hands)
    }
    if SPLIT in evs and any(hand.split_error for hand in hands):
        evs[SPLIT] = float(evs[SPLIT])
    return evs


def best_of(evs: EVs) -> Action:
    best = max(evs.values())
    good_enough = best - FLOAT_TIE if isinstance(best, float) else best
    return next(action for action, ev in evs.items() if ev >= good_enough)


def _column(solver: Solver, upcard: Upcard, splits: bool, at_table: bool) -> dict[Row, EVs]:
    hands_of: dict[Row, tuple[Hand, ...]] = {total: total.hands() for total in TOTALS}
    hands_of |= {pair: (pair.hand,) for pair in PAIRS if splits}
    hands_of = {row: solver.book.suits.spread(each) for row, each in hands_of.items()}
    hands = tuple(dict.fromkeys(hand for each in hands_of.values() for hand in each))
    strategy = optimal if splits else never_split
    if at_table and solver.is_counted:
        worth = worths(solver.facing(hands, upcard, FIRST_BET, strategy))
    elif upcard in solver.upcards:
        worth = worths([Decisions(Evaluator(solver.spot(upcard), optimal), hands, strategy)])
    else:
        return {}
    dealt = {row: [worth[hand] for hand in each if hand in worth] for row, each in hands_of.items()}
    column = {row: average(solver, each) for row, each in dealt.items() if each}
    return {
        row: {play: ev for play, ev in evs.items() if play != SPLIT or isinstance(row, Pair)}
        for row, evs in column.items()
    }


def ev_table(
    solver: Solver, splits: bool = True, at_table: bool = True, progress: Progress | None = None
) -> dict[tuple[Row, Upcard], EVs]:
    """The EVs of every total, and with `splits` every pair, against every upcard.

    A count includes each cell's own cards if `at_table`; otherwise it was taken before the deal.
    """
    table = {
        (row, upcard): evs
        for upcard in tracked(solver.book.upcards, progress)
        for row, evs in _column(solver, upcard, splits, at_table).items()
    }
    if not table:
        raise solver.impossible()
    return table

"""All that the lanes take from the rules and the evaluator, and which games that describes."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from odds.exact import (
    Decisions,
    Weights,
    coefficients,
    doubling_rows,
    hands_from,
    key_of,
    opening,
    opening_spot,
    outlasts,
    standing_hands,
    unpack,
)
from odds.game.cards import ACE, CARDS, TEN, Card
from odds.game.hand import BLACKJACK, FIRST_BET
from odds.game.rulebook import NATURAL, Net, rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import NAMED, Strategy
from odds.game.strategy.chart import Chart
from odds.support.arrays import Counts, Mask, Rows, Values

HOUSE_RULES = {"spanish_deck", "dealer_22", "ties"}
"""Those that leave one upcard, one kind of bet and no suits. Any other goes to the evaluator."""
MAX_UNIT = 10**6
WEIGHT, STAKE, DEALT_21, GIVEN_UP, FIRST_RANK = range(5)
"""Lines of payoffs: one in any case, one if a bet gets to be made, a natural's, a surrender's."""


def covers(rules: Rules, strategy: Strategy) -> bool:
    """Tables are kept from call to call, so a user's function, which may change, is not covered."""
    by_totals = isinstance(strategy, Chart) and strategy.card_counts is not None
    fixed = by_totals or strategy in NAMED.values()
    plain = HOUSE_RULES.issuperset(rules.house_rules()) and rules.split_play != "informed"
    return fixed and plain and max(rules.blackjack_pays.as_integer_ratio()) <= MAX_UNIT


def is_ample(shoe: Shoe, rules: Rules) -> bool:
    """Whether a finite shoe outlasts any round."""
    return not shoe.infinite and outlasts(shoe, rules)


class Against(NamedTuple):
    """What depends on the upcard."""

    cards: Counts
    """`[hand, card - 1]`: the upcard alone, and then the hands on which the dealer stands."""
    factors: Counts
    """`[line, hand]`: the payback for a bust, and then each hand's orders times what it adds."""
    opening: Mask
    """`[play, opening hand]`: whether it is open."""
    later: list[Mask]
    """`[play, row]`: the same for an unsplit hand, and then after splitting each card."""


class Outline(NamedTuple):
    cards: Counts
    """`[row, card - 1]` for the evaluator's graph, in which each draw leads to a later row."""
    after: Rows
    line: Rows
    """What each row is paid by if it stands."""
    doubling: Mask
    openings: Rows
    orders: Counts
    naturals: Mask
    """Among the openings."""
    split_hands: Rows
    """`[pair card - 1, second card - 1]`"""
    resplits: list[Counts]
    """The coefficients of each card's split."""
    unit: int
    """The denominator of every payback."""
    upcards: list[Against]


def _paybacks(first: Decisions) -> list[list[Net]]:
    """`[line, outcome]`"""
    spot = first.spot
    outcomes, given_up = spot.book.outcomes, spot.book.given_up(first.hands[0], spot.upcard)
    return [
        [1] * len(outcomes),
        [int(not (spot.peeks and place == NATURAL)) for place in range(len(outcomes))],
        *(
            list(spot.payouts.in_a_round(spot.payouts.nets(FIRST_BET, score), score))
            for score in (BLACKJACK, given_up, *spot.book.ranks)
        ),
    ]


def _against(upcard: Card, first: Decisions, unit: int) -> Against:
    paybacks: Values = np.array(
        [[int(x * unit) for x in line] for line in _paybacks(first)], np.int64
    )
    hands, bust = standing_hands(upcard, first.spot.book.dealer), paybacks[:, -1:]
    cards = unpack(np.append(0, hands.keys) + key_of([upcard])).T
    factors = np.hstack([bust, (paybacks - bust)[:, hands.outcomes] * hands.orders])
    # The rules and the charts tell split hands apart only by whether they come from aces.
    unsplit, aces, others = map(first.evaluator.open_after, (None, ACE, TEN))
    later = [unsplit, *(aces if card == ACE else others for card in CARDS)]
    return Against(cards, factors, first.open_plays, later)


def _resplits(most_hands: int) -> Counts:
    limit = max(most_hands, 2)  # A pair that may not split is never asked for.
    return coefficients(limit, 2 * limit - 3, None, True, True)


def outline(rules: Rules, strategy: Strategy) -> Outline:
    book = rulebook(rules)
    weights = Weights(book.shoe, exact=False)  # Any would do: nothing is weighed.
    firsts = [opening(opening_spot(weights, rules, upcard), strategy) for upcard in CARDS]
    first, graph = firsts[0], firsts[0].spot.graph
    unit = lcm(*(Fraction(x).denominator for f in firsts for line in _paybacks(f) for x in line))
    doubling = np.zeros(len(graph), bool)
    for rows in doubling_rows(book, graph, FIRST_BET).values():
        doubling[rows] = True
    return Outline(
        cards=unpack(graph.keys).T,
        after=graph.after,
        line=first.spot.ranks - book.stiff + FIRST_RANK,
        doubling=doubling,
        openings=first.rows,
        orders=first.orders,
        naturals=np.isin(np.arange(len(first.rows)), list(first.naturals)),
        split_hands=np.stack([graph.find(hands_from(card)) for card in CARDS]),
        resplits=[_resplits(book.most_hands(card)) for card in CARDS],
        unit=unit,
        upcards=[_against(upcard, each, unit) for upcard, each in zip(CARDS, firsts, strict=True)],
    )

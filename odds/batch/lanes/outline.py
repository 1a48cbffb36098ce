"""All that the lanes take from the rules and the evaluator, and which rulebooks they follow."""

from collections.abc import Iterable
from functools import lru_cache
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
from odds.game.cards import ACE, CARDS, TEN, UPCARDS, Card
from odds.game.hand import BLACKJACK, BUST, DOUBLE, FIRST_BET, HIT, OPENING_HANDS, STAND, Bet, Score
from odds.game.rulebook import Net, Rulebook, rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import NAMED, Strategy
from odds.game.strategy.chart import Chart
from odds.support.arrays import Counts, Mask, Rows

MAX_PARTS = 10**6
"""Of a bet, in any net."""
MAX_DEALER_PIPS = 18
"""A dealer who draws on more could hold too many cards for the tables."""
WEIGHT, STAKE, DEALT_21, GIVEN_UP, FIRST_RANK = range(5)
"""Lines of payoffs: one in any case, one if a bet gets to be made, a natural's, a surrender's."""


def covers(rules: Rules, strategy: Strategy) -> bool:
    """Tables are kept from call to call, so a user's function, which may change, is not covered."""
    by_totals = isinstance(strategy, Chart) and strategy.card_counts is not None
    return (by_totals or strategy in NAMED.values()) and _follows(rulebook(rules))


@lru_cache(maxsize=32)
def _follows(book: Rulebook) -> bool:
    """Whether the rulebook's answers fit the network, which has one hand against one upcard."""
    return (
        not (book.rules.switch or book.rules.split_play == "informed" or book.bonuses)
        and book.upcards == UPCARDS
        and book.dealer.most_pips <= MAX_DEALER_PIPS
        and book.later_plays[0] <= {STAND, HIT, DOUBLE}
        and not (book.decides_after_double or book.refunds)
        and _pays_by_the_stake(book)
    )


def _pays_by_the_stake(book: Rulebook) -> bool:
    """Whether a bust loses its bet, a split hand is paid as a first one, and a double twice so."""

    def nets(bet: Bet, scores: Iterable[Score] = (BUST, *book.ranks)) -> list[Net]:
        return [book.net(bet, score, outcome) for score in scores for outcome in book.outcomes]

    doubles = {book.doubled(hand.on(bet)) for bet in book.undoubled_bets for hand in OPENING_HANDS}
    once = nets(FIRST_BET)
    return (
        {*nets(FIRST_BET, [BUST]), *map(book.net_after_peek, (BUST, *book.ranks))} == {-1}
        and all(nets(bet) == once for bet in book.undoubled_bets)
        and all(nets(bet) == [2 * net for net in once] for bet in doubles)
        and all(abs(book.in_units(net)) <= MAX_PARTS for net in nets(FIRST_BET, book.scores))
    )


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


def _paybacks(first: Decisions) -> Counts:
    """`[line, outcome]`, in the rulebook's units."""
    book, payouts = first.spot.book, first.spot.payouts
    scores = BLACKJACK, book.given_up(first.hands[0], first.spot.upcard), *book.ranks
    lines = [
        (1,) * len(book.outcomes),
        payouts.in_a_round(payouts.nothing),
        *(payouts.in_a_round(payouts.nets(FIRST_BET, score), score) for score in scores),
    ]
    return np.array([list(map(book.in_units, line)) for line in lines], np.int64)


def _against(upcard: Card, first: Decisions) -> Against:
    paybacks = _paybacks(first)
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
        unit=book.unit,
        upcards=list(map(_against, CARDS, firsts)),
    )

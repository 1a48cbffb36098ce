"""A strategy in the form that is lowered: every move of one hand at once.

A *page* is one way to play every hand. The count, or the other hand of a Switch, picks the page.
"""

from collections.abc import Hashable
from functools import partial
from typing import Protocol, cast

import numpy as np

from odds.analysis.switch import Switching
from odds.dealing.choose import only_play
from odds.dealing.procedure import asked_before_peek, plays_in_turn
from odds.exact import Decisions, Policy, Solver, Weights, opening, opening_spot
from odds.game.cards import CARDS, UPCARDS, Card
from odds.game.hand import (
    ACTIONS,
    FIRST_BET,
    GAVE_UP,
    OPENING_HANDS,
    SURRENDER,
    Action,
    Bet,
    Hand,
    Upcard,
)
from odds.game.rulebook import Rulebook
from odds.game.strategy import Plays, Strategy, card_counts
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import IndexPlays
from odds.simulation.tables import (
    AT_LIMIT,
    BEFORE_PEEK,
    GIVES_UP,
    GIVES_UP_LATE,
    OCCASIONS,
    SPLITS,
    STANDS,
    WITH_ROOM,
)
from odds.support.arrays import Values

NEVER_SWITCHES = np.zeros((1,) * 5, bool)
SAME_PAGE = np.zeros((len(CARDS),) * 2, np.uint16)


class Playbook(Protocol):
    pages: int

    def kind(self, hand: Hand) -> Hashable:
        """Hands of one kind are played and paid alike, and still are after the same card."""

    def moves(self, hand: Hand) -> Values:
        """`[page, upcard, occasion]`: the hand's move, in bytes."""

    def switches(self) -> Values:
        """As in `HandTables`, as is the next."""

    def page_beside(self) -> Values: ...


def move_for(book: Rulebook, hand: Hand, upcard: Upcard, play: Action) -> int:
    early = play == SURRENDER and book.given_up(hand, upcard) == GAVE_UP
    return GIVES_UP if early else ACTIONS.index(play)


class AskedPlaybook:
    """A strategy that names one play, with a page for each run of counts between its indices."""

    def __init__(self, book: Rulebook, chart: Strategy, indices: IndexPlays) -> None:
        self._book, self._chart, self._indices = book, chart, indices
        if isinstance(chart, Chart):
            chart.require_fit(book.rules)
        counts = indices.counts
        self._strategies = [indices.at(n, chart) for n in (min(counts, default=0) - 1, *counts)]
        self._card_counts = card_counts(chart)
        self.pages = len(self._strategies)

    def kind(self, hand: Hand) -> Hashable:
        if self._card_counts is None:
            return hand
        return self._book.class_of(hand), min(len(hand.cards), self._card_counts)

    def moves(self, hand: Hand) -> Values:
        book = self._book
        moves = np.zeros((self.pages, len(book.upcards), len(OCCASIONS)), np.uint8)
        for place, upcard in enumerate(book.upcards):
            if isinstance(upcard, Hand) and book.peeks(upcard):
                continue  # An exposed natural leaves nothing to play.
            if len(hand.cards) > 2:
                moves[:, place, AT_LIMIT] = self._ask(hand, upcard, book.plays(hand, upcard))
                continue
            for occasion, hands in ((WITH_ROOM, 1), (AT_LIMIT, book.most_hands(hand.cards[0]))):
                legal = plays_in_turn(book, hand, upcard, hands)
                moves[:, place, occasion] = self._ask(hand, upcard, legal)
            if asked_before_peek(book, hand, upcard):
                first = np.array(self._ask(hand, upcard, book.plays(hand, upcard)))
                moves[:, place, BEFORE_PEEK] = np.where(first == GIVES_UP, GIVES_UP, STANDS)
        return moves

    def _ask(self, hand: Hand, upcard: Upcard, legal: Plays) -> int | list[int]:
        """The move on each page, or the one that serves for all."""
        if len(legal) == 1:
            return move_for(self._book, hand, upcard, legal[0])

        def move(strategy: Strategy) -> int:
            play = only_play(strategy, self._book.rules, hand, upcard, legal)
            return move_for(self._book, hand, upcard, play)

        if self._indices and self._indices.concerning(hand, upcard):
            return list(map(move, self._strategies))
        return move(self._chart)

    def switches(self) -> Values:
        if not self._book.rules.switch:
            return NEVER_SWITCHES
        chart = cast(Chart, self._chart)  # Switch has no index plays to bring anything else.
        kept, switched = (
            np.array(
                [[[chart.value(h, up) for h in row] for row in two_cards(bet)] for up in UPCARDS]
            )
            for bet in (FIRST_BET, FIRST_BET._replace(switched=True))
        )
        # With the cards a, b and c, d in the last four places, a switch makes a, d and c, b.
        before = kept[:, :, :, None, None] + kept[:, None, None]
        after = switched[:, :, None, None, :] + switched.swapaxes(1, 2)[:, None, :, :, None]
        return np.ascontiguousarray(after > before)

    def page_beside(self) -> Values:
        return SAME_PAGE


def two_cards(bet: Bet) -> list[list[Hand]]:
    return [[Hand.of((first, second), bet=bet) for second in CARDS] for first in CARDS]


def _deciding_bets(book: Rulebook) -> set[Bet]:
    """Every bet on which a hand can have a choice."""
    newest = bets = set(book.undoubled_bets)
    while newest and book.decides_after_double:
        held = (hand.on(bet) for bet in newest for hand in OPENING_HANDS)
        newest = {book.doubled(hand) for hand in held if book.may_double(hand)}
        bets = bets | newest
    return bets


def _split_alike(plays: dict[Bet, Values]) -> dict[Card | None, Card | None]:
    """For each pair card, the first after whose split every hand is played in the same way."""
    firsts: dict[Hashable, Card | None] = {}

    def first_like(card: Card | None) -> Card | None:
        own = (
            (bet._replace(split_card=None), table.tobytes())
            for bet, table in plays.items()
            if bet.split_card == card
        )
        return firsts.setdefault(frozenset(own), card)

    return {card: first_like(card) for card in (None, *CARDS)}


class EvaluatedPlaybook:
    """The evaluator's own choices, for a strategy that leaves it plays to weigh.

    It has one page, or one for each of a batch of `weights`, or at Switch one for each other hand.
    """

    def __init__(self, solver: Solver, strategy: Strategy, weights: Weights | None = None) -> None:
        self._book = book = solver.book
        self._graph = solver.spot(solver.upcards[0]).graph
        batch = weights.batch if weights else ()
        self.pages = len(OPENING_HANDS) if book.rules.switch else int(np.prod(batch))
        shape = len(book.upcards), self.pages, len(self._graph)
        self._plays = {bet: np.zeros(shape, np.uint8) for bet in _deciding_bets(book)}
        self._switches = np.zeros((len(book.upcards), *[len(CARDS)] * 4), bool)
        for upcard in solver.upcards:
            spot, place = solver.spot(upcard), book.upcards.index(upcard)
            if book.rules.switch and isinstance(upcard, int):
                switching = Switching(solver, upcard, strategy, each=partial(self._copy, place))
                self._switches[place] = switching.switches()
            else:
                spot = opening_spot(weights, book.rules, upcard) if weights else spot
                self._copy(place, slice(None), opening(spot, strategy))
        self._alike = _split_alike(self._plays)

    def _copy(self, upcard: int, page: int | slice, decisions: Decisions) -> None:
        policy = Policy(decisions)
        for bet, plays in self._plays.items():
            plays[upcard, page] = policy.table(bet)

    def kind(self, hand: Hand) -> Hashable:
        if len(hand.cards) <= 2:
            return hand
        bet = hand.bet._replace(switched=False)  # A switch leaves no trace after a draw.
        return self._book.class_of(hand.on(bet)), hand.cards, self._alike[bet.split_card]

    def moves(self, hand: Hand) -> Values:
        book, bet = self._book, hand.bet._replace(switched=False)
        moves = np.zeros((self.pages, len(book.upcards), len(OCCASIONS)), np.uint8)
        if bet in self._plays:
            (row,) = self._graph.find([hand])
            moves[..., WITH_ROOM] = moves[..., AT_LIMIT] = self._plays[bet][:, :, row].T
        if hand.is_pair and bet.split_card:
            moves[..., WITH_ROOM] = SPLITS  # The policy that the exact value is of.
        if book.surrenders_early and len(hand.cards) == 2:
            for place, upcard in enumerate(book.upcards):
                own = moves[:, place]
                own[own == GIVES_UP_LATE] = move_for(book, hand, upcard, SURRENDER)
                if asked_before_peek(book, hand, upcard):
                    own[:, BEFORE_PEEK] = np.where(own[:, WITH_ROOM] == GIVES_UP, GIVES_UP, STANDS)
        return moves

    def switches(self) -> Values:
        return self._switches if self._book.rules.switch else NEVER_SWITCHES

    def page_beside(self) -> Values:
        pages = [[OPENING_HANDS.index(hand) for hand in row] for row in two_cards(FIRST_BET)]
        return np.array(pages, SAME_PAGE.dtype)

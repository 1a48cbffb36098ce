"""A strategy in the form that is lowered: every move of one hand at once.

A *page* is one way to play every hand. The count, or the other hand of a Switch, picks the page.
"""

from collections.abc import Hashable
from typing import Protocol, cast

import numpy as np

from odds.dealing.choose import only_play
from odds.dealing.procedure import asked_before_peek, plays_in_turn
from odds.game.cards import CARDS, UPCARDS
from odds.game.hand import (
    ACTIONS,
    FIRST_BET,
    GAVE_UP,
    SPLIT,
    STAND,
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
from odds.simulation.tables import AT_LIMIT, BEFORE_PEEK, GIVES_UP, OCCASIONS, STANDS, WITH_ROOM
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
        legal = plays_in_turn(book, hand, book.upcards[0], 1)
        for place, upcard in enumerate(book.upcards):
            if isinstance(upcard, Hand) and book.peeks(upcard):
                continue  # An exposed natural leaves nothing to play.
            if len(hand.cards) > 2:  # Its plays are the same against every upcard.
                moves[:, place, AT_LIMIT] = self._ask(hand, upcard, legal)
                continue
            legal = plays_in_turn(book, hand, upcard, 1)
            moves[:, place, AT_LIMIT] = self._ask(hand, upcard, _without_split(legal))
            if SPLIT in legal:
                moves[:, place, WITH_ROOM] = self._ask(hand, upcard, legal)
            if asked_before_peek(book, hand, upcard):
                first = np.array(self._ask(hand, upcard, book.plays(hand, upcard)))
                moves[:, place, BEFORE_PEEK] = np.where(first == GIVES_UP, GIVES_UP, STANDS)
        return moves

    def _ask(self, hand: Hand, upcard: Upcard, legal: Plays) -> int | list[int]:
        """The move on each page, or the one that serves for all."""
        if legal == (STAND,):
            return STANDS

        def move(strategy: Strategy) -> int:
            play = only_play(strategy, self._book.rules, hand, upcard, legal)
            return move_for(self._book, hand, upcard, play)

        if self._indices and self._indices.concerning(hand, upcard):
            return list(map(move, self._strategies))
        return move(self._chart)

    def switches(self) -> Values:
        if not self._book.rules.switch:
            return NEVER_SWITCHES
        chart = cast(
            Chart, self._chart
        )  # Only index plays bring any other here, and Switch has none.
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


def _without_split(legal: Plays) -> Plays:
    return tuple(play for play in legal if play != SPLIT)

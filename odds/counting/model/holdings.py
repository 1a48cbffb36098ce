"""The holdings that a hand can go through, with hands that play and pay alike as one."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from odds.game.cards import CARDS, TEN, Card
from odds.game.hand import (
    DOUBLE,
    FIRST_BET,
    HIT,
    RESCUE,
    STAND,
    SURRENDER,
    Action,
    Bet,
    Hand,
    Score,
)
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.strategy import Plays

Nets = tuple[float, ...]
"""The net result against each of the dealer's outcomes."""
NO_MORE_SPLITS = 99


@dataclass(frozen=True, eq=False)
class Holding:
    hand: Hand
    """One of its hands."""
    plays: Plays
    """The legal plays, unless the hand may split or is as dealt."""
    ends: dict[Action, Nets]
    draws: dict[Action, tuple["Holding", ...]]
    """The holding that each card leads to."""


class Holdings:
    def __init__(self, rules: Rules, told_apart: int) -> None:
        self.book = rulebook(rules)
        self._told_apart = told_apart
        self.plays = cache(self.book.plays)
        self._by_hand: dict[Hand, Holding] = {}
        self._by_kind: dict[Any, Holding] = {}
        self._by_future: dict[Any, Holding] = {}

    def line(self, hand: Hand, score: Score) -> Nets:
        return tuple(float(self.book.net(hand.bet, score, each)) for each in self.book.outcomes)

    def _look(self, hand: Hand) -> Any:
        """What the rules and a chart can see of the cards."""
        if hand.total > 21:
            return None
        return self.book.class_of(hand.on(FIRST_BET)), min(len(hand.cards), self._told_apart)

    def of(self, hand: Hand) -> Holding:
        if hand not in self._by_hand:
            self._by_hand[hand] = self._merged(hand)
        return self._by_hand[hand]

    def _merged(self, hand: Hand) -> Holding:
        if (split_card := hand.bet.split_card) and 1 < split_card < TEN:
            hand = hand.on(hand.bet._replace(split_card=TEN))  # Only aces have rules of their own.
        if (kind := (self._look(hand), hand.bet)) not in self._by_kind:
            holding = self._holding(hand)
            seen = (kind[0], hand.bet[:3]) if len(holding.plays) > 1 else None
            dealt = hand if len(hand.cards) == 2 else None
            future = seen, dealt, *holding.ends.items(), *holding.draws.items()
            self._by_kind[kind] = self._by_future.setdefault(future, holding)
        return self._by_kind[kind]

    def split(self, card: Card, second: Card, bet: Bet) -> Holding:
        """The holding of a split hand once it has its second card."""
        if (key := (card, second, bet)) not in self._by_kind:
            self._by_kind[key] = self.of(Hand.of((card, second), bet=bet))
        return self._by_kind[key]

    def _holding(self, hand: Hand) -> Holding:
        book = self.book
        plays = book.plays(hand, TEN, NO_MORE_SPLITS) if hand.total <= 21 else (STAND,)
        ends = {STAND: self.line(hand, book.score(hand))}
        for play in {SURRENDER, RESCUE}.intersection(plays):
            ends[play] = self.line(hand, book.given_up(hand, TEN))
        drawing = {HIT: hand, DOUBLE: hand.on(book.doubled(hand))}
        draws = {
            play: tuple(self.of(drawer.plus(card)) for card in CARDS)
            for play, drawer in drawing.items()
            if play in plays
        }
        return Holding(hand, plays, ends, draws)


holdings_of = lru_cache(maxsize=4)(Holdings)

"""The holdings that a hand can go through, with hands that play and pay alike as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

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

NO_MORE_SPLITS = 99
LARGE = 3
"""A bonus that pays more than this to one is a *prize*: how often it comes sets the variance."""


class Line(NamedTuple):
    """What a finished hand nets against each of the dealer's outcomes."""

    nets: tuple[float, ...]
    prize: float = 0
    """The rate at which it is paid, if it is a prize."""


Draws = tuple[tuple[Card, float, "Holding"], ...]
"""Each card, with a holding that it leads to and the share of its suits that lead there."""


@dataclass(frozen=True, eq=False)
class Holding:
    hand: Hand
    """One of its hands."""
    plays: Plays
    """The legal plays, unless the hand may split or is as dealt."""
    ends: dict[Action, Line]
    draws: dict[Action, Draws]


class Holdings:
    def __init__(self, rules: Rules, told_apart: int) -> None:
        self.book = rulebook(rules)
        self._told_apart = told_apart
        self.plays = cache(self.book.plays)
        self._by_hand: dict[Hand, Holding] = {}
        self._by_kind: dict[Any, Holding] = {}
        self._by_future: dict[Any, Holding] = {}
        self.prizes = {s: float(b.pays) for s, b in self.book.bonuses.items() if b.pays > LARGE}
        self.two_cards = cache(self._two_cards)

    def line(self, hand: Hand, score: Score) -> Line:
        nets = (float(self.book.net(hand.bet, score, each)) for each in self.book.outcomes)
        return Line(tuple(nets), self.prizes.get(score, 0))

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

    def _two_cards(self, first: Card, second: Card, bet: Bet) -> list[tuple[Hand, float]]:
        """The hands that two cards can be, where suits matter, each with its share."""
        hands = self.book.suits.spread((Hand.of((first, second), bet=bet),))
        return [(hand, float(self.book.suits.share(hand))) for hand in hands]

    def _holding(self, hand: Hand) -> Holding:
        book = self.book
        plays = book.plays(hand, TEN, NO_MORE_SPLITS) if hand.total <= 21 else (STAND,)
        ends = {STAND: self.line(hand, book.score(hand))}
        for play in {SURRENDER, RESCUE}.intersection(plays):
            ends[play] = self.line(hand, book.given_up(hand, TEN))
        drawing = {HIT: hand, DOUBLE: hand.on(book.doubled(hand))}
        draws = {play: tuple(self._draws(drawing[play])) for play in drawing if play in plays}
        return Holding(hand, plays, ends, draws)

    def _draws(self, hand: Hand) -> Iterator[tuple[Card, float, Holding]]:
        suits = self.book.suits
        for card in CARDS:
            suited = hand.suit and suits.noted(hand.plus(card, hand.suit)).suit
            follows = float(suits.follows(hand.cards, card)) if suited else 0
            yield card, 1 - follows, self.of(hand.plus(card))
            if follows:
                yield card, follows, self.of(hand.plus(card, hand.suit))


holdings_of = lru_cache(maxsize=4)(Holdings)

"""The holdings that a hand can go through: hands that play and pay alike are one holding."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from odds.game.cards import CARDS, SUITS, Card
from odds.game.hand import (
    BUST,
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
    Upcard,
)
from odds.game.rulebook import Rulebook
from odds.game.strategy import Plays

NO_MORE_SPLITS = 99
LARGE = 3
"""A bonus that pays more than this to one is a *prize*: how often it comes sets the variance."""


class Ending(NamedTuple):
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
    plays: dict[Upcard, Plays]
    """The legal plays, leaving splits aside."""
    endings: dict[Action, Ending]
    draws: dict[Action, Draws]


class Holdings:
    """For a strategy that tells hands of one total apart up to so many cards."""

    def __init__(self, book: Rulebook, told_apart: int) -> None:
        self.book, self._told_apart = book, told_apart
        self.prizes = {s: float(b.pays) for s, b in book.bonuses.items() if b.pays > LARGE}
        self.plays, self.ending = cache(book.plays), cache(self._ending)
        self.of, self.two_cards = cache(self._merged), cache(self._two_cards)
        self._by_class: dict[Hashable, Holding] = {}
        self._by_future: dict[Hashable, Holding] = {}

    def _ending(self, bet: Bet, score: Score) -> Ending:
        nets = (float(self.book.net(bet, score, outcome)) for outcome in self.book.outcomes)
        return Ending(tuple(nets), self.prizes.get(score, 0))

    def _two_cards(self, first: Card, second: Card, bet: Bet) -> dict[Hand, float]:
        """The share of each hand that two cards can be. Suits that no bonus names are one."""
        suits, mixed = self.book.suits, (Hand.of((first, second), bet=bet),)
        named = {bonus.suits for bonus in self.book.bonuses.values()}
        unnamed = [suit for suit, name in SUITS.items() if name not in named]
        shares: dict[Hand, float] = defaultdict(float)
        for hand in suits.spread(mixed) if bet.split_card else suits.as_dealt(mixed):
            alike = hand._replace(suit=unnamed[0]) if hand.suit in unnamed else hand
            shares[alike] += float(suits.share(hand))
        return shares

    def _class_of(self, hand: Hand) -> Hashable:
        """What the rules and the strategy can see of a hand."""
        if hand.total > 21:
            return BUST, hand.bet
        return self.book.class_of(hand), min(len(hand.cards), self._told_apart)

    def _merged(self, hand: Hand) -> Holding:
        """The hand's holding. Classes with the same plays, nets and draws share one."""
        if (own := self._class_of(hand)) not in self._by_class:
            holding, bet = self._holding(hand), hand.bet
            asked = self._class_of(hand.on(FIRST_BET)), bet.won, bet.risked, bet.doubles
            chooses = any(len(plays) > 1 for plays in holding.plays.values())
            future = *holding.plays.values(), *holding.endings.items(), *holding.draws.items()
            self._by_class[own] = self._by_future.setdefault((chooses and asked, future), holding)
        return self._by_class[own]

    def _holding(self, hand: Hand) -> Holding:
        book = self.book
        plays: dict[Upcard, Plays] = {
            upcard: book.plays(hand, upcard, NO_MORE_SPLITS) if hand.total <= 21 else (STAND,)
            for upcard in book.upcards
        }
        legal = set().union(*plays.values())
        scores = dict.fromkeys((SURRENDER, RESCUE), book.given_up_late(hand.bet))
        scores[STAND] = book.score(hand)
        endings = {play: self.ending(hand.bet, scores[play]) for play in scores if play in legal}
        drawing = {HIT: hand, DOUBLE: hand.on(book.doubled(hand))}
        draws = {play: tuple(self._draws(drawing[play])) for play in drawing if play in legal}
        return Holding(hand, plays, endings, draws)

    def _draws(self, hand: Hand) -> Iterator[tuple[Card, float, Holding]]:
        suits = self.book.suits
        for card in CARDS:
            suited = hand.suit and suits.noted(hand.plus(card, hand.suit)).suit
            follows = float(suits.follows(hand.cards, card)) if suited else 0
            yield card, 1 - follows, self.of(hand.plus(card))
            if follows:
                yield card, follows, self.of(hand.plus(card, hand.suit))


holdings_of = lru_cache(maxsize=4)(Holdings)

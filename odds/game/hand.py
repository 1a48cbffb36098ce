"""Hands, totals, plays and scores."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, NamedTuple

from odds.game.cards import ACE, CARDS, TEN, Card, Suit, name, names


class Action(StrEnum):
    """A play. Equal EVs break in this order."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    RESCUE = "rescue"
    KEEP = "keep"
    SWITCH = "switch"


STAND, HIT, DOUBLE, SPLIT, SURRENDER, RESCUE, KEEP, SWITCH = Action
ACTIONS = (STAND, HIT, DOUBLE, SPLIT, SURRENDER, RESCUE)
"""The plays of one hand. Keeping and switching are plays of two."""

Score = int
"""How a finished hand ranks: its total, or one of those below."""
BUST, CHARLIE, BLACKJACK = 0, 22, 23
TWENTY_TWO = 24
"""A dealer's 22, where that is no bust."""
GAVE_UP, GAVE_UP_LATE = 25, 26
"""Half the stake is lost; after a late surrender, a dealer's natural takes the rest."""
BONUS = 27
"""The score of the rules' first bonus. The others follow it."""


def outcome_name(score: Score) -> str:
    return {BLACKJACK: "blackjack", BUST: "bust", TWENTY_TWO: "22"}.get(score, str(score))


def best_total(hard: Any, has_ace: Any) -> Any:
    """The total with one ace as eleven where that fits, for numbers or arrays of them."""
    return hard + 10 * (has_ace & (hard <= 11))


class Bet(NamedTuple):
    """What rides on a hand, in first bets, and how it came to."""

    won: int = 1
    """What an even-money win pays."""
    risked: int = 1
    """What a loss costs. Free bets make it less than `won`."""
    doubles: int = 0
    split_card: Card | None = None
    switched: bool = False
    extra: bool = False
    """Whether a split added this hand, in a game that pays such hands otherwise than the first."""


FIRST_BET = Bet()


class Hand(NamedTuple):
    """A multiset of cards, with the bet on it. Make one with `Hand.of`."""

    cards: tuple[Card, ...]
    total: int
    soft: bool
    suit: Suit | None = None
    """The suit of all the cards, if they share one and it matters."""
    bet: Bet = FIRST_BET
    face: str | None = None
    """Which ten a natural holds, J, Q, K or T for any other, if that matters."""

    @staticmethod
    def of(cards: Iterable[Card], suit: Suit | None = None, bet: Bet = FIRST_BET) -> "Hand":
        held = tuple(sorted(cards, key=lambda card: (card != ACE, -card)))
        total = best_total(sum(held), ACE in held)
        return Hand(held, total, total != sum(held), suit, bet)

    def plus(self, card: Card, suit: Suit | None = None) -> "Hand":
        shared = suit if suit == self.suit or not self.cards else None
        return Hand.of((*self.cards, card), shared, self.bet)

    def on(self, bet: Bet) -> "Hand":
        """These cards with another bet on them."""
        if bet == self.bet:
            return self
        return Hand(self.cards, self.total, self.soft, self.suit, bet, self.face)

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0] == self.cards[1]

    @property
    def orders(self) -> int:
        """The number of different orders in which these cards can come."""
        cards = self.cards
        return factorial(len(cards)) // prod(factorial(cards.count(card)) for card in set(cards))

    def __str__(self) -> str:
        ranks = (self.face if self.face and card == TEN else name(card) for card in self.cards)
        return ",".join(rank + (self.suit or "") for rank in ranks)


Upcard = Card | Hand
"""What the dealer shows: one card or, where the hole card is exposed, a hand of two."""


def shown(upcard: Upcard) -> tuple[Card, ...]:
    return upcard.cards if isinstance(upcard, Hand) else (upcard,)


def in_view(
    upcard: Upcard, split_card: Card | None = None, beside: tuple[Card, ...] = ()
) -> tuple[Card, ...]:
    """The cards known to be out besides a hand's own: the dealer's, its pair's, another hand's."""
    return (*shown(upcard), *beside, *([split_card] if split_card else []))


def upcard_name(upcard: Upcard) -> str:
    return names(shown(upcard))


@cache
def hands_of_size(size: int) -> tuple[Hand, ...]:
    return tuple(map(Hand.of, combinations_with_replacement(CARDS, size)))


OPENING_HANDS = hands_of_size(2)


class Total(NamedTuple):
    """A total whose cards are not given."""

    total: int
    soft: bool = False

    def hands(self) -> tuple[Hand, ...]:
        """The hands it averages: two cards and no pair where possible, and three cards for 21."""
        dealt = hands_of_size(3) if self.total == 21 else OPENING_HANDS
        hands = tuple(hand for hand in dealt if (hand.total, hand.soft) == self)
        return tuple(hand for hand in hands if not hand.is_pair) or hands

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.total}"


TOTALS = (*map(Total, range(4, 22)), *(Total(total, True) for total in range(12, 22)))

"""Where suits matter: the hands from which a suited bonus is in reach, and their chances.

Only the suits in the hand are known. All others are averaged as in whole decks, so the chance that
some cards share a suit depends on nothing else that has been dealt.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm, prod
from operator import gt
from typing import NamedTuple

from odds.game.bonuses import Bonus
from odds.game.cards import SUITS, Card
from odds.game.hand import Hand
from odds.game.shoe import Shoe
from odds.support.errors import OddsError


def parts_of(hands: Iterable[tuple[Card, ...]]) -> frozenset[tuple[Card, ...]]:
    """The hands, and every hand that can grow into one of them."""
    found: set[tuple[Card, ...]] = set()
    level = set(filter(None, hands))
    while level:
        found |= level
        level = {cards[:at] + cards[at + 1 :] for cards in level for at in range(len(cards))} - {()}
    return frozenset(found)


class Suits(NamedTuple):
    in_reach: frozenset[tuple[Card, ...]] = frozenset()
    """The cards of each suited bonus, and every part of them, in the order of a `Hand`."""
    shoe: Shoe | None = None

    @staticmethod
    def of(bonuses: Iterable[Bonus], shoe: Shoe) -> "Suits":
        in_reach = parts_of(bonus.cards for bonus in bonuses if bonus.suits != "any")
        return Suits(in_reach, shoe) if in_reach else NO_SUITS

    @property
    def matter(self) -> bool:
        return bool(self.in_reach)

    @property
    def scale(self) -> int:
        """The common denominator of every share."""
        return lcm(*(self.share(Hand.of(cards, "s")).denominator for cards in self.in_reach))

    def require_whole_decks(self, shoe: Shoe) -> None:
        """Refuse a shoe that cannot be what is left of the decks that the suits are averaged in."""
        if self.shoe and (
            shoe.infinite != self.shoe.infinite
            or (not shoe.infinite and any(map(gt, shoe.counts, self.shoe.counts)))
        ):
            raise OddsError(
                "With suited bonuses, a shoe must be what is left of the game's own decks: "
                "check the shoe and the number of decks."
            )

    def noted(self, hand: Hand) -> Hand:
        """The hand, without its suit if no bonus can come of that."""
        return hand._replace(suit=None) if hand.suit and hand.cards not in self.in_reach else hand

    def follows(self, held: tuple[Card, ...], card: Card) -> Fraction:
        """The chance that this card, when it is drawn, is of the one suit of those held."""
        if self.shoe is None or self.shoe.infinite:
            return Fraction(1, len(SUITS))
        copies, out = self.shoe.counts[card - 1], held.count(card)
        return Fraction(max(copies // len(SUITS) - out, 0), max(copies - out, 1))

    def share(self, hand: Hand) -> Fraction | int:
        """The chance that these cards are of the hand's suit or, if it has none, are mixed."""
        if hand.cards not in self.in_reach:
            return 1
        one_suit = prod(self.follows(hand.cards[:at], card) for at, card in enumerate(hand.cards))
        return one_suit if hand.suit else 1 - len(SUITS) * one_suit

    def spread(self, hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
        """The hands as mixed, and after them each in every suit that matters and can be dealt."""
        suited = (h._replace(suit=s) for h in hands if h.cards in self.in_reach for s in SUITS)
        return (*hands, *filter(self.share, suited))


NO_SUITS = Suits()

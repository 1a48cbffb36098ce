"""Where suits or a natural's face matter: the hands in reach of such a bonus, and their chances.

Only the suits in the hand are known. All others are averaged as in whole decks, so the chance that
some cards share a suit depends on nothing else that has been dealt. So it is with a ten's face.
"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import lcm, prod
from operator import gt
from typing import NamedTuple

from odds.game.bonuses import Bonus
from odds.game.cards import ACE, SUITS, TEN, Card
from odds.game.hand import Hand
from odds.game.shoe import Shoe
from odds.support.errors import OddsError

_WITH_A_FACE = ((TEN,), (ACE, TEN))
"""A natural, and its ten if that comes first."""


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
    """The whole decks, if any bonus names a suit."""
    faces: tuple[tuple[str, Fraction], ...] = ()
    """If any bonus names a face: each of those, then T for the rest, with its share of the tens."""

    @staticmethod
    def of(bonuses: Collection[Bonus], shoe: Shoe, ranks_of_ten: int) -> "Suits":
        suited = [bonus.cards for bonus in bonuses if bonus.suits != "any"]
        faces = {bonus.face: Fraction(1, ranks_of_ten) for bonus in bonuses if bonus.face}
        if faces:
            faces["T"] = 1 - Fraction(len(faces), ranks_of_ten)
        in_reach = parts_of([*suited, *(bonus.cards for bonus in bonuses if bonus.face)])
        return Suits(in_reach, shoe if suited else None, tuple(faces.items()))

    @property
    def matter(self) -> bool:
        return bool(self.in_reach)

    @property
    def scale(self) -> int:
        """The common denominator of every share."""
        suited = lcm(*(self.share(Hand.of(cards, "s")).denominator for cards in self.in_reach))
        return suited * lcm(*(share.denominator for _, share in self.faces))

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
        """The hand, without its suit or its face if no bonus can come of that."""
        if hand.face and not (hand.face in dict(self.faces[:-1]) and hand.cards in _WITH_A_FACE):
            hand = hand._replace(face=None)
        return hand._replace(suit=None) if hand.suit and hand.cards not in self.in_reach else hand

    def follows(self, held: tuple[Card, ...], card: Card) -> Fraction:
        """The chance that this card, when it is drawn, is of the one suit of those held."""
        if self.shoe is None or self.shoe.infinite:
            return Fraction(1, len(SUITS))
        copies, out = self.shoe.counts[card - 1], held.count(card)
        return Fraction(max(copies // len(SUITS) - out, 0), max(copies - out, 1))

    def share(self, hand: Hand) -> Fraction | int:
        """The chance that these cards have the hand's face, and its suit or else are mixed."""
        if hand.cards not in self.in_reach:
            return 1
        one_suit = prod(self.follows(hand.cards[:at], card) for at, card in enumerate(hand.cards))
        share = one_suit if hand.suit else 1 - len(SUITS) * one_suit
        return share * dict(self.faces)[hand.face] if hand.face else share

    def spread(self, hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
        """The hands as mixed, and after them each in every suit that matters and can be dealt."""
        suited = (h._replace(suit=s) for h in hands if h.cards in self.in_reach for s in SUITS)
        return (*hands, *filter(self.share, suited))

    def as_dealt(self, hands: tuple[Hand, ...]) -> tuple[Hand, ...]:
        """Opening hands in every suit that matters, and each natural with every face that does."""
        faces: list[str | None] = [face for face, share in self.faces if share]
        return tuple(
            hand._replace(face=face)
            for hand in self.spread(hands)
            for face in (faces if faces and hand.cards == (ACE, TEN) else [None])
        )


NO_SUITS = Suits()

"""The definition of every figure: the dealer's outcomes, and the value of each play.

    card      its pips: 1 is the ace, and 10 any ten
    cards     a sorted tuple of them. The player's are the `hand`; the dealer shows the `upcard`
    shoe      how many of each card are still unseen, the dealer's hole card among them
    bet       what rides on a hand. Doubling makes a larger one
    outcome   how the dealer's hand ends: a total, a natural or a bust
    book      the rules: when the dealer draws, which plays are legal, and what a bet nets
    value     what a bet nets on average, in first bets: its EV

The order in which unseen cards come changes no chance, so the hole card is drawn last. Where the
dealer would have peeked, the book lets a natural take the first bet alone.

`odds/exact/` gives the same fractions, much faster. Here the dealer has 16 and must draw one card
from a shoe of a five and three tens; then a player holds 12 against a 6:

>>> from odds.textbook import Textbook
>>> book, shoe = Textbook(), Shoe(((5, 1), (10, 3)))
>>> dealer(book, (6, 10), shoe)
{21: Fraction(1, 4), 'bust': Fraction(3, 4)}
>>> shoe = Shoe(((5, 2), (9, 2), (10, 8)))
>>> [str(play(book, (2, 10), Bet(), 6, shoe)) for play in (stand, hit, double, best)]
['13/33', '-73/165', '-146/165', '13/33']
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple, Protocol

from odds.game.hand import Bet
from odds.support.errors import OddsError

Card = int
Cards = tuple[Card, ...]
Outcome = Hashable
Value = Fraction | int


class Shoe(NamedTuple):
    copies: tuple[tuple[Card, int], ...]
    infinite: bool = False


class Book(Hashable, Protocol):
    def dealer_draws(self, cards: Cards) -> bool: ...
    def outcome(self, cards: Cards) -> Outcome: ...
    def waits_for_dealer(self, hand: Cards) -> bool: ...
    def plays(self, hand: Cards, bet: Bet, upcard: Card) -> Iterable[str]: ...
    def doubled(self, hand: Cards, bet: Bet) -> Bet: ...
    def net(self, hand: Cards, bet: Bet, upcard: Card, outcome: Outcome) -> Value: ...


def draws(cards: Cards, shoe: Shoe) -> Iterator[tuple[Fraction, Cards, Shoe]]:
    """For each card that can come next: its chance, the cards with it, and the shoe without it."""
    if not (size := sum(copies for _, copies in shoe.copies)):
        raise OddsError("This game can run out of cards: give it more decks.")
    for card, copies in shoe.copies:
        if copies:
            left = tuple((each, n - 1 if each == card else n) for each, n in shoe.copies)
            rest = shoe if shoe.infinite else Shoe(left)
            yield Fraction(copies, size), tuple(sorted((*cards, card))), rest


@cache
def dealer(book: Book, cards: Cards, shoe: Shoe) -> dict[Outcome, Fraction]:
    """The chance of each outcome, for a dealer who holds these cards."""
    if len(cards) > 1 and not book.dealer_draws(cards):
        return {book.outcome(cards): Fraction(1)}
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for chance, more, rest in draws(cards, shoe):
        for outcome, then in dealer(book, more, rest).items():
            chances[outcome] += chance * then
    return dict(chances)


@cache
def hole_card(book: Book, upcard: Card, shoe: Shoe) -> dict[Outcome, Fraction]:
    """The chance of each outcome, for a dealer who turns the hole card and draws no more."""
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for chance, cards, _ in draws((upcard,), shoe):
        chances[book.outcome(cards)] += chance
    return dict(chances)


@cache
def stand(book: Book, hand: Cards, bet: Bet, upcard: Card, shoe: Shoe) -> Value:
    """The dealer plays out, unless the hand is already bust, and the bet is settled."""
    waits = book.waits_for_dealer(hand)
    chances = dealer(book, (upcard,), shoe) if waits else hole_card(book, upcard, shoe)
    return sum(chance * book.net(hand, bet, upcard, outcome) for outcome, chance in chances.items())


@cache
def hit(book: Book, hand: Cards, bet: Bet, upcard: Card, shoe: Shoe) -> Value:
    """Take a card, and then make the best play."""
    drawn = draws(hand, shoe)
    return sum(chance * best(book, more, bet, upcard, rest) for chance, more, rest in drawn)


@cache
def double(book: Book, hand: Cards, bet: Bet, upcard: Card, shoe: Shoe) -> Value:
    """A hit on a larger bet. The book then seldom allows anything but to stand."""
    return hit(book, hand, book.doubled(hand, bet), upcard, shoe)


@cache
def best(book: Book, hand: Cards, bet: Bet, upcard: Card, shoe: Shoe) -> Value:
    """The highest value of the legal plays. A bust hand may only stand."""
    legal = book.plays(hand, bet, upcard)
    return max(PLAYS[play](book, hand, bet, upcard, shoe) for play in legal)


PLAYS = {"stand": stand, "hit": hit, "double": double}


def forget() -> None:
    """Empty the caches, which hold every hand and shoe that has been met."""
    for function in (dealer, hole_card, stand, hit, double, best):
        function.cache_clear()

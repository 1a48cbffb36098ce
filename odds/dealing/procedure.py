"""What the rulebook means for one hand at a real table, where the peek has a moment of its own.

A `Round` asks these as it goes; the simulator asks them beforehand and keeps the answers.
"""

from fractions import Fraction

from odds.game.cards import TEN, Card, Suit
from odds.game.hand import BLACKJACK, SURRENDER, Action, Bet, Hand, Score, Upcard
from odds.game.rulebook import INSURANCE_PAYS, Net, Rulebook

INSURANCE_BET = Fraction(1, 2)


def no_cards(bet: Bet) -> Hand:
    return Hand.of((), bet=bet)


def taking(
    book: Rulebook, hand: Hand, card: Card, suit: Suit | None, face: str | None = None
) -> Hand:
    """The hand with one more card, as the rules see it. `face` is that card's rank."""
    made, face = hand.plus(card, suit), face if card == TEN else hand.face
    return book.suits.noted(made._replace(face=face) if face else made)


def upcard_of(book: Rulebook, first: Card, second: Card) -> Upcard:
    return Hand.of((first, second)) if book.rules.exposed else first


def dealer_score(book: Rulebook, hand: Hand) -> Score:
    return book.dealer.score(hand.total, len(hand.cards))


def peek_finds_natural(book: Rulebook, first: Card, second: Card) -> bool:
    natural = dealer_score(book, Hand.of((first, second))) == BLACKJACK
    return natural and book.peeks(upcard_of(book, first, second))


def asked_before_peek(book: Rulebook, hand: Hand, upcard: Upcard) -> bool:
    """Whether the hand must say now if it surrenders."""
    early = book.gives_up_early(hand, upcard) and book.peeks(upcard)
    return early and SURRENDER in book.plays(hand, upcard)


def plays_in_turn(book: Rulebook, hand: Hand, upcard: Upcard, hands: int) -> tuple[Action, ...]:
    """The legal plays, less an early surrender that has been passed up."""
    plays = book.plays(hand, upcard, hands)
    if asked_before_peek(book, hand, upcard) and not book.rules.surrender_any_cards:
        return tuple(play for play in plays if play != SURRENDER)
    return plays


def needs_dealer(book: Rulebook, bet: Bet, score: Score) -> bool:
    """Whether the dealer's draws can change what a hand of this score wins."""
    drawn = (outcome for outcome in book.outcomes if outcome != BLACKJACK)
    return len({(book.settle(score, o), book.net(bet, score, o)) for o in drawn}) > 1


def insurance_net(dealer: Score) -> Net:
    return INSURANCE_BET * (INSURANCE_PAYS if dealer == BLACKJACK else -1)

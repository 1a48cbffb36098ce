"""The dealer's outcomes from any number of the dealer's cards."""

from odds.exact import Solver, dealer_hands, key_of
from odds.game.cards import ACE, TEN, Card, Number, names
from odds.game.hand import Hand, Score
from odds.support.errors import ImpossibleError, OddsError

MOST_CARDS = 21


def from_holding(
    solver: Solver, cards: tuple[Card, ...], no_blackjack: bool
) -> dict[Score, Number]:
    """The cards may have come in any order in which the dealer would have drawn them all."""
    if not cards:
        raise OddsError("The dealer holds no cards: give some, such as T,6.")
    hands = ((dealer_hands(first, solver.book.dealer), key_of([first])) for first in set(cards))
    if len(cards) > MOST_CARDS or not any(key_of(cards) in each.keys + up for each, up in hands):
        raise ImpossibleError(
            f"The dealer would have stopped before holding {names(cards[:MOST_CARDS])}: "
            "give fewer cards."
        )
    if no_blackjack and sorted(cards) == [ACE, TEN]:
        raise ImpossibleError("An ace and a ten are a blackjack: leave --no-blackjack out.")
    return solver.dealer(Hand.of(cards) if len(cards) > 1 else cards[0], no_blackjack)

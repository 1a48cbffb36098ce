"""One hand of real cards on the table."""

from odds.dealing.cards import PlayingCard
from odds.dealing.procedure import no_cards, taking
from odds.game.cards import Card
from odds.game.hand import FIRST_BET, Bet, Hand, Score
from odds.game.rulebook import Rulebook

DEALER = -1
"""The seat of the dealer's box."""


class Box:
    """The `cards` in the order they came, and the `hand` that the rules see in them."""

    def __init__(self, book: Rulebook, seat: int, card: PlayingCard, bet: Bet = FIRST_BET) -> None:
        self._book, self.seat = book, seat
        self._given_up: Score | None = None
        self.restart(bet, card)

    def restart(self, bet: Bet, *cards: PlayingCard) -> None:
        """Hold these cards instead, as after a split or a switch."""
        self.cards: list[PlayingCard] = []
        self.hand: Hand = no_cards(bet)
        for card in cards:
            self.take(card)

    def take(self, card: PlayingCard) -> None:
        self.cards.append(card)
        self.hand = taking(self._book, self.hand, card.value, card.suit, card.rank)

    def give_up(self, score: Score) -> None:
        self._given_up = score

    @property
    def score(self) -> Score:
        return self._book.score(self.hand) if self._given_up is None else self._given_up

    @property
    def in_play(self) -> bool:
        return self._given_up is None and self.hand.total <= 21

    @property
    def surrendered(self) -> bool:
        return self._given_up is not None and not self.hand.bet.doubles

    @property
    def rescued(self) -> bool:
        return self._given_up is not None and self.hand.bet.doubles > 0

    @property
    def switched(self) -> bool:
        return self.hand.bet.switched

    @property
    def split_card(self) -> Card | None:
        return self.hand.bet.split_card

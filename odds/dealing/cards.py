"""Playing cards, and the shoe from which a table deals them."""

from dataclasses import dataclass
from itertools import cycle, islice
from math import floor
from random import Random

from odds.game.cards import CARDS, RANKS, SUITS, TEN, Card
from odds.game.shoe import Shoe
from odds.support.errors import OddsError

MAX_SEED = 2**64


@dataclass(frozen=True, slots=True)
class PlayingCard:
    rank: str
    suit: str
    value: Card

    @property
    def red(self) -> bool:
        return self.suit in "hd"


DECK = tuple(
    PlayingCard(rank, suit, min(value, TEN))
    for value, rank in enumerate(RANKS, 1)
    for suit in SUITS
)


def cards_of(shoe: Shoe, spanish_deck: bool = False) -> list[PlayingCard]:
    """Real cards for a shoe, with ranks and suits as even as its counts allow."""
    deck = [card for card in DECK if not (spanish_deck and card.rank == "T")]
    return [
        card
        for value, count in zip(CARDS, shoe.counts, strict=True)
        for card in islice(
            cycle(c for c in deck if c.value == value), count * (4 if shoe.infinite else 1)
        )
    ]


class DealingShoe:
    """Each draw picks at random among the cards left, so a shuffle costs nothing."""

    def __init__(
        self, shoe: Shoe, random: Random, cut: int = 0, *, spanish_deck: bool = False
    ) -> None:
        """The shoe is shuffled before a round once `cut` cards have been dealt."""
        self.infinite, self._random, self._cut = shoe.infinite, random.random, cut
        self.cards = cards_of(shoe, spanish_deck)
        """The cards left, then those on the table, then the discards."""
        self.left = self._discards = len(self.cards)
        self._refilled = False

    def draw(self) -> PlayingCard:
        cards = self.cards
        if not self.left:
            self._shuffle_discards()
        at = floor(self._random() * self.left)
        card = cards[at]
        if not self.infinite:
            self.left = last = self.left - 1
            cards[at], cards[last] = cards[last], card
        return card

    def _shuffle_discards(self) -> None:
        """The shoe ran out in mid-round: go on with the discards."""
        on_table, discards = self.cards[: self._discards], self.cards[self._discards :]
        if not discards:
            raise OddsError("The shoe ran out of cards during a round: use more cards.")
        self.cards[:] = discards + on_table
        self.left, self._discards, self._refilled = len(discards), len(self.cards), True

    def clear_table(self) -> bool:
        """End a round, and say whether the shoe was then shuffled."""
        shuffled = self._refilled or len(self.cards) - self.left >= self._cut
        if shuffled:
            self.left, self._refilled = len(self.cards), False
        self._discards = self.left
        return shuffled

    @property
    def on_table(self) -> list[PlayingCard]:
        return self.cards[self.left : self._discards]

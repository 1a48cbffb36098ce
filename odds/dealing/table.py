"""What the rules say of each hand, asked once and remembered, so that dealing is quick."""

from functools import cache, lru_cache

from odds.cards import Card
from odds.game.rules import Rules, dealer_score
from odds.hand import BUST, OUTCOMES, STIFF, Action, Hand

# A dealer who has no need to draw stops short of an outcome; any such total settles alike.
DEALER_SCORES = (*range(2, STIFF + 1), *OUTCOMES)


class Holding:
    """The cards of one hand, which may come from a split, under one table's rules."""

    def __init__(self, table: "Table", hand: Hand, split_card: Card | None) -> None:
        rules, self.table, self.hand, self.split_card = table.rules, table, hand, split_card
        self.score = rules.score(hand, split_card)
        self.results = table.results(self.score)
        self.needs_dealer = self.results[21] != self.results[BUST]
        self.dealer_draws = rules.dealer_draws(hand.total, hand.soft)
        self.dealer_score = dealer_score(hand.total, len(hand.cards))
        self.after: dict[Card, Holding] = {}
        self._plays: dict[tuple[Card, int], tuple[Action, ...]] = {}

    def plus(self, card: Card) -> "Holding":
        """The hand with one more card. `after` is quicker, once that card has been asked for."""
        self.after[card] = self.table.holding(self.hand.plus(card), self.split_card)
        return self.after[card]

    def plays(self, upcard: Card, hands: int) -> tuple[Action, ...]:
        if not (plays := self._plays.get((upcard, hands))):
            plays = self.table.rules.plays(self.hand, upcard, self.split_card, hands)
            self._plays[upcard, hands] = plays
        return plays


class Table:
    """The caches are bounded by the game: only so many hands can take a card."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.results = cache(lambda score: {d: rules.settle(score, d) for d in DEALER_SCORES})
        self.holding = cache(lambda hand, split_card: Holding(self, hand, split_card))
        self.no_cards = self.holding(Hand.of(()), None)


table_for = lru_cache(maxsize=4)(Table)

"""One game ready to be evaluated: its rules, its shoe, its arithmetic and its caches."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from odds.arrays import Values
from odds.cards import UPCARDS, Card, Number, name
from odds.errors import ImpossibleError, OddsError
from odds.exact.dealer.showdown import Dealer, Showdown
from odds.exact.play.decisions import SPLITS, Decisions
from odds.exact.play.evaluator import Evaluator
from odds.exact.play.graph import graph_from
from odds.exact.play.splits import hands_from
from odds.exact.play.spot import Spot
from odds.exact.play.supply import could_exhaust, require_supply
from odds.exact.weights.counted import CountWeights
from odds.exact.weights.known import Weights, ratio
from odds.exact.weights.multisets import Multisets, key_of
from odds.game.count import AnyShoe, CountedShoe
from odds.game.rules import Rules
from odds.hand import BLACKJACK, OPENING_HANDS, OUTCOMES, Hand, Score
from odds.strategy import Strategy, optimal

MAX_SHOES = 8
"""How many earlier states of a counted shoe keep their weights."""


def opening_spot(weights: Weights, rules: Rules, upcard: Card) -> Spot:
    return Spot(weights, rules, upcard, graph_from(OPENING_HANDS))


def opening(spot: Spot, strategy: Strategy) -> Decisions:
    """The first decision of every two-card hand."""
    return Decisions(Evaluator(spot, strategy), OPENING_HANDS, prune=True)


def round_payback(decisions: Decisions) -> Any:
    return (decisions.best * decisions.orders).sum(axis=-1)


def split_cards(decisions: Decisions) -> list[Card]:
    """The pairs that can be dealt and are split."""
    dealt = decisions.spot.live(decisions.keys) > 0
    return [c for c, at in decisions.pairs.items() if dealt[at] and decisions.choices[at] == SPLITS]


def is_exact(decisions: Decisions) -> bool:
    return not any(could_exhaust(decisions.splits, card) for card in split_cards(decisions))


class Solver:
    def __init__(self, rules: Rules, shoe: AnyShoe, exact: bool = True) -> None:
        self.rules, self.shoe, self.exact = rules, shoe, exact
        self.full = shoe.full if isinstance(shoe, CountedShoe) else shoe
        self._weights: dict[AnyShoe, Weights] = {}
        self._spots: dict[Card, Spot] = {}

    @cached_property
    def rough(self) -> "Solver":
        """The same game in floats."""
        return Solver(self.rules, self.shoe, exact=False)

    def ratio(self, part: Any, whole: Any) -> Number:
        return ratio(part, whole, self.exact)

    def weights(self, shown: tuple[Card, ...] = ()) -> Weights:
        """The weights of the shoe as it was before the `shown` cards were dealt."""
        shoe = self.shoe.before(shown) if isinstance(self.shoe, CountedShoe) else self.shoe
        if shoe not in self._weights:
            if len(self._weights) == MAX_SHOES:
                del self._weights[next(iter(self._weights))]
            if isinstance(shoe, CountedShoe):
                self._weights[shoe] = CountWeights(shoe, self.exact)
            else:
                self._weights[shoe] = Weights(shoe, self.exact)
        return self._weights[shoe]

    def can_deal(self, shown: tuple[Card, ...], counted: bool = True) -> bool:
        """Whether these cards can come, before the count was taken or, if not `counted`, after."""
        weights = self.weights(shown if counted else ())
        return not self.full.shortage(shown) and weights.weight(_keys(shown))[0] > 0

    def impossible(self, shown: tuple[Card, ...] = ()) -> OddsError:
        """Why these cards cannot be on the table."""
        if (shortage := self.full.shortage(shown)) or not isinstance(self.shoe, CountedShoe):
            return ImpossibleError(shortage or "The shoe cannot deal that hand: check the shoe.")
        dealt = " and these cards dealt" if shown else ""
        return ImpossibleError(
            f"No shoe has a running count of {self.shoe.running_count:+} with "
            f"{self.shoe.cards_left} cards left{dealt}: "
            f"check both. The count starts at {self.shoe.system.first_count(self.full):+}."
        )

    @cached_property
    def upcards(self) -> list[Card]:
        """The upcards that a round dealt from the shoe can have."""
        if not (upcards := [card for card in UPCARDS if self.can_deal((card,), counted=False)]):
            raise self.impossible()
        return upcards

    def spot(self, upcard: Card) -> Spot:
        """Every hand of a round, against one upcard."""
        if upcard not in self._spots:
            require_supply(self.weights(), self.rules, upcard, OPENING_HANDS)
            self._spots[upcard] = opening_spot(self.weights(), self.rules, upcard)
        return self._spots[upcard]

    def facing(
        self,
        hands: Iterable[Hand],
        upcard: Card,
        split_card: Card | None = None,
        strategy: Strategy = optimal,
    ) -> list[Decisions]:
        """Those of the hands that can be on the table, grouped by the shoe they came from."""
        groups: dict[Weights, list[Hand]] = defaultdict(list)
        beside = (upcard, split_card) if split_card else (upcard,)
        for hand in hands:
            shown = (*hand.cards, *beside)
            if not self.full.shortage(shown) and (self.full is self.shoe or self.can_deal(shown)):
                groups[self.weights(shown)].append(hand)
        return [
            self._decisions(weights, tuple(group), upcard, split_card, strategy)
            for weights, group in groups.items()
        ]

    def _decisions(
        self,
        weights: Weights,
        hands: tuple[Hand, ...],
        upcard: Card,
        split_card: Card | None,
        strategy: Strategy,
    ) -> Decisions:
        require_supply(weights, self.rules, upcard, hands, split_card)
        if upcard in self._spots and self.full is self.shoe and not split_card:
            spot = self._spots[upcard]
        else:
            pairs = [hand.cards[0] for hand in hands if hand.is_pair]
            roots = (*hands, *(hand for card in pairs for hand in hands_from(card)))
            spot = Spot(weights, self.rules, upcard, graph_from(roots), split_card)
        return Decisions(Evaluator(spot, optimal), hands, strategy)

    def dealer(self, upcard: Card, no_blackjack: bool = False) -> dict[Score, Number]:
        """The chance of each of the dealer's outcomes."""
        if not self.can_deal((upcard,)):
            raise self.impossible((upcard,))
        weights = self.weights((upcard,))
        require_supply(weights, self.rules, upcard)
        dealer = Dealer(weights, upcard, self.rules.h17)
        parts = Showdown(dealer, Multisets(_keys(())), key_of([upcard])).outcomes()[:, 0]
        if no_blackjack:
            parts[OUTCOMES.index(BLACKJACK)] = 0
        if not parts.sum() > 0:
            raise certain_natural(upcard)
        return {
            outcome: weights.ratio(part, parts.sum())
            for outcome, part in zip(OUTCOMES, parts, strict=True)
        }


def certain_natural(upcard: Card) -> OddsError:
    return ImpossibleError(
        f"In this shoe the dealer's {name(upcard)} is sure to make a natural, "
        "so a peek must have found it: check the shoe."
    )


def _keys(cards: tuple[Card, ...]) -> Values:
    return np.array([key_of(cards)], np.int64)

"""One game ready to be evaluated: its rules, its shoe, its arithmetic and its caches."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

import numpy as np

from odds.exact.dealer.showdown import Dealer, Showdown
from odds.exact.play.decisions import Decisions
from odds.exact.play.evaluator import Evaluator
from odds.exact.play.splits import hands_from
from odds.exact.play.spot import Spot
from odds.exact.play.suited import graph_from
from odds.exact.play.supply import require_supply
from odds.exact.play.traits import SPLITS
from odds.exact.weights.counted import CountWeights
from odds.exact.weights.known import Weights, ratio
from odds.exact.weights.multisets import Multisets, key_of
from odds.game.cards import CARDS, Card, Number
from odds.game.count import AnyShoe, CountedShoe
from odds.game.hand import (
    FIRST_BET,
    OPENING_HANDS,
    Bet,
    Hand,
    Score,
    Upcard,
    in_view,
    shown,
    upcard_name,
)
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.strategy import Strategy, optimal
from odds.support.arrays import Keys
from odds.support.errors import ImpossibleError, OddsError

MAX_SHOES = 8
"""How many earlier states of a counted shoe keep their weights."""


@cache
def _recycle_memory() -> None:
    """Until glibc has freed one large block, it maps fresh pages for every temporary array.

    That costs a whole round a tenth of its time. The block is never touched.
    """
    if sys.platform == "linux":
        np.empty(30 << 20, np.uint8)


def opening_spot(weights: Weights, rules: Rules, upcard: Upcard) -> Spot:
    """Every hand of a round."""
    _recycle_memory()
    graph = graph_from(OPENING_HANDS, rulebook(rules).suits)
    return Spot(weights, rules, upcard, graph)


def opening(spot: Spot, strategy: Strategy) -> Decisions:
    """The first decision of every two-card hand."""
    return Decisions(Evaluator(spot, strategy), spot.book.opening_hands, prune=True)


def round_payback(decisions: Decisions) -> Any:
    """An opening's part of the round's payback. The parts of all the upcards add up to it."""
    spot, orders = decisions.spot, decisions.orders.astype(decisions.spot.weights.dtype)
    payback = (decisions.best * orders).sum(axis=-1)
    return spot.weights.times(payback, Fraction(spot.orders, spot.graph.scale))


def split_cards(decisions: Decisions) -> list[Card]:
    """The pairs that can be dealt and are split."""
    split = (decisions.spot.live(decisions.keys) > 0) & (decisions.choices == SPLITS)
    return [card for card, places in decisions.pairs.items() if split[places].any()]


class Solver:
    def __init__(self, rules: Rules, shoe: AnyShoe, exact: bool = True) -> None:
        self.rules, self.shoe, self.exact, self.book = rules, shoe, exact, rulebook(rules)
        self.is_counted = isinstance(shoe, CountedShoe)
        self.full = shoe.full if isinstance(shoe, CountedShoe) else shoe
        self.book.suits.require_whole_decks(self.full)
        self._weights: dict[AnyShoe, Weights] = {}
        self._spots: dict[Upcard, Spot] = {}

    @cached_property
    def rough(self) -> "Solver":
        """This game in floats."""
        return Solver(self.rules, self.shoe, exact=False)

    def ratio(self, part: Any, whole: Any) -> Number:
        return ratio(part, whole, self.exact)

    def _before(self, cards: tuple[Card, ...]) -> AnyShoe:
        return self.shoe.before(cards) if isinstance(self.shoe, CountedShoe) else self.shoe

    def weights(self, cards: tuple[Card, ...] = ()) -> Weights:
        """The weights of the shoe as it was before these cards were dealt."""
        shoe = self._before(cards)
        if (weights := self._weights.get(shoe)) is None:
            if isinstance(shoe, CountedShoe):
                weights = CountWeights(shoe, self.exact)
            else:
                weights = Weights(shoe, self.exact)
            # Replaced whole, so that neither a thread nor an interrupt can find it half changed.
            self._weights = dict([*self._weights.items(), (shoe, weights)][-MAX_SHOES:])
        return weights

    def can_deal(self, cards: tuple[Card, ...], counted: bool = True) -> bool:
        """Whether these cards can come, before the count was taken or, if not `counted`, after."""
        weights = self.weights(cards if counted else ())
        return not self.full.shortage(cards) and weights.weight(_keys(cards))[0] > 0

    def impossible(self, cards: tuple[Card, ...] = ()) -> OddsError:
        """Why these cards cannot be on the table."""
        if (shortage := self.full.shortage(cards)) or not isinstance(self.shoe, CountedShoe):
            return ImpossibleError(shortage or "The shoe cannot deal that hand: check the shoe.")
        dealt = " and these cards dealt" if cards else ""
        return ImpossibleError(
            f"No shoe has a running count of {self.shoe.running_count:+} with "
            f"{self.shoe.cards_left} cards left{dealt}: "
            f"check both. The count starts at {self.shoe.system.first_count(self.full):+}."
        )

    @cached_property
    def upcards(self) -> list[Upcard]:
        """The upcards that a round dealt from the shoe can have."""
        upcards = [up for up in self.book.upcards if self.can_deal(shown(up), counted=False)]
        if not upcards:
            raise self.impossible()
        return upcards

    def spot(self, upcard: Upcard) -> Spot:
        """Every hand of a round, against one upcard."""
        if upcard not in self._spots:
            require_supply(self.weights(), self.rules, upcard, OPENING_HANDS)
            self._spots[upcard] = opening_spot(self.weights(), self.rules, upcard)
        return self._spots[upcard]

    def facing(
        self,
        hands: Iterable[Hand],
        upcard: Upcard,
        bet: Bet = FIRST_BET,
        strategy: Strategy = optimal,
        beside: tuple[Card, ...] = (),
    ) -> list[Decisions]:
        """Those of the hands that can be on the table, grouped by the shoe they came from."""
        groups: dict[AnyShoe, list[Hand]] = defaultdict(list)
        others = in_view(upcard, bet.split_card, beside)
        for hand in hands:
            cards = (*hand.cards, *others)
            if not self.full.shortage(cards) and (not self.is_counted or self.can_deal(cards)):
                groups[self._before(cards)].append(hand)
        found = []
        for group in map(tuple, groups.values()):
            weights = self.weights((*group[0].cards, *others))
            spot = self._spot_for(weights, group, upcard, bet.split_card, beside)
            found.append(Decisions(Evaluator(spot, optimal, bet), group, strategy))
        return found

    def _spot_for(
        self,
        weights: Weights,
        hands: tuple[Hand, ...],
        upcard: Upcard,
        split_card: Card | None,
        beside: tuple[Card, ...],
    ) -> Spot:
        require_supply(weights, self.rules, upcard, hands, split_card)
        if upcard in self._spots and not (self.is_counted or split_card or beside):
            return self._spots[upcard]
        pairs = [hand.cards[0] for hand in hands if hand.is_pair]
        roots = (*hands, *(hand for card in pairs for hand in hands_from(card)))
        graph = graph_from(roots, self.book.suits)
        return Spot(weights, self.rules, upcard, graph, split_card, beside)

    def dealer(self, upcard: Upcard, no_blackjack: bool = False) -> dict[Score, Number]:
        """The chance of each of the dealer's outcomes."""
        if not self.can_deal(cards := shown(upcard)):
            raise self.impossible(cards)
        if not (chances := self._dealer(self.weights(cards), [upcard], no_blackjack)):
            raise certain_natural(upcard)
        return chances

    def dealer_overall(self, no_blackjack: bool = False) -> dict[Score, Number]:
        """All the upcards together. No card is in view yet, so a count is taken before the deal."""
        upcards = [card for card in CARDS if self.can_deal((card,), counted=False)]
        if not (chances := self._dealer(self.weights(), upcards, no_blackjack)):
            raise self.impossible()
        return chances

    def _dealer(
        self, weights: Weights, upcards: Iterable[Upcard], no_blackjack: bool
    ) -> dict[Score, Number]:
        """Empty if no outcome can happen."""
        parts = np.zeros(len(self.book.outcomes), weights.dtype)
        for upcard in upcards:
            require_supply(weights, self.rules, upcard)
            dealer = Dealer(weights, upcard, self.book.dealer)
            parts += Showdown(dealer, Multisets(_keys(())), key_of(shown(upcard))).outcomes()[:, 0]
        if no_blackjack:
            parts[self.book.dealer.natural_at] = 0
        whole, by_outcome = parts.sum(), zip(self.book.outcomes, parts, strict=True)
        return {each: weights.ratio(part, whole) for each, part in by_outcome if whole > 0}


def certain_natural(upcard: Upcard) -> OddsError:
    if isinstance(upcard, Hand):
        return ImpossibleError("The dealer's natural ends the round at once: there is no play.")
    return ImpossibleError(
        f"In this shoe the dealer's {upcard_name(upcard)} is sure to make a natural, "
        "so a peek must have found it: check the shoe."
    )


def _keys(cards: tuple[Card, ...]) -> Keys:
    return np.array([key_of(cards)], np.int64)

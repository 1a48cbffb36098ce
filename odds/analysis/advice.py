"""Advice on one hand or total."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from odds.analysis.finishes import BUSTS, nets, one_hand, parts_of
from odds.analysis.overrulings import Overruling, overrulings
from odds.analysis.totals import EVs, after_peek, average, best_of, worths
from odds.arrays import Values
from odds.cards import Card, Number, name
from odds.errors import OddsError
from odds.exact import Decisions, Solver, certain_natural
from odds.game.rules import INSURANCE_PAYS
from odds.hand import (
    BLACKJACK,
    DOUBLE,
    HIT,
    OPENING_HANDS,
    OUTCOMES,
    SPLIT,
    SURRENDER,
    Action,
    Hand,
    Total,
)
from odds.strategy import never_split, optimal

NATURAL = OUTCOMES.index(BLACKJACK)


@dataclass(frozen=True)
class Play:
    """A play's EV and its chances. A split has several hands, so it has only an EV."""

    ev: Number
    win: Number | None = None
    push: Number | None = None
    lose: Number | None = None


@dataclass(frozen=True)
class Advice:
    """The best play, and what every legal play is worth. EVs are per unit of the first bet."""

    hand: str
    upcard: str
    best: Action
    actions: Mapping[Action, Play]
    after_peek: bool
    """Whether the figures are given that the dealer has no natural."""
    insurance: Number | None
    """The EV per unit of the insurance bet, before the peek, where it is offered."""
    bust_on_next_card: Number | None
    win_or_push_with_one_card: Number | None
    depends_on_cards: tuple[Overruling, ...]
    """For a bare total: its hands that call for another play, the likeliest first."""


class Question:
    """A hand or total against an upcard, perhaps as one hand of a split."""

    def __init__(
        self, solver: Solver, asked: Hand | Total, upcard: Card, split_card: Card | None = None
    ) -> None:
        self.solver, self.asked, self.upcard, self.split_card = solver, asked, upcard, split_card
        hands = self._hands()
        strategy = optimal if isinstance(asked, Hand) else never_split
        self.groups = solver.facing(hands, upcard, split_card, strategy)
        if not self.groups:
            beside = (upcard, split_card) if split_card else (upcard,)
            raise solver.impossible((*hands[0].cards, *beside))
        self.worths = worths(self.groups)
        if not self.worths:
            raise certain_natural(upcard)
        self.weight = sum(worth.weight for worth in self.worths.values())
        self.after_peek = bool(after_peek(self.groups[0])[0])

    def _hands(self) -> tuple[Hand, ...]:
        asked, card, rules = self.asked, self.split_card, self.solver.rules
        hands = (asked,) if isinstance(asked, Hand) else asked.hands()
        if rules.charlie and len(hands[0].cards) > rules.charlie:
            raise OddsError(f"{asked} won as a Charlie at {rules.charlie} cards: give no more.")
        if not card:
            return hands
        if rules.max_hands == 1:
            raise OddsError("These rules forbid splitting, so no hand comes after a split.")
        if isinstance(asked, Total):
            dealt = [h for h in OPENING_HANDS if (h.total, h.soft) == asked and card in h.cards]
            hands = tuple(dealt) or hands
        if not (hands := tuple(hand for hand in hands if card in hand.cards)):
            raise OddsError(
                f"A hand split from {name(card)},{name(card)} holds that card: "
                f"give its cards, as in {name(card)},3."
            )
        if len(hands[0].cards) > 2 and HIT not in rules.plays(Hand.of((card, 2)), 1, card):
            raise OddsError("A split ace takes one card under these rules: see --split-aces.")
        return hands

    @cached_property
    def evs(self) -> EVs:
        return average(self.solver, list(self.worths.values()))

    def finishes(self, first_play: Action) -> Values:
        """`[finish, outcome]`: the weights after this play, and the best plays after it."""
        parts = [
            (each.spot, parts_of(each.spot, each.endings_after(first_play))) for each in self.groups
        ]
        joint: Values = np.sum([one_hand(*each) for each in parts], axis=0)
        if self.after_peek:
            joint[:, NATURAL] = 0
        return joint

    @cached_property
    def _one_card(self) -> Values:
        return self.finishes(DOUBLE)

    def share(self, weight: Any) -> Number:
        return self.solver.ratio(weight, self.weight)

    @property
    def is_natural(self) -> bool:
        return len(self.groups[0].naturals) > 0

    def _play(self, action: Action) -> Play:
        rules, ev = self.solver.rules, self.evs[action]
        if action == SPLIT:
            return Play(ev)
        if action == SURRENDER:
            return Play(ev, self.share(0), self.share(0), self.share(self.weight))
        joint = self._one_card if action == DOUBLE else self.finishes(action)
        results = nets(rules)
        if self.is_natural:
            results = np.array([[rules.settle(BLACKJACK, dealer) for dealer in OUTCOMES]])
        win, push, lose = (
            (joint * mask).sum() for mask in (results > 0, results == 0, results < 0)
        )
        return Play(ev, self.share(win), self.share(push), self.share(lose))

    def _insurance(self) -> Number | None:
        hand = self.groups[0].hands[0]
        offered = self.solver.rules.offers_insurance(hand, self.upcard, self.split_card)
        return insurance_ev(self.groups) if offered else None

    def _overrulings(self) -> tuple[Overruling, ...]:
        if isinstance(self.asked, Hand) or self.split_card:
            return ()
        return overrulings(self.solver, self.asked, self.upcard, self.evs, self.worths)

    def advice(self) -> Advice:
        bust = not_lost = None
        if HIT in self.evs:
            bust = self.share(self._one_card[BUSTS].sum())
            not_lost = self.share(self._one_card[nets(self.solver.rules) >= 0].sum())
        return Advice(
            hand=str(self.asked),
            upcard=name(self.upcard),
            best=best_of(self.evs),
            actions={action: self._play(action) for action in self.evs},
            after_peek=self.after_peek,
            insurance=self._insurance(),
            bust_on_next_card=bust,
            win_or_push_with_one_card=not_lost,
            depends_on_cards=self._overrulings(),
        )


def insurance_ev(groups: list[Decisions]) -> Number:
    """The EV of insuring these hands, per unit of the insurance bet."""
    natural = sum(each.spot.natural(each.keys) @ each.orders for each in groups)
    weight = sum(each.spot.weight(each.keys) @ each.orders for each in groups)
    return groups[0].spot.weights.ratio((1 + INSURANCE_PAYS) * natural - weight, weight)

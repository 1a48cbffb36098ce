"""The working behind each play's EV, one step deep, in lines that add up to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from odds.analysis.advice import NATURAL, Question
from odds.cards import CARDS, Card, Number, name
from odds.exact import DRAWING_PLAYS, Decisions, key_of, shapes
from odds.hand import (
    BLACKJACK,
    BUST,
    DOUBLE,
    OUTCOMES,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    Total,
    outcome_name,
)


@dataclass(frozen=True)
class Step:
    """One thing that can happen next, its chance, what follows, and the EV from there."""

    event: str
    chance: Number
    makes: str
    then: str
    ev: Number

    @property
    def contribution(self) -> Number:
        return self.chance * self.ev


Line = tuple[tuple[str, str, str], Any, Any]
"""A step's words, its weight, and its net winnings times that weight."""


def _dealer_lines(question: Question, action: Action) -> Iterator[Line]:
    rules, hand = question.solver.rules, question.groups[0].hands[0]
    weights = question.finishes(STAND).sum(axis=0)
    for dealer, weight in zip(OUTCOMES, weights, strict=True):
        net = rules.settle(rules.score(hand, question.split_card), dealer)
        words = (
            f"dealer {outcome_name(dealer)}",
            "",
            "win" if net > 0 else "lose" if net < 0 else "push",
        )
        if action == SURRENDER:
            net = rules.settle_surrender(dealer)
            too_late = net != rules.settle_surrender(BUST)
            words = (words[0], "", "lose all") if too_late else ("give up", "", "lose half")
        yield words, weight, weight * net


def _card_line(decisions: Decisions, at: int, card: Card, doubling: bool, choices: Any) -> Line:
    spot, hand = decisions.spot, decisions.hands[at]
    made, row = hand.plus(card), spot.graph.after[decisions.rows[at], card - 1]
    weight = spot.live(decisions.keys[at : at + 1] + key_of([card]))[0]
    if made.total > 21:
        words, payback = (name(card), str(made.total), "bust"), 0
    else:
        play = 0 if doubling else choices[row]
        words = (name(card), str(Total(made.total, made.soft)), str(DRAWING_PLAYS[play]))
        payback = decisions.evaluator.paybacks[play, row]
    return words, hand.orders * weight, hand.orders * (1 + doubling) * (payback - weight)


def _card_lines(question: Question, action: Action) -> Iterator[Line]:
    choices = [each.evaluator.choices(question.split_card) for each in question.groups]
    for card in CARDS:
        for decisions, chosen in zip(question.groups, choices, strict=True):
            for at in range(len(decisions.hands)):
                yield _card_line(decisions, at, card, action == DOUBLE, chosen)


def _split_lines(question: Question) -> Iterator[Line]:
    (decisions,) = question.groups
    splits, (card,) = decisions.splits, decisions.pairs
    for hands in range(2, splits.limit(card) + 1):
        weight = sum(
            shape.orders * sign * decisions.spot.live(np.array([key_of([card] * (others + 1))]))[0]
            for shape in shapes(splits.limit(card))
            if shape.hands == hands
            for others, sign in shape.others_out(shape.unpaired).items()
        )
        yield (f"{hands} hands", "", "play each"), weight, splits.winnings(hands)[0]


def _lines(question: Question, action: Action) -> Iterator[Line]:
    if action in (STAND, SURRENDER):
        yield from _dealer_lines(question, action)
        return
    yield from _split_lines(question) if action == SPLIT else _card_lines(question, action)
    if question.groups[0].spot.peeks and not question.after_peek:
        weight = question.finishes(STAND)[:, NATURAL].sum()
        yield (f"dealer {outcome_name(BLACKJACK)}", "", "lose"), weight, -weight


def explain(question: Question, action: Action) -> tuple[Step, ...]:
    weights: dict[tuple[str, str, str], Any] = defaultdict(int)
    winnings: dict[tuple[str, str, str], Any] = defaultdict(int)
    for words, weight, net in _lines(question, action):
        weights[words] += weight
        winnings[words] += net
    as_stated = float if isinstance(question.evs[action], float) else lambda ev: ev
    return tuple(
        Step(
            words[0],
            question.share(weight),
            *words[1:],
            as_stated(question.solver.ratio(winnings[words], weight)),
        )
        for words, weight in weights.items()
        if weight > 0
    )

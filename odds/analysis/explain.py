"""The working behind each play's EV, one step deep, in lines that add up to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from odds.analysis.position import Position
from odds.exact import Decisions, Evaluator, key_of, shapes
from odds.game.cards import CARDS, Card, Number, name
from odds.game.hand import (
    ACTIONS,
    BLACKJACK,
    BUST,
    DOUBLE,
    RESCUE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    Hand,
    Total,
    outcome_name,
)
from odds.support.results import Result


@dataclass(frozen=True)
class Step(Result):
    """One thing that can happen next, its chance, what follows, and the EV from there."""

    event: str
    chance: Number
    makes: str
    then: str
    ev: Number

    @property
    def contribution(self) -> Number:
        """What it adds to the play's EV."""
        return self.chance * self.ev


class Branch(NamedTuple):
    words: tuple[str, str, str]
    """A step's `event`, `makes` and `then`."""
    weight: Any
    winnings: Any
    """Net, times that weight."""


def _stand_branches(position: Position) -> Iterator[Branch]:
    book, times = position.solver.book, position.groups[0].spot.weights.times
    found = list(position.finishes([each.endings_after(STAND) for each in position.groups]))
    for at, dealer in enumerate(book.outcomes):
        for hand, joint in found:
            for finish in np.flatnonzero(~hand.busts):
                result, net = hand.results[finish, at], int(hand.nets[finish, at])
                then = "win" if result > 0 else "lose" if result < 0 else "push"
                winnings = times(joint[finish, at], Fraction(net, book.unit))
                yield Branch(
                    (f"dealer {outcome_name(dealer)}", "", then), joint[finish, at], winnings
                )


def _give_up_branches(position: Position) -> Iterator[Branch]:
    book, first = position.solver.book, position.groups[0]
    score = book.given_up(first.hands[0].on(position.bet), position.upcard)
    half, at_natural = (book.net(position.bet, score, dealer) for dealer in (BUST, BLACKJACK))
    too_late = _naturals(position) if at_natural != half else 0
    rest = position.weight - too_late
    yield Branch(("give up", "", "lose half"), rest, first.spot.weights.times(rest, half))
    yield Branch(
        (f"dealer {outcome_name(BLACKJACK)}", "", "lose all"), too_late, too_late * at_natural
    )


def _naturals(position: Position) -> Any:
    """The weight of the dealer's naturals that are not ruled out."""
    weight = sum(each.spot.natural(each.keys) @ each.orders for each in position.groups)
    return 0 if position.after_peek else weight


def _card_branches(
    after: Evaluator, choices: Any, row: int, orders: int, card: Card
) -> Iterator[Branch]:
    spot, hand = after.spot, after.spot.graph.hand(row)
    made = hand.plus(card)
    key = spot.graph.keys[row : row + 1] + key_of([card])
    live, bust = spot.live(key)[0], spot.settled(spot.payouts.nets(after.bet, BUST), key)[0]
    for landing, chance in spot.graph.landings(row, card):
        if made.total > 21:
            words, payback = (name(card), str(made.total), "bust"), 0
        else:
            event = name(card) + (spot.graph.hand(landing).suit or "")
            words = (event, str(Total(made.total, made.soft)), str(ACTIONS[choices[landing]]))
            payback = after.paybacks[choices[landing], landing]
        share = int(orders * chance)
        yield Branch(words, share * live, share * (payback + bust))


def _after(decisions: Decisions, hand: Hand, action: Action) -> Evaluator:
    """The evaluator of the bet that is on a hand after it hits or doubles."""
    if action != DOUBLE:
        return decisions.evaluator
    return decisions.evaluator.doubled[decisions.spot.book.doubled(hand.on(decisions.bet))]


def _drawing_branches(position: Position, action: Action) -> Iterator[Branch]:
    hands = [
        (_after(each, hand, action), row, orders)
        for each in position.groups
        for hand, row, orders in zip(each.hands, each.rows, each.orders.tolist(), strict=True)
    ]
    choices = {after: after.choices() for after in {after for after, *_ in hands}}
    for card in CARDS:
        for after, row, orders in hands:
            yield from _card_branches(after, choices[after], row, orders, card)


def _split_branches(position: Position) -> Iterator[Branch]:
    (decisions,) = position.groups
    splits, (card,), (orders,) = decisions.splits, decisions.pairs, decisions.orders.tolist()
    for hands in range(2, splits.limit(card) + 1):
        weight = sum(
            shape.orders
            * sign
            * decisions.spot.live(np.array([key_of([card] * (others + 1))], np.int64))[0]
            for shape in shapes(splits.limit(card))
            if shape.hands == hands
            for others, sign in shape.others_out(shape.unpaired).items()
        )
        winnings = splits.winnings(hands)[0]
        yield Branch((f"{hands} hands", "", "play each"), orders * weight, orders * winnings)


def _branches(position: Position, action: Action) -> Iterator[Branch]:
    if action == STAND:
        yield from _stand_branches(position)
    elif action in (SURRENDER, RESCUE):
        yield from _give_up_branches(position)
    else:
        yield from (
            _split_branches(position) if action == SPLIT else _drawing_branches(position, action)
        )
        if position.groups[0].spot.peeks:
            weight, net = _naturals(position), position.solver.book.net_after_peek(BUST)
            yield Branch((f"dealer {outcome_name(BLACKJACK)}", "", "lose"), weight, weight * net)


def explain(position: Position, action: Action) -> tuple[Step, ...]:
    weights: dict[tuple[str, str, str], Any] = defaultdict(int)
    winnings: dict[tuple[str, str, str], Any] = defaultdict(int)
    for words, weight, net in _branches(position, action):
        weights[words] += weight
        winnings[words] += net
    as_stated = float if isinstance(position.evs[action], float) else lambda ev: ev
    return tuple(
        Step(
            words[0],
            position.share(weight),
            *words[1:],
            as_stated(position.solver.ratio(winnings[words], weight)),
        )
        for words, weight in weights.items()
        if weight > 0
    )

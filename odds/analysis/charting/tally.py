"""What each play is worth to the hands that come to each row of one column of a chart."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from odds.exact import HITS, SURRENDERS, Decisions, Evaluator, Spot, is_exact
from odds.game.cards import SUITS, TEN
from odds.game.hand import ACTIONS, SPLIT, Action, Bet, Hand, Total
from odds.game.strategy import Strategy, optimal
from odds.game.strategy.cells import play_of
from odds.game.strategy.rows import DOUBLED, FREE, NATURAL, AnyRow, Cards, Pair, within
from odds.support.arrays import Values

REACHING, OPENING, POSSIBLE = range(3)
"""Ways to count a hand: as often as play comes to it, if it has two cards, and once."""
FREE_BET = Bet(1, 0, split_card=TEN)


class Group(NamedTuple):
    """Hands that a chart cannot tell apart. Each sum has a place for each way of counting."""

    size: int
    weight: Sequence[float]
    paybacks: Mapping[Action, Sequence[float]]
    """For the legal plays."""


def weight_of(groups: Iterable[Group], way: int) -> float:
    return sum(group.weight[way] for group in groups)


def payback_of(groups: Iterable[Group], cell: str, way: int) -> float:
    return sum(group.paybacks[play_of(cell, group.paybacks)][way] for group in groups)


def reached(decisions: Decisions) -> dict[Bet, Values]:
    """For each bet, in how many orders an unsplit hand comes to each row to decide."""
    ends = decisions.endings(decisions.orders, decisions.choices)
    orders = {bet: np.array(stage.reached) for bet, stage in ends.items()}
    orders[decisions.bet][decisions.rows] = decisions.orders
    return orders


def named_row(spot: Spot, hand: Hand) -> Cards | None:
    """The row for exactly this hand, if it is on the way to a bonus that names its cards."""
    bonuses = (bonus.cards for bonus in spot.book.bonuses.values())
    held = hand.cards
    if held == NATURAL.cards or not any(
        all(held.count(card) <= cards.count(card) for card in held) for cards in bonuses
    ):
        return None
    return Cards(held, SUITS[hand.suit] if hand.suit else "")


class Tally:
    """The hands against some upcards that share a column, if later draws follow `strategy`."""

    def __init__(self, spots: Iterable[Spot], strategy: Strategy) -> None:
        self.rows: dict[AnyRow, list[Group]] = defaultdict(list)
        """Weights and paybacks are shares of a whole round."""
        for spot in spots:
            self._spot, self._weights = spot, spot.weight(spot.graph.keys)
            self._share = float(spot.chance(1.0))
            self._add_spot(spot, strategy)

    def _add_spot(self, spot: Spot, strategy: Strategy) -> None:
        evaluator, hands = Evaluator(spot, strategy), spot.book.opening_hands
        first = Decisions(evaluator, hands, optimal, prune=True)
        is_exact(first)  # It refuses a shoe that is too short for its splits.
        orders = reached(first if strategy is optimal else Decisions(evaluator, hands))
        dealt = np.zeros_like(orders[first.bet])
        dealt[first.rows] = first.orders
        self._add_pairs(first)
        for places in first.pairs.values():
            orders[first.bet][first.rows[places]] = 0  # Pairs have rows of their own.
        paybacks = _by_action(evaluator)
        paybacks[SURRENDERS, first.rows] = np.maximum(first.paybacks[SURRENDERS], 0)
        self._add("", first.bet, paybacks, orders[first.bet], dealt)
        self._add_doubled(evaluator, orders)
        if spot.rules.free_splits and spot.rules.max_hands > 1:
            # A split deals nearly every two cards, so those of a round stand in for them.
            free = Evaluator(spot, strategy, FREE_BET)
            reach = spot.graph.reach(dealt, free.choices() == HITS)
            self._add(FREE, FREE_BET, _by_action(free), reach, dealt)

    def _add_doubled(self, evaluator: Evaluator, orders: dict[Bet, Values]) -> None:
        for bet, doubled in (
            evaluator.doubled.items() if self._spot.book.decides_after_double else ()
        ):
            none = np.zeros_like(self._weights)
            reach = orders.get(bet, none)
            self._add(DOUBLED[bet.doubles - 1], bet, _by_action(doubled), reach, none)
            self._add_doubled(doubled, orders)

    def _add(self, table: str, bet: Bet, paybacks: Values, reach: Values, dealt: Values) -> None:
        spot = self._spot
        # Three cards on the way to a longer bonus are a kind of their own only here.
        has_long_bonus = any(len(cards) > 3 for cards in spot.book.named_hands)
        samples, kind = spot.kinds(None if has_long_bonus else spot.book.card_counts)
        ways = [self._share * np.asarray(times, float) for times in (reach, dealt > 0, 1)]
        sums = [
            [np.bincount(kind, v * times) for times in ways] for v in (self._weights, *paybacks)
        ]
        for sample, (weight, *by_play) in zip(
            samples, np.moveaxis(np.array(sums), -1, 0).tolist(), strict=True
        ):
            size, hand = len(sample.cards), sample.on(bet)
            legal = [play for play in spot.book.plays(hand, spot.upcard) if play != SPLIT]
            if weight[POSSIBLE] and len(legal) > 1 and size >= 2 + bet.doubles:
                group = Group(size, weight, {play: by_play[ACTIONS.index(play)] for play in legal})
                self._file(table, hand, group)

    def _file(self, table: str, hand: Hand, group: Group) -> None:
        """Cards that can have a row of their own count for their total only as a last resort."""
        if not table and (named := named_row(self._spot, hand)):
            if not (hand.is_pair and self._spot.book.most_hands(hand.cards[0]) > 1):
                self.rows[named].append(group)
            keep = [0, 0, 1]
            paybacks = {
                play: np.multiply(each, keep).tolist() for play, each in group.paybacks.items()
            }
            group = Group(group.size, np.multiply(group.weight, keep).tolist(), paybacks)
        self.rows[within(table, Total(hand.total, hand.soft))].append(group)

    def _add_pairs(self, first: Decisions) -> None:
        for card, places in first.pairs.items():
            for at in places:
                if first.paybacks[:, at].max() > 0:
                    times = self._share * float(first.orders[at])
                    weight = times * self._weights[first.rows[at]]
                    values = zip(ACTIONS, first.paybacks[:, at].tolist(), strict=True)
                    paybacks = {play: [times * value] * 3 for play, value in values}
                    group = Group(2, [weight] * 3, paybacks)
                    self.rows[Pair(card)].append(group)
                    if named := named_row(self._spot, first.hands[at]):
                        self.rows[named].append(group)


def _by_action(evaluator: Evaluator) -> Values:
    """`[place in ACTIONS, row]`. The evaluator's last place is for giving up, where that recurs."""
    known = evaluator.paybacks
    paybacks: Values = known[np.minimum(range(len(ACTIONS)), len(known) - 1)]
    return paybacks

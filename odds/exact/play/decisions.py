"""The payback of every play, splitting and surrender too, for hands about to decide."""

from functools import cached_property, lru_cache, partial

import numpy as np

from odds.arrays import Values
from odds.cards import Card
from odds.exact.play.endings import Endings, follow
from odds.exact.play.evaluator import DRAWING_PLAYS, FORBIDDEN, Evaluator, first_best
from odds.exact.play.graph import HandGraph
from odds.exact.play.splits import Splits
from odds.game.rules import Rules
from odds.hand import ACTIONS, BLACKJACK, SPLIT, STAND, SURRENDER, Action, Hand
from odds.strategy import Strategy

SPLITS, SURRENDERS = ACTIONS.index(SPLIT), ACTIONS.index(SURRENDER)


@lru_cache(maxsize=256)
def _layout(
    rules: Rules,
    strategy: Strategy,
    upcard: Card,
    split_card: Card | None,
    graph: HandGraph,
    hands: tuple[Hand, ...],
) -> tuple[Values, Values, Values, Values]:
    """The hands' rows and orders, which plays are open to each, and which are naturals."""
    legal = (rules.plays(hand, upcard, split_card, 2 if split_card else 1) for hand in hands)
    plays = [strategy(rules, hand, upcard, each) for hand, each in zip(hands, legal, strict=True)]
    open_plays = np.array([[action in each for each in plays] for action in ACTIONS])
    naturals = np.flatnonzero([rules.score(hand, split_card) == BLACKJACK for hand in hands])
    return graph.find(hands), np.array([hand.orders for hand in hands]), open_plays, naturals


class Decisions:
    """Some hands about to decide, with the plays that `strategy` leaves open to them.

    Later draws follow the evaluator's strategy. With `prune`, a split that cannot be the best
    play is not valued.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        hands: tuple[Hand, ...],
        strategy: Strategy | None = None,
        prune: bool = False,
    ) -> None:
        self.evaluator, self.hands, self._prune = evaluator, hands, prune
        self.spot = spot = evaluator.spot
        self.rows, self.orders, self.open_plays, self.naturals = _layout(
            spot.rules,
            strategy or evaluator.strategy,
            spot.upcard,
            spot.split_card,
            spot.graph,
            hands,
        )
        self.keys = spot.graph.keys[self.rows]

    @cached_property
    def paybacks(self) -> Values:
        """`[action, ..., hand]`, with `FORBIDDEN` for the plays that are not open."""
        spot, drawing = self.spot, self.evaluator.paybacks[..., self.rows]
        paybacks = np.full((len(ACTIONS), *drawing.shape[1:]), FORBIDDEN, drawing.dtype)
        paybacks[: len(DRAWING_PLAYS)] = drawing
        if len(self.naturals):
            natural = spot.settled_by(
                partial(spot.rules.settle, BLACKJACK), self.keys[self.naturals]
            )
            paybacks[ACTIONS.index(STAND)][..., self.naturals] = natural
        if self.open_plays[SURRENDERS].any():
            paybacks[SURRENDERS] = spot.settled_by(spot.rules.settle_surrender, self.keys)
        for payback, is_open in zip(paybacks, self.open_plays, strict=True):
            payback[..., ~is_open] = FORBIDDEN
        self._add_splits(paybacks)
        return paybacks

    @cached_property
    def pairs(self) -> dict[Card, int]:
        """The place of each pair that may split."""
        places = np.flatnonzero(self.open_plays[SPLITS]).tolist()
        return {self.hands[place].cards[0]: place for place in places}

    @cached_property
    def splits(self) -> Splits:
        return Splits(self.evaluator, list(self.pairs))

    def _add_splits(self, paybacks: Values) -> None:
        # A batch of shoes takes one pair at a time, to keep its arrays small.
        apart = [Splits(self.evaluator, [card]) for card in self.pairs if self.spot.weights.batch]
        for splits in apart or ([self.splits] if self.pairs else []):
            places = [self.pairs[card] for card in splits.cards]
            best_other = paybacks[:SPLITS, ..., places].max(axis=0)
            to_beat = best_other if self._prune else np.full_like(best_other, FORBIDDEN)
            paybacks[SPLITS][..., places] = splits.paybacks(to_beat)

    @cached_property
    def choices(self) -> Values:
        """Each hand's best open play, as a place in `ACTIONS`."""
        if not self.spot.weights.batch and self.open_plays.sum() == len(self.hands):
            only: Values = self.open_plays.argmax(axis=0)  # A chart leaves nothing to weigh.
            return only
        return first_best(self.paybacks, self.open_plays)

    def endings(self, orders: Values, first_plays: Values | int) -> Endings:
        """Where so many orders of each hand lead. A split or a surrender leads nowhere."""
        graph, choices = self.spot.graph, self.evaluator.choices(self.spot.split_card)
        starts = np.zeros(len(graph), np.int32)
        starts[self.rows], choices[self.rows] = orders, first_plays
        return follow(graph, starts, choices)

    def endings_after(self, play: Action) -> Endings:
        return self.endings(self.orders, ACTIONS.index(play))

    @cached_property
    def best(self) -> Values:
        best: Values = np.take_along_axis(self.paybacks, self.choices[None], axis=0)[0]
        return best

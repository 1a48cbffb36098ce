"""The payback of every play, splitting and surrender too, for hands about to decide."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from odds.exact.play.endings import Endings, follow
from odds.exact.play.evaluator import FORBIDDEN, Choices, Evaluator, first_best
from odds.exact.play.graph import HandGraph
from odds.exact.play.payouts import ByOutcome
from odds.exact.play.splits import Splits
from odds.exact.play.traits import SPLITS, STANDS, SURRENDERS, considered
from odds.game.cards import Card
from odds.game.hand import ACTIONS, BUST, GAVE_UP, GAVE_UP_LATE, Action, Bet, Hand, Score, Upcard
from odds.game.rulebook import Rulebook
from odds.game.strategy import Plays, Strategy, optimal
from odds.support.arrays import Counts, Mask, Rows, Values


class Layout(NamedTuple):
    """What is known of some hands before any shoe is."""

    rows: Rows
    orders: Counts
    """Times the graph's scale."""
    open_plays: Mask
    naturals: dict[int, Score]
    """By place."""
    early: Mask
    """Whether the hand's surrender comes before the peek."""


@lru_cache(maxsize=256)
def _by_the_rules(
    book: Rulebook, upcard: Upcard, bet: Bet, graph: HandGraph, hands: tuple[Hand, ...]
) -> tuple[list[tuple[Hand, Plays]], Layout]:
    """Each hand on its bet with its legal plays, and the layout if they are all open."""
    held = [hand if hand.bet.switched else hand.on(bet) for hand in hands]
    legal = [book.plays(hand, upcard, 2 if bet.split_card else 1) for hand in held]
    scores = {at: book.score(hand) for at, hand in enumerate(held) if hand.total == 21}
    return list(zip(held, legal, strict=True)), Layout(
        graph.find(hands),
        graph.shares(hands) * np.array([hand.orders for hand in hands], np.int64),
        _as_mask(legal),
        {at: score for at, score in scores.items() if book.is_natural(score)},
        np.array([book.gives_up_early(hand, upcard) for hand in held]),
    )


def _as_mask(plays: list[Plays]) -> Mask:
    return np.array([[action in each for each in plays] for action in ACTIONS])


@lru_cache(maxsize=256)
def _layout(
    book: Rulebook,
    strategy: Strategy,
    upcard: Upcard,
    bet: Bet,
    graph: HandGraph,
    hands: tuple[Hand, ...],
) -> Layout:
    legal, layout = _by_the_rules(book, upcard, bet, graph, hands)
    is_open = layout.open_plays
    if strategy is not optimal:
        is_open = _as_mask([considered(book, strategy, hand, upcard, own) for hand, own in legal])
    return layout._replace(open_plays=is_open, early=is_open[SURRENDERS] & layout.early)


class Decisions:
    """Some hands about to decide, with the plays that `strategy` leaves open to them.

    Later draws follow the evaluator's strategy. With `prune`, a split that cannot be the best
    play is not valued. Whatever the bet, EV = payback / weight - 1, in first bets.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        hands: tuple[Hand, ...],
        strategy: Strategy | None = None,
        prune: bool = False,
    ) -> None:
        self.evaluator, self.hands, self._prune = evaluator, hands, prune
        self.spot, self.bet = spot, bet = evaluator.spot, evaluator.bet
        self.rows, self.orders, self.open_plays, self.naturals, self.early = _layout(
            spot.book, strategy or evaluator.strategy, spot.upcard, bet, spot.graph, hands
        )
        self.keys = spot.graph.keys[self.rows]

    @cached_property
    def paybacks(self) -> Values:
        """`[place, ..., hand]`, with `FORBIDDEN` for the plays that are not open."""
        recurring = self.evaluator.paybacks[..., self.rows]
        paybacks = np.full((len(ACTIONS), *recurring.shape[1:]), FORBIDDEN, recurring.dtype)
        paybacks[: len(recurring)] = recurring
        if any(self._in_a_round(BUST)):  # A bust loses other than the one bet that EVs allow for.
            paybacks[: len(recurring)] += self._ending_on(BUST, slice(None))
        for at, score in self.naturals.items():
            paybacks[STANDS][..., [at]] = self._ending_on(score, [at])
        late = self.open_plays[SURRENDERS] & ~self.early
        for score, giving_up in ((GAVE_UP, self.early), (GAVE_UP_LATE, late)):
            if giving_up.any():
                paybacks[SURRENDERS][..., giving_up] = self._ending_on(score, giving_up)
        for payback, is_open in zip(paybacks, self.open_plays, strict=True):
            payback[..., ~is_open] = FORBIDDEN
        self._add_splits(paybacks)
        return paybacks

    def _in_a_round(self, score: Score) -> ByOutcome:
        payouts = self.spot.payouts
        return payouts.in_a_round(payouts.nets(self.bet, score), score)

    def _ending_on(self, score: Score, places: Any) -> Values:
        return self.spot.settled(self._in_a_round(score), self.keys[places])

    def peeked(self) -> Values:
        """The part of each hand's payback that comes when the peek finds a natural."""
        spot = self.spot
        part: Values = np.zeros_like(self.paybacks[STANDS])
        scores: list[tuple[Any, Score]] = [(slice(None), BUST)]
        scores += [([at], score) for at, score in self.naturals.items()]
        for places, score in scores if spot.peeks else ():
            back = self._in_a_round(score)[spot.book.dealer.natural_at]
            part[..., places] = back and spot.weights.times(spot.natural(self.keys[places]), back)
        return part

    @cached_property
    def pairs(self) -> dict[Card, list[int]]:
        """The places of each pair that may split. There are several where suits matter."""
        pairs: dict[Card, list[int]] = {}
        for place in np.flatnonzero(self.open_plays[SPLITS]).tolist():
            pairs.setdefault(self.hands[place].cards[0], []).append(place)
        return pairs

    @cached_property
    def splits(self) -> Splits:
        return Splits(self.evaluator, list(self.pairs))

    def _add_splits(self, paybacks: Values) -> None:
        if not self.pairs:
            return
        best_other = paybacks[:SPLITS].max(axis=0)
        # A batch of shoes takes one pair at a time, to keep its arrays small.
        for splits in self.splits.apart() if self.spot.weights.batch else [self.splits]:
            places = [self.pairs[card] for card in splits.cards]
            least = [best_other[..., own].min(axis=-1, keepdims=True) for own in places]
            to_beat = np.concatenate(least, axis=-1)
            values = splits.paybacks(to_beat if self._prune else np.full_like(to_beat, FORBIDDEN))
            for pair, own in enumerate(places):
                paybacks[SPLITS][..., own] = values[..., [pair]]

    @cached_property
    def choices(self) -> Values:
        """Each hand's best open play, as a place in `ACTIONS`."""
        if not self.spot.weights.batch and self.open_plays.sum() == len(self.hands):
            only: Values = self.open_plays.argmax(axis=0)  # A chart leaves nothing to weigh.
            return only
        return first_best(self.paybacks, self.open_plays)

    @cached_property
    def best(self) -> Values:
        best: Values = np.take_along_axis(self.paybacks, self.choices[None], axis=0)[0]
        return best

    def all_choices(self, first_plays: Values | int) -> Choices:
        """The evaluator's choices, with these first plays for the hands."""
        choices = self.evaluator.all_choices()
        choices[self.bet][..., self.rows] = first_plays
        return choices

    def endings(self, orders: Counts, first_plays: Values | int) -> Endings:
        """Where so many orders of each hand lead. A split is no ending, and must have none."""
        return self.follow(orders, self.all_choices(first_plays))

    def follow(self, orders: Counts, choices: Choices) -> Endings:
        """Where these choices lead. A bet that is already doubled draws no card first."""
        starts = np.zeros(len(self.spot.graph), self.spot.graph.orders_type)
        starts[self.rows] = orders
        return follow(self.spot, self.bet, starts, choices)

    def endings_after(self, play: Action) -> Endings:
        return self.endings(self.orders, ACTIONS.index(play))

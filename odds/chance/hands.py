"""The player's finished hands against one upcard, one at a time, as sums of multisets of cards."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from odds.analysis.finishes import Part
from odds.chance.facts import RESULT, Facts, Value, among, of_deal, of_hand
from odds.exact import (
    SPLITS,
    SURRENDERS,
    UNITS,
    Decisions,
    Endings,
    Spot,
    Stage,
    coefficients,
    key_of,
    shapes,
    size_of,
)
from odds.game.cards import CARDS, Card
from odds.game.hand import ACTIONS, BUST, FIRST_BET, GAVE_UP, Bet, Hand, Score
from odds.support.arrays import Counts, Keys

_TRAITS = (1024, 32, 32)
"""More than any score, total and number of cards."""


class Label(NamedTuple):
    """All that a question needs to know of a finished hand."""

    facts: Facts
    bet: Bet = FIRST_BET
    score: Score | None = None
    """None nets nothing."""
    peeked: bool = False
    """Whether it stands for the rounds that the peek ends, and not for those that are played."""
    share: Fraction | int = 1


Labelled = Iterator[tuple[Label, Part]]


def _part(key: int, orders: int) -> Part:
    return Part(np.array([key], np.int64), np.array([orders], object))


def deals(asked: frozenset[str]) -> Labelled:
    """The first two cards, where nothing that follows them matters."""
    for first in CARDS:
        for second in CARDS:
            yield Label(among(asked, of_deal(first, second))), _part(key_of((first, second)), 1)


def no_cards() -> Labelled:
    yield Label(()), _part(0, 1)


def _endings(spot: Spot, bet: Bet, stage: Stage) -> Iterator[tuple[Keys, Counts, Counts, Counts]]:
    """Keys, orders, scores and totals: of the hands that stand, that give up, and that bust."""
    graph, (kinds, kind) = spot.graph, spot.kinds()
    rows = np.flatnonzero(stage.stands)
    held, which = np.unique(kind[rows], return_inverse=True)
    scores = np.array([spot.book.drawn_score(kinds[each].on(bet)) for each in held], int)
    yield graph.keys[rows], stage.stands[rows], scores[which], graph.total[rows]
    if stage.gives_up is not None:
        rows = np.flatnonzero(stage.gives_up)
        scores = np.full_like(rows, spot.book.given_up_late(bet))
        yield graph.keys[rows], stage.gives_up[rows], scores, graph.total[rows]
    if (drawing := stage.enters if bet.doubles else stage.hits) is not None:
        totals = np.add.outer(graph.hard, CARDS)
        rows, cards = np.nonzero((totals > 21) & (drawing != 0)[:, None])
        scores = np.full_like(rows, BUST)
        yield graph.keys[rows] + UNITS[cards], drawing[rows], scores, totals[rows, cards]


class Hands:
    """The hands that an opening's decisions lead to, with the facts that are `asked` of them."""

    def __init__(self, decisions: Decisions, asked: frozenset[str]) -> None:
        self._decisions, self._asked, self._settles = decisions, asked, bool(asked & RESULT.keys())

    def _label(self, facts: dict[str, Value], bet: Bet, score: Score) -> Label:
        known = among(self._asked, facts)
        return Label(known, bet, score) if self._settles else Label(known)

    def _finished(self, facts: dict[str, Value], ends: Endings) -> Labelled:
        for bet, stage in ends.items():
            for keys, orders, scores, totals in _endings(self._decisions.spot, bet, stage):
                unasked = np.zeros_like(totals)
                sizes = size_of(keys) if "cards" in self._asked else unasked
                totals = totals if "total" in self._asked else np.where(totals > 21, 22, 0)
                scores = scores if self._settles else unasked
                traits = np.ravel_multi_index((scores, totals, sizes), _TRAITS)
                for trait, at in zip(*np.unique(traits, return_index=True), strict=True):
                    own = of_hand(int(totals[at]), int(sizes[at]), bet.doubles)
                    alike = traits == trait
                    label = self._label(facts | own, bet, int(scores[at]))
                    yield label, Part(keys[alike], orders[alike])

    def _as_dealt(self, facts: dict[str, Value], hand: Hand, score: Score) -> Label:
        return self._label(facts | of_hand(hand.total, 2, 0), FIRST_BET, score)

    def unsplit(self) -> Labelled:
        """Every round but those that are split. A pair that the peek ends is counted here."""
        decisions = self._decisions
        played: dict[Facts, Counts] = defaultdict(lambda: np.zeros_like(decisions.orders))
        for place, hand in enumerate(decisions.hands):
            choice, orders = decisions.choices[place], int(decisions.orders[place]) // hand.orders
            early = decisions.early[place] and choice == SURRENDERS
            score = GAVE_UP if early else decisions.naturals.get(place)
            part = _part(key_of(hand.cards), orders)
            for first, second in {hand.cards, hand.cards[::-1]}:
                facts = of_deal(first, second) | {"play": ACTIONS[choice].value, "hands": 1}
                if decisions.spot.peeks:
                    ended = facts if early else facts | {"play": "none"}
                    yield self._as_dealt(ended, hand, score or BUST)._replace(peeked=True), part
                if score:
                    yield self._as_dealt(facts, hand, score), part
                elif choice != SPLITS:
                    played[among(self._asked, facts)][place] += orders
        choices = decisions.all_choices(decisions.choices)
        alike: dict[tuple[int, ...], list[Facts]] = defaultdict(list)
        for known, starts in played.items():  # Two cards play alike in either order.
            alike[tuple(starts.tolist())].append(known)
        for each in alike.values():
            for label, part in self._finished({}, decisions.follow(played[each[0]], choices)):
                yield from ((label._replace(facts=known + label.facts), part) for known in each)

    def split_hands(self, card: Card) -> Labelled:
        """Each hand of a split: one hand's endings, with each number of other pair cards out."""
        splits, share = self._decisions.splits, split_share(self._decisions, card)
        first, further = splits.bets[splits.cards.index(card)]
        limit = splits.limit(card)
        others = key_of([card]) * np.arange(1, 2 * limit - 2, dtype=np.int64)
        for hands in range(2, limit + 1) if "hands" in self._asked else [0]:
            facts = of_split(card) | {"hands": hands}
            for bet in {first, further}:
                counts = coefficients(
                    limit, len(others), hands or None, bet == first, bet == further
                )
                for paired, times in enumerate(counts):
                    for label, part in self._finished(facts, splits.endings(bet, bool(paired))):
                        keys = np.add.outer(part.keys, others[times != 0]).ravel()
                        orders = np.outer(part.orders, times[times != 0]).ravel()
                        yield label._replace(share=share), Part(keys, orders)

    def split_rounds(self, card: Card) -> Labelled:
        """Each split as one round, by its pair cards alone.

        With a result asked for, it is every hand at its own net, less one round at a net of nothing
        for each hand beyond the first. That has the round's chance and the round's mean net.
        """
        decisions = self._decisions
        scale, share = decisions.spot.graph.scale, split_share(decisions, card)
        if self._settles:
            yield from self.split_hands(card)
        for shape in shapes(decisions.splits.limit(card)):
            label = Label(among(self._asked, of_split(card) | {"hands": shape.hands}), share=share)
            times = shape.orders * scale * (1 - shape.hands if self._settles else 1)
            for others, sign in shape.others_out(shape.unpaired).items():
                yield label, _part(key_of([card] * (others + 1)), sign * times)


def of_split(card: Card) -> dict[str, Value]:
    return of_deal(card, card) | {"play": "split"}


def split_share(decisions: Decisions, card: Card) -> Fraction:
    """How much of a pair is split. It is all, unless the suits decide."""
    places = [at for at in decisions.pairs[card] if decisions.choices[at] == SPLITS]
    return Fraction(int(decisions.orders[places].sum()), decisions.spot.graph.scale)

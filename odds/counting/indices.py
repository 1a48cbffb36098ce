"""The counts at which plays change. One pass in floats serves every count of a depth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from odds.analysis.advice import Question, insurance_ev
from odds.analysis.totals import NEAR_TIE, best_of, conditioned
from odds.arrays import Values
from odds.cards import ACE, DECK_SIZE, Card, name
from odds.errors import OddsError
from odds.exact import CountWeights, Decisions, Solver, leanest_usable, opening, opening_spot
from odds.game.count import CountedShoe, true_count
from odds.game.rules import INSURANCE_PAYS, Rules
from odds.hand import ACTIONS, OPENING_HANDS, TOTALS, Hand, Total
from odds.notation.hands import read_card, read_hand, split_question
from odds.notation.numbers import tidy
from odds.progress import Progress, tracked
from odds.strategy import optimal
from odds.strategy.chart import PAIRS

MAX_TRUE_COUNT = 10
SHOWN = 3
"""Cards on the table at a first decision."""
INSURANCE = ("decline", "insure")
DECISIONS: list[Hand | Total] = [
    *(pair.hand for pair in PAIRS),
    *(total for total in TOTALS if total.total < 21 and not total.hands()[0].is_pair),
]


@dataclass(frozen=True)
class Index:
    """From this count up, a decision's best play is `play`; just below, it is `below`."""

    decision: str
    running_count: int
    true_count: Fraction
    below: str
    play: str
    worth: float
    """What using it gains per round at this depth, at a flat bet of one."""


@dataclass(frozen=True)
class Indices:
    indices: list[Index]
    """The most valuable first."""
    evs: Mapping[str, Mapping[str, Mapping[Fraction, float]]]
    """By decision, play and true count."""


class Curve(NamedTuple):
    """One decision at every count: `paybacks[play, count]`, and their `weights[count]`."""

    plays: tuple[str, ...]
    paybacks: Values
    weights: Values
    asked: tuple[Hand | Total, Card] | None


def decision_name(hand: Hand | Total, upcard: Card) -> str:
    return f"{str(hand).removeprefix('hard ')} vs {name(upcard)}"


def _decision_of(hand: Hand | Total) -> Hand | Total:
    """Indices go by pairs and two-card totals, so A,7 is soft 18, and 20 is T,T."""
    if isinstance(hand, Total):
        return only if (only := hand.hands()[0]).is_pair else hand
    return Total(hand.total, hand.soft) if len(hand.cards) == 2 and not hand.is_pair else hand


def read_decision(text: str) -> str:
    if tidy(text) == "insurance":
        return "insurance"
    typed, upcard = split_question(text)
    return decision_name(_decision_of(read_hand(typed)), read_card(upcard))


def _names_against(upcard: Card) -> list[str]:
    return [decision_name(each, upcard) for each in DECISIONS] + (
        ["insurance"] if upcard == ACE else []
    )


class CountScan:
    """Every first decision, at each running count that is a true count from -10 to +10."""

    def __init__(self, rules: Rules, counted: CountedShoe) -> None:
        self.rules, self.counted = rules, counted
        self._before = counted.before((ACE,) * SHOWN)
        if self._before.cards_left < (fewest := leanest_usable(counted.full)):
            raise OddsError(f"The shoe could run out: leave at least {fewest - SHOWN} cards in it.")
        most = MAX_TRUE_COUNT * counted.cards_left // DECK_SIZE + 1
        self.counts = np.arange(-most - 1, most + 1)
        tags = counted.system.tags
        self._lowest = self.counts[0] - SHOWN * max(tags)
        earlier = range(self._lowest, self.counts[-1] - SHOWN * min(tags) + 1)
        self._weights = CountWeights(self._before, False, earlier)

    def _at_table(self, values: Values, hands: tuple[Hand, ...], upcard: Card) -> Values:
        """Add up `[..., count before the deal, hand]` by the count once each hand is shown."""
        each = [
            hand.orders * values[..., self._places(hand, upcard), OPENING_HANDS.index(hand)]
            for hand in hands
        ]
        return np.asarray(np.sum(each, axis=0))

    def _places(self, hand: Hand, upcard: Card) -> Values:
        places: Values = (
            self.counts - self.counted.system.count((*hand.cards, upcard)) - self._lowest
        )
        return places

    def _insurance(self, decisions: Decisions) -> Curve:
        natural, weight = (
            self._at_table(of(decisions.keys), OPENING_HANDS, ACE)
            for of in (decisions.spot.natural, decisions.spot.weight)
        )
        insured = weight + ((1 + INSURANCE_PAYS) * natural - weight) / 2  # It is half the bet.
        return Curve(INSURANCE, np.stack([weight, insured]), weight, None)

    def against(self, upcard: Card) -> Iterator[tuple[str, Curve]]:
        decisions = opening(opening_spot(self._weights, self.rules, upcard), optimal)
        paybacks, weights = conditioned(decisions)
        for each in DECISIONS:
            hands = (each,) if isinstance(each, Hand) else each.hands()
            payback, weight = (self._at_table(v, hands, upcard) for v in (paybacks, weights))
            yield decision_name(each, upcard), Curve(ACTIONS, payback, weight, (each, upcard))
        if upcard == ACE:
            yield "insurance", self._insurance(decisions)

    def evs(self, curve: Curve) -> dict[str, dict[Fraction, float]]:
        possible = np.flatnonzero(curve.weights > 0)
        counts = [true_count(int(self.counts[at]), self.counted.cards_left) for at in possible]
        evs = curve.paybacks[:, possible] / curve.weights[possible] - 1
        return {
            str(play): dict(zip(counts, values.tolist(), strict=True))
            for play, values in zip(curve.plays, evs, strict=True)
            if np.isfinite(values).all()
        }

    def best(self, curve: Curve, at: int) -> int:
        """The place of the best play. The exact evaluator settles a near tie."""
        second, first = np.sort(curve.paybacks[:, at])[-2:]
        if first - second > NEAR_TIE * curve.weights[at]:
            return int(curve.paybacks[:, at].argmax())
        solver = Solver(self.rules, replace(self.counted, running_count=int(self.counts[at])))
        if curve.asked:
            return ACTIONS.index(best_of(Question(solver, *curve.asked).evs))
        return int(insurance_ev(solver.facing(OPENING_HANDS, ACE)) > 0)

    def indices(self, decision: str, curve: Curve) -> Iterator[Index]:
        possible = np.flatnonzero(curve.weights > 0).tolist()
        best = [(at, self.best(curve, at)) for at in possible]
        for (_, below), (at, play) in pairwise(best):
            count = int(self.counts[at])
            true = true_count(count, self.counted.cards_left)
            if below != play and abs(true) <= MAX_TRUE_COUNT:
                worth = self._worth(curve, at, below, play)
                yield Index(decision, count, true, curve.plays[below], curve.plays[play], worth)

    def _worth(self, curve: Curve, at: int, below: int, play: int) -> float:
        """The gain on the rarer side of the change, over making the other side's play there."""
        upper = np.arange(len(self.counts)) >= at
        lead = curve.paybacks[play] - curve.paybacks[below]
        if curve.weights[upper].sum() < curve.weights[~upper].sum():
            return float(np.maximum(lead[upper], 0).sum())
        return float(np.maximum(-lead[~upper], 0).sum())


def indices(
    rules: Rules, counted: CountedShoe, only: str | None, progress: Progress | None
) -> Indices:
    """For every decision, or `only` the one of that name."""
    scan = CountScan(rules, counted)
    upcards = [card for card, copies in enumerate(counted.full.counts, 1) if copies]
    upcards = [card for card in upcards if not only or only in _names_against(card)]
    curves = {
        decision: curve
        for upcard in tracked(upcards, progress)
        for decision, curve in scan.against(upcard)
        if only in (None, decision)
    }
    if not any(curve.weights.any() for curve in curves.values()):
        raise OddsError(
            "There is no such decision in this shoe at these counts. Indices are for insurance, "
            "two-card totals and pairs, as in 16 vs T or T,T vs 6."
        )
    found = [index for decision, curve in curves.items() for index in scan.indices(decision, curve)]
    evs = {decision: scan.evs(curve) for decision, curve in curves.items()}
    return Indices(sorted(found, key=lambda index: -index.worth), evs)

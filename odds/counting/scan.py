"""Every first decision at every count of one depth, from one pass of the evaluator in floats."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from odds.analysis.position import Position, insurance_ev
from odds.analysis.totals import best_of, conditioned
from odds.exact import (
    TOLERANCE,
    CountWeights,
    Decisions,
    Evaluator,
    Solver,
    Splits,
    Spot,
    leanest_usable,
    opening_spot,
    split_error,
)
from odds.game.cards import ACE, CARDS, ROUNDING, Card
from odds.game.count import Count, CountedShoe, as_count
from odds.game.hand import ACTIONS, FIRST_BET, OPENING_HANDS, TOTALS, Hand, Total, shown
from odds.game.rulebook import INSURANCE_PAYS
from odds.game.rules import Rules
from odds.game.strategy import never_split, optimal
from odds.game.strategy.indices import decision_name
from odds.game.strategy.rows import PAIRS
from odds.support.arrays import Mask, Values
from odds.support.errors import OddsError

SHOWN = 3
"""Cards on the table at a first decision."""
INSURANCE = ("decline", "insure")
ASKED: list[Hand | Total] = [
    *(pair.hand for pair in PAIRS),
    *(total for total in TOTALS if total.total < 21 and not total.hands()[0].is_pair),
]
DECISIONS: dict[str, tuple[Hand | Total | None, Card]] = {
    decision_name(each, upcard): (each, upcard)
    for upcard in CARDS
    for each in ((*ASKED, None) if upcard == ACE else ASKED)
}
"""Each decision's hand and upcard, by its name."""
CONTEST, CONTEST_CARDS = 0.02, 8
"""A split is valued if twice one hand's EV comes this near the best other play at some count: the
first, and the second over the cards left. That is several times what the other hand can change."""


class Curve(NamedTuple):
    """One decision at every count: `paybacks[play, count]`, and their `weights[count]`."""

    plays: tuple[str, ...]
    paybacks: Values
    weights: Values
    asked: tuple[Hand | Total, Card] | None
    cut_short: bool = False
    """Whether some counts have no weight because a split could empty the shoe there."""


def _hands(decision: Hand | Total) -> tuple[Hand, ...]:
    return (decision,) if isinstance(decision, Hand) else decision.hands()


def _doubles_up(spot: Spot, card: Card) -> bool:
    """Whether a split is staked as two first bets, so that twice one hand's EV is near its own."""
    _, further = spot.book.split_bets(card, FIRST_BET)
    spared = spot.payouts.meets_naturals and (further.extra or spot.book.refunds)
    return further.risked > 0 and not spared


class CountScan:
    """Every first decision, at each running count that is a true count within reach."""

    def __init__(self, rules: Rules, counted: CountedShoe) -> None:
        self.rules, self.counted = rules, counted
        self._before = counted.before((ACE,) * SHOWN)
        if self._before.cards_left < (fewest := leanest_usable(counted.full)):
            raise OddsError(f"The shoe could run out: leave at least {fewest - SHOWN} cards in it.")
        system, left = counted.system, counted.cards_left
        self.reach = system.reach
        low, high = (
            int(system.running_count(n * self.reach, left) * system.scale) for n in (-1, 1)
        )
        self.counts = np.arange(low - 1, high + 1)
        """Running counts, in the system's points."""
        self.true_counts = [system.true_count(self.running(n), left) for n in self.counts.tolist()]
        tags = system.points
        self._lowest = self.counts[0] - SHOWN * max(tags)
        earlier = range(self._lowest, self.counts[-1] - SHOWN * min(tags) + 1)
        self._weights = CountWeights(self._before, False, list(map(self.running, earlier)))

    def running(self, points: int) -> Count:
        return as_count(Fraction(int(points), self.counted.system.scale))

    def _at_table(self, decisions: Decisions, values: Values) -> Values:
        """`[..., count, hand]`: the values by the count once each hand is shown, in all orders."""
        spot, points = decisions.spot, self.counted.system.points
        shows = [sum(points[c - 1] for c in h.cards + shown(spot.upcard)) for h in decisions.hands]
        places = np.subtract.outer(self.counts - self._lowest, shows)
        dealt: Values = values[..., places, np.arange(len(shows))]
        return np.asarray(dealt * (decisions.orders.astype(float) / spot.graph.scale))

    def _insurance(self, decisions: Decisions) -> Curve:
        natural, weight = (
            self._at_table(decisions, of(decisions.keys)).sum(axis=-1)
            for of in (decisions.spot.natural, decisions.spot.weight)
        )
        insured = weight + ((1 + INSURANCE_PAYS) * natural - weight) / 2  # It is half the bet.
        return Curve(INSURANCE, np.stack([weight, insured]), weight, None)

    def _curves(
        self, decisions: Decisions, asked: Iterable[Hand | Total], upcard: Card
    ) -> dict[str, Curve]:
        values = [self._at_table(decisions, each) for each in conditioned(decisions)]
        cards, curves = [hand.cards for hand in decisions.hands], {}
        for each in asked:
            own = [hand.cards for hand in _hands(each)]
            paybacks, weights = (v[..., [c in own for c in cards]].sum(axis=-1) for v in values)
            sure = self._sure(decisions, each, weights > 0)
            curve = Curve(ACTIONS, paybacks, weights * sure, (each, upcard), not sure.all())
            curves[decision_name(each, upcard)] = curve
        return curves

    def _sure(self, decisions: Decisions, asked: Hand | Total, possible: Mask) -> Mask:
        """The counts from the middle out, as far as any split of this hand can be valued."""
        if not isinstance(asked, Hand) or (card := asked.cards[0]) not in decisions.pairs:
            return np.ones_like(possible)
        points = self.counted.system.points
        shows = sum(points[c - 1] for c in asked.cards + shown(decisions.spot.upcard))
        errors = split_error(Splits(decisions.evaluator, [card]), card)
        sure = (errors[self.counts - self._lowest - shows] <= TOLERANCE) | ~possible
        middle, so_far = len(sure) // 2, np.logical_and.accumulate
        return np.concatenate([so_far(sure[middle::-1])[:0:-1], so_far(sure[middle:])])

    def _evaluator(self, upcard: Card) -> Evaluator:
        return Evaluator(opening_spot(self._weights, self.rules, upcard), optimal)

    def _in_full(
        self, evaluator: Evaluator, asked: Sequence[Hand | Total], upcard: Card
    ) -> dict[str, Curve]:
        hands = evaluator.spot.book.suits.spread(tuple(h for each in asked for h in _hands(each)))
        return self._curves(Decisions(evaluator, hands), asked, upcard) if asked else {}

    def curve(self, decision: str) -> Curve:
        """One decision, with every play valued."""
        asked, upcard = DECISIONS[decision]
        evaluator = self._evaluator(upcard)
        if asked is None:
            return self._insurance(Decisions(evaluator, evaluator.spot.book.opening_hands))
        return self._in_full(evaluator, [asked], upcard)[decision]

    def _leads(self, unsplit: Decisions) -> dict[Hand, Values]:
        """For each pair, by count: roughly how far splitting is ahead of the best other play."""
        spot, whole = unsplit.spot, Decisions(unsplit.evaluator, unsplit.hands)
        if not whole.pairs:
            return {}
        places = [own[0] for own in whole.pairs.values()]
        keys = unsplit.keys[places]
        weights, live = spot.weight(keys), spot.live(keys)
        leads = (live + 2 * whole.splits.unsplit_evs() * weights - unsplit.best[..., places]).T
        return {
            unsplit.hands[at]: lead[weight > 0] / weight[weight > 0]
            for at, lead, weight in zip(places, leads, weights.T, strict=True)
        }

    def against(self, upcard: Card) -> dict[str, Curve]:
        """Every decision that may change. Splits are the work, so clear ones are skipped."""
        evaluator = self._evaluator(upcard)
        unsplit = Decisions(evaluator, evaluator.spot.book.opening_hands, never_split)
        curves, contested = self._curves(unsplit, ASKED, upcard), []
        margin = CONTEST + CONTEST_CARDS / self.counted.cards_left
        for pair, leads in self._leads(unsplit).items():
            clear = (leads > margin).all() or (leads < -margin).all()
            if not (clear and _doubles_up(evaluator.spot, pair.cards[0])):
                contested.append(pair)
            elif (leads > 0).any():
                del curves[decision_name(pair, upcard)]
        curves |= self._in_full(evaluator, contested, upcard)
        return curves | ({"insurance": self._insurance(unsplit)} if upcard == ACE else {})

    def best(self, curve: Curve) -> Values:
        """The place of the best play at each count. The exact evaluator settles near ties."""
        second, first = np.sort(curve.paybacks, axis=0)[-2:]
        best: Values = curve.paybacks.argmax(axis=0)
        for at in np.flatnonzero(
            (first - second <= ROUNDING * curve.weights) & (curve.weights > 0)
        ):
            best[at] = self._exactly_best(curve, int(at))
        return best

    def _exactly_best(self, curve: Curve, at: int) -> int:
        count = self.running(self.counts[at])
        solver = Solver(self.rules, replace(self.counted, running_count=count))
        if not curve.asked:
            return int(insurance_ev(solver.facing(OPENING_HANDS, ACE)) > 0)
        evs = Position(solver, *curve.asked).evs
        is_open = dict(zip(ACTIONS, np.isfinite(curve.paybacks[:, at]), strict=True))
        return ACTIONS.index(best_of({play: evs[play] for play in evs if is_open[play]}))

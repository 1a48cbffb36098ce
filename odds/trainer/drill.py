"""Nothing but decisions: the close ones more often, and those that were missed more still."""

from collections import Counter
from random import Random
from typing import NamedTuple

from odds.analysis.totals import average, worths
from odds.cards import Card, Number
from odds.dealing.cards import DECK, PlayingCard
from odds.exact import Decisions, Evaluator, Solver
from odds.hand import OPENING_HANDS, Hand
from odds.strategy import optimal

CLOSE = 0.02
"""A decision's weight is one over this plus the best play's lead."""
MISSED_SHARE = 0.3
"""How many of the questions repeat a missed one, while any is not yet put right."""


class Decision(NamedTuple):
    hand: Hand
    upcard: Card


class Drill:
    def __init__(self, solver: Solver, seed: int) -> None:
        self._random = Random(seed)
        self.values: dict[Decision, dict[str, Number]] = {}
        for upcard in solver.upcards:
            for hand, worth in worths(
                [Decisions(Evaluator(solver.spot(upcard), optimal), OPENING_HANDS)]
            ).items():
                if len(evs := average(solver, [worth])) > 1:
                    self.values[Decision(hand, upcard)] = {
                        str(play): ev for play, ev in evs.items()
                    }
        leads = (sorted(evs.values())[-2:] for evs in self.values.values())
        self._weights = [1 / (CLOSE + float(best - second)) for second, best in leads]
        self.missed: Counter[Decision] = Counter()
        self.costs: list[Number] = []

    def deal(self) -> Decision:
        if self.missed and self._random.random() < MISSED_SHARE:
            return self._random.choice(list(self.missed.elements()))
        return self._random.choices(list(self.values), self._weights)[0]

    def faces(self, decision: Decision) -> list[PlayingCard]:
        """Different real cards for the hand, then the upcard."""
        shuffled = self._random.sample(DECK, len(DECK))
        values = (*decision.hand.cards, decision.upcard)
        return [shuffled.pop([card.value for card in shuffled].index(value)) for value in values]

    def answer(self, decision: Decision, choice: str) -> Number:
        """What the choice cost, in bets. A missed decision must be got right twice."""
        values = self.values[decision]
        self.costs.append(cost := max(values.values()) - values[choice])
        self.missed[decision] += 2 if cost else -1
        self.missed = +self.missed
        return cost

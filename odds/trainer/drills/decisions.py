"""First decisions from a full shoe, the close ones more often."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from random import Random

from odds.analysis.totals import average, worths
from odds.exact import Decisions, Evaluator, Solver
from odds.game.cards import CARDS, Number
from odds.game.hand import FIRST_BET, KEEP, OPENING_HANDS, SWITCH, Hand, Upcard, shown, upcard_name
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.strategy import optimal
from odds.support.errors import OddsError, require_choice
from odds.trainer.coach import judge
from odds.trainer.counts import Mark
from odds.trainer.drills import Exercise, Marked, faces
from odds.trainer.felt import offer_in
from odds.trainer.situation import Situation

CLOSE = 0.02
"""A decision's weight is one over this plus the best play's lead."""
SWITCH_SHARE = 0.5


def name_of(situation: Situation) -> str:
    """How the drill knows a decision, if it is one that the drill asks."""
    hand = situation.hand
    first = len(hand.cards) == 2 and hand.bet._replace(switched=False) == FIRST_BET
    plain = first and not offer_in(situation.choices)
    return f"{Hand.of(hand.cards)} vs {upcard_name(situation.upcard)}" if plain else ""


@lru_cache(maxsize=4)
def _first_decisions(rules: Rules) -> dict[str, tuple[Hand, Upcard, float]]:
    """Each with its weight, which floats give well enough."""
    solver = Solver(replace(rules, switch=False), rulebook(rules).shoe, exact=False)
    found: dict[str, tuple[Hand, Upcard, float]] = {}
    for upcard in solver.upcards:
        decisions = Decisions(Evaluator(solver.spot(upcard), optimal), OPENING_HANDS)
        for hand, worth in worths([decisions]).items():
            if len(evs := average(solver, [worth])) > 1:
                found[f"{hand} vs {upcard_name(upcard)}"] = hand, upcard, _weight(evs.values())
    return found


def _weight(evs: Iterable[Number]) -> float:
    second, best = sorted(evs)[-2:]
    return 1 / (CLOSE + float(best - second))


class FirstDecisions:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._book, self._asked = rules, rulebook(rules), _first_decisions(rules)

    def deal(self, random: Random, again: str | None) -> Exercise:
        if again not in self._asked:
            if self._rules.switch and random.random() < SWITCH_SHARE:
                return self._switch(random)
            weights = [weight for *_, weight in self._asked.values()]
            again = random.choices(list(self._asked), weights)[0]
        hand, upcard, _ = self._asked[again]
        cards = faces(self._rules, random, (*hand.cards, *shown(upcard)))
        choices = tuple(map(str, self._book.plays(hand, upcard)))
        situation = Situation(self._rules, self._book.shoe, hand, upcard, choices, just_dealt=True)
        return Exercise(again, "", "", [cards[:2]], cards[2:], choices=choices, situation=situation)

    def _switch(self, random: Random) -> Exercise:
        shoe, choices = self._book.shoe, (str(KEEP), str(SWITCH))
        a, b, c, d, upcard = values = random.sample(CARDS, 5, counts=[5 * n for n in shoe.counts])
        if a == c or b == d or shoe.shortage(tuple(values)):  # A switch would change nothing.
            return self._switch(random)
        cards = faces(self._rules, random, values)
        situation = Situation(
            self._rules,
            shoe,
            Hand.of((a, b)),
            upcard,
            choices,
            dealt=(a, b, c, d),
        )
        hands = [cards[:2], cards[2:4]]
        return Exercise(
            "", offer_in(choices), "", hands, cards[4:], choices=choices, situation=situation
        )

    def mark(self, exercise: Exercise, answer: str) -> Marked:
        require_choice("The answer", answer, exercise.choices)
        if not (verdict := exercise.situation and judge(exercise.situation, answer)):
            raise OddsError("This shoe has too few cards to value that hand.")
        return Marked(Mark(verdict.right, "Right." if verdict.right else ""), verdict)

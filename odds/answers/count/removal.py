"""What removing one card does."""

from typing import TYPE_CHECKING

from odds.answers.options import argument
from odds.answers.question import Question, question
from odds.answers.setup import FLOAT, RULES, SHOE, SYSTEM
from odds.answers.views import shows
from odds.game.notation.hands import read_hand, read_upcard, split_question
from odds.game.strategy.indices import decision_name
from odds.report.model import Block, Cell, Figure, Report, Table, percent

if TYPE_CHECKING:
    from odds.counting.removal import Removal


@shows("Removal")
def removal_view(found: "Removal") -> Report:
    measure, kind = "the player's EV", "betting"
    if found.plays:
        measure, kind = "the lead of {} over {}".format(*found.plays), "playing"
    effects: list[list[Cell]] = [
        [card, percent(effect, 4, signed=True)] for card, effect in found.effects.items()
    ]
    correlations = {
        system: {kind: correlation, "insurance": found.insurance_correlations[system]}
        for system, correlation in found.correlations.items()
    }
    systems: list[list[Cell]] = [
        [system, *(None if r is None else Figure(r, 3) for r in both.values())]
        for system, both in correlations.items()
    ]
    blocks: list[Block] = [
        (f"With no card removed, {measure} is ", percent(found.value, 4, signed=True), "."),
        Table(["Card", "Change"], effects),
        Table(["System", kind.capitalize(), "Insurance"], systems, "Correlations"),
    ]
    data = {
        "value": found.value,
        "plays": found.plays,
        "effects": found.effects,
        "correlations": correlations,
    }
    sheet = Table(["card", "effect"], effects)
    return Report("The effect of removing one card", "strategy optimal", blocks, data, sheet)


@question
class RemovalQuestion(Question, name="count removal", takes=RULES + SHOE + SYSTEM + FLOAT):
    """What removing one card does to the round, or to one decision.

    Examples:
      odds count removal --decks 1
      odds count removal 16 vs 10
    """

    decision: str | None = argument("[HAND vs UPCARD]", None)

    def answer(self) -> Report:
        asked = split_question(self.decision) if self.decision else ()
        found = self.setup.game.removal(*asked)
        view = removal_view(found)
        if asked:
            decision = decision_name(read_hand(asked[0]), read_upcard(asked[1]))
            view = view._replace(title=f"{view.title} on {decision}")
        rough = isinstance(found.value, float)
        return self.setup.about(
            view, inexact="" if rough else "a correlation has a square root in it"
        )

"""What removing one card does."""

from dataclasses import replace
from typing import TYPE_CHECKING

from odds.answers.options import argument, option
from odds.answers.question import Question, question
from odds.answers.setup import FLOAT, RULES, SHOE, SYSTEM
from odds.answers.sidebet import PAYS, SIDE_BET_RULES, bet_document, is_bet_file
from odds.answers.views import shows
from odds.game.notation.hands import read_hand, read_upcard, split_question
from odds.game.strategy.indices import decision_name
from odds.report.model import Block, Cell, Figure, Report, Table, percent
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.counting.removal import Removal

SQUARE_ROOT = "a correlation has a square root in it"
AVERAGED = (
    "Each effect is the average over the suits, and over the ranks of ten. A count of one suit or "
    "rank may gain more than these show."
)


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
    """What removing one card does to the round, a decision or a side bet.

    Examples:
      odds count removal --decks 1
      odds count removal 16 vs 10
      odds count removal --sidebet lucky-ladies
    """

    decision: str | None = argument("[HAND vs UPCARD]", None)
    sidebet: str | Document | None = option("A side bet, or its file.", "NAME", is_file=is_bet_file)
    pays: str | None = option(f"For --sidebet. {PAYS}", "TABLE")

    def _on_side_bet(self, given: str | Document) -> Report:
        from odds.sidebets.definition import read_definition

        if self.decision:
            raise OddsError("--sidebet and a hand are two questions: keep one.")
        setup, document = replace(self.setup, shown_rules=SIDE_BET_RULES), bet_document(given)
        view = removal_view(setup.game.sidebet_removal(document, self.pays))
        bet = read_definition(document)
        view = view._replace(
            title=f"{view.title} on {bet.name}",
            context="",
            blocks=[*view.blocks, AVERAGED] if bet.needs_suits else view.blocks,
        )
        return setup.about(view, inexact=SQUARE_ROOT)

    def answer(self) -> Report:
        if self.sidebet is not None:
            return self._on_side_bet(self.sidebet)
        if self.pays is not None:
            raise OddsError("--pays is a side bet's table: add --sidebet.")
        asked = split_question(self.decision) if self.decision else ()
        found = self.setup.game.removal(*asked)
        view = removal_view(found)
        if asked:
            decision = decision_name(read_hand(asked[0]), read_upcard(asked[1]))
            view = view._replace(title=f"{view.title} on {decision}")
        rough = isinstance(found.value, float)
        return self.setup.about(view, inexact="" if rough else SQUARE_ROOT)

"""The house edge, and the mistakes in a chart."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from odds.answers.question import Question
from odds.answers.views import shows
from odds.documents import Document
from odds.report.model import Block, Cell, Figure, Report, Table, percent

if TYPE_CHECKING:
    from odds.analysis.edge import RoundValue
    from odds.analysis.review import Mistake

FAVOURS = "The shoe favours you: raise the bet."
DOES_NOT_FAVOUR = "The shoe does not favour you: keep the bet low."
NO_CUT_CARD = (
    "There is no cut card: each round is dealt from the shoe as stated. Published edges often "
    "assume one, which makes them higher; `odds simulate --penetration` measures that."
)


def _mistakes(found: list["Mistake"]) -> Block:
    if not found:
        return "The chart has no mistakes: no cell of basic strategy would improve it."
    rows: list[list[Cell]] = [
        [m.row, m.upcard, m.plays, m.should_play, percent(m.cost, 5)] for m in found
    ]
    columns = ["Hand", "Upcard", "Chart", "Basic", "Adds to the edge"]
    return Table(columns, rows, "Mistakes, costliest first (each as if corrected alone)")


@shows("RoundValue")
def round_view(round_: "RoundValue") -> Report:
    by_upcard: list[list[Cell]] = [
        [card, percent(round_.upcard_chances[card]), percent(value, 4, signed=True)]
        for card, value in round_.by_upcard.items()
    ]
    blocks: list[Block] = [
        ("The player's EV is ", percent(round_.ev, 4, signed=True), " of the first bet."),
        Table(["Upcard", "Chance", "Player's EV"], by_upcard),
    ]
    in_all: list[Cell] = ["all", Figure(sum(round_.upcard_chances.values())), Figure(round_.ev)]
    sheet = Table(["upcard", "probability", "ev"], [*by_upcard, in_all])
    data = {"house_edge": -round_.ev, **vars(round_)}
    return Report("House edge", "", blocks, data, sheet, headline=percent(-round_.ev, 4))


@dataclass(frozen=True, kw_only=True)
class EdgeQuestion(Question, name="edge"):
    takes_count = True

    strategy: str | Document = "optimal"

    def answer(self) -> Report:
        setup, play = self.setup, self.setup.strategy(self.strategy)
        round_ = setup.game.round(play)
        view = round_view(round_)
        blocks = list(view.blocks)
        data: dict[str, Any] = dict(view.data)
        if count := setup.count_after():
            data["raise_bet"] = round_.ev > 0
            counted = "" if setup.count else f"{setup.describe_count(count)}. "
            blocks.insert(1, counted + (FAVOURS if round_.ev > 0 else DOES_NOT_FAVOUR))
        if isinstance(self.strategy, Document):
            data["mistakes"] = setup.game.mistakes(play)
            blocks.append(_mistakes(data["mistakes"]))
        return setup.about(
            view._replace(blocks=[*blocks, NO_CUT_CARD], data=data),
            "counted before the deal" if setup.count else "",
            strategy=self.strategy,
        )

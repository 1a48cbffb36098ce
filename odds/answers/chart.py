"""Basic strategy as a report and a card, and the hands that overrule it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.ev import every_play
from odds.answers.options import option, switch
from odds.answers.question import Question, question
from odds.answers.views import shows
from odds.counting.spread import USUAL_PENETRATION
from odds.report.model import Block, Cell, Figure, Report, Style, Table, percent
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.analysis.review import ChartException
    from odds.game.strategy.chart import Chart
    from odds.report.charts import EVTable, Notes

LISTED = 40
UNDEALT = "Where this shoe cannot deal a cell, it holds no advice: just H below 17, and S from 17."


@shows("Chart")
def chart_view(chart: "Chart", notes: "Notes | None" = None) -> Report:
    from odds.report import charts

    blocks: list[Block] = [*charts.grids(chart, notes or {}), *charts.how_to_read(chart)]
    return Report("Strategy chart", "", blocks, chart.tables, charts.sheet(chart))


@shows("CellEVs")
def cell_evs_view(evs: "EVTable") -> Report:
    table = every_play(evs)
    return Report("The EVs behind each cell", "first decision", [table], {}, table)


def _with_exceptions(report: Report, found: list["ChartException"]) -> Report:
    from odds.game.strategy.rows import EXCEPTIONS

    rows: list[list[Cell]] = [
        [e.hand, e.upcard, e.play, e.instead_of, Figure(e.gain), percent(e.gain_per_round, 6)]
        for e in found
    ]
    columns = ["Cards", "Upcard", "Play", "Instead of", "Gain", "Per round"]
    blocks: list[Block] = [Table(columns, rows[:LISTED], f"{EXCEPTIONS}, by value")]
    if len(rows) > LISTED:
        rest = percent(sum(each.gain_per_round for each in found[LISTED:]), 6)
        blocks.append(
            (f"{len(rows) - LISTED} more gain ", rest, " together; CSV and JSON list them all.")
        )
    return report._replace(
        blocks=[*report.blocks, *(blocks if rows else ["No hand's cards overrule its total."])],
        data={**report.data, "exceptions": found},
        sheet=Table(["hand", "upcard", "play", "instead_of", "gain", "gain_per_round"], rows),
    )


@question
class ChartQuestion(Question, name="chart"):
    """Basic strategy, derived for your rules and shoe.

    Examples:
      odds chart --rules "2D H17 LS"
      odds chart --decks 1 --exceptions
      odds chart --indices i18 --system KO
      odds chart --rules "Spanish 21" --output card.html
    """

    exceptions: bool = switch("List the hands whose cards overrule their total.")
    indices: str | Document | None = options.indices()
    penetration: str = option("For --indices: how much is dealt.", "SHARE", USUAL_PENETRATION)
    strategy: str | Document = options.strategy("basic", "For --indices: your own chart.")
    deck_estimate: str = options.deck_estimate()
    evs: bool = False
    """Whether the data lists every cell with its meaning and its EVs, as the page shows them."""

    @classmethod
    def of(cls, given: Mapping[str, Any], **listeners: Any) -> Question:
        """With indices, the chart is an index card."""
        if cls is ChartQuestion and given.get("indices"):
            from odds.answers.count.card import IndexCardQuestion

            return IndexCardQuestion.of(given, **listeners)
        for_a_card = (given.get(name) for name in ("penetration", "strategy", "deck_estimate"))
        if not given.get("indices") and any(each not in (None, "exact") for each in for_a_card):
            raise OddsError("--penetration, --strategy and --deck-estimate need --indices: add it.")
        return super().of(given, **listeners)

    @property
    def has_cut_card(self) -> bool:
        return bool(self.indices)

    @property
    def chart(self) -> "Chart":
        return self.setup.game.chart()

    @property
    def notes(self) -> "Notes":
        """What to print in cells beside their plays. An index card puts its counts here."""
        return {}

    def answer(self) -> Report:
        setup, game = self.setup, self.setup.game
        view = chart_view(self.chart, self.notes)
        lean = not game.shoe.infinite and min(game.shoe.counts) < 3
        blocks = [*view.blocks, UNDEALT] if lean else view.blocks
        data = {**view.data, "grids": self._grids()} if self.evs else view.data
        view = view._replace(title="Basic strategy", blocks=blocks, data=data)
        report = setup.about(view, "counted before the deal" if setup.count else "")
        return _with_exceptions(report, game.exceptions()) if self.exceptions else report

    def _grids(self) -> list[dict[str, Any]]:
        from odds.report import charts

        return charts.described(self.chart, self.setup.game.cell_evs(), self.notes)

    def written(self, report: Report, form: str, style: Style) -> str:
        from odds.report import charts

        if form != "html":
            return super().written(report, form, style)
        rest = report._replace(blocks=report.blocks[len(list(charts.sections(self.chart))) :])
        return charts.card(rest, self.chart, self.setup.game.cell_evs(), style, self.notes)

"""The index card: a chart with the counts in its cells."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from odds.answers import options
from odds.answers.chart import ChartQuestion
from odds.answers.count.indices import count_words, index_data
from odds.answers.count.table import counting
from odds.answers.options import REQUIRED
from odds.answers.question import question
from odds.counting.spread import cut_card
from odds.game.count import show_count
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import QUESTIONS, IndexPlays, no_indices
from odds.game.strategy.sets import require_indices
from odds.report.model import Cell, Report, Table
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.game.strategy.rows import Place
    from odds.report.charts import Notes

HOW_TO_READ = (
    "A bracket overrules its cell: [S-1] is stand at -1 or more and hit below, [D+1] is double "
    "from +1 and the cell's other play below, and [P<+8] is split only below +8. Ask in turn "
    "whether to surrender (R), split (P), double (D) and stand (S). A pair that is not split "
    "follows the brackets of its total."
)


@question
class IndexCardQuestion(ChartQuestion, name="index card"):
    """What `chart` is with indices."""

    depth_needs_count = False
    indices: str | Document = options.indices(REQUIRED)

    @cached_property
    def chart(self) -> Chart:
        if not isinstance(chart := self.setup.strategy(self.strategy), Chart):
            raise OddsError("An index card is a chart: use the strategy basic, or a chart's file.")
        return chart

    @cached_property
    def plays(self) -> IndexPlays:
        given = require_indices(self.indices)
        return self.setup.game.index_plays(given, self.penetration, self.chart, self.deck_estimate)

    @property
    def notes(self) -> "Notes":
        notes = defaultdict(list)
        for play in QUESTIONS:
            for each in self.plays:
                if each.play == play and each.row is not None:
                    notes[each.row, each.upcard].append(each.note)
        return {place: " ".join(own) for place, own in notes.items()}  # type: ignore[misc]

    def _sheet(self, plain: Table) -> Table:
        chart, notes = self.chart, self.notes

        def cell(place: "Place") -> str:
            return f"{chart[place]}[{notes[place]}]" if place in notes else chart[place]

        rows: list[list[Cell]] = [
            [str(row), *(cell((row, up)) for up in chart.columns)] for row in chart.lines
        ]
        if insurance := " ".join(each.note for each in self.plays.insurance):
            rows.append(["insurance", *[""] * (len(chart.columns) - 1), f"[{insurance}]"])
        return plain._replace(rows=rows)

    def answer(self) -> Report:
        if self.setup.count or self.setup.depth is not None or self.exceptions:
            raise OddsError(
                "An index card is for every count: give no count, depth or --exceptions."
            )
        if self.setup.rules.exposed or self.setup.rules.switch:
            raise no_indices(self.setup.rules)
        plays, report = self.plays, super().answer()
        system = self.setup.counting.estimating(self.deck_estimate)
        insurance = " ".join(f"Insure {each.when}." for each in plays.insurance) or "Never insure."
        words = f"{insurance} {count_words(system.count_name)} {HOW_TO_READ}"
        if system.by_running_count:
            words += f" Start the count at {show_count(system.first_count(self.setup.game.shoe))}."
        data = {"system": system.name, "count_name": system.count_name}
        given = counting(system, cut_card(self.penetration, self.setup.game.shoe))
        return report._replace(
            title="Index card",
            context=f"{report.context}; {given}; strategy {self.strategy}; indices {self.indices}",
            blocks=[*report.blocks, words],
            data={**report.data, **data, "index_plays": index_data(plays)},
            sheet=self._sheet(report.sheet),
        )

"""The EV of each shoe in a sheet. It is a stream of rows, so it has no JSON route."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TextIO

from odds.answers import options
from odds.answers.options import switch
from odds.answers.question import Question, question
from odds.answers.setup import ALL_RULES, FLOAT, RULES, Setup
from odds.game.notation.numbers import tidy
from odds.game.rulebook import rulebook
from odds.game.strategy import built_in_name
from odds.game.strategy.chart import Chart
from odds.report.data import as_text_cell, number_cells
from odds.report.model import Cell, Report, Style, Table, ev
from odds.support.documents import Document
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.batch.evaluate import Valuer
    from odds.batch.run import ValuedRow
    from odds.batch.sheet import ShoeRow, ShoeSheet

MAX_REPORTED_ROWS = 10_000
"""Formats other than CSV hold all their rows in memory."""
ADDED = (("ev", "ev_exact"), ("error",))


def _added(header: list[str]) -> Iterator[str]:
    """The new columns' names, numbered where the input has them already."""
    taken = {heading.strip().lower() for heading in header}
    for group in ADDED:
        names, number = list(group), 1
        while taken.intersection(names):
            number += 1
            names = [f"{name}_{number}" for name in group]
        yield from names


def csv_pieces(sheet: "ShoeSheet", found: Iterable["ValuedRow"], style: Style) -> Iterator[str]:
    """The lines of the output. An Excel that saves semicolons would take 0.002 for two."""
    separator, point = ";," if sheet.has_semicolons else ",."
    writer = csv.writer(SimpleNamespace(write=str), delimiter=separator)

    def line(theirs: list[str], *ours: str) -> str:
        # Only a writer that ends its rows in CR LF quotes a lone CR.
        return f"{writer.writerow([*map(as_text_cell, theirs), *ours])[:-2]}\n"

    yield line(sheet.header, *_added(sheet.header))
    for row in found:
        decimal, fraction = number_cells(row.ev, style)
        yield line(row.cells, decimal.replace(".", point), fraction, row.error)


def all_rows(sheet: "ShoeSheet") -> list["ShoeRow"]:
    if len(rows := list(islice(sheet, MAX_REPORTED_ROWS + 1))) > MAX_REPORTED_ROWS:
        raise OddsError(f"Past {MAX_REPORTED_ROWS:,} rows the output must be --format csv.")
    return rows


@question
class Batch(Question, takes=RULES + FLOAT):
    """How the rows are to be read and played."""

    dealt: bool = switch("The rows count cards dealt from --decks, not left.")
    strategy: str | Document = options.strategy()

    def __post_init__(self) -> None:
        basic = isinstance(self.strategy, str) and built_in_name(self.strategy) == "basic"
        if "decks" in self.setup.changes and not (self._decks_matter or basic):
            raise OddsError(
                "Each row is its own shoe, so --decks has no use: add --dealt if the rows count "
                "the cards dealt from those decks, or --strategy basic for their chart."
            )
        if self.dealt and self.setup.rules.decks is None:
            raise OddsError("Dealt cards do not change the infinite deck: give a number of decks.")

    @property
    def _decks_matter(self) -> bool:
        return self.dealt or rulebook(self.setup.rules).suits.matter

    @cached_property
    def valuer(self) -> "Valuer":
        from odds.batch.evaluate import Valuer

        setup = self.setup
        return Valuer.of(setup.rules, setup.strategy(self.strategy), not setup.use_float)

    def sheet(self, stream: TextIO) -> "ShoeSheet":
        from odds.batch.sheet import ShoeSheet

        return ShoeSheet(stream, rulebook(self.setup.rules).shoe if self.dealt else None)

    def settings(self, header: list[str]) -> tuple[Any, Any]:
        """What a run must share with one that it takes up: as now, and as release 1.0 had it."""
        play, rules, floats = self.valuer.strategy, self.setup.rules, self.setup.use_float
        cells = (play.hard, play.soft, play.pairs) if isinstance(play, Chart) else self.strategy
        shared = rules.settings(), cells, floats, header
        return (*shared, _contents(self.strategy), self.dealt), None if self.dealt else shared

    def remark(self, row: "ValuedRow") -> str:
        """Why a row has no value, or one that is off by more than rounding."""
        if row.is_inexact:
            return f"The EV is inexact, since {replace(self.setup, use_float=False).why_inexact}."
        return row.error

    @cached_property
    def _shown(self) -> Setup:
        shown = [rule for rule in ALL_RULES if rule != "decks" or self._decks_matter]
        return replace(self.setup, shown_rules=shown)

    @property
    def _given(self) -> list[str]:
        return [
            "the rows count cards dealt" if self.dealt else "",
            f"strategy {self.strategy}",
            "in floats" if self.setup.use_float else "",
        ]

    @property
    def context(self) -> str:
        return self._shown.context(*self._given)

    def report(self, header: list[str], found: list["ValuedRow"]) -> Report:
        rows: list[list[Cell]] = [
            [*row.cells, None if row.ev is None else ev(row.ev, 6), row.error] for row in found
        ]
        table = Table([*header, "ev", "error"], rows)
        listed = [row._asdict() | {"error": row.error or None} for row in found]
        data = {"strategy": str(self.strategy), "columns": header, "rows": listed}
        return self._shown.report(
            "The player's EV for each shoe", [table], data, table, self._given
        )


def _contents(given: str | Document) -> object:
    return (
        (given.data, *map(_contents, given.parts)) if isinstance(given, Document) else tidy(given)
    )

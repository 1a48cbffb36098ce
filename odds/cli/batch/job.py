"""One run of `odds batch`: its input, its workers, its progress and its output."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

import click
from tqdm import tqdm

from odds.batch.evaluate import evaluate_shoes
from odds.batch.journal import Journal
from odds.batch.run import Evaluate, Result, finished, results, resumed
from odds.batch.sheet import ShoeRow, ShoeSheet
from odds.cli.output import Output, note
from odds.cli.setup import Setup
from odds.documents import decoded
from odds.errors import OddsError
from odds.files import blaming
from odds.report.data import as_text_cell, csv_lines, number_cells
from odds.report.formats import render
from odds.report.model import Cell, Report, Table, ev
from odds.strategy import read_strategy
from odds.strategy.chart import Chart
from odds.workers import workers_for

MAX_REPORTED_ROWS = 10_000
"""Formats other than CSV hold all their rows in memory."""
ADDED = (("ev", "ev_exact"), ("error",))
AHEAD = 4
"""Shoes handed out in advance, for each worker."""


def _open(file: str, stack: ExitStack) -> TextIO:
    if file == "-":
        return decoded(sys.stdin.buffer, "standard input")
    with blaming("read", file):
        return decoded(stack.enter_context(Path(file).expanduser().open("rb")), file)


def _length(file: str) -> int | None:
    """About how many rows there are, if a progress bar wants to know and the file can say."""
    if file == "-" or not sys.stderr.isatty() or not Path(file).is_file():
        return None
    with ExitStack() as stack:
        return sum(1 for line in _open(file, stack) if line.strip()) - 1


def _added(header: list[str]) -> Iterator[str]:
    """The new columns' names, numbered where the input has them already."""
    taken = {heading.strip().lower() for heading in header}
    for group in ADDED:
        names, number = list(group), 1
        while taken.intersection(names):
            number += 1
            names = [f"{name}_{number}" for name in group]
        yield from names


class Job:
    def __init__(self, setup: Setup, strategy: str, out: Output) -> None:
        self.setup, self.strategy, self.out = setup, strategy, out
        self.form = out.chosen or "csv"
        self.play = read_strategy(strategy, lambda: setup.game.chart())
        self.given = [f"strategy {strategy}", "in floats" if setup.use_float else ""]
        self.bad_rows = 0

    def run(self, file: str, jobs: int, scheduler: str | None, resume: bool) -> None:
        with ExitStack() as stack:
            sheet = ShoeSheet(_open(file, stack))
            rows, evaluate = self._rows(sheet), self._evaluator(jobs, scheduler, stack)
            if self.form == "csv":
                note(self.setup.context(*self.given))
            path = self.out.path
            if path is None or (path.exists() and not path.is_file()):
                self._write(sheet.header, self._watched(results(rows, evaluate), file))
                return
            journal = stack.enter_context(closing(Journal(path, self._settings(sheet), resume)))
            for _ in self._watched(resumed(rows, evaluate, journal), file):
                pass
            self._write(sheet.header, finished(journal))
            journal.discard()

    def _settings(self, sheet: ShoeSheet) -> object:
        """All that a run must share with the one that it takes up."""
        play = self.play
        cells = (play.hard, play.soft, play.pairs) if isinstance(play, Chart) else self.strategy
        return self.setup.rules.settings(), cells, self.setup.use_float, sheet.header

    def _rows(self, sheet: ShoeSheet) -> Iterator[ShoeRow]:
        if self.form == "csv":
            return iter(sheet)
        if len(rows := list(islice(sheet, MAX_REPORTED_ROWS + 1))) > MAX_REPORTED_ROWS:
            raise OddsError(f"Past {MAX_REPORTED_ROWS:,} rows the output must be --format csv.")
        return iter(rows)

    def _evaluator(self, jobs: int, scheduler: str | None, stack: ExitStack) -> Evaluate:
        executor, workers = stack.enter_context(workers_for(jobs, scheduler))
        return partial(
            evaluate_shoes,
            rules=self.setup.rules,
            strategy=self.play,
            exact=not self.setup.use_float,
            executor=executor,
            ahead=AHEAD * workers,
        )

    def _watched(self, found: Iterable[Result], file: str) -> Iterator[Result]:
        """Show progress, and report and count the bad rows as they pass."""
        with tqdm(found, total=_length(file), unit=" shoes", leave=False, disable=None) as bar:
            for result in bar:
                with tqdm.external_write_mode(sys.stdout):
                    if result.error:
                        self.bad_rows += 1
                        click.echo(f"Line {result.line}: {result.error}", err=True)
                    yield result

    def _write(self, header: list[str], found: Iterable[Result]) -> None:
        if self.form == "csv":
            self.out.stream(csv_lines([row]) for row in self._csv_rows(header, found))
        else:
            self.out.write(render(self._report(header, list(found)), self.form, self.out.style))

    def _csv_rows(self, header: list[str], found: Iterable[Result]) -> Iterator[list[str]]:
        yield [*map(as_text_cell, header), *_added(header)]
        for row in found:
            yield [*map(as_text_cell, row.cells), *number_cells(row.ev, self.out.style), row.error]

    def _report(self, header: list[str], found: list[Result]) -> Report:
        rows: list[list[Cell]] = [
            [*row.cells, None if row.ev is None else ev(row.ev, 6), row.error] for row in found
        ]
        table = Table([*header, "ev", "error"], rows)
        listed = [row._asdict() | {"error": row.error or None} for row in found]
        data = {"strategy": self.strategy, "columns": header, "rows": listed}
        return self.setup.report("The player's EV for each shoe", [table], data, table, self.given)

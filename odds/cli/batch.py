"""`odds batch`: its input, its progress and its output."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

from odds.answers.batch import Batch, all_rows, csv_pieces
from odds.answers.options import argument, switch
from odds.answers.question import question
from odds.cli.commands import Parallel, command
from odds.cli.output import Output, note, refuse_overwriting
from odds.report.formats import render
from odds.support import fast
from odds.support.documents import decoded
from odds.support.errors import OddsError
from odds.support.files import blaming, expanded

if TYPE_CHECKING:
    from odds.batch.run import ValuedRow
    from odds.batch.sheet import ShoeSheet

T = TypeVar("T")


def _open(file: str, stack: ExitStack) -> tuple[TextIO, bool]:
    """The input, and whether it is live: a pipe or a terminal."""
    name = "standard input" if file == "-" else file
    with blaming("read", name):
        try:
            # Python shuts its own standard input on the way out, and would wait for our reader.
            source = sys.stdin.fileno() if file == "-" else os.path.expanduser(file)  # noqa: PTH111
        except io.UnsupportedOperation:
            return decoded(sys.stdin.buffer, name), False
        stream = open(source, "rb", closefd=file != "-")  # noqa: SIM115
        if live := not stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
            return decoded(stream, name), live
        return decoded(stack.enter_context(stream), name), live


def _length(file: str) -> int | None:
    """About how many rows there are, if a progress bar wants to know and the file can say."""
    if file == "-" or not sys.stderr.isatty() or not Path(file).is_file():
        return None
    with ExitStack() as stack, blaming("read", file):
        return sum(1 for line in _open(file, stack)[0] if line.strip()) - 1


def _reading(file: str, rows: Iterable[T]) -> Iterator[T]:
    with blaming("read", "standard input" if file == "-" else file):
        yield from rows


def _keep_characters() -> None:
    """Users' cells pass through, so a file or pipe gets UTF-8, and a terminal what it can show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


@question
class BatchRun(Parallel, Batch):
    """The round's EV for each shoe in a CSV file.

    FILE (or standard input) has the columns A, 2 ... 9, T, and any others. The output is CSV
    unless told: the same rows with ev, ev_exact and error added. The exit status is 2 if any row
    was bad. To finish an interrupted run into --output, repeat the command.

    Examples:
      odds batch shoes.csv --float --jobs 2 --output evs.csv
      odds batch log.csv --dealt --decks 8
    """

    file: str = argument("[FILE]", "-", one_word=True)
    resume: bool = switch(
        "Take up an interrupted run into --output, or discard it. [resume]",
        True,
        flag="--resume/--restart",
    )


class Job:
    def __init__(self, asked: BatchRun, out: Output) -> None:
        self.asked, self.file, self.out = asked, asked.file, out
        self.form, self.bad_rows = out.chosen or "csv", 0

    def run(self) -> None:
        from odds.batch.journal import Journal
        from odds.batch.run import SheetRun
        from odds.support.workers import workers_for

        with ExitStack() as stack:
            place, valuer = workers_for(self.asked.jobs, self.asked.scheduler), self.asked.valuer
            stream, live = _open(self.file, stack)
            with blaming("read", self.file):
                sheet = self.asked.sheet(stream)
                rows = _reading(self.file, sheet) if self.form == "csv" else all_rows(sheet)
            run, path = SheetRun(rows, valuer, stack.enter_context(place), live), self.out.path
            if self.form == "csv":
                note(self.asked.context)
            if path is None or (path.exists() and not path.is_file()):
                self._write(sheet, self._watched(run.results()))
                return
            journal = Journal(path, *self.asked.settings(sheet.header), self.asked.resume)
            for _ in self._watched(run.resumed(stack.enter_context(closing(journal)))):
                pass
            self._write(sheet, run.finished(journal))
            journal.discard()

    def _watched(self, found: Iterable["ValuedRow"]) -> Iterator["ValuedRow"]:
        """Show progress, and report and count the bad rows as they pass."""
        from tqdm import tqdm

        from odds.batch.evaluate import LONG

        shared = self.out.path is None and self.form == "csv" and sys.stdout.isatty()
        hidden = shared or not sys.stderr.isatty()  # Rows on the terminal are their own progress.
        with tqdm(
            found, total=_length(self.file), unit=" shoes", leave=False, disable=hidden
        ) as bar:
            for count, result in enumerate(bar, 1):
                self.bad_rows += bool(result.error)
                if remark := self.asked.remark(result):
                    tqdm.write(f"Line {result.line}: {remark}", sys.stderr)
                if count == LONG and self.asked.valuer.suits_lanes and (hint := fast.hint()):
                    tqdm.write(hint, sys.stderr)
                yield result

    def _write(self, sheet: "ShoeSheet", found: Iterable["ValuedRow"]) -> None:
        _keep_characters()
        if self.form == "csv":
            pieces = csv_pieces(sheet, found, self.out.style)
            # Without a byte-order mark, Excel does not take a file for UTF-8.
            redirected = sheet.has_semicolons and not sys.stdout.isatty()
            if sheet.is_from_excel if self.out.path else redirected:
                pieces = chain("\ufeff", pieces)
            self.out.stream(pieces)
        else:
            report = self.asked.report(sheet.header, list(found))
            self.out.write(render(report, self.form, self.out.style))


@command(BatchRun)
def batch(asked: BatchRun, out: Output) -> None:
    if out.path:
        inputs = [*out.inputs, expanded(asked.file)]
        for written in (out.path, Path(f"{out.path}.partial")):
            refuse_overwriting("--output", written, inputs)
    (job := Job(asked, out)).run()
    if job.bad_rows:
        raise OddsError(f"{job.bad_rows} of the rows could not be evaluated: see the error column.")

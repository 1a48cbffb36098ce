"""Where and how a command's answer is written: the options that every command shares."""

import os
import shutil
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from odds.cli.options import Command, Whole, choice, with_options
from odds.cli.overwriting import protect_inputs
from odds.report.formats import MAX_PLACES, WRITERS, render
from odds.report.model import Report, Style
from odds.support.errors import OddsError, quoted, require_range
from odds.support.files import blaming, require_writable, write_whole

if TYPE_CHECKING:
    from odds.answers.question import Question
    from odds.report.plots import Plot

SUFFIXES = {f".{form}": form for form in ("json", "csv", "markdown", "html")}
SUFFIXES |= {".md": "markdown", ".tex": "latex", ".htm": "html"}
NOT_TEXT = (".pdf", ".xls", ".xlsx", ".ods", ".doc", ".docx", ".png", ".jpg", ".svg")


def note(text: str) -> None:
    progress_bar().clear()
    click.echo(click.wrap_text(text, width=80), err=True)


def style_for(stream: TextIO) -> Style:
    terminal = stream.isatty()
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = max(shutil.get_terminal_size().columns, 60) if terminal else 80
    return Style(colour=colour, unicode="utf" in (stream.encoding or "").lower(), width=width)


class ProgressBar:
    """A bar on a terminal's standard error, once the work has proved slow."""

    DELAY = 0.3

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._bar: Any = None

    def __call__(self, share: float) -> None:
        if (
            self._bar is None
            and time.monotonic() - self._start > self.DELAY
            and sys.stderr.isatty()
        ):
            from tqdm import tqdm

            self._bar = tqdm(
                total=1, leave=False, bar_format="{percentage:3.0f}% |{bar}| {elapsed}"
            )
        if self._bar is not None:
            self._bar.n = share
            self._bar.refresh()

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def progress_bar() -> ProgressBar:
    """The running command's one bar."""
    context = click.get_current_context()
    if "progress" not in context.meta:
        context.meta["progress"] = ProgressBar()
        context.call_on_close(context.meta["progress"].clear)
    bar: ProgressBar = context.meta["progress"]
    return bar


@dataclass(frozen=True)
class Output:
    chosen: str | None
    """The format that was asked for, by name or by the file's suffix."""
    path: Path | None
    style: Style

    @property
    def form(self) -> str:
        return self.chosen or "text"

    def stream(self, pieces: Iterable[str]) -> None:
        progress_bar().clear()
        if self.path:
            write_whole({self.path: (piece.encode("utf-8", "replace") for piece in pieces)})
            return
        for piece in pieces:
            with blaming("write to", "standard output"):
                click.echo(piece, nl=False, color=True)  # Nothing is to be stripped.

    def write(self, text: str) -> None:
        self.stream([text])

    def answer(self, question: "Question") -> None:
        """Send the answer to a question that has its own way of writing some format."""
        report = question.answer()
        assert isinstance(report, Report)
        self._send(report, question.written(report, self.form, self.style))

    def send(self, report: Report) -> None:
        self._send(report, render(report, self.form, self.style))

    def _send(self, report: Report, text: str) -> None:
        self.write(text)
        if self.form == "csv":  # A rectangle has no room for this.
            note(report.context)
        if self.path and sys.stderr.isatty():
            note(f"Wrote {self.path}.")


def _target(path: str | None) -> Path | None:
    if path is None or path in ("-", "/dev/stdout"):
        return None
    require_writable(target := Path(os.path.expanduser(path)))  # noqa: PTH111 (never raises)
    return target


def output_options(command: Command) -> Command:
    """Adds the options, and passes the command an `out`."""

    @wraps(command)
    def run(
        form: str | None, output: str | None, exact: bool, digits: int | None, **rest: Any
    ) -> Any:
        if digits is not None:
            require_range("--digits", digits, 0, MAX_PLACES)
        if exact and click.get_current_context().params.get("use_float"):
            raise OddsError("--float gives no fractions for --exact to show: keep one of them.")
        path = _target(output)
        protect_inputs(path, rest.get("plot"))
        if path and not form and path.suffix.lower() in NOT_TEXT:
            raise OddsError(
                f"--output writes no {path.suffix} files: name a .csv, .html, .json, .md, .tex or "
                ".txt file. For a PDF, print the .html from a browser. Pictures come from --plot."
            )
        style = Style(unicode=True) if path else style_for(sys.stdout)
        form = form or (SUFFIXES.get(path.suffix.lower()) if path else None)
        return command(out=Output(form, path, style._replace(exact=exact, digits=digits)), **rest)

    return with_options(
        click.option(
            "--format",
            "form",
            type=choice(*WRITERS),
            help="Default: text, or as the output file's suffix says.",
        ),
        click.option(
            "--output", "-o", metavar="FILE", help="Write to a file, whole or not at all."
        ),
        click.option("--exact", is_flag=True, help="Show whole fractions in place of decimals."),
        click.option("--digits", type=Whole(), help="Decimal places to show."),
    )(run)


def _plot_path(context: click.Context, option: click.Parameter, text: str | None) -> Path | None:
    if text is None or context.resilient_parsing:
        return None
    if not text.lower().endswith((".png", ".svg")):
        raise OddsError(f"Cannot plot to {quoted(text)}: name a .png or .svg file.")
    if not find_spec("matplotlib"):
        raise OddsError(
            "--plot needs matplotlib, the optional extra 'plot': pip install matplotlib."
        )
    return _target(text)


plot_option = click.option(
    "--plot", metavar="FILE", callback=_plot_path, help="Also draw a picture (.png or .svg)."
)


def plotter(path: Path, report: Report, x_label: str, y_label: str, title: str = "") -> "Plot":
    from odds.report.plots import Plot

    return Plot(path, title or report.title, report.context, x_label, y_label)

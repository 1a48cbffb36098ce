"""Where and how a command's answer is written."""

import os
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import click

from odds.answers.question import Picture
from odds.report.formats import render
from odds.report.model import Report, Style
from odds.support.errors import OddsError, quoted
from odds.support.files import blaming, expanded, require_writable, write_whole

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


def target(path: str | None) -> Path | None:
    """The file to write, or None for standard output."""
    if path is None or path in ("-", "/dev/stdout"):
        return None
    require_writable(found := expanded(path))
    return found


def format_of(path: Path | None) -> str | None:
    """The format that a file's suffix asks for."""
    suffix = path.suffix.lower() if path else ""
    if suffix in NOT_TEXT:
        raise OddsError(
            f"--output writes no {suffix} files: name a .csv, .html, .json, .md, .tex or "
            ".txt file. For a PDF, print the .html from a browser. Pictures come from --plot."
        )
    return SUFFIXES.get(suffix)


def _identity(file: Path | int) -> tuple[int, int] | None:
    """What links to one ordinary file have in common. A device or pipe loses nothing."""
    with suppress(OSError, ValueError):
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
        return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
    return None


def refuse_overwriting(option: str, path: Path | None, inputs: Iterable[Path | int]) -> None:
    if path and (written := _identity(path)) and written in map(_identity, inputs):
        raise OddsError(
            f"{option} would write over {quoted(path)}, which is an input of this command: "
            "name another file."
        )


@dataclass(frozen=True)
class Output:
    chosen: str | None
    """The format that was asked for, by name or by the file's suffix."""
    path: Path | None
    style: Style
    plot: Path | None
    inputs: list[Path | int]
    """The files that the command reads, which it must not write over."""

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

    def send(self, report: Report, write: Callable[[Report, str, Style], str] = render) -> None:
        self.write(write(report, self.form, self.style))
        if self.form == "csv":  # A rectangle has no room for this.
            note(report.context)
        if self.path and sys.stderr.isatty():
            note(f"Wrote {self.path}.")

    def draw(self, report: Report, drawing: Callable[[Report, Picture], None]) -> None:
        if self.plot:
            from odds.report.plots import Plot

            drawing(report, partial(Plot, self.plot, report))

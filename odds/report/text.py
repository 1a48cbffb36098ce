"""Reports for a terminal."""

import re
import textwrap
from collections.abc import Iterator

from tabulate import DataRow, Line, TableFormat, tabulate

from odds.report.cells import alignments, body, show
from odds.report.model import Bar, Cell, Figure, Play, Report, Style, Table

COLOURS = {
    "stand": "yellow",
    "hit": "white",
    "double": "green",
    "split": "cyan",
    "surrender": "red",
    "rescue": "red",
    "keep": "yellow",
    "switch": "cyan",
}
_BRIGHT_BACKGROUNDS = {"red": 101, "green": 102, "yellow": 103, "cyan": 106, "white": 107}
_BOLD, _BLACK, _RESET = "\x1b[1m", "\x1b[30m", "\x1b[0m"
_TIGHT = TableFormat(
    None, Line("", "-", " ", ""), None, None, DataRow("", " ", ""), DataRow("", " ", ""), 0, None
)
_NARROWEST_TEXT, _SHORTEST_BAR = 24, 8


def _cell(cell: Cell, style: Style) -> str:
    text = show(cell, style)
    if isinstance(cell, Play) and style.colour:
        return f"{_BLACK}\x1b[{_BRIGHT_BACKGROUNDS[COLOURS[cell.action]]}m{text}{_RESET}"
    if isinstance(cell, Figure) and cell.fraction and len(text) > style.width - 12:
        return text.replace("/", "\n/")
    return text


def _width(text: str) -> int:
    return max(map(len, re.sub(r"\x1b\[\d+m", "", text).splitlines()))


def _draw(table: Table, cells: list[list[str]], columns: list[int], style: Style) -> str:
    """The chosen columns, set closer or with their words folded if that makes them fit."""
    headers, aligned = ([each[at] for at in columns] for each in (table.columns, alignments(table)))
    rows = [[row[at] for at in columns] for row in cells]

    def drawn(form: str | TableFormat) -> str:
        return tabulate(
            rows, headers, form, disable_numparse=True, colalign=aligned if rows else None
        )

    excess = _width(text := drawn("simple")) - style.width
    if 0 < excess < len(columns) and not any("\n" in cell for row in rows for cell in row):
        return drawn(_TIGHT)
    wordy = [
        (max(len(row[at]) for row in rows), at)
        for at in range(len(columns))
        if rows and aligned[at] == "left"
    ]
    if excess > 0 and wordy and max(wordy)[0] - excess >= _NARROWEST_TEXT:
        longest, at = max(wordy)
        for row in rows:
            row[at] = textwrap.fill(row[at], longest - excess, break_on_hyphens=False)
        return drawn("simple")
    return text


def _with_shorter_bars(table: Table, style: Style) -> Style:
    """Bars give up some of their length if that lets the table fit."""
    if not any(isinstance(cell, Bar) for row in table.rows for cell in row):
        return style
    cells = [[_cell(cell, style) for cell in row] for row in table.rows]
    unbounded = style._replace(width=10**6)
    excess = _width(_draw(table, cells, list(range(len(table.columns))), unbounded)) - style.width
    shorter = style.bar_width - excess
    return style._replace(bar_width=shorter) if excess > 0 and shorter >= _SHORTEST_BAR else style


def _panels(table: Table, style: Style) -> Iterator[str]:
    """The table, cut into as few panels as fit. Each repeats the first column."""
    style = _with_shorter_bars(table, style)
    cells = [[_cell(cell, style) for cell in row] for row in table.rows]
    waiting = list(range(1, len(table.columns)))
    while waiting:
        for count in range(len(waiting), 0, -1):
            if _width(text := _draw(table, cells, [0, *waiting[:count]], style)) <= style.width:
                break
        del waiting[:count]
        yield "\n".join(line.rstrip() for line in text.splitlines())


def _paragraph(text: str, style: Style, bold: bool = False) -> str:
    folded = textwrap.fill(text, style.width, break_long_words=False, break_on_hyphens=False)
    return f"{_BOLD}{folded}{_RESET}" if bold and style.colour else folded


def text(report: Report, style: Style) -> str:
    title, context = (show(each, style) for each in (report.title, report.context))
    parts = [f"{_paragraph(title, style, bold=True)}\n{_paragraph(context, style)}"]
    for block in body(report):
        if isinstance(block, Table):
            heading = (
                f"{_paragraph(show(block.title, style), style, bold=True)}\n" if block.title else ""
            )
            parts.append(heading + "\n\n".join(_panels(block, style)))
        else:
            parts.append(_paragraph("".join(show(cell, style) for cell in block), style))
    return "\n\n".join(parts) + "\n"

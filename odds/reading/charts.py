"""Reading a strategy chart, however it was laid out."""

import re

from odds.game.notation.numbers import unfenced
from odds.game.strategy.chart import Chart
from odds.reading.contents import Sheet, open_sheets
from odds.reading.layouts.draft import Draft
from odds.reading.layouts.entries import Entry
from odds.reading.layouts.grids import Grid
from odds.reading.layouts.labels import Heading, heading_in
from odds.reading.layouts.lists import from_json, is_list, listed
from odds.reading.layouts.shapes import MAX_LINES, MAX_WORDS, cut, is_sideways, stacked, turned
from odds.reading.layouts.words import Legend
from odds.reading.sheets import SPACES
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import Source


def _json_in(sheet: Sheet) -> str | None:
    lines = map(unfenced, sheet.text.splitlines(keepends=True))
    text = "".join("\n" if line.lstrip().startswith("//") else line for line in lines)
    return text if re.match(r"\s*(\{|\[\s*[\[{])", text) else None


def _entries(sheets: list[Sheet], legend: Legend) -> list[Entry]:
    entries: list[Entry] = []
    tables = []
    for sheet in sheets:
        alone = len(sheets) == 1
        heading, source = (Heading(), "") if alone else (heading_in(sheet.name), f"{sheet.name}, ")
        if text := _json_in(sheet):
            (found, lines), separator = from_json(text, heading, source), ""
            entries += found
        else:
            lines, separator = cut(sheet.text, legend)
        if is_list(lines, legend):
            entries += listed(lines, legend, heading, source)
        else:
            tables.append((stacked(lines), heading, separator == SPACES, source))
    sideways = any(is_sideways(lines) for lines, *_ in tables)
    for lines, heading, spaced, source in tables:
        grid = Grid(turned(lines) if sideways else lines, legend, heading, spaced, source)
        first_block = entries[-1].block + 1 if entries else 0
        entries += [entry._replace(block=entry.block + first_block) for entry in grid.entries]
    return entries


def read_chart(document: Source) -> Chart:
    """The chart in a file or a folder. Given as a `Document`, it opens nothing."""
    sheets = open_sheets(document)
    with error_prefix(f"In the chart {quoted(document)}, "):
        texts = (sheet.text for sheet in sheets if not _json_in(sheet))
        lines = [line for text in texts for line in text.split("\n") if line.strip(" \t,;")]
        words = sum(len(re.findall(r"\w+", line)) for line in lines)
        if len(lines) > MAX_LINES or words > MAX_WORDS:
            raise OddsError(f"there are more than {MAX_LINES:,} lines or {MAX_WORDS:,} words.")
        legend = Legend(lines)
        return Draft(_entries(sheets, legend), legend).chart()

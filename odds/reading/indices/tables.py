"""Reading index plays from a file, however it was laid out."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from odds.game.strategy.indices import IndexPlay, IndexPlays
from odds.game.strategy.sets import unknown
from odds.reading.contents import Sheet, open_sheets
from odds.reading.indices.lines import (
    COLUMNS,
    NOTE,
    IndexReader,
    column_of,
    is_header,
    is_record,
)
from odds.reading.sheets import SEPARATORS, Line, rows_of
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import Source

MAX_LINES = 5000
OUTSIDE_BRACKETS = r"\s+(?![^\[]{0,40}\])"
MARKDOWN = r"(?m)\\(?=[][<])|^ *\|"
"""Its escapes, and the bar that opens a row."""


def _from_json(text: str, reader: IndexReader) -> Iterator[IndexPlay]:
    try:
        document = json.loads(text)
        rows = document["index_plays"] if isinstance(document, dict) else document
        named = [{column_of(k) or "": str(v) for k, v in r.items()} for r in rows]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise OddsError(f"JSON must list objects with the keys {', '.join(COLUMNS)}.") from None
    for number, row in enumerate(named, 1):
        with error_prefix(f"entry {number}: "):
            yield reader.record(row)


def _cut(text: str) -> list[Line]:
    """The text cut by whichever separator finds a header, or else the most whole rows."""
    lines = text.splitlines(keepends=True)
    if sum(bool(line.strip(" \t\n,;")) for line in lines) > MAX_LINES:
        raise OddsError(f"an index file has at most {MAX_LINES:,} lines.")
    cuts = [[Line(n, _trimmed(cells)) for n, cells, _ in rows_of(lines, by)] for by in SEPARATORS]
    gap = OUTSIDE_BRACKETS if re.search(NOTE, text) else r"\s{2,}"
    drawn = (re.split(gap, line.strip()) for line in lines)
    cuts.insert(-1, [Line(n, cells) for n, cells in enumerate(drawn, 1) if any(cells)])

    def fit(cut: list[Line]) -> tuple[bool, bool]:
        return any(is_header(row) for _, row, _ in cut), any(is_record(row) for _, row, _ in cut)

    best = max(cuts, key=fit)
    if (best is cuts[-1] and not fit(best)[0]) or not any(fit(best)):
        return [Line(n, [line.strip()]) for n, line in enumerate(lines, 1) if line.strip()]
    return best


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip()[:200] for cell in cells[:100]]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _in_sheet(sheet: Sheet, count_name: str) -> Iterator[IndexPlay]:
    reader = IndexReader(count_name, sheet.name, is_card=bool(re.search(NOTE, sheet.text)))
    if sheet.text.lstrip().startswith(("{", "[")):
        yield from _from_json(sheet.text, reader)
        return
    for number, cells, _ in _cut(
        re.sub(MARKDOWN, "", sheet.text.replace("&lt;", "<").replace("&gt;", ">"))
    ):
        with error_prefix(f"line {number}: "):
            yield from reader.read(cells)


def _require_agreement(indices: IndexPlays) -> None:
    for own in indices.by_place.values():
        for low, high in pairwise(own):
            if low.below == high.below or low.index == high.index:
                raise OddsError(f"it says both {low}, and {high.when}. Keep one.")


def read_indices(sheets: Iterable[Sheet], name: object, count_name: str) -> IndexPlays:
    """`count_name` chooses the column where a table has both true and running counts."""
    with error_prefix(f"In the index file {quoted(name)}, "):
        plays = [play for sheet in sheets for play in _in_sheet(sheet, count_name)]
        if not plays:
            raise OddsError(f"there are no index plays. It needs the columns {','.join(COLUMNS)}.")
        _require_agreement(indices := IndexPlays(tuple(dict.fromkeys(plays))))
    return indices


def open_indices(source: Source, count_name: str) -> IndexPlays:
    if isinstance(source, str) and not os.path.exists(os.path.expanduser(source)):  # noqa: PTH110, PTH111
        raise unknown(source)
    return read_indices(open_sheets(source), source, count_name)

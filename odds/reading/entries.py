"""Any table of figures as entries: each figure, with the labels that say what it is of."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from odds.reading.columns import BLANKS
from odds.reading.counts import is_figure
from odds.reading.lines import Line, read_lines
from odds.reading.words import bare, name_of
from odds.support.errors import OddsError, quoted

MAX_DEPTH = 6
_FIGURES = r"\b(prob\w*|chance|percent\w*|pct|count|freq\w*|ev|expect\w*|share)\b|^(p|n|value|)$"
_NOT_FIGURES = ("rules", "context", "shoe", "action")
"""What our own JSON has beside its figures."""
IsLabel = Callable[[str], object]


class Entry(NamedTuple):
    where: str
    labels: tuple[str, ...]
    """Those at the start of its line and then its column's heading, or else its keys."""
    text: str


class Block(NamedTuple):
    """Entries whose labels line up."""

    title: str
    headings: tuple[str, ...]
    """What stands over each of the labels."""
    entries: list[Entry]


def names_figures(heading: str) -> bool:
    """Whether a heading only says that its column holds the figures, as `probability` does."""
    return bool(heading and re.search(_FIGURES, name_of(heading)))


def _is_header(line: Line, below: Line, is_label: IsLabel) -> bool:
    first, *rest = line.cells
    if any(is_figure(cell) and not is_label(cell) for cell in rest):
        return False
    is_row = first and is_label(first) and len(below.cells) <= len(line.cells)
    return not is_row and any(is_label(cell) or names_figures(cell) for cell in rest)


def _is_row(line: Line, is_label: IsLabel) -> bool:
    figures = sum(map(is_figure, line.cells[1:]))
    if figures > len(line.filled) / 2:
        return True
    if line.spaced:  # It may be prose.
        return figures > 0 and is_figure(line.cells[-1]) and bool(is_label(line.cells[0]))
    return any(map(is_label, line.cells[: 3 if figures else 1])) and len(line.filled) > 1


def _lined_up(line: Line, labels: int, figures: int) -> tuple[list[str], list[str]]:
    """A line's labels and figures. A label such as `A,7` or `hard 16` may have been cut in two."""
    cells, extra = line.cells, len(line.cells) - labels - figures
    if line.spaced and extra < 0:
        raise OddsError(
            f"{line.where} has empty cells, which spaces cannot place: write - in each."
        )
    if extra > 0:
        cells = [(" " if line.spaced else ",").join(cells[: extra + 1]), *cells[extra + 1 :]]
    return cells[:labels], cells[labels:]


def _block(title: str, header: Line | None, rows: list[Line], is_label: IsLabel) -> Block:
    cells = header.cells if header else [""] * (len(rows[0].cells) - 1) + ["value"]
    if is_label(cells[0]) and len(rows[0].cells) > len(cells):  # It has no corner.
        cells = ["", *cells]
    first = next(
        at for at, cell in enumerate(cells) if at and (is_label(cell) or names_figures(cell))
    )
    headings, columns = cells[:first], cells[first:]
    if len(rows[0].cells) < len(cells) and rows[0].spaced:  # Its corner is several words.
        headings = [" ".join(headings)]
    entries = []
    for row in rows:
        labels, texts = _lined_up(row, len(headings), len(columns))
        entries += [
            Entry(row.where, (*labels, column), text)
            for column, text in zip(columns, texts, strict=False)
            if bare(text) not in BLANKS
        ]
    with_figures = {entry.labels[-1] for entry in entries if is_figure(entry.text)}
    return Block(title, (*headings, ""), [e for e in entries if e.labels[-1] in with_figures])


def _blocks_of_lines(lines: list[Line], title: str, is_label: IsLabel) -> Iterator[Block]:
    """Each run of rows, under the last header and the text that lies above the run."""
    header, rows = None, list[Line]()
    for line, below in pairwise([*lines, Line("", [""]), Line("", [""])]):
        is_header = _is_header(line, below, is_label)
        if not is_header and _is_row(line, is_label):
            rows.append(line)
            continue
        if rows:
            yield _block(title, header, rows, is_label)
            title, rows = "", []
        header = line if is_header else header
        title += f"\n{line.cells[0] if is_header and not line.spaced else line.text}"


def _flattened(value: Any, keys: tuple[str, ...]) -> Iterator[Entry]:
    if len(keys) > MAX_DEPTH:
        raise OddsError(f"its keys are nested more than {MAX_DEPTH} deep.")
    if not isinstance(value, Mapping):
        if bare(str(value)) not in BLANKS:
            yield Entry(f"the entry {quoted(' '.join(keys))}", keys, str(value))
    elif value.keys() == {"exact", "value"}:
        yield from _flattened(value["value"], keys)
    elif value.keys() == {"action", "ev"}:
        yield from _flattened(value["ev"], (*keys, str(value["action"])))
    else:
        for key, each in value.items():
            if keys or key not in _NOT_FIGURES:
                parts = key if isinstance(key, tuple) else (key,)
                yield from _flattened(each, (*keys, *map(str, parts)))


def blocks_of_mapping(table: Mapping[Any, Any]) -> Iterator[Block]:
    for depth, entries in groupby(_flattened(table, ()), lambda entry: len(entry.labels)):
        yield Block("", ("",) * depth, list(entries))


def blocks_of_text(text: str, title: str, is_label: IsLabel) -> Iterator[Block]:
    lines = read_lines(text)  # This refuses JSON that is broken or too large.
    if text.lstrip().startswith("{"):
        try:
            document = json.loads(text, parse_float=str)  # A figure keeps its last place.
        except ValueError as error:
            raise OddsError(f"this JSON cannot be read: {error}.") from None
        return blocks_of_mapping(document)
    return _blocks_of_lines(lines, title, is_label)

"""Any table of figures as entries: each figure, with the labels that say what it is of."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from odds.reading import printouts
from odds.reading.columns import BLANKS
from odds.reading.counts import is_figure
from odds.reading.hands import split_decision
from odds.reading.lines import MAX_COLUMNS, MAX_LINES, Line, read_lines
from odds.reading.printouts import IsLabel
from odds.reading.words import bare, name_of
from odds.support.errors import OddsError, quoted

MAX_DEPTH, MANY_LABELS = 6, 5
_FIGURES = r"\b(prob\w*|chance|percent\w*|pct|count|freq\w*|ev|expect\w*|share)\b|^(p|value|)$"
_SIZES = r"n|(total |num |n )?(rounds|hands|trials|samples|games|deals|dealt|sims)"
_NOT_FIGURES = ("rules", "context", "shoe", "action")
"""What our own JSON has beside its figures."""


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


def names_size(heading: str) -> bool:
    """Whether a heading says that its column holds the size of a sample, as `trials` does."""
    return bool(re.fullmatch(_SIZES, name_of(heading)))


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
    tests = (is_label, names_figures, names_size)
    first = next(at for at, cell in enumerate(cells) if at and any(test(cell) for test in tests))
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
    with_figures = {
        column
        for _, (*_, column), text in entries
        if is_figure(text) or (is_label(column) and re.search(r"\d", text))
    }
    return Block(title, (*headings, ""), [e for e in entries if e.labels[-1] in with_figures])


def _respaced(line: Line, below: Line) -> Line:
    """One space is all that pandas leaves between long headings."""
    words = line.text.split()
    is_joined = line.spaced and len(line.cells) < len(words) == len(below.cells)
    return line._replace(cells=words) if is_joined and any(map(is_figure, below.cells)) else line


def _labels_first(lines: list[Line], is_label: IsLabel) -> Iterator[Line]:
    """Under a header such as `count,outcome,upcard`, the labels move ahead of the figures."""
    respaced = map(_respaced, lines, [*lines[1:], Line("", [])])
    for _, run in groupby(respaced, lambda line: len(line.cells)):
        header, *rows = run
        over_figures = [is_label(c) or names_figures(c) or names_size(c) for c in header.cells]
        late = [
            at
            for at, cell in enumerate(header.cells)
            if any(over_figures[:at]) and not (over_figures[at] or is_figure(cell))
            if sum(bool(is_label(row.cells[at])) for row in rows) > len(rows) / 2
        ]
        order = sorted(
            range(len(header.cells)), key=lambda at: at not in late and any(over_figures[: at + 1])
        )
        yield from (e._replace(cells=[e.cells[at] for at in order]) for e in (header, *rows))


def _require_remark(where: str, text: str, is_label: IsLabel, too_many: int) -> None:
    """A line that is passed over may not be mostly figures, or have figures beside labels."""
    words = text.split()
    labels = sum(bool(is_label(word)) for word in words[:MAX_COLUMNS])
    is_row = labels >= too_many and re.search(r"\d[.,]\d|\d{3}", text)
    if is_row or 2 * len(re.findall(r"\d[.,]\d\d", text)) > max(len(words), 2):
        raise OddsError(f"{where} has figures, but is no row that can be read: {quoted(text)}.")


def _blocks_of_lines(lines: list[Line], title: str, is_label: IsLabel) -> Iterator[Block]:
    """Each run of rows, under the last header and the text that lies above the run."""
    header, rows = None, list[Line]()
    for line, below in pairwise([*lines, Line("", [""]), Line("", [""])]):
        is_header = _is_header(line, below, is_label)
        if not is_header and _is_row(line, is_label):
            rows.append(line)
            continue
        known = sum(bool(is_figure(cell) or is_label(cell)) for cell in line.cells)
        is_like_row = rows and 2 * known >= len(line.cells) == len(rows[-1].cells)
        if not is_header:
            _require_remark(line.where, line.text, is_label, 1 if is_like_row else MANY_LABELS)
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


def _by_depth(entries: Iterable[Entry], title: str = "") -> Iterator[Block]:
    for depth, run in groupby(entries, lambda entry: len(entry.labels)):
        yield Block(title, ("",) * depth, list(run))


def blocks_of_mapping(table: Mapping[Any, Any]) -> Iterator[Block]:
    return _by_depth(_flattened(table, ()))


def _named_figures(line: str, is_label: IsLabel) -> tuple[str, list[tuple[str, str]]]:
    return printouts.named_figures(line, lambda w: is_label(w) or names_figures(w) or names_size(w))


def _blocks_of_printout(lines: list[str], title: str, is_label: IsLabel) -> Iterator[Block]:
    """A block for each run of lines that name their figures, under the text above it."""
    read = [(n, *_named_figures(line, is_label)) for n, line in enumerate(lines, 1)]
    for number, start, _ in read:
        _require_remark(f"line {number}", start, is_label, MANY_LABELS)
    for has_figures, run in groupby(read, lambda line: bool(line[2])):
        if not has_figures:
            title += "".join(f"\n{start}" for _, start, _ in run if start)
            continue
        entries = []
        for number, start, named in run:
            if not start and len(named) == 1 and names_size(named[0][0]):
                continue  # The size of the whole run is not that of each upcard's sample.
            labels = ((start,) if is_label(start) else split_decision(start)) or (start,)
            entries += [
                Entry(f"line {number}", (*filter(None, labels), name), text) for name, text in named
            ]
        yield from _by_depth(entries, title)
        title = ""


def _is_printout(lines: list[str], is_label: IsLabel) -> bool:
    """Whether most lines that end in a figure put a name, and a colon or the like, before it."""
    ends = [line for line in lines if re.search(r"\d ?%?[)},]*\s*$", line)]
    marked = (line for line in ends if re.search(r"[:=]|^\(|->", line))
    return sum(bool(_named_figures(each, is_label)[1]) for each in marked) > len(ends) / 2


def blocks_of_text(text: str, title: str, is_label: IsLabel) -> Iterator[Block]:
    text = printouts.unwrapped(text)
    if text.lstrip().startswith("{"):
        return blocks_of_mapping(printouts.read_dict(text))
    if re.match(r"\s*\[\[[^\"]*$", text):
        raise OddsError("its figures have no labels: head each row and each column.")
    written = text.splitlines()
    if len(written) <= MAX_LINES and _is_printout(written, is_label):
        return _blocks_of_printout(written, title, is_label)
    lines = printouts.unnumbered(read_lines(printouts.with_groups_named(text)))
    return _blocks_of_lines(list(_labels_first(lines, is_label)), title, is_label)

"""Reading a strategy chart from a file, however it was laid out."""

import json
import re
from collections.abc import Iterator
from itertools import product

from odds.cards import TEN, UPCARDS, Card, name
from odds.errors import OddsError, quoted
from odds.files import Source, read_text
from odds.hand import SPLIT, Total
from odds.notation.numbers import tidy
from odds.notation.sheets import SEPARATORS, Line, rows_of
from odds.strategy.chart import CELLS, ROWS, Chart, Pair, Row, total_of
from odds.strategy.columns import aligned, header_of, require_clear, unheaded
from odds.strategy.labels import AS_TOTAL, complete, read_cell, read_rows, read_section

MAX_LINES, MAX_COLUMNS, MAX_CELL = 1000, 100, 80
Place = tuple[Row, Card]
_NO_DECISION = ("bj", "blackjack", "natural")
_LEGEND = {"h", "hit", "s", "stand"}
_DATE = r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d[/.-]\d+[/.-]\d"
_SURRENDERING = {"S": "Rs", "Ds": "Rs", "H": "Rh", "Dh": "Rh", "P": "Rp"}


def _default(row: Row) -> str | None:
    """The play for rows that charts leave out."""
    if isinstance(row, Pair):
        return None
    if row.total <= (12 if row.soft else 8):
        return "H"
    return "S" if row.total >= (19 if row.soft else 18) else None


def _no_hand(label: str) -> OddsError:
    cause = " A spreadsheet has made it a date." if re.search(_DATE, label) else ""
    return OddsError(
        f"the row {quoted(label)} names no hand: label it as in 16, soft 18 or 8,8.{cause}"
    )


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.cells: dict[Place, str] = {}
        self.surrenders: set[Place] = set()
        """The cells marked in a separate table of surrenders."""
        self._header = next(filter(None, (header_of(line.cells) for line in lines)), None)
        self._numbered = False
        """Whether the rows are numbered, as pandas saves them."""
        self._skipped_widths: set[int] = set()
        """Of the lines above the first row. One as wide as a row is a header, if an unread one."""
        self._section = "hard"
        self._prefixed = any(re.fullmatch(r"[nN]\d+", line.cells[0]) for line in lines)
        for line in lines:
            try:
                self._read(line.cells)
            except OddsError as error:
                raise OddsError(f"line {line.number}: {error}") from None

    def _read(self, cells: list[str]) -> None:
        header = header_of(cells)
        heading = cells[: min(header)] if header else cells
        self._section = read_section(" ".join(heading)) or read_section(cells[0]) or self._section
        if header:
            require_clear(cells, header)
            self._header, self._numbered = header, len(heading) == 2 and not cells[0]
            return
        columns = aligned(cells, self._header) if self._header else unheaded(cells)
        first = int(self._numbered and cells[0].isdigit())
        label = " ".join(filter(None, cells[first : min(columns)]))
        texts = [(card, cells[at] if at < len(cells) else "") for at, card in columns.items()]
        if rows := self._rows(label, cells, [text for _, text in texts]):
            if any(map(read_cell, cells[max(columns) + 1 : max(columns) + 2])):
                raise OddsError(f"row {label} has more plays than there are upcards.")
            self._fill(rows, label, texts)

    def _fill(self, rows: list[Row], label: str, texts: list[tuple[Card, str]]) -> None:
        marked = [up for up, text in texts if read_cell(text) == "R" or tidy(text) in ("y", "yes")]
        unmarked = [up for up, text in texts if not text or read_cell(text) == AS_TOTAL]
        if self._section == "surrender" and len(marked + unmarked) == len(texts):
            self.surrenders.update(product(rows, marked))
            return
        for (upcard, text), row in product(texts, rows):
            self._put(row, upcard, text, f"row {label}, column {name(upcard)}")

    def _rows(self, label: str, cells: list[str], texts: list[str]) -> list[Row]:
        """The rows that a line fills: none if it is a title, a legend or a note."""
        section = "hard" if self._section == "surrender" else self._section
        rows = read_rows(label, section, self._prefixed)
        plays = sum(map(bool, map(read_cell, texts)))
        if rows and (plays > 1 or plays == sum(map(bool, texts)) > 0 or all(texts)):
            if not self._header and self._skipped_widths & {len(cells) - 1, len(cells)}:
                raise OddsError("the header above names no upcards. Write them as 2 ... 10, A.")
            return rows
        excused = tidy(label) in _NO_DECISION or _LEGEND.issubset(map(tidy, cells))
        if plays > len(texts) // 2 and not excused:
            raise _no_hand(label)
        if not (plays or self.cells):
            self._skipped_widths.add(len(cells))
        return []

    def _put(self, row: Row, upcard: Card, text: str, where: str) -> None:
        if not (cell := read_cell(text)):
            fault = f"{quoted(text)} is not a play" if text else "the cell is empty"
            raise OddsError(f"{where}: {fault}. Use {', '.join(CELLS)}.")
        cell = complete(cell, row)
        if isinstance(row, Total) and SPLIT in CELLS.get(cell, (SPLIT,)):
            raise OddsError(f"{where}: {quoted(text)} is a play for pairs, but the row is {row}.")
        if (earlier := self.cells.setdefault((row, upcard), cell)) != cell:
            raise OddsError(f"{where}: {row} is given as both {earlier} and {cell}. Keep one.")


def _finish(cells: dict[Place, str], surrenders: set[Place]) -> Chart:
    if not cells:
        raise OddsError("no chart found. Each row needs a hand, then a play for each upcard.")
    if missing := [str(row) for row in ROWS if (row, TEN) not in cells and not _default(row)]:
        raise OddsError(f"there is no row for {', '.join(missing)}.")
    whole = {
        (row, up): cells.get((row, up)) or str(_default(row)) for row in ROWS for up in UPCARDS
    }
    whole |= {place: _SURRENDERING.get(whole[place], whole[place]) for place in surrenders}
    for (row, upcard), cell in whole.items():
        if cell == AS_TOTAL:
            whole[row, upcard] = whole[total_of(row), upcard]
    return Chart(whole)


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip()[:MAX_CELL] for cell in cells[:MAX_COLUMNS]]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _from_json(text: str) -> Iterator[Line]:
    """The lines of what `odds chart --format json` writes."""
    try:
        document = json.loads(text)
        for section in ("hard", "soft", "pairs"):
            for label, row in document[section].items():
                yield Line(1, [section, *row])
                yield Line(1, _trimmed([label, *map(str, row.values())]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise OddsError(
            "this JSON is not a chart as `odds chart --format json` writes it."
        ) from None


def _lines(text: str) -> list[Line]:
    """The file cut by whichever separator finds the most plays."""
    if text.lstrip().startswith("{"):
        return list(_from_json(text))
    lines = text.splitlines(keepends=True)
    if sum(bool(line.strip(" \t\n,;")) for line in lines) > MAX_LINES:
        raise OddsError(f"a chart file has at most {MAX_LINES:,} lines.")
    cuts = ([Line(n, _trimmed(cells)) for n, cells in rows_of(lines, by)] for by in SEPARATORS)
    return max(cuts, key=lambda cut: sum(bool(read_cell(c)) for line in cut for c in line.cells))


def read_chart(path: Source) -> Chart:
    text = read_text(path)
    try:
        reader = _Reader(_lines(text))
        return _finish(reader.cells, reader.surrenders)
    except OddsError as error:
        raise OddsError(f"In the chart {quoted(path)}, {error}") from None

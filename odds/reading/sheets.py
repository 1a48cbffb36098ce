"""Rows of cells from text, as spreadsheets and people save it."""

import csv
import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import partial
from itertools import tee, zip_longest
from typing import NamedTuple, TextIO

from odds.game.notation.numbers import tidy, unfenced
from odds.support.errors import OddsError

SPACES = " "
SEPARATORS = (",", ";", "\t", "|", SPACES)
MAX_LINE = 100_000
MAX_TITLE_LINES = 50
MAX_ROW_LINES = 100


class Line(NamedTuple):
    number: int
    cells: list[str]
    separator: str = ","


def lines_of(stream: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE + 2), ""), 1):
        if len(line.rstrip("\r\n")) > MAX_LINE:
            raise OddsError(f"Line {number} is too long: the limit is {MAX_LINE:,} characters.")
        yield line


def _records(lines: Iterator[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row, and how many lines it takes. A quote that never closes spoils no later row."""
    unread: deque[str] = deque()

    def taken_by(taken: list[str]) -> Iterator[str]:
        for _ in range(MAX_ROW_LINES):
            if not (line := unread.popleft() if unread else next(lines, "")):
                return
            taken.append(line)
            yield line

    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    while True:
        taken: list[str] = []
        try:
            cells = next(read(taken_by(taken), strict=True), None)
        except csv.Error:
            unread.extendleft(reversed(taken[1:]))
            del taken[1:]
            quote = None if taken[0].count('"') % 2 else '"'
            cells = next(read([taken[0][:MAX_LINE]], quotechar=quote))
        if cells is None:
            return
        yield cells, len(taken)


def rows_of(lines: Iterable[str], separator: str) -> Iterator[Line]:
    """The rows that hold anything, each with the number of the line on which it starts."""
    lines, number = map(unfenced, lines), 1
    words = ((line.replace("|", " ").split(), 1) for line in lines)  # Bars rule a drawn table.
    for cells, length in words if separator == SPACES else _records(lines, separator):
        if "".join(cells).strip():
            yield Line(number, cells, separator)
        number += length


def find_header(
    lines: Iterator[str], fit: Callable[[list[str]], int], enough: int
) -> tuple[list[str], Iterator[Line]]:
    """The first row whose `fit` as a header is `enough`, and the rows below it.

    Failing that: the row that fits best, for the caller to say what it lacks.
    """
    cuts = list(map(rows_of, tee(lines, len(SEPARATORS)), SEPARATORS))
    tried = []
    for rows in cuts * MAX_TITLE_LINES:
        if row := next(rows, None):
            if fit(row.cells) >= enough:
                return row.cells, rows
            tried.append(row.cells)
    if not tried:
        raise OddsError("The file is empty: it needs a header and at least one row.")
    return max(tried, key=fit), iter(())


def column_name(cell: str) -> str:
    """A header's cell in one spelling: `Usable Ace` and `usableAce` are both `usable_ace`."""
    return re.sub(r"[\W_]+", "_", tidy(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell))).strip("_")


def records(
    text: str, columns: Mapping[str, str], optional: Container[str] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below a header, as its line's number and its cells by column.

    `columns` gives each column's other names, with spaces between them. Titles above the header,
    a header that repeats, rules between rows and columns not asked for are passed over.
    """
    known = {word: column for column, words in columns.items() for word in (column, *words.split())}
    needed = [column for column in columns if column not in optional]

    def named(cells: list[str]) -> list[str | None]:
        return [known.get(column_name(cell)) for cell in cells]

    lines = iter(text.splitlines(keepends=True))
    header, rows = find_header(lines, lambda cells: len({*named(cells)} & {*needed}), len(needed))
    names = named(header)
    for column in columns:
        if names.count(column) > 1 or (column in needed and column not in names):
            raise OddsError(f"the header needs exactly one column named {column}.")
    for number, cells, _ in rows:
        if named(cells) == names or not "".join(cells).strip(" -=:+"):
            continue
        if "".join(cells[len(names) :]).strip():
            raise OddsError(
                f"line {number} has more cells than the header. "
                "Put quotes around a cell that holds a comma or a space."
            )
        found = zip_longest(names, cells, fillvalue="")
        yield number, {column: cell.strip() for column, cell in found if column}

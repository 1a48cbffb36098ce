"""Rows of cells from text, as spreadsheets and people save it."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import tee
from typing import NamedTuple, TextIO

from odds.game.notation.numbers import unfenced
from odds.support.errors import OddsError

SPACES, GAPS = " ", "  "
_SPACED = {SPACES: r"(?:\[[^\]]{0,40}\]|[^\s|])+", GAPS: r"[^\s|]+(?: [^\s|]+)*"}
"""The cells between any spaces, and between two or more. Bars only rule a drawn table."""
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
    words = ((re.findall(_SPACED[separator], line), 1) for line in lines)
    for cells, length in words if separator in _SPACED else _records(lines, separator):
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

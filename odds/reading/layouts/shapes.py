"""Getting a file's lines into one shape: tables one under another, with upcards across the top."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from odds.game.cards import ACE, CARDS, TEN
from odds.reading.layouts.columns import header_of, read_upcard
from odds.reading.layouts.labels import LabelStyle, read_label
from odds.reading.layouts.words import Legend
from odds.reading.sheets import SEPARATORS, Line, rows_of

MAX_LINES, MAX_WORDS, MAX_COLUMNS, MAX_CELL = 5000, 20_000, 100, 120


def trimmed(cells: list[str]) -> list[str]:
    """A long cell keeps both its ends, so that it cannot pass for its beginning."""
    cells = [cell.strip() for cell in cells[: MAX_COLUMNS + 1]]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    half = MAX_CELL // 2
    return [cell if len(cell) <= MAX_CELL else f"{cell[:half]}…{cell[-half:]}" for cell in cells]


def cut(text: str, legend: Legend) -> tuple[list[Line], str]:
    """The lines in cells, by whichever separator finds the most plays, and that separator."""
    lines = [f"{line}\n" for line in text.split("\n")]

    def found(way: tuple[list[Line], str]) -> int:
        cells = (cell for line in way[0] for cell in line.cells if cell)
        return sum(bool(legend.cell(cell) or cell.lstrip("+-").isdigit()) for cell in cells)

    ways = (([Line(n, trimmed(c)) for n, c, _ in rows_of(lines, by)], by) for by in SEPARATORS)
    return max(ways, key=found)


def _bands(cells: list[str]) -> list[int]:
    """Where each table ends, in a header that names the upcards several times over."""
    header = header_of(cells) or {}
    places = sorted(header)
    size = next((n for n in (10, 13) if len(places) % n == 0 and len(places) > n), 0)
    groups = [places[at : at + size] for at in range(0, len(places), size)] if size else []
    whole = all({header[at][0] for at in group} == set(CARDS) for group in groups)
    return [group[-1] + 1 for group in groups] if whole else []


def stacked(lines: list[Line]) -> list[Line]:
    """Tables that stand side by side, put one under another."""
    ends = next(filter(None, (_bands(line.cells) for line in lines)), None)
    if not ends:
        return lines
    return [
        Line(line.number, cells)
        for start, end in pairwise([0, *ends[:-1], None])
        for line in lines
        if any(cells := trimmed(line.cells[start:end]))
    ]


def _dealer_lines(lines: list[Line]) -> int:
    """How many lines at the start are one for each upcard, if they are."""
    cards = [read_upcard(next(filter(None, line.cells), "")) for line in lines[:13]]
    is_whole = len(cards) >= 10 and set(cards) >= set(CARDS)
    if is_whole and cards.count(TEN) == 4:
        return 13
    return 10 if is_whole and set(cards[:10]) == set(CARDS) else 0


def _sideways(lines: list[Line]) -> Iterator[tuple[int, int, bool]]:
    """Each table with the upcards down its side: its start, its length, and whether that is sure.

    Pairs named by one card, against upcards, look the same either way.
    """
    for at, line in enumerate(lines):
        count = len(line.cells) > 5 and _dealer_lines(lines[at + 1 : at + 14])
        hands = [cell for cell in line.cells if count and read_label(cell, "hard", LabelStyle())]
        if len(hands) > 5:
            upcards = {read_upcard(cell) for cell in line.cells[-len(CARDS) :]}
            yield at, count + 1, not upcards >= {*CARDS} - {ACE} or len(hands) > 13


def is_sideways(lines: list[Line]) -> bool:
    return any(sure for _, _, sure in _sideways(lines))


def turned(lines: list[Line]) -> list[Line]:
    """The lines, with each table that has the upcards down its side turned upright."""
    for at, count, _ in reversed(list(_sideways(lines))):
        head, *rest = (line.cells for line in lines[at : at + count])
        head = [""] * (max(map(len, rest)) - len(head)) + head
        columns = (trimmed(list(cells)) for cells in zip_longest(head, *rest, fillvalue=""))
        upright = [Line(lines[at].number, cells) for cells in columns if any(cells)]
        lines = [*lines[:at], *upright, *lines[at + count :]]
    return lines

"""Tables with a column for each upcard: finding their headers, and standing them upright."""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise, zip_longest

from odds.game.cards import CARDS, TEN
from odds.game.strategy.rows import Column
from odds.reading.columns import sections
from odds.reading.hands import (
    NO_HAND,
    Heading,
    read_dealer_totals,
    read_heading,
    read_label,
    read_upcard,
    read_upcards,
)
from odds.reading.lines import Line, trimmed
from odds.reading.words import bare

Header = dict[int, tuple[Column, ...]]
"""The columns that each place in a line is for."""
NO_EMPTY_CELLS = "spaces cannot show which cells are empty. Write - in each of them."


def header_of(line: Line, fewest: int = len(CARDS) // 2 + 1) -> Header | None:
    """The upcards that a line names, or the dealer's totals, if it is a header."""
    cells = line.cells or [""]
    spans = {at: tuple(read_upcards(bare(cell))) for at, cell in enumerate(cells) if at and cell}
    covered = sorted(chain.from_iterable(spans.values()))
    is_surrenders = not line.spaced and read_heading(cells[0]) == Heading("", "surrender")
    are_all = covered == sorted(CARDS) and not line.spaced
    if len(spans) > 1 and all(spans.values()) and (are_all or is_surrenders):
        return dict(spans)  # Such as 2-6 and 7-A, or only those that call for surrender.
    if line.ruled and read_heading(cells[0]):  # A narrow terminal cuts our tables into panels.
        fewest = max(min(fewest, len(line.filled) - 2), 1)
    if len(line.filled) < fewest:
        return None
    named = list(enumerate(cells))[cells[0] in cells[1:] :]  # The corner may hold a stray number.
    upcards: Header = {at: (card,) for at, cell in named if (card := read_upcard(cell))}
    totals: Header = {at: of for at, cell in named if (of := read_dealer_totals(cell))}
    beyond = [at for at in totals if at not in upcards and totals[at][0] not in NO_HAND]
    # A row's label is a total too, and so are cells such as S4; but a header has nothing else.
    is_whole = totals and len(totals) == sum(map(bool, cells[min(totals) :]))
    header = totals if is_whole and len(beyond) >= min(fewest, 3) else upcards
    is_prose = line.spaced and len(cells) - 1 not in header
    return header if not is_prose and len(set(header.values())) >= fewest else None


def across(
    cells: list[str], header: Header, fits: Callable[[str], object]
) -> tuple[list[str], list[str], list[str]]:
    """A line's label, its cell for each place in the header, and what is left over.

    The label may take more or fewer cells than the header's corner does.
    """
    first, extra = min(header), len(cells) - 1 - max(header)
    least = int(first == 0 and (extra > 0 or not fits(cells[0])))
    if extra < 0 < first + extra and all(fits(cells[at + extra]) for at in header):
        shift = extra
    else:
        shift = next((n for n in range(least, extra + 1) if fits(cells[first + n])), least)
        shift = shift if all(cells[first : first + shift]) else 0
    texts = [cells[at + shift] if at + shift < len(cells) else "" for at in header]
    return cells[: first + shift], texts, cells[max(header) + shift + 1 :]


def stacked(lines: list[Line], is_header: Callable[[Line], object]) -> list[Line]:
    """Tables that stand side by side, put one under another. Their header's end repeats."""
    done: list[Line] = []
    for header, below in sections(lines, is_header):
        cells, table = header.cells, [header, *below]
        ends = [at for at in range(2, len(cells)) if cells[at - 2 : at] == cells[-2:]]
        if ends and done and len(done[-1].filled) == len(ends) + 1:  # A title over each.
            table.insert(0, done.pop())
        for start, end in pairwise([0, *ends, None]):
            parts = (line._replace(cells=trimmed(line.cells[start:end])) for line in table)
            done += [part for part in parts if part.filled]
    return done


def _sideways(lines: list[Line]) -> Iterator[tuple[int, int, bool]]:
    """Each table with the upcards down its side: its start, its end, and whether that is sure.

    Pairs named by one card, against upcards, look the same either way.
    """
    firsts = [read_upcard("".join(line.filled[:1])) for line in lines]
    for at, line in enumerate(lines):
        count = 13 if firsts[at + 1 : at + 14].count(TEN) == 4 else 10
        if set(firsts[at + 1 : at + count + 1]) == set(CARDS):
            hands = [cell for cell in line.cells[1:] if read_label(cell)]
            if len(hands) > 5:
                yield at, at + count + 1, not all(map(read_upcard, hands))


def is_sideways(lines: list[Line]) -> bool:
    return any(sure for *_, sure in _sideways(lines))


def turned(lines: list[Line]) -> list[Line]:
    """The lines, with each table that has the upcards down its side turned upright."""
    for start, end, _ in reversed(list(_sideways(lines))):
        head, *rest = (line.cells for line in lines[start:end])
        head = [""] * (max(map(len, rest)) - len(head)) + head
        columns = (trimmed(cells) for cells in zip_longest(head, *rest, fillvalue=""))
        upright = [Line(lines[start].where, cells) for cells in columns if any(cells)]
        lines = [*lines[:start], *upright, *lines[end:]]
    return lines

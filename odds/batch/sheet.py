"""A spreadsheet of shoes: one column for each card, found by name, and any others beside them."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from odds.game.cards import CARDS, TEN, Card, name
from odds.game.notation.hands import WORDS
from odds.game.notation.numbers import read_whole, tidy
from odds.game.shoe import Shoe
from odds.reading.sheets import MAX_ROW_LINES, MAX_TITLE_LINES, Line, find_header, lines_of, rows_of
from odds.support.documents import was_plain_utf8
from odds.support.errors import OddsError, quoted

FACES = "JQK"


class ShoeRow(NamedTuple):
    line: int
    cells: list[str]
    shoe: Shoe | OddsError


def _label(heading: str) -> str:
    """`A`, `2` ... `T`, `J`, `Q`, `K` or all three faces, if the heading names such cards."""
    word = re.sub(r"\.0$", "", tidy(heading))
    if match := re.fullmatch(r"((?:10|t)\W*)?(?:j\W*q\W*k|j-k|faces?(?: cards)?)", word):
        return "T" if match[1] else FACES
    forms = (word, re.sub("'?s$", "", word), re.sub("es$", "", word))
    if not (word := next((form for form in forms if form in WORDS), "")):
        return ""
    return word[0].upper() if word[0] in "jqk" else name(WORDS[word])


def _columns(header: list[str]) -> dict[int, Card]:
    labels = {at: label for at, heading in enumerate(header) if (label := _label(heading))}
    found = "".join(labels.values())

    def named(cards: str) -> str:
        return " and ".join(quoted(header[at]) for at in labels if set(labels[at]) & set(cards))

    if missing := [name(card) for card in CARDS if name(card) not in found]:
        raise OddsError(
            f"There is no column for {', '.join(missing)}: the header needs A, 2 ... 9 and T, "
            f"within the first {MAX_TITLE_LINES} lines."
        )
    if twice := next((card for card in found if found.count(card) > 1), None):
        raise OddsError(f"The columns {named(twice)} are both for the card {twice}: rename one.")
    if 0 < sum(face in found for face in FACES) < len(FACES):
        raise OddsError(
            f"J, Q and K count as tens, but the header has only {named(FACES)}: "
            "add the other faces, or rename it if it is no card."
        )
    return {at: TEN if label in FACES else WORDS[label.lower()] for at, label in labels.items()}


class ShoeSheet:
    """Each row counts the cards left or, given the shoe they were `dealt_from`, those dealt."""

    def __init__(self, stream: TextIO, dealt_from: Shoe | None = None) -> None:
        def fit(cells: list[str]) -> int:
            return len(set(map(_label, cells)) & set(map(name, CARDS)))

        def noted(line: str) -> str:
            latest.append(line)
            return line

        latest: deque[str] = deque(maxlen=MAX_ROW_LINES)
        self.header, self._lines = find_header(map(noted, lines_of(stream)), fit, len(CARDS))
        self.has_semicolons = any(row.cells == self.header for row in rows_of(latest, ";"))
        """Excel saves a sheet so wherever decimals are written with a comma."""
        while self.header and not self.header[-1].strip():
            self.header.pop()
        self._columns, self._dealt_from = _columns(self.header), dealt_from
        self._stream = stream

    @property
    def is_from_excel(self) -> bool:
        """Whether what has been read so far looks saved by a spreadsheet, not by a program."""
        return self.has_semicolons or not was_plain_utf8(self._stream)

    def __iter__(self) -> Iterator[ShoeRow]:
        return map(self._row, self._lines)

    def _row(self, line: Line) -> ShoeRow:
        width = len(self.header)
        cells = (line.cells + [""] * width)[:width]
        try:
            if extra := [cell for cell in line.cells[width:] if cell.strip()]:
                raise OddsError(
                    f"The row goes on past the header with {quoted(','.join(extra))}: "
                    "give that column a heading, or look for a stray separator."
                )
            counts = [0] * len(CARDS)
            for at, card in self._columns.items():
                counts[card - 1] += self._count(cells[at], self.header[at].strip())
            return ShoeRow(line.number, cells, self._shoe(counts))
        except OddsError as error:
            return ShoeRow(line.number, cells, OddsError(str(error)))

    def _shoe(self, counts: list[int]) -> Shoe:
        if (full := self._dealt_from) is None:
            if not any(counts):
                raise OddsError("The shoe is empty: if the file counts cards dealt, add --dealt.")
            return Shoe(tuple(counts))
        for card, dealt, held in zip(CARDS, counts, full.counts, strict=True):
            if dealt > held:
                raise OddsError(
                    f"The row deals {dealt:,} of the card {name(card)}, but the full shoe has "
                    f"{held:,}: check the row and --decks."
                )
        return Shoe(tuple(map(int.__sub__, full.counts, counts)))

    @staticmethod
    def _count(cell: str, heading: str) -> int:
        if (count := read_whole(cell.strip().lstrip("'"), f"The count in column {heading}")) < 0:
            raise OddsError(f"The count in column {heading} cannot be negative.")
        return count

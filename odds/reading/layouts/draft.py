"""From a file's entries to a whole chart: every cell checked, and every gap filled or refused."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from odds.game.cards import ACE, UPCARDS
from odds.game.hand import TOTALS, Total
from odds.game.strategy.cells import (
    CELLS,
    FORFEIT,
    SIZES,
    WITHOUT_DAS,
    is_split,
    stepped,
    with_cards,
)
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import (
    DEALER_21,
    DEALER_TOTALS,
    DOUBLED,
    NATURAL,
    ROWS,
    VALUED,
    VALUES,
    AnyRow,
    Cards,
    Column,
    Extra,
    Pair,
    Place,
    column_name,
    parts_of,
    total_of,
    within,
)
from odds.reading.layouts.entries import Entry, no_hand, style_of, with_kinds
from odds.reading.layouts.labels import NO_HAND, Label, read_label
from odds.reading.layouts.words import (
    AS_TOTAL,
    Legend,
    bare,
    read_reference,
    read_sentence,
    read_value,
)
from odds.support.errors import OddsError, error_prefix, quoted

_SURRENDERING = {"S": "Rs", "Ds": "Rs", "H": "Rh", "Dh": "Rh", "P": "Rp"}
_AFTER_DOUBLE = {"S": "S", "D": "Ds", "Ds": "Ds", "R": FORFEIT, "Rs": FORFEIT, FORFEIT: FORFEIT}
Across = dict[Column, str]


def _default(row: AnyRow) -> str | None:
    """The play for rows that charts leave out."""
    if not isinstance(row, Total):
        return None
    if row.total <= (12 if row.soft else 8):
        return "H"
    return "S" if row.total >= (19 if row.soft else 18) else None


def _fitted(plain: str, row: AnyRow) -> str:
    """A plain cell with its fallback, if the row can hold it."""
    table, hands = parts_of(row)
    if table in DOUBLED:
        if plain not in _AFTER_DOUBLE:
            raise OddsError("is no play for a doubled hand. Use S, D or F (rescue).")
        return _AFTER_DOUBLE[plain]
    if plain == FORFEIT:
        raise OddsError(f"is a play for a doubled hand, but the row is {row}.")
    is_pair = not isinstance(hands, Total) and hands.hand.is_pair
    if (is_split(plain) and not is_pair) or (plain == AS_TOTAL and not isinstance(row, Pair)):
        raise OddsError(f"is a play for pairs, but the row is {row}.")
    stands_from = {"D": 18, "R": 17}.get(plain)
    return plain + ("s" if total_of(row).total >= stands_from else "h") if stands_from else plain


def _restates(words: str, cell: str | None) -> bool:
    """Whether a note such as `always split 8s` or `never split tens` sums a cell up fairly."""
    if words == AS_TOTAL:
        return cell is not None and not is_split(cell)
    return cell == _SURRENDERING.get(words, words)


class Draft:
    def __init__(self, entries: list[Entry], legend: Legend) -> None:
        notes = [entry for entry in entries if entry.in_passing]
        entries = with_kinds([entry for entry in entries if not entry.in_passing], legend)
        self._legend = legend
        self._style = style_of((entry.heading.kind, entry.label) for entry in entries)
        self._given: dict[AnyRow, Across] = defaultdict(dict)
        self._by_size: dict[Place, dict[int, str]] = defaultdict(dict)
        """From rows for some numbers of cards only."""
        self._surrenders: set[Place] = set()
        """The cells marked in a separate table of surrenders."""
        self._seen = {column for entry in entries for column, _ in entry.cells}
        exposed = any(isinstance(column, Total) for column in self._seen)
        totals = (*DEALER_TOTALS, *self._seen & {DEALER_21})
        self._columns: Sequence[Column] = totals if exposed else UPCARDS
        if exposed and not all(isinstance(column, Total) for column in self._seen):
            raise OddsError("some columns are upcards, and others the dealer's totals.")
        references = [entry for entry in entries if read_reference(entry.words)]
        for entry in sorted(entries, key=lambda entry: bool(entry.words)):
            if not read_reference(entry.words):
                with error_prefix(f"{entry.where}: "):
                    self._read(entry)
        self._follow(references)
        for note in notes:
            if not self._given.keys() >= {*self._rows_of(note)}:
                raise OddsError(
                    f"{note.where}: cannot follow {quoted(note.words)}. Give {note.label} a row."
                )

    def _label(self, entry: Entry, text: str) -> tuple[list[AnyRow], Label]:
        if not (label := read_label(text, entry.heading.kind, self._style)):
            raise no_hand(text)
        table = label.table or entry.heading.table
        return [within(table, row) for row in label.rows], label

    def _read(self, entry: Entry) -> None:
        rows, label = self._label(entry, entry.label)
        texts = self._spelled(entry) if entry.words else entry.cells
        cells = [self._legend.cell(text) for _, text in texts]
        splits = sum(is_split(cell or "") for cell in cells)
        if splits and (rows == [Total(12, True)] or (entry.label == "11" and splits > 7)):
            rows = [Pair(ACE)]
        if entry.heading.kind == "surrender" and self._mark(rows, texts):
            return
        for row, (column, text) in product(rows, texts):
            with error_prefix(f"row {entry.label}, column {column_name(column)}: "):
                cell = self._cell(row, text)
                if not (entry.words and _restates(cell, self._given.get(row, {}).get(column))):
                    self._put(row, column, cell, label.sizes)

    def _spelled(self, entry: Entry) -> list[tuple[Column, str]]:
        cells = read_sentence(entry.words)
        if not cells or (isinstance(self._columns[0], Total) and set(cells) != {None}):
            raise OddsError(
                f"row {entry.label} says {quoted(entry.words)}, which cannot be followed. Give a "
                "play for each upcard, or words such as 'stand vs 2-6, else hit'."
            )
        said = {column: cell for column, cell in cells.items() if column}
        return list(
            (
                dict.fromkeys(self._columns if None in cells else (), cells.get(None, "")) | said
            ).items()
        )

    def _mark(self, rows: list[AnyRow], texts: Sequence[tuple[Column, str]]) -> bool:
        cell = self._legend.cell
        marked = [up for up, text in texts if cell(text) == "R" or bare(text) in ("y", "yes")]
        unmarked = [up for up, text in texts if not text.strip("-") or cell(text) == AS_TOTAL]
        if is_marks := len(marked + unmarked) == len(texts):
            self._surrenders.update(product(rows, marked))
        return is_marks

    def _cell(self, row: AnyRow, text: str) -> str:
        if not text:
            raise OddsError(f"the cell is empty. Use {', '.join(CELLS)}.")
        if parts_of(row)[0] == VALUES:
            if not (value := read_value(text)):
                raise OddsError(f"{quoted(text)} is not a hand's value. Use a whole number.")
            return value
        if not (cell := self._legend.cell(text)):
            hint = ", or say what it means in a line such as '1 = hit'" * text.isdigit()
            hint += ", with no footnote or index" * bool(re.search(r"[*†\[]", text))
            raise OddsError(f"{quoted(text)} is not a play. Use {', '.join(CELLS)}{hint}.")
        with error_prefix(f"{quoted(text)} "):
            sizes = SIZES[:1] if isinstance(row, Pair) else SIZES
            return stepped([_fitted(with_cards(cell, size), row) for size in sizes])

    def _put(self, row: AnyRow, column: Column, cell: str, sizes: range = SIZES) -> None:
        if parts_of(row)[1] in NO_HAND or row == NATURAL:
            return
        if sizes == SIZES:
            earlier = [self._given[row].setdefault(column, cell)]
        else:
            earlier = [self._by_size[row, column].setdefault(size, cell) for size in sizes]
        if other := next((each for each in earlier if each != cell), None):
            raise OddsError(f"{row} is given as both {other} and {cell}. Keep one.")

    def _follow(self, references: list[Entry]) -> None:
        """Copy rows such as `like hard 9`, each once the row that it names is known."""
        while references:
            unknown = {row for entry in references for row in self._rows_of(entry)}
            waiting = [entry for entry in references if not self._copy(entry, unknown)]
            if len(waiting) == len(references):
                where, _, label, _, words, *_ = waiting[0]
                raise OddsError(f"{where}: row {label} says {quoted(words)}, which is no row here.")
            references = waiting

    def _rows_of(self, entry: Entry) -> list[AnyRow]:
        with error_prefix(f"{entry.where}: "):
            return self._label(entry, entry.label)[0]

    def _copy(self, entry: Entry, unknown: set[AnyRow]) -> bool:
        target = str(read_reference(entry.words)).strip(". ")
        with error_prefix(f"{entry.where}: "):
            rows, label = self._label(entry, entry.label)
            # Among pairs, "as 10" is the total that the pair makes.
            kind = "" if entry.heading.kind == "pairs" else entry.heading.kind
            named = read_label(target, kind, self._style)
            if not named or len(named.rows) > 1:
                return False
            source = within(named.table, named.rows[0])
            across = {} if source in unknown else self._given.get(source) or self._filled(source)
            for row, (column, cell) in product(rows, list(across.items())):
                with error_prefix(f"row {entry.label}: "):
                    self._put(row, column, self._cell(row, cell), label.sizes)
        return bool(across)

    def _filled(self, row: AnyRow) -> Across:
        return dict.fromkeys(self._columns, cell) if (cell := _default(row)) else {}

    def _gather(self, total: Total) -> None:
        """Make a total's row of those for its two-card hands, if it has none and they agree."""
        rows = [row for hand in total.hands() if (row := Cards(hand.cards)) in self._given]
        if total in self._given or not rows or (_default(total) and len(rows) < len(total.hands())):
            return
        if all(self._given[row] == self._given[rows[0]] for row in rows):
            for row in rows:
                self._given[total] = self._given.pop(row)
        elif not _default(total):
            raise OddsError(
                f"the two-card hands of {total} are played differently, so longer hands have no "
                f"play. Add a row for {total}."
            )

    def _merge_sizes(self) -> None:
        for (row, column), by_size in self._by_size.items():
            usual = self._given[row].get(column) or _default(row)
            sizes = SIZES if isinstance(parts_of(row)[1], Total) else SIZES[:1]
            cells = [by_size.get(size, usual) for size in sizes]
            if None in cells:
                raise OddsError(f"{row} has no play with {sizes[cells.index(None)]} cards.")
            plains = [with_cards(str(cell), size) for cell, size in zip(cells, sizes, strict=True)]
            self._given[row][column] = stepped(plains)

    def _whole(self, row: AnyRow) -> Across:
        across = self._given.get(row) or self._filled(row)
        # The dealer stands on 18 to 20, soft or hard, so charts give those columns once.
        twins: dict[Column, Column] = {Total(n, True): Total(n) for n in range(18, 21)}
        across = {soft: across[hard] for soft, hard in twins.items() if hard in across} | across
        if missing := [column for column in self._columns if column not in across]:
            names = ", ".join(map(column_name, missing))
            if self._seen.isdisjoint(missing):
                raise OddsError(f"there is no column for {names}.")
            raise OddsError(f"{row} has no play against {names}.")
        return {column: across[column] for column in self._columns}

    def _rows(self) -> list[AnyRow]:
        if not self._given:
            raise OddsError("no chart found. Each row needs a hand, then a play for each upcard.")
        for total in TOTALS:
            self._gather(total)
        self._merge_sizes()
        needed: list[AnyRow] = list(ROWS)
        if any(parts_of(row)[0] == VALUES for row in self._given):
            needed += [Extra(VALUES, row) for row in VALUED]
        if missing := [str(row) for row in needed if row not in self._given and not _default(row)]:
            raise OddsError(f"there is no row for {', '.join(missing)}.")
        return list(dict.fromkeys([*needed, *self._given]))

    def chart(self) -> Chart:
        cells = {(row, up): cell for row in self._rows() for up, cell in self._whole(row).items()}
        for row, column in self._surrenders:
            usual = cells.get((row, column), AS_TOTAL)
            usual = cells[total_of(row), column] if usual == AS_TOTAL else usual
            if (row, column) not in cells:
                cells |= {(row, up): cells[total_of(row), up] for up in self._columns}
            plains = [with_cards(usual, size) for size in SIZES]
            cells[row, column] = stepped([_SURRENDERING.get(plain, plain) for plain in plains])
        # No one splits only ever with DAS: in a chart with no plain P, Ph is "split, else hit".
        always = "P" not in cells.values()
        for (row, column), cell in cells.items():
            if cell == AS_TOTAL:
                cells[row, column] = with_cards(cells[total_of(row), column], 2)
            elif always and cell in WITHOUT_DAS:
                cells[row, column] = "P"
        return Chart(cells)

"""From a file's entries to a whole chart: every cell checked, and every gap filled or refused."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from odds.game.cards import ACE, TEN, UPCARDS
from odds.game.hand import TOTALS, Hand, Total
from odds.game.strategy import cells as letters
from odds.game.strategy import rows as places
from odds.game.strategy.cells import FORFEIT, SIZES, is_split, stepped, with_cards
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import AnyRow, Cards, Column, Pair, Place, parts_of, total_of, within
from odds.reading.hands import NO_HAND, Heading, Style, read_label, read_upcards
from odds.reading.plays import (
    AS_TOTAL,
    VERB,
    Footnote,
    Legend,
    read_sentence,
    spelled_out,
    split_mark,
    verbs_in,
)
from odds.reading.words import bare
from odds.support.errors import OddsError, error_prefix, quoted

_SURRENDERING = {"S": "Rs", "Ds": "Rs", "H": "Rh", "Dh": "Rh", "P": "Rp"}
_AFTER_DOUBLE = {"S": "S", "D": "Ds", "Ds": "Ds", "R": FORFEIT, "Rs": FORFEIT, FORFEIT: FORFEIT}
_REFERENCE = r"(?:(?:play|treat)(?:ed)? )?(?:(?:the )?same as|like|as|see|=) ?(?:row )?(.+?)\.?"
_DATE = r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d[/.-]\d+[/.-]\d"
_USE = f"Use {', '.join(letters.CELLS)}"
_AS_NUMBER = {"T": "10", "A": "11"}
_A_ROW = "as in 16,S,S,S,S,S,H,H,H,H,H"
Across = dict[Column, str]


class Entry(NamedTuple):
    """What every layout comes down to: a label, and what the file says of it."""

    where: str
    heading: Heading
    label: str
    cells: Sequence[tuple[Column, str]] = ()
    words: str = ""
    """A row in words, in place of cells."""
    starts_block: bool = False
    against: str = ""
    is_note: bool = False
    """Whether it is a remark, which the cells must bear out `against` the upcards it names."""


def no_hand(label: str) -> OddsError:
    cause = " A spreadsheet has made it a date." if re.search(_DATE, label) else ""
    return OddsError(
        f"the row {quoted(label)} names no hand: label it as in 16, soft 18 or 8,8.{cause}"
    )


def _style_of(entries: list[Entry]) -> Style:
    labels = {bare(f"{e.heading.kind} {e.label}" if e.label == "16" else e.label) for e in entries}
    dashed = [each for each in labels if re.fullmatch(r"([2-9]|10)\W*(?!\1)([2-9]|10)", each)]
    return Style(
        prefixed=any(re.fullmatch(r"n\d+", label) for label in labels),
        two_cards=len(dashed) > 20,
        pair_totals=any(re.fullmatch(r"p(airs?)?\W?_?16|16[ _]?p(airs?)?", s) for s in labels),
    )


def _runs(entries: list[Entry]) -> Iterator[dict[int, int]]:
    """Bare numbers by their places, in runs that only rise or only fall within one block."""
    run: dict[int, int] = {}
    for at, entry in enumerate(entries):
        number = re.fullmatch(r"(1?\d|2[012])(\.0)?", _AS_NUMBER.get(entry.label, entry.label))
        is_bare = number and entry.heading.kind in ("", "hard") and len(entry.cells) > 1
        last = [*list(run.values())[-2:], int(number[1])] if number and is_bare else []
        turns = len(last) > 1 and (last[1] - last[0]) * (last[-1] - last[-2]) <= 0
        if run and (entry.starts_block or turns):
            yield run
            run = {}
        run |= {at: last[-1]} if last else {}
    yield from [run] if run else []


def _with_kinds(entries: list[Entry], legend: Legend) -> list[Entry]:
    """Tell apart blocks with no headings: pairs are split, and soft totals repeat hard ones."""
    entries, hard = list(entries), set[object]()
    for run in sorted(_runs(entries), key=lambda run: min(run.values()) >= 12):
        first, numbers = entries[min(run)], set(run.values())
        rows = set(product([first.heading.table], numbers, dict(first.cells)))
        splits = sum(
            any(is_split(legend.cell(t) or "") for _, t in entries[at].cells) for at in run
        )
        is_soft = numbers >= {*range(13, 19)} and min(numbers) >= 12 and rows & hard
        if kind := "pairs" if splits > 2 and len(run) <= 11 else "soft" if is_soft else "":
            for at in run:
                entries[at] = entries[at]._replace(heading=first.heading._replace(kind=kind))
        else:
            hard |= rows
    return entries


def _default(row: AnyRow) -> str | None:
    """The play for rows that charts leave out."""
    if not isinstance(row, Total):
        return AS_TOTAL if isinstance(row, Pair) else None
    if row.total <= (12 if row.soft else 8):
        return "H"
    return "S" if row.total >= (19 if row.soft else 18) else None


def _fitted(plain: str, row: AnyRow) -> str:
    """A plain cell with its fallback, if the row can hold it."""
    table, hands = parts_of(row)
    if table in places.DOUBLED:
        if plain not in _AFTER_DOUBLE:
            raise OddsError("is no play for a doubled hand. Use S, D or F (rescue).")
        return _AFTER_DOUBLE[plain]
    if plain == FORFEIT:
        raise OddsError(f"is a play for a doubled hand, but the row is {row}.")
    is_pair = not isinstance(hands, Total) and hands.hand.is_pair
    if (is_split(plain) and not is_pair) or (plain == AS_TOTAL and not isinstance(row, Pair)):
        raise OddsError(f"is a play for pairs, but the row is {row}. Label a pair as in 8,8.")
    stands_from = {"D": 18, "R": 17}.get(plain)
    return plain + ("s" if total_of(row).total >= stands_from else "h") if stands_from else plain


def _sums_up(said: str, cell: str) -> bool:
    """Whether words such as `always split 8s` or `never split tens` are fair to another cell."""
    return not is_split(cell) if said == AS_TOTAL else cell == _SURRENDERING.get(said)


def _is_senseless(row: AnyRow, cell: str) -> bool:
    """Standing where no card can bust, or drawing to or giving up a hard 19 or more."""
    if not isinstance(row, Total | Pair) or (total := total_of(row)).soft:
        return False
    return cell == "S" if total.total < 12 else total.total > 18 and cell[0] in "HDR"


class Draft:
    def __init__(self, entries: list[Entry], legend: Legend) -> None:
        self._notes = [entry for entry in entries if entry.is_note]
        entries = _with_kinds([entry for entry in entries if not entry.is_note], legend)
        self._legend, self._style = legend, _style_of(entries)
        self._given: dict[AnyRow, Across] = defaultdict(dict)
        self._by_size: dict[Place, dict[int, str]] = defaultdict(dict)
        self._surrenders: set[Place] = set()
        """The cells marked in a separate table of surrenders."""
        self._footnotes: list[tuple[Footnote, AnyRow, Column]] = []
        self._seen = {column for entry in entries for column, _ in entry.cells}
        self._exposed = any(isinstance(column, Total) for column in self._seen)
        if self._exposed and not self._seen.isdisjoint(UPCARDS):
            raise OddsError("some columns are upcards, and others the dealer's totals.")
        totals = (*places.DEALER_TOTALS, *self._seen & {places.DEALER_21})
        self._columns: Sequence[Column] = totals if self._exposed else UPCARDS
        # Cells come first, then rows in words, then rows such as "like 9" once that row is known.
        waiting = sorted(entries, key=lambda entry: bool(entry.words))
        while waiting:
            unknown = {row for entry in waiting if entry.words for row in self._rows_of(entry)}
            left = [entry for entry in waiting if not self._read(entry, unknown)]
            if len(left) == len(waiting):
                where, _, label, _, words, *_ = left[0]
                raise OddsError(f"{where}: row {label} says {quoted(words)}, which is no row here.")
            waiting = left

    def _rows_of(self, entry: Entry) -> list[AnyRow]:
        if not (label := read_label(entry.label, entry.heading.kind, self._style)):
            raise OddsError(f"{entry.where}: {no_hand(entry.label)}")
        return [within(label.table or entry.heading.table, row) for row in label.rows]

    def _read(self, entry: Entry, unknown: set[AnyRow]) -> bool:
        rows, texts = self._rows_of(entry), self._texts(entry, unknown)
        splits = sum(is_split(self._legend.cell(text) or "") for _, text in texts)
        if splits and (rows == [Total(12, True)] or (entry.label == "11" and splits > 7)):
            rows = [Pair(ACE)]
        if entry.heading.kind == "surrender" and self._mark(rows, texts):
            return True
        for row, (column, text) in product(rows, texts):
            at = f"{entry.where}: row {entry.label}, column {places.column_name(column)}: "
            with error_prefix(at):
                self._put(entry, row, column, self._cell(row, column, text))
        return bool(texts)

    def _texts(self, entry: Entry, unknown: set[AnyRow]) -> Sequence[tuple[Column, str]]:
        """An entry's cell for each column. None yet, if it copies a row that is `unknown`."""
        if reference := re.fullmatch(_REFERENCE, entry.words):
            # Among pairs, "as 10" is the total that the pair makes.
            named = read_label(reference[1], entry.heading.kind.replace("pairs", ""), self._style)
            row = within(named.table, named.rows[0]) if named and len(named.rows) == 1 else None
            return [] if not row or row in unknown else list(self._across(row).items())
        if not entry.words:
            return entry.cells
        cells = read_sentence(entry.words)
        if not cells or (self._exposed and set(cells) != {None}):
            raise OddsError(
                f"{entry.where}: row {entry.label} says {quoted(entry.words)}, which cannot be "
                "followed. Give a play for each upcard, or write '13: stand vs 2-6, else hit'."
            )
        said = ((up, cells.get(up if isinstance(up, int) else None)) for up in self._columns)
        return [(up, cell or cells[None]) for up, cell in said if cell or None in cells]

    def _mark(self, rows: list[AnyRow], texts: Sequence[tuple[Column, str]]) -> bool:
        """Take a row of a table of surrenders, if it only marks some cells."""
        cell = self._legend.cell
        marked = [up for up, text in texts if cell(text) == "R" or bare(text) in ("y", "yes")]
        unmarked = [up for up, text in texts if not text.strip("-") or cell(text) == AS_TOTAL]
        if is_marks := len(marked + unmarked) == len(texts):
            self._surrenders.update(product(rows, marked))
        return is_marks

    def _cell(self, row: AnyRow, column: Column, text: str) -> str:
        if not text:
            raise OddsError(f"the cell is empty. {_USE}.")
        if parts_of(row)[0] == places.VALUES:
            if not (value := re.fullmatch(r"([+-]?[0-9]{1,6})(\.0+)?", bare(text))):
                raise OddsError(f"{quoted(text)} is not a hand's value. Use a whole number.")
            return f"{int(value[1]):+}"
        if not (cell := self._legend.cell(text)):
            hint = ", or say what it means in a line such as '1 = hit'" if text.isdigit() else ""
            hint = ", with no index" if "[" in text else hint
            raise OddsError(f"{quoted(text)} is not a play. {_USE}{hint}.")
        if (mark := split_mark(text)[1]) and mark not in self._legend.footnotes:
            raise OddsError(
                f"the footnote of {quoted(text)} cannot be followed. Remove the mark, or explain "
                f"it in a line such as '{mark} hit if a suited 6-7-8 is possible'."
            )
        self._footnotes += [(each, row, column) for each in self._legend.footnotes.get(mark, ())]
        with error_prefix(f"{quoted(text)} "):
            sizes = SIZES[:1] if isinstance(row, Pair) else SIZES
            return stepped([_fitted(with_cards(cell, size), row) for size in sizes])

    def _put(self, entry: Entry, row: AnyRow, column: Column, cell: str) -> None:
        label = read_label(entry.label, entry.heading.kind, self._style)
        known = self._given.get(row, {}).get(column)
        if entry.words and known and _sums_up(cell, known):
            return
        if parts_of(row)[1] in NO_HAND or row == places.NATURAL:
            return
        if label and label.sizes != SIZES:
            earlier = [self._by_size[row, column].setdefault(size, cell) for size in label.sizes]
        else:
            earlier = [self._given[row].setdefault(column, cell)]
        if other := next((each for each in earlier if each != cell), None):
            raise OddsError(f"{row} is given as both {other} and {cell}. Keep one.")

    def _across(self, row: AnyRow) -> Across:
        cell = _default(row)
        return self._given.get(row) or (dict.fromkeys(self._columns, cell) if cell else {})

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
            if not usual and (missing := set(sizes) - set(by_size)):
                raise OddsError(f"{row} has no play with {min(missing)} cards.")
            plains = [with_cards(by_size.get(size) or str(usual), size) for size in sizes]
            self._given[row][column] = stepped(plains)

    def _whole(self, row: AnyRow) -> Across:
        across = self._across(row)
        # The dealer stands on 18 to 20, soft or hard, so charts give those columns once.
        twins: dict[Column, Column] = {Total(n, True): Total(n) for n in range(18, 21)}
        across = {soft: across[hard] for soft, hard in twins.items() if hard in across} | across
        if missing := [column for column in self._columns if column not in across]:
            names = ", ".join(map(places.column_name, missing))
            if self._seen.isdisjoint(missing):
                raise OddsError(f"there is no column for {names}. Head them 2,3,4,5,6,7,8,9,10,A.")
            raise OddsError(f"{row} has no play against {names}. Give it ten, {_A_ROW}.")
        return {column: across[column] for column in self._columns}

    def _cells(self) -> dict[Place, str]:
        if not self._given:
            raise OddsError(f"no chart found. A row is a hand, then its ten plays, {_A_ROW}.")
        for total in TOTALS:
            self._gather(total)
        self._merge_sizes()
        rows: list[AnyRow] = [*places.ROWS, *self._given]
        if any(parts_of(row)[0] == places.VALUES for row in rows):
            rows += [within(places.VALUES, row) for row in places.VALUED]
        if missing := [str(row) for row in rows if not self._across(row)]:
            raise OddsError(f"there is no row for {', '.join(missing)}. Add each, {_A_ROW}.")
        cells = {(row, up): cell for row in rows for up, cell in self._whole(row).items()}
        # No one splits only ever with DAS: in a chart with no plain P, Ph is "split, else hit".
        if "P" not in cells.values():
            cells |= {at: "P" for at, cell in cells.items() if cell in letters.WITHOUT_DAS}
        for row, column in sorted(self._surrenders, key=str):
            cells = {(row, up): cells[total_of(row), up] for up in self._columns} | cells
            usual = cells[total_of(row) if cells[row, column] == AS_TOTAL else row, column]
            plains = [with_cards(usual, size) for size in SIZES]
            cells[row, column] = stepped([_SURRENDERING.get(plain, plain) for plain in plains])
        as_totals = [place for place, cell in cells.items() if cell == AS_TOTAL]
        return cells | {(row, up): with_cards(cells[total_of(row), up], 2) for row, up in as_totals}

    def _with_footnotes(self, chart: Chart) -> Chart:
        """Give a row of its own to each hand that a footnote says to hit."""
        hits: dict[Cards, set[Column]] = defaultdict(set)
        for footnote, row, column in self._footnotes:
            for hand in map(Hand.of, combinations(footnote.bonus, 2)):
                if row == (Pair(hand.cards[0]) if hand.is_pair else Total(hand.total)):
                    hits[Cards(hand.cards, footnote.suit)].add(column)
        for row in sorted(hits, key=places.in_order):  # Any suits first, for the others to inherit.
            usual = {(row, up): chart.implied(row, up) for up in self._columns}
            chart |= usual | {(row, up): "H" for up in hits[row]}
        return chart

    def _require_borne_out(self, note: Entry, chart: Chart) -> None:
        verbs, upcards = verbs_in(words := spelled_out(note.words)), read_upcards(note.against)
        denies = re.search(rf"(never|(?<!can)(?<!can )not|(?<!ca)n't) {VERB}", words)
        for_all = upcards or denies or re.search(r"\b(always|all|any|cards)\b", words)
        for row in self._rows_of(note):
            columns = self._columns if self._exposed else upcards or self._columns
            made = [(chart.implied(row, up)[0] in verbs) != bool(denies) for up in columns]
            is_so = all(made) and len(verbs) == 1 if for_all else any(made)
            if not is_so or not (for_all or row in self._given):
                raise OddsError(
                    f"{note.where}: the cells do not say what {quoted(note.words)} does. Give "
                    f"{note.label} a row that does, as in 16,S,S,S,S,S,H,H,Rh,Rh,Rh."
                )

    def chart(self, name: object) -> Chart:
        cells = self._cells()
        chart = self._with_footnotes(Chart(cells))
        for note in self._notes:
            self._require_borne_out(note, chart)
        left_out = [row for row in places.ROWS if row not in self._given]
        account = f"Read {quoted(name)}: {len(self._given)} rows"
        account += f"; {len(left_out)} left out take their usual play" if left_out else ""
        account += "; footnotes add rows for exact cards" if len({*chart}) > len(cells) else ""
        odd = sorted({str(row) for (row, _), cell in cells.items() if _is_senseless(row, cell)})
        warning = f"Warning: it plays {', '.join(odd)} as no sensible chart does. Check its labels."
        notes = (f"{account}.", warning) if odd and not self._exposed else (f"{account}.",)
        pairs = [row for row in left_out if isinstance(row, Pair) and row.card not in (5, TEN)]
        return Chart({place: chart[place] for place in chart}, notes, pairs)

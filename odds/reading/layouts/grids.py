"""Entries from the usual layout: a line for each hand, among headings, legends and notes."""

import re
from itertools import pairwise

from odds.game.cards import UPCARDS, name
from odds.game.strategy.rows import EXCEPTIONS, VALUES
from odds.reading.layouts.columns import Header, aligned, header_of, unheaded
from odds.reading.layouts.entries import Entry, no_hand
from odds.reading.layouts.labels import Heading, LabelStyle, read_heading, read_label
from odds.reading.layouts.words import (
    VERB,
    WORDY,
    Legend,
    bare,
    is_key,
    is_spelled_out,
    read_sentence,
    read_value,
)
from odds.reading.sheets import Line
from odds.support.errors import OddsError, error_prefix, quoted

_ORDER = rf"((?:always |never |do not |don't )?{VERB}(?: down)?) (?:on |with )?(?:an? )?(.+?)"
_AGAINST = r"( (?:vs?\.?|versus|against) .+)?\.?"
_ROW_IN_WORDS = (
    rf"(?:(?:with|on|for) (?:an? (?!\d))?)?(.+?)(?: ?[:,;] ?| (?:- |-> |→ )?)"
    rf"((?:{WORDY}).*|(?<=: )[a-z]{{1,2}})"
)
_MENTION = r"\b(?:hard|soft) \d+\b|\ba[,-]?[2-9]\b"
_OUR_KEY = re.compile(rf"[A-Z]\w* {VERB}[;,]")
"""How our own legend begins. It runs on as a paragraph, wherever its lines break."""
_ANY_READING = [
    (kind, LabelStyle(prefixed, two_cards, totals))
    for kind in ("hard", "pairs", "cards")
    for prefixed, two_cards, totals in (
        (False, False, False),
        (True, True, False),
        (False, False, True),
    )
]


def _names_hand(label: str) -> bool:
    """In some reading. Which one is settled when the whole file has been seen."""
    return any(read_label(label, kind, style) for kind, style in _ANY_READING)


def _is_rule(cells: list[str]) -> bool:
    return not "".join(cells).strip("-=:+| ")


def _panel_header(cells: list[str]) -> Header | None:
    """A heading and a few columns: a narrow terminal cuts our tables into such panels."""
    header = header_of(cells, 1)
    is_whole = header and min(header) + len(header) == len(cells)
    return header if header and is_whole and read_heading(" ".join(cells[: min(header)])) else None


class Grid:
    def __init__(
        self, lines: list[Line], legend: Legend, heading: Heading, spaced: bool, source: str
    ) -> None:
        """If the cells are `spaced`, then so is prose, and a number may start a sentence."""
        self.entries: list[Entry] = []
        self._legend, self._spaced = legend, spaced
        self._heading, self._table = heading, heading.table
        """A heading that names only a table holds for the headings under it."""
        self._header = next(filter(None, (header_of(line.cells) for line in lines)), None)
        self._past_header = False
        self._numbered = False
        """Whether the rows are numbered, as pandas saves them."""
        self._skipped_widths: set[int] = set()
        """Of the lines above the first row. One as wide as a row is a header, if an unread one."""
        self._in_table = self._in_key = self._in_exceptions = False
        self._block = last = 0
        for (number, cells, _), below in pairwise([*lines, Line(0, [])]):
            if number > last + 1:
                self._end_block()
                self._in_key = False
            self._where, last = f"{source}line {number}", number
            with error_prefix(f"{self._where}: "):
                self._read(cells, _is_rule(below.cells))

    def _end_block(self) -> None:
        self._block, self._in_table = self._block + 1, False

    def _head(self, *texts: str) -> bool:
        if heading := next(filter(None, map(read_heading, texts)), None):
            self._table = self._table if heading.kind else heading.table
            self._heading = Heading(heading.table or self._table, heading.kind)
        return bool(heading)

    def _read(self, cells: list[str], ruled: bool) -> None:
        text = " ".join(filter(None, cells))
        self._in_key |= bool(_OUR_KEY.match(text))
        if _is_rule(cells) or self._in_key or EXCEPTIONS in text:
            self._in_exceptions |= EXCEPTIONS in text
        elif not self._in_exceptions and self._head(text):
            self._end_block()
        elif ruled and (header := _panel_header(cells)):
            self._take_header(cells, header)
        elif self._read_values(cells):
            pass
        elif (header := header_of(cells)) and self._plays(cells) <= len(header):
            self._take_header(cells, header)
        elif not (
            self._in_exceptions
            or self._read_row(cells)
            or self._read_words(cells)
            or self._read_scraps(cells)
        ):
            self._pass_over(text)

    def _pass_over(self, text: str) -> None:
        """A title or a note, unless it is a row in disguise."""
        words = [word for word in re.split(r"[\s,;|]+", text) if not is_spelled_out(word)]
        if not is_key(text) and "insurance" not in bare(text):
            if self._plays(words) >= len(UPCARDS):
                raise OddsError("its cells are not set apart as those of the other rows are.")
            if is_spelled_out(text):
                for label in re.findall(_MENTION, bare(text)):
                    entry = Entry(self._where, Heading(), label, words=text, in_passing=True)
                    self.entries += [entry] * (bool(self.entries) and _names_hand(label))
        self._end_block()

    def _plays(self, cells: list[str]) -> int:
        return sum(bool(self._legend.cell(cell)) for cell in cells)

    def _take_header(self, cells: list[str], header: Header) -> None:
        if [bare(cell) for cell in cells if cell][:3] == ["0", "1", "2"]:
            raise OddsError("the header only numbers the columns. Name the upcards: 2 ... 10, A.")
        corner, self._past_header = cells[: min(header)], True
        self._header, self._numbered = header, len(corner) == 2 and not cells[0]
        self._head(" ".join(corner), *corner[:1])
        self._end_block()
        self._in_table, self._in_exceptions = True, False

    def _read_values(self, cells: list[str]) -> bool:
        """A line of the table that decides a switch. Its numbers are no header."""
        if not self._header or len(cells) <= len(self._header):
            return False
        label, texts = cells[: -len(self._header)], cells[-len(self._header) :]
        named = read_label(" ".join(label), self._heading.kind, LabelStyle())
        if not named or (named.table or self._heading.table) != VALUES or self._in_exceptions:
            return False
        if not any(map(read_value, texts)):
            return False
        self._add(" ".join(label), self._header, texts)
        return True

    def _parts(self, cells: list[str]) -> tuple[str, Header, list[str]]:
        """A line's label, its columns and their cells."""
        is_play = self._legend.cell
        header = aligned(cells, self._header, is_play) if self._header else unheaded(cells, is_play)
        parts = [cell for cell in cells[: min(header)] if cell]
        parts = parts[int(self._numbered and len(parts) > 1 and cells[0].isdigit()) :]
        texts = [cells[at] if at < len(cells) else "" for at in header]
        return " ".join(parts), header, texts

    def _read_row(self, cells: list[str]) -> bool:
        label, header, texts = self._parts(cells)
        plays = list(filter(self._legend.cell, texts))
        if len(plays) <= len(texts) // 2:
            return False
        if self._head(first := next(filter(None, cells))) and not _names_hand(label):
            label = label.removeprefix(first).strip()  # A heading down the side.
        if not _names_hand(label):
            is_legend = len({is_spelled_out(play) for play in (cells[0], *plays)}) > 1
            is_prose = len(plays) < 4 and not self._in_table
            if is_prose or (is_legend and is_key(" ".join(cells))) or "insurance" in bare(label):
                return False
            if not label or self._legend.cell(label):
                raise OddsError("the rows have no labels. Start each with its hand, such as 16.")
            raise no_hand(label)
        self._require_no_more(label, cells[max(header) + 1 :])
        self._add(label, header, texts)
        return True

    def _require_no_more(self, label: str, rest: list[str]) -> None:
        note = " ".join(filter(None, rest))
        if rest and self._legend.cell(rest[0]) and not is_key(note):
            named = {columns[0] for columns in (self._header or {}).values()}
            missing = ", ".join(name(card) for card in UPCARDS if card not in named)
            lack = f": the header has no column for {missing}" * bool(
                missing and named & {*UPCARDS}
            )
            raise OddsError(f"row {label} has more plays than there are upcards{lack}.")
        if is_spelled_out(note) and not is_key(note):
            raise OddsError(f"row {label} ends in {quoted(note)}. Put that into its cells.")

    def _add(self, label: str, header: Header, texts: list[str]) -> None:
        if not self._header and self._skipped_widths & {len(texts), len(texts) + 1}:
            raise OddsError("the header above names no upcards. Write them as 2 ... 10, A.")
        across = zip(header.values(), texts, strict=True)
        cells = [(column, text) for columns, text in across for column in columns]
        self._append(Entry(self._where, self._heading, label, cells, block=self._block))

    def _append(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._in_table = True

    def _read_words(self, cells: list[str]) -> bool:
        """`17+: always stand`, `8, like hard 9` or `Always split aces`."""
        filled = [at for at, cell in enumerate(cells) if cell]
        text = bare(" ".join(cells)).lstrip("-*•# ").replace("**", "")
        has_gap = len(filled) > 1 and filled[1] > filled[0] + 1
        if has_gap or self._heading.kind == "surrender" or is_key(" ".join(cells)):
            return False
        match = re.fullmatch(_ROW_IN_WORDS, text)
        if match and _names_hand(match[1]):
            self._append(Entry(self._where, self._heading, match[1], words=match[2]))
            return True
        text = text.partition(". ")[0] if text.startswith(("always", "never")) else text
        order = re.fullmatch(_ORDER + _AGAINST, text)
        # Above the chart, "double 9-11" and "hit soft 17" are the table's rules.
        if order and (self.entries or not re.match(VERB, text)) and _names_hand(order[2]):
            kind = Heading("", "pairs" if "split" in order[1] else "")
            self._append(Entry(self._where, kind, order[2], words=order[1] + (order[3] or "")))
            return True
        if re.match(rf"(always|never) {VERB}.*(\d|aces|tens)", text):
            raise OddsError(f"cannot follow {quoted(text)}. Put it into the chart's cells.")
        return False

    def _read_scraps(self, cells: list[str]) -> bool:
        """A row with few plays that can be read. Whatever else it holds is refused later."""
        label, header, texts = self._parts(cells)
        if is_key(" ".join(cells)):
            return False
        among_rows = self._in_table or (self._past_header and not self._spaced)
        plays = any(map(self._legend.cell, texts[:1] if self._spaced else texts))
        if _names_hand(label) and any(texts) and (among_rows or plays):
            self._add(label, header, texts)
            return True
        words = bare(" ".join(texts))
        if self._in_table and label and is_spelled_out(words) and read_sentence(words):
            raise no_hand(label)
        if not self.entries and not any(map(self._legend.cell, texts)):
            self._skipped_widths.add(len(cells))
        return _names_hand(label) and not any(texts)

"""A strategy chart from a file: each line that names a hand becomes an entry, or is refused."""

import re

from odds.game.cards import CARDS, TEN, UPCARDS, Card, name
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import EXCEPTIONS, VALUES
from odds.reading import grids, hands
from odds.reading.columns import HAND_ROLES, Role, Table, hand_in, is_header, sections
from odds.reading.contents import open_sheets
from odds.reading.counts import is_figure
from odds.reading.draft import Draft, Entry, no_hand
from odds.reading.grids import Header, header_of
from odds.reading.hands import Heading, names_hand, read_heading, read_upcard
from odds.reading.lines import JSON, Line, read_lines
from odds.reading.plays import VERB, Legend, is_key, read_cell, read_sentence, spelled_out, verbs_in
from odds.reading.words import bare
from odds.support.documents import tell
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import Source

_ORDER = (
    rf"((?:always |never |do not |don't )?{VERB}(?: down)?) (?:on |with )?(?:an? )?(.+?)"
    r"( (?:vs?\.?|versus|against) .+)?\.?"
)
_WORDY = r"(?:always|never|do not|don't|same|like|as|see|play|treat)\b"
_ROW_IN_WORDS = (
    r"(?:(?:with|on|for) )?(?:an? (?=[a-z]{4}))?(.+?)(?: ?[:,;] ?| (?:- |-> )?)"
    rf"((?:{_WORDY}|{VERB}|=).*|(?<=: )[a-z]{{1,2}})"
)
_ROW_NUMBERS = ("", "#", "id", "index", "unnamed: 0")
_DEALERS_RULE = r"dealer(?: \w+)?(?:(?: and)? (?:hit|stand|draw)s?(?: on| to)?(?: \w+)? 1\ds?)+"
_MENTION = (
    rf"\b((?:hard|soft) \d+|a[,-]?[2-9])\b|\b{VERB}:?(?: (?:on|with|all|any|a))* "
    r"(9|1\d|20)s?\b(?![:%/]| (?:hand|card|time|unit))"
)
_UPCARD_FIRST = rf"[\w ]{{,12}}?(?:{hands.VERSUS}|dealer(?: shows| has)?) (?:an? )?({hands.RANK})\b"
_OUR_KEY = rf"[A-Z]\w* {VERB}[;,]"
"""How our own legend begins. It runs on as a paragraph, wherever its lines break."""


class _Grid:
    """The entries of the usual layout: a line for each hand, among headings, legends and notes."""

    def __init__(self, lines: list[Line], legend: Legend, heading: Heading) -> None:
        self.entries: list[Entry] = []
        self._legend, self._heading, self._table = legend, heading, heading.table
        self._header = next(filter(None, map(header_of, lines)), None)
        self._numbered = self._in_table = self._in_key = self._in_exceptions = False
        self._above: list[str] = []
        """The cells of the last line that was passed over."""
        for line in lines:
            self._line = line
            self._in_table &= not line.follows_gap
            self._in_key &= not line.follows_gap
            self._in_key |= bool(re.match(_OUR_KEY, line.text))
            self._in_exceptions |= EXCEPTIONS in line.text
            with error_prefix(f"{line.where}: "):
                self._read(line)

    def _read(self, line: Line) -> None:
        header = header_of(line)
        if self._in_key or (self._in_exceptions and not header) or not line.filled:
            return
        if self._head(line.text):
            self._in_table = False
        elif self._read_values(line.cells):
            return
        elif header and sum(map(self._is_play, line.cells)) <= len(header):
            self._take_header(line.cells, header)
        elif not self._read_row(line):
            words = [word for word in re.split(r"[\s,;|]+", line.text) if not verbs_in(word)]
            is_row = sum(map(self._is_play, words)) >= len(UPCARDS) and not is_key(line.text)
            if is_row and "insurance" not in bare(line.text):
                raise OddsError("its cells are not set apart as those of the other rows are.")
            # Above the chart, "double 9-11" and "hit soft 17" are the table's rules.
            if self.entries or hands.find_decision(spelled_out(line.text)):
                self.entries += _notes(line, self._heading)
            self._in_table, self._above = False, [] if line.spaced else line.cells

    def _is_play(self, text: str) -> bool:
        return bool(self._legend.cell(text))

    def _head(self, *texts: str) -> bool:
        """A heading that names only a table holds for the headings under it."""
        if heading := next(filter(None, map(read_heading, texts)), None):
            self._table = self._table if heading.kind else heading.table
            self._heading = Heading(heading.table or self._table, heading.kind)
        return bool(heading)

    def _take_header(self, cells: list[str], header: Header) -> None:
        if [bare(cell) for cell in cells if cell][:3] == ["0", "1", "2"]:
            raise OddsError("the header only numbers the columns. Name the upcards: 2 ... 10, A.")
        corner = cells[: min(header)]
        self._header, self._numbered = header, bare(cells[0]) in _ROW_NUMBERS
        self._head(" ".join(corner), *corner[:1])
        self._in_table = self._in_exceptions = False

    def _add(self, label: str, header: Header, texts: list[str], words: str = "") -> bool:
        pairs = zip(header.values(), texts, strict=True)
        cells = [(column, text) for columns, text in pairs for column in columns]
        entry = Entry(self._line.where, self._heading, label, cells, words, not self._in_table)
        self.entries.append(entry)
        self._in_table = True
        return True

    def _read_values(self, cells: list[str]) -> bool:
        """A line of the table that decides a switch. Its numbers are no header."""
        header = self._header or {}
        label, texts = " ".join(cells[: -len(header)]), cells[-len(header) :]
        named = hands.read_label(label, self._heading.kind)
        is_values = named and (named.table or self._heading.table) == VALUES
        return bool(is_values and any(map(is_figure, texts)) and self._add(label, header, texts))

    def _unheaded(self, cells: list[str]) -> Header:
        """With no header, the columns follow the label and run 2 to T, A."""
        has_faces = sum(map(self._is_play, cells[1:])) == 13
        upcards = (*UPCARDS[:-1], TEN, TEN, TEN, UPCARDS[-1]) if has_faces else UPCARDS
        return {at: (card,) for at, card in enumerate(upcards, 1)}

    def _read_row(self, line: Line) -> bool:
        header = self._header or self._unheaded(line.cells)
        parts, texts, rest = grids.across(line.cells, header, self._is_play)
        is_numbered = self._numbered and min(header) > 1 and "".join(parts[:1]).isdigit()
        label, plays = " ".join(filter(None, parts[is_numbered:])), sum(map(self._is_play, texts))
        if plays <= len(texts) // 2:
            if is_key(line.text):
                return False
            return self._read_words(line) or self._read_scraps(label, header, texts)
        is_beside = len(parts) > 1 and not line.spaced
        if (is_beside or not names_hand(label)) and self._head(line.filled[0]):  # Down the side.
            label = label.removeprefix(line.filled[0]).strip()
        if not names_hand(label):
            if is_key(line.text) and not all(map(verbs_in, line.filled[1:])):
                return False
            if (plays < 4 and not self._in_table) or "insurance" in bare(label):
                return False
            if not label or self._is_play(label):
                raise OddsError("the rows have no labels. Start each with its hand, as in 16,S,S.")
            raise no_hand(label)
        self._require_no_more(label, " ".join(filter(None, rest)), rest[:1])
        if not (self._header or self.entries) and len(self._above) - len(texts) in (0, 1):
            raise OddsError("the header above names no upcards. Write them as 2 ... 10, A.")
        return self._add(label, header, texts)

    def _read_scraps(self, label: str, header: Header, texts: list[str]) -> bool:
        """A row with few plays. Whatever else it holds is refused later, unless it may be prose."""
        spaced = self._line.spaced
        if not (names_hand(label) and any(texts)):
            return names_hand(label)
        if spaced and self._heading.kind == "surrender" and not all(texts):
            raise OddsError(grids.NO_EMPTY_CELLS)
        is_row = self._is_play(texts[0]) if spaced else self._header or any(map(read_cell, texts))
        return bool(is_row or self._in_table) and self._add(label, header, texts)

    def _require_no_more(self, label: str, note: str, next_cell: list[str]) -> None:
        if any(map(self._is_play, next_cell)) and not is_key(note):
            named = {columns[0] for columns in (self._header or {}).values()}
            missing = ", ".join(name(card) for card in UPCARDS if card not in named)
            lack = f": the header has no column for {missing}" if missing and 2 in named else ""
            raise OddsError(f"row {label} has more plays than there are upcards{lack}.")
        if verbs_in(note) and not is_key(note):
            raise OddsError(f"row {label} ends in {quoted(note)}. Put that into its cells.")

    def _read_words(self, line: Line) -> bool:
        """`17+: always stand`, `8, like hard 9` or `Always split aces`."""
        text = re.sub(r"(?<= )(hit|stand|double|split)s\b", r"\1", bare(line.text)).lstrip("-*•# ")
        has_gap = len(line.filled) > 1 and not line.cells[line.cells.index(line.filled[0]) + 1]
        if has_gap or self._heading.kind == "surrender":
            return False
        if (match := re.fullmatch(_ROW_IN_WORDS, text)) and names_hand(match[1]):
            return self._add(match[1], {}, [], match[2])
        text = text.partition(". ")[0] if text.startswith(("always", "never")) else text
        # A rule of the table is no order, and "never ... vs 6" is a note to hold against the cells.
        order = not re.search(r"\d hands|^(never|do not|don't).* v", text) and re.fullmatch(
            _ORDER, text
        )
        if order and (self.entries or not re.match(VERB, text)) and names_hand(order[2]):
            kind, words = "pairs" if "split" in order[1] else "", order[1] + (order[3] or "")
            self.entries.append(Entry(line.where, Heading("", kind), order[2], words=words))
            return True
        is_unknown_row = self._in_table and read_sentence(bare(" ".join(line.cells[1:])))
        is_remark = line.spaced or re.search(f"insurance|{VERB}", bare(line.cells[0]))
        if is_unknown_row and verbs_in(text) and not is_remark:
            raise no_hand(line.cells[0])
        if re.match(rf"(always|never) {VERB}.*(\d|aces|tens|soft)", text) and " v" not in text:
            raise OddsError(f"cannot follow {quoted(text)}. Put it into the chart's cells.")
        return False


def _notes(line: Line, heading: Heading) -> list[Entry]:
    """An entry for each hand that a remark says how to play."""
    text = re.sub(_DEALERS_RULE, "", spelled_out(line.text))
    note = Entry(line.where, heading._replace(kind=""), "", words=str(line), is_note=True)
    if first := re.match(_UPCARD_FIRST, text):
        note = note._replace(against=first[1])
    notes = []
    while found := hands.find_decision(text):
        _, hand, upcard, text = found
        more = re.findall(r"^(?:[ ,-]*\b(?:\d+|[at]|ace|an|or|and|to)\b(?! v|\+| card))*", text)
        notes.append(note._replace(label=hand, against=upcard + more[0]))
    if notes or not verbs_in(text):
        return notes if verbs_in(spelled_out(line.text)) or heading.kind == "surrender" else []
    mentions = map("".join, re.findall(_MENTION, text))
    return [note._replace(label=label) for label in mentions if names_hand(label)]


def _listed(lines: list[Line], legend: Legend, heading: Heading) -> list[Entry]:
    """The entries of a table with a line for each cell."""
    play = Role("action|play|move|decision|strategy|advice|best", legend.cell, needed=True)
    roles, entries = {"play": play} | HAND_ROLES, list[Entry]()
    for header, below in sections(lines, lambda line: is_header(line, roles)):
        if "instead_of" in header.cells:
            if not entries:
                raise OddsError("this is a list of exceptions. Save it without --exceptions.")
            continue
        if not header.filled and below and below[0].spaced:  # Spaces cut a hand anywhere.
            below = [e._replace(cells=[" ".join(e.cells[:-1]), e.cells[-1]]) for e in below]
        table = Table(header.cells if header.filled else [], below, roles)
        for line in below:
            with error_prefix(f"{line.where}: "):
                heading = (titled := read_heading(line.text)) or heading
                if not titled and not is_key(line.text):
                    entries += _cell_entry(table, line, heading, legend)
    exposed = sum(not _upcards(each) for each in {e.against for e in entries}) >= len(CARDS)
    return [entry if entry.is_note else _with_columns(entry, exposed) for entry in entries]


def _cell_entry(table: Table, line: Line, heading: Heading, legend: Legend) -> list[Entry]:
    record = table.record(line) if len(line.filled) > 1 and "hand" in table.places else {}
    kind, hand = hand_in(record, heading)
    play, upcard = record.get("play", line.cells[-1]), record.get("upcard", "")
    if not upcard and (decision := hands.split_decision(hand)):
        hand, upcard = decision
    # JSON also holds things such as the rules, whose numbers could be hands.
    is_about = line.separator == JSON and (table.width > 4 or not upcard) and "[" not in play
    is_cell = hand and upcard and legend.cell(play)
    if not is_cell and (is_about or not names_hand(hand)):
        return _notes(line, heading)
    if not upcard:
        raise OddsError(f"{quoted(hand)} needs a play for each of ten upcards, as in 16,10,H.")
    return [Entry(line.where, kind, hand, words=play, against=upcard)]


def _upcards(text: str) -> list[Card]:
    return [card] if (card := read_upcard(text)) else hands.read_upcards(bare(text))


def _with_columns(entry: Entry, exposed: bool) -> Entry:
    upcard = entry.against
    columns = hands.read_dealer_totals(upcard) if exposed else _upcards(upcard)
    if not (cells := [(column, entry.words) for column in columns]):
        raise OddsError(f"{entry.where}: {quoted(upcard)} is not an upcard: use 2 ... 10, A.")
    return entry._replace(cells=cells, words="")


def _entries(lines: list[Line], legend: Legend, heading: Heading, sideways: bool) -> list[Entry]:
    plays = [sum(bool(legend.cell(cell)) for cell in line.cells) for line in lines]
    has_many = plays.count(1) + plays.count(2) > 4 * len(CARDS)
    if max(plays, default=9) < 6 and (has_many or lines[0].separator == JSON):
        return _listed(lines, legend, heading)
    lines = grids.stacked(lines, header_of)
    return _Grid(grids.turned(lines) if sideways else lines, legend, heading).entries


def read_chart(document: Source) -> Chart:
    """The chart in a file or a folder. Given as a `Document`, it opens nothing."""
    sheets = open_sheets(document)
    with error_prefix(f"In the chart {quoted(document)}, "):
        tables = [read_lines(sheet.text) for sheet in sheets]
        legend = Legend(line.text for lines in tables for line in lines if line.separator != JSON)
        sideways, entries = any(map(grids.is_sideways, tables)), []
        for (title, _), lines in zip(sheets, tables, strict=True):
            source = f"{title}, " if len(sheets) > 1 else ""
            named = [line._replace(where=source + line.where) for line in lines]
            entries += _entries(named, legend, hands.heading_in(title if source else ""), sideways)
        chart = Draft(entries, legend).chart(document)
    tell(chart.notes)
    return chart

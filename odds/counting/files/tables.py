"""Reading index plays from a list with a header, a grid, sentences or JSON."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise

from odds.cards import Card
from odds.counting.files import words
from odds.counting.plays import IndexPlay, IndexPlays
from odds.counting.sets import unknown
from odds.errors import OddsError, quoted
from odds.files import Source
from odds.notation.contents import Sheet, open_sheets
from odds.notation.hands import read_card
from odds.notation.numbers import tidy
from odds.notation.sheets import SEPARATORS, Line, column_name, rows_of

MAX_LINES = 5000
COLUMNS = ("hand", "upcard", "play", "index")
_NAMES = {
    "hand": "player player_hand player_s_hand your_hand you total player_total hand_vs_upcard "
    "hand_vs_dealer situation",
    "upcard": "dealer up up_card dealer_up dealer_upcard dealer_up_card dealer_card dealer_s_card "
    "dealer_s_upcard dealer_shows vs",
    "play": "action deviation move from do decision",
    "index": "threshold count index_number hi_lo_index",
    "true_count": "tc",
    "running_count": "rc",
    "other": "below below_that otherwise else basic basic_strategy",
}
_COLUMN = {word: column for column, names in _NAMES.items() for word in (column, *names.split())}
_COUNTS = ("index", "true_count", "running_count")
_SENTENCE = re.compile(
    rf"(?:(?P<first>{words.PLAY})(?: on)? )?(?P<decision>ins\w*|take ins\w*|"
    r".+?(?:vs?\.?|versus|against) ?(?:an? (?=\w+\b[ :,]))?(?:10|11|ace|ten|[2-9atjqk]))"
    rf"(?:[ :,;=]+(?:- )?(?P<play>{words.PLAY}))?[ :,;]+(?:- (?=\D|\d+ ))?(?P<bound>.*\d.*)"
)
_LOOKS_LIKE_A_PLAY = (
    r"\bvs?\.? ?\w+.*\d|^ins\w*\b.*\d|\d.*\b(stand|hit|double|split|surrender)\b.*\d"
)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except OddsError as error:
        raise OddsError(f"{place}: {error}") from None


def _columns(cells: list[str]) -> list[str | None] | None:
    """The columns that a line names, if it is the header of a list."""
    names = [column_name(re.sub(r"\(.*\)", "", cell)) for cell in cells]
    named = [_COLUMN.get(name) for name in names]
    if "hand" not in named and "play" in named:  # The first such column says what is decided.
        named[named.index("play")] = "hand"
    return named if "hand" in named and not set(named).isdisjoint(_COUNTS) else None


def _upcards(cells: list[str]) -> dict[int, Card] | None:
    """The upcard of each column, if the line is the header of a grid."""
    found = {}
    for at, cell in enumerate(cells):
        with suppress(OddsError):
            found[at] = read_card(cell)
    order = [(card - 2) % 10 for card in found.values()]
    rising = all(a + 1 == b for a, b in pairwise(order[order[:2] == [9, 0] :]))
    return found if rising and len(found) >= max(len(cells) - 1, 3) and cells[0] != "a" else None


class _Reader:
    """Reads lines in turn. A header or a heading holds until the next."""

    def __init__(self, count_name: str) -> None:
        self._count = count_name.replace(" ", "_")
        self._columns: list[str | None] | None = None
        self._upcards: dict[int, Card] | None = None
        self._heading = ""
        """The play that the last heading named."""

    def read(self, cells: list[str]) -> list[IndexPlay]:
        line = tidy(" ".join(cells)).strip("#*• ")
        if not line.strip(" -=:+") or (cells[0].startswith("#") and self._note(line)):
            return []
        if columns := _columns(cells):
            self._columns, self._upcards = columns, None
        elif not re.match(r"[+-]?\d", cells[0]) and (upcards := _upcards(cells)):
            self._columns, self._upcards = None, upcards
            self._note(cells[0])
        elif self._upcards and sum(map(bool, cells)) > 1 and not re.search(" vs? |^ins", line):
            return list(self._across(cells, self._upcards))
        elif self._columns and sum(map(bool, cells)) > 1:
            return [self._listed(cells, self._columns)]
        elif len(cells) == len(COLUMNS) and re.fullmatch(words.PLAY, tidy(cells[2])):
            return [self._listed(cells, list(COLUMNS))]
        else:
            return self._sentence(re.sub(r"^(\d+[.)]|-) ", "", line))
        return []

    def _note(self, text: str) -> bool:
        """Keep the play that a heading names, if it names one."""
        plays = re.findall(r"\b(stand|doubl|split|surrender)", tidy(text))
        if len(set(plays)) == 1:
            self._heading = plays[0].replace("doubl", "double")
        elif text.strip():
            self._heading = "" if plays or not self._upcards else self._heading
        return True

    def _sentence(self, line: str) -> list[IndexPlay]:
        if match := _SENTENCE.fullmatch(line):
            decision = words.read_decision(match["decision"])
            if match["first"] and match["play"]:
                raise OddsError(f"{quoted(line)} names two plays: keep one.")
            return [self._play(decision, match["first"] or match["play"], match["bound"])]
        if re.search(_LOOKS_LIKE_A_PLAY, line):
            raise OddsError(f"cannot read {quoted(line)}: write it as in 16 vs T stand +0.")
        self._note(line)
        return []

    def _play(
        self, decision: words.Decision, play: str | None, bound: str, other: str = ""
    ) -> IndexPlay:
        if decision[0] is not None and not (play := play or self._heading):
            raise OddsError("no play is named: add stand, double, split or surrender.")
        return words.index_play(decision, play or "", bound, other)

    def _listed(self, cells: list[str], columns: list[str | None]) -> IndexPlay:
        at = columns.index("hand")
        if len(cells) == len(columns) + 1 and all(len(cell) < 3 for cell in cells[at : at + 2]):
            cells = [*cells[:at], ",".join(cells[at : at + 2]), *cells[at + 2 :]]  # T,T unquoted.
        if len(cells) > len(columns):
            raise OddsError("there are more cells than in the header. Put quotes around T,T.")
        if twice := [each for each in columns if each and columns.count(each) > 1]:
            raise OddsError(f"the header has two columns for the {twice[0]}: keep one.")
        return self.record({name: cell for name, cell in zip(columns, cells, strict=False) if name})

    def record(self, row: dict[str, str]) -> IndexPlay:
        if "index" not in row and self._count not in row and not set(row).isdisjoint(_COUNTS):
            raise OddsError(f"this system's indices are in the {self._count.replace('_', ' ')}.")
        play, bound = row.get("play", ""), row.get("index", row.get(self._count, ""))
        if not bound and (match := re.fullmatch(rf"({words.PLAY}) (.*\d.*)", tidy(play))):
            play, bound = match.groups()
        decision = words.read_decision(row.get("hand", ""), row.get("upcard", ""))
        return self._play(decision, play, bound, row.get("other", "").strip("- "))

    def _across(self, cells: list[str], upcards: dict[int, Card]) -> Iterator[IndexPlay]:
        shift = int(0 in upcards)  # The header has no corner.
        for at, cell in enumerate(cells[1:], 1 - shift):
            if re.search(r"\d", cell):
                if at not in upcards:
                    raise OddsError(f"{quoted(cell)} stands under no upcard.")
                decision = words.read_decision(cells[0], str(upcards[at]))
                match = re.fullmatch(rf"({words.PLAY}) ?([^a-z].*)", tidy(cell))
                yield self._play(decision, *(match.groups() if match else (None, cell)))


def _from_json(text: str, reader: _Reader) -> Iterator[IndexPlay]:
    try:
        document = json.loads(text)
        rows = document["index_plays"] if isinstance(document, dict) else document
        named = [{_COLUMN.get(column_name(k), ""): str(v) for k, v in r.items()} for r in rows]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise OddsError(f"JSON must list objects with the keys {', '.join(COLUMNS)}.") from None
    for number, row in enumerate(named[:MAX_LINES], 1):
        with _at(f"entry {number}"):
            yield reader.record(row)


def _cut(text: str) -> list[Line]:
    """The text cut by whichever separator finds a header, or else the most whole rows."""
    lines = text.splitlines(keepends=True)
    if sum(bool(line.strip(" \t\n,;")) for line in lines) > MAX_LINES:
        raise OddsError(f"an index file has at most {MAX_LINES:,} lines.")
    cuts = [[Line(n, _trimmed(cells)) for n, cells in rows_of(lines, by)] for by in SEPARATORS]
    drawn = (re.split(r"\s{2,}", line.strip()) for line in lines)
    cuts.insert(-1, [Line(n, cells) for n, cells in enumerate(drawn, 1) if any(cells)])

    def fit(cut: list[Line]) -> tuple[bool, bool]:
        rows = [line.cells for line in cut]
        plays = (len(row) == 4 and re.fullmatch(words.PLAY, tidy(row[2])) for row in rows)
        return any(_columns(row) or _upcards(row) for row in rows), any(plays)

    best = max(cuts, key=fit)
    if (best is cuts[-1] and not fit(best)[0]) or not any(fit(best)):
        return [Line(n, [line.strip()]) for n, line in enumerate(lines, 1) if line.strip()]
    return best


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip()[:200] for cell in cells[:100]]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _in_sheet(sheet: Sheet, count_name: str) -> Iterator[IndexPlay]:
    reader = _Reader(count_name)
    if sheet.text.lstrip().startswith(("{", "[")):
        yield from _from_json(sheet.text, reader)
        return
    for number, cells in _cut(sheet.text):
        with _at(f"line {number}"):
            yield from reader.read(cells)


def _require_agreement(indices: IndexPlays) -> None:
    for own in indices.by_place.values():
        for low, high in pairwise(own):
            if low.below == high.below or low.index == high.index:
                raise OddsError(f"it says both {low}, and {high.when}. Keep one.")


def read_indices(sheets: Iterable[Sheet], name: object, count_name: str) -> IndexPlays:
    """`count_name` chooses the column where a table has both true and running counts."""
    try:
        plays = [play for sheet in sheets for play in _in_sheet(sheet, count_name)]
        if not plays:
            raise OddsError(f"there are no index plays. It needs the columns {','.join(COLUMNS)}.")
        _require_agreement(indices := IndexPlays(tuple(dict.fromkeys(plays))))
    except OddsError as error:
        raise OddsError(f"In the index file {quoted(name)}, {error}") from None
    return indices


def open_indices(source: Source, count_name: str) -> IndexPlays:
    if isinstance(source, str) and not os.path.exists(os.path.expanduser(source)):  # noqa: PTH110, PTH111
        raise unknown(source)
    return read_indices(open_sheets(source), source, count_name)

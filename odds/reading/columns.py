"""Tables with a line for each entry: which column holds what.

A column is told by its cells. Its heading settles a doubt, and one that is nothing is a remark.
"""

import re
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import NamedTuple

from odds.reading import hands
from odds.reading.counts import is_count
from odds.reading.hands import Heading, heading_in, read_label, split_decision
from odds.reading.lines import Line
from odds.reading.words import bare, name_of
from odds.support.errors import OddsError, quoted

BLANKS = ("", "-", "--", "na", "n/a", "nan", "none", "null", "any")
_YES, _NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0")
_REMARKS = r"^(#|no|rank|order)$|\b(worth|gain|ev|edge|exact|notes?|bets?|units?|priority)\b"
_TWO_CARDS = rf"(?:a,(?:{hands.RANK})|({hands.RANK}),\1)\b"


class Role(NamedTuple):
    """What a column can be for."""

    names: str
    """A pattern for a word in its heading."""
    fits: Callable[[str], object]
    needed: bool = False
    """If so, it is looked for by its cells alone, and then by its heading alone."""


def is_hand(text: str) -> bool:
    label = read_label(text) or read_label(text, "pairs")
    return label.rows[0] not in hands.NO_HAND if label else bool(split_decision(text))


def _is_truth(text: str) -> bool:
    return bare(text) in (*_YES, *_NO)


def _is_upcard(text: str) -> bool:
    return bool(hands.read_upcard(text) or (not text.isdigit() and hands.read_dealer_totals(text)))


HAND_ROLES = {
    "soft": Role("soft|ace", _is_truth),
    "pairs": Role("pairs?|split|splittable", _is_truth),
    "upcard": Role("dealers?|up|upcard|showing|vs", _is_upcard, needed=True),
    "pair card": Role("pairs?", lambda text: read_label(text, "pairs")),
    "hand": Role("hand|player|total|mine|sum|you|row|cards|value|situation", is_hand, needed=True),
    "kind": Role("kind|type|category|section|table|group", lambda t: any(heading_in(t)), True),
}


def is_header(line: Line, roles: Mapping[str, Role]) -> bool:
    names = re.compile(rf"\b(?:{'|'.join(role.names for role in roles.values())})\b")
    has_data = any(is_count(cell) or split_decision(cell) for cell in line.filled)
    if len(line.cells) < 2 or has_data or hands.find_decision(bare(line.text)):
        return False
    named = [cell for cell in line.filled if len(cell) < 40 and names.search(name_of(cell))]
    return line.ruled or sum(not read_label(c) for c in named) >= max(2, len(line.filled) / 3)


def _mended(cells: list[str], width: int) -> list[str]:
    """Where a line is too wide, join a hand such as T,T that had no quotes around it."""
    for at in range(len(cells) - 1 if len(cells) > width else 0):
        if re.match(_TWO_CARDS, bare(hand := ",".join(cells[at : at + 2]))):
            return [*cells[:at], hand, *cells[at + 2 :]]
    return cells


class Table:
    """Lines under one header, or under none, and the role of each of their columns."""

    def __init__(self, header: list[str], lines: list[Line], roles: Mapping[str, Role]) -> None:
        widths = [len(line.cells) for line in lines if len(line.filled) > 1] or [0]
        self.width = len(header) or max(set(widths), key=widths.count)
        rows = [_mended(line.cells, self.width) for line in lines if len(line.filled) > 1]
        columns = zip_longest(header or [""], *rows, fillvalue="")
        self._free = {
            at: (heading, [cell for cell in cells if bare(cell) not in BLANKS])
            for at, (heading, *cells) in enumerate(columns)
            if not re.search(_REMARKS, name_of(heading))
            and (len(cells) < 3 or cells != [str(n + 1) for n in range(len(cells))])
        }
        self.places: dict[str, int] = {}
        self.headings: dict[str, str] = {}
        for name, role in roles.items():
            self.take(name, role, by_heading=True)
        needed = {name: role for name, role in roles.items() if role.needed}
        for name in sorted(needed, key=lambda name: name == "upcard"):  # The hand comes first.
            if name != "upcard" or not self._holds_decisions(rows):
                self.take(name, needed[name])
        for name, role in needed.items():
            self.take(name, role._replace(fits=bool), by_heading=True)

    def _holds_decisions(self, rows: list[list[str]]) -> bool:
        """Whether the hand's column names the upcard too, so that no other column does."""
        at = self.places.get("hand", 0)
        return any(hands.find_decision(bare(cell)) for row in rows for cell in row[at : at + 1])

    def take(self, name: str, role: Role, by_heading: bool = False) -> None:
        """Give a role the free column that fits it best, if most of its cells do."""

        def fit(at: int) -> float:
            heading, cells = self._free[at]
            if by_heading and not re.search(rf"\b(?:{role.names})\b", name_of(heading)):
                return 0
            share = sum(bool(role.fits(cell)) for cell in cells) / max(len(cells), 1)
            if name == "hand":  # The dealer's totals are hands too, but come after the player's.
                share = min(share, 0.9)
            return float(share > 0.5 or role.fits is bool) if by_heading else share

        best = max(self._free, key=fit, default=None)
        if name not in self.places and best is not None and fit(best) > 0.5:
            self.places[name], self.headings[name] = best, self._free.pop(best)[0]

    @property
    def unused(self) -> list[str]:
        """The headings of the columns that hold something, and have no role."""
        return [heading for heading, cells in self._free.values() if heading and cells]

    def record(self, line: Line) -> dict[str, str]:
        """A line's cells by role."""
        cells = _mended(line.cells, self.width)
        if len(cells) > self.width:
            raise OddsError("there are more cells than columns. Put quotes around a hand's cards.")
        found = {name: cells[at] if at < len(cells) else "" for name, at in self.places.items()}
        return {name: "" if bare(cell) in BLANKS else cell for name, cell in found.items()}


def hand_in(record: Mapping[str, str], heading: Heading) -> tuple[Heading, str]:
    """A record's hand, and its kind by any of the columns that can say."""
    kind = record.get("kind", "")
    named = heading_in({"h": "hard", "s": "soft", "p": "pairs"}.get(bare(kind), kind))
    heading = Heading(named.table or heading.table, named.kind or heading.kind)
    for flag in ("soft", "pairs"):
        if (word := bare(record.get(flag, ""))) and not _is_truth(word):
            raise OddsError(f"{quoted(word)} is neither true nor false.")
        heading = heading._replace(kind=flag) if word in _YES else heading
    if (card := record.get("pair card", "0")) not in ("", "0"):
        return heading._replace(kind="pairs"), card
    return heading, record.get("hand", "")


def sections(lines: list[Line], starts: Callable[[Line], object]) -> list[tuple[Line, list[Line]]]:
    """Each header with the lines under it. Those above the first have an empty one."""
    found = [(Line("", []), list[Line]())]
    for line in lines:
        if starts(line):
            found.append((line, []))
        else:
            found[-1][1].append(line)
    return found

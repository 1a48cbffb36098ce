"""Entries from layouts that give one cell at a time: a line each, or JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from odds.game.cards import CARDS, UPCARDS, name
from odds.reading.layouts.columns import header_of, read_dealer_totals, read_upcard
from odds.reading.layouts.entries import Entry
from odds.reading.layouts.labels import Heading, LabelStyle, read_heading, read_label
from odds.reading.layouts.shapes import MAX_LINES, trimmed
from odds.reading.layouts.words import Legend, bare, is_key, read_cell
from odds.reading.sheets import Line, column_name
from odds.support.errors import OddsError, quoted

_ROLES = {
    "upcard": "dealer|up_?card|^up$|showing",
    "play": "action|^play$|move|decision|strategy|advice|^best",
    "kind": "kind|type|category|section|table",
    "soft": "soft|ace",
    "pairs": "pair|split",
    "hand": "hand|player|total|mine|sum|you|row|cards|value",
}
"""What a column is for, by the first pattern that its name holds."""
_YES, _NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0", "")
_VERSUS = r"(.+?)[ _]*(?<!fi)(?<!se)(?:versus|against|vs\.?|v\.?)[ _]*(.+)"
_LAST_PART = r"(.+?) ?[,;:|/_ -] ?([^,;:|/_ -]+)"


class _Cell(NamedTuple):
    where: str
    heading: Heading
    hand: str
    upcard: str
    play: str


def _roles(cells: list[str]) -> list[str]:
    """Each column's role, if the line is a header. The first column that fits a role has it."""
    roles: list[str] = []
    for cell in map(column_name, cells):
        role = next((role for role, words in _ROLES.items() if re.search(words, cell)), "")
        roles.append("" if role in roles else role)
    return roles if {"hand", "upcard", "play"} <= set(roles) else []


def _by_name(where: str, heading: Heading, cells: list[str], roles: list[str]) -> _Cell:
    at, extra = roles.index("hand"), max(len(cells) - len(roles), 0)
    cells = [*cells[:at], ",".join(cells[at : at + extra + 1]), *cells[at + extra + 1 :]]
    row = dict.fromkeys(roles, "") | dict(zip(roles, cells, strict=False))
    if kind := bare(row.get("kind", "")):
        short = {"h": "hard", "s": "soft", "p": "pairs"}
        if not (named := read_heading(short.get(kind, kind))):
            raise OddsError(f"{where}: {quoted(kind)} is not hard, soft or pair.")
        heading = named
    for flag in ("soft", "pairs"):
        if (word := bare(row.get(flag, ""))) not in (*_YES, *_NO):
            raise OddsError(f"{where}: {quoted(word)} is neither true nor false.")
        heading = heading._replace(kind=flag) if word in _YES else heading
    return _Cell(where, heading, row["hand"], row["upcard"], row["play"])


def _by_place(where: str, heading: Heading, cells: list[str]) -> _Cell:
    """The hand, the upcard and the play in that order, with a kind of hand anywhere."""
    parts = []
    for cell in cells:
        if (named := read_heading(cell)) and not (read_cell(cell) and cell is cells[-1]):
            heading = Heading(named.table or heading.table, named.kind or heading.kind)
        else:
            parts.append(cell)
    *key, play = parts or [""]
    text = " ".join(map(bare, key)).strip("()[]:= ").replace("'", "")
    if flagged := re.fullmatch(r"(.+?)[ ,_]+(true|false)", text):
        text, heading = flagged[1], heading._replace(kind="soft" if flagged[2] == "true" else "")
    if len(key) == 2 and not flagged:
        return _Cell(where, heading, key[0], key[1].rstrip(":"), play)
    if not (match := re.fullmatch(_VERSUS, text) or re.fullmatch(_LAST_PART, text)):
        raise OddsError(f"{where}: {quoted(' '.join(cells))} is not a hand, an upcard and a play.")
    return _Cell(where, heading, match[1], match[2], play)


def _entries(cells: list[_Cell]) -> list[Entry]:
    hands, upcards = {cell.hand for cell in cells}, {cell.upcard for cell in cells}
    if all(map(read_upcard, hands)) and not all(map(read_upcard, upcards)) and len(upcards) > 11:
        cells = [cell._replace(hand=cell.upcard, upcard=cell.hand) for cell in cells]
        upcards = hands
    exposed = sum(not read_upcard(upcard) for upcard in upcards) >= len(CARDS)
    entries = []
    for where, heading, hand, upcard, play in cells:
        card = read_upcard(upcard)
        if not (columns := read_dealer_totals(upcard) if exposed else (card,) if card else ()):
            raise OddsError(f"{where}: {quoted(upcard)} is not an upcard: use 2 ... 10, A.")
        entries.append(Entry(where, heading, hand, [(column, play) for column in columns]))
    return entries


def is_list(lines: list[Line], legend: Legend) -> bool:
    """Whether there is a line for each cell, rather than for each hand."""
    if any(_roles(line.cells) and not header_of(line.cells) for line in lines[:10]):
        return not any(header_of(line.cells) for line in lines)
    plays = [sum(bool(legend.cell(cell)) for cell in line.cells) for line in lines]
    return plays.count(1) >= max(8 * len(CARDS), 0.8 * sum(map(bool, plays)))


def listed(lines: list[Line], legend: Legend, heading: Heading, source: str) -> list[Entry]:
    found: list[_Cell] = []
    roles: list[str] = []
    for number, cells, _ in lines:
        where, text = f"{source}line {number}", " ".join(filter(None, cells))
        if "instead_of" in cells:
            raise OddsError("this is a list of exceptions. Save the chart without --exceptions.")
        if named := _roles(cells):
            roles = named
        elif titled := read_heading(text):
            heading = titled
        elif not re.search(r"\w", text) or is_key(text):
            continue
        elif roles and len(cells) > 1:
            found.append(_by_name(where, heading, cells, roles))
        elif any(map(legend.cell, cells)) or (found and re.search(r"\d", text)):
            found.append(_by_place(where, heading, list(filter(None, cells))))
    return _entries(found)


class _Object(list[tuple[str, Any]]):
    """A JSON object, with any keys that repeat."""


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    if isinstance(value, list) and not isinstance(value, _Object):
        if len(value) != len(UPCARDS):
            raise OddsError(f"{' '.join(path)} lists {len(value)} plays: give one for 2 ... 10, A.")
        value = _Object(zip(map(name, UPCARDS), value, strict=True))
    if isinstance(value, _Object):
        for key, each in value:
            yield from _leaves(each, (*path, key))
    else:
        yield (*path, "" if value is None else str(value))


def _plays_in(value: Any) -> int:
    if isinstance(value, _Object):
        return sum(_plays_in(each) for _, each in value)
    return sum(map(_plays_in, value)) if isinstance(value, list) else bool(read_cell(str(value)))


def _chart_in(document: Any) -> Any:
    """The part that holds the chart, without a name, rules or other things said about it."""
    if not isinstance(document, _Object):
        return document
    if any(read_heading(key) and isinstance(value, list) for key, value in document):
        return _Object(
            (key, value)
            for key, value in document
            if isinstance(value, list) and (read_heading(key) or read_label(key, "", LabelStyle()))
        )
    charts = [(key, value) for key, value in document if _plays_in(value) > 10 * len(CARDS)]
    if len(charts) > 1:
        raise OddsError(f"there are charts under both {quoted(charts[0][0])} and another key.")
    if charts:
        return _chart_in(charts[0][1])
    return _Object(
        item for item in document if _plays_in(item[1]) or re.search(r"\d|^a\W?a", bare(item[0]))
    )


def _as_lines(rows: Iterable[Iterable[object]]) -> list[Line]:
    cells = (trimmed(["" if cell is None else str(cell) for cell in row]) for row in rows)
    return [Line(number, row) for number, row in enumerate(cells, 1) if any(row)]


def from_json(text: str, heading: Heading, source: str) -> tuple[list[Entry], list[Line]]:
    """The entries of nested or flat objects; or else the lines of a list of rows or records."""
    try:
        document = _chart_in(json.loads(text, object_pairs_hook=_Object))
        if not isinstance(document, _Object):
            if document and all(isinstance(row, _Object) for row in document):
                keys = dict.fromkeys(key for row in document for key, _ in row)
                document = [keys, *(map(dict(row).get, keys) for row in document)]
            return [], _as_lines(document[:MAX_LINES])
        paths = [[*trimmed(list(path[:-1])), *trimmed([path[-1]])] for path in _leaves(document)]
    except OddsError:
        raise
    except (ValueError, TypeError, RecursionError) as error:
        fault = f": {error}" if isinstance(error, json.JSONDecodeError) else ""
        raise OddsError(f"this JSON is not a chart{fault}.") from None
    if len(paths) > MAX_LINES:
        raise OddsError(f"a chart has at most {MAX_LINES:,} cells.")
    cells = [_by_place(f"{source}at {quoted(' '.join(p[:-1]))}", heading, p) for p in paths]
    return _entries(cells), []

"""From a sheet's text to lines of cells, whatever sets them apart. JSON becomes lines too."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from odds.game.cards import CARDS, UPCARDS, name
from odds.game.notation.numbers import unfenced
from odds.reading.counts import is_advice, is_count, is_figure
from odds.reading.hands import read_heading, read_label, read_upcard, split_decision
from odds.reading.plays import read_cell, split_mark
from odds.reading.sheets import GAPS, SPACES, rows_of
from odds.reading.words import tokens
from odds.support.errors import OddsError, quoted

MAX_LINES, MAX_WORDS, MAX_COLUMNS, MAX_CELL = 5000, 30_000, 100, 240
JSON = ""
"""The separator of lines that were JSON."""
_DRAWN = str.maketrans(dict.fromkeys("│┃║", "|"))


class Line(NamedTuple):
    where: str
    cells: list[str]
    separator: str = "\t"
    follows_gap: bool = False
    """Whether there is a blank line above it."""
    ruled: bool = False
    """Whether there is a rule under it."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    @property
    def spaced(self) -> bool:
        """If so, its cells may be the words of prose, and none can be empty."""
        return self.separator in (SPACES, GAPS)

    def __str__(self) -> str:
        glue = {"\t": " | ", "|": " | ", ",": ", ", ";": "; "}
        return glue.get(self.separator, " ").join(self.filled)


def trimmed(cells: Sequence[str]) -> list[str]:
    """A long cell keeps both its ends, so that it cannot pass for its beginning."""
    kept, half = [cell.strip() for cell in cells[: MAX_COLUMNS + 1]], MAX_CELL // 2
    while len(kept) > 1 and not kept[-1]:
        kept.pop()
    return [cell if len(cell) <= MAX_CELL else f"{cell[:half]}…{cell[-half:]}" for cell in kept]


@lru_cache(maxsize=4096)
def _understood(cell: str) -> int:
    """How many words and numbers a cell holds, if it is a thing that tables hold."""
    plain = split_mark(re.sub(r"(?<=\w)\[.*\]$", "", cell))[0]
    tests = (is_figure, read_cell, read_upcard, read_heading, is_count, is_advice, read_label)
    is_list = re.fullmatch(r"[(\[].*\d.*[)\]]|[a-zA-Z]", plain)
    if len(cell) < 60 and (is_list or any(test(plain) for test in tests) or split_decision(cell)):
        return sum(token.isalnum() for token in tokens(cell.lower()))
    return 0


def _cut(lines: list[str], separator: str) -> Iterator[Line]:
    if separator == "|":
        lines = [re.sub(r"^ *\|", "", line) for line in lines]
    if separator in ",;|\t":  # A label may be set apart in a way of its own, as in `16: [S, H...]`.
        ten = rf"((?:[^{separator}\[]{{1,12}}[{separator}]){{9}}[^{separator}\]\n]+)"
        labelled = re.compile(rf"""^\s*["']?([\w ,+-]{{1,20}})["']? ?[:=] *\[?{ten}\]?,?$""")
        lines = [labelled.sub(rf'"\1"{separator}\2', line) for line in lines]
    rows, last = [row[:2] for row in rows_of(lines, separator)], 0
    for (number, cells), (_, below) in pairwise([*rows, (0, ["end"])]):
        if re.search(r"\w", "".join(cells)):
            ruled = not re.search(r"\w", "".join(below))
            yield Line(f"line {number}", trimmed(cells), separator, number > last + 1, ruled)
        last = number


def _fit(lines: list[Line]) -> int:
    """How much is understood, in the lines that have several cells and are not mostly prose."""
    scores = ([_understood(cell) for cell in line.filled] for line in lines if line.filled[1:])
    fit = sum(sum(each) for each in scores if each.count(0) <= len(each) / 2)
    return fit // 2 if lines and lines[0].spaced else fit  # Spaces cut any table, after a fashion.


class _Object(list[tuple[str, Any]]):
    """A JSON object, with any keys that repeat."""


def _cell(value: Any) -> str:
    if isinstance(value, _Object):  # Our own figures are an exact fraction and a value.
        return _cell(dict(value).get("value"))
    if isinstance(value, list):
        return f"[{', '.join(map(_cell, value))}]"
    return "" if value is None else str(value)


class _Json:
    """Lists of records or of rows become tables. Any other value ends a line of its keys."""

    def __init__(self, document: Any) -> None:
        self.lines: list[Line] = []
        self._upcards, self._keys = list(map(name, UPCARDS)), list[str]()
        self._walk(document, ())

    def _add(self, where: str, cells: Iterable[Any], keys: list[str] | None = None) -> None:
        if keys and keys != self._keys:
            self.lines.append(Line(where, keys, JSON, ruled=True))
        elif self._keys and not keys:  # A header with no names ends the table above.
            self.lines.append(Line(where, ["", ""], JSON, ruled=True))
        self._keys = keys or []
        self.lines.append(Line(where, trimmed(list(map(_cell, cells))), JSON))

    def _by_upcard(self, value: Any) -> Any:
        """A list of ten plays as an object. A list of the ten upcards gives the order."""
        if isinstance(value, str) and sum(bool(read_cell(w)) for w in value.split()[:10]) > 7:
            value = value.split() if value.count(" ") > 8 else value
        if type(value) is not list or len(value) != len(CARDS) or type(value[0]) is _Object:
            return value
        if {read_upcard(_cell(each)) for each in value} == {*CARDS}:
            self._upcards = list(map(_cell, value))
            return None
        are_plays = any(read_cell(_cell(each)) for each in value)
        return _Object(zip(self._upcards, value, strict=True)) if are_plays else value

    def _fields(self, record: _Object) -> dict[str, Any]:
        """A record, in which an object or a list of plays by upcard is spread out."""
        fields: dict[str, Any] = {}
        for key, value in record:
            inner = self._by_upcard(value)
            is_spread = isinstance(inner, _Object) and "value" not in dict(inner)
            fields |= dict(inner) if is_spread else {key: value}
        return fields

    def _walk(self, value: Any, path: tuple[str, ...]) -> None:
        if len(self.lines) + (len(value) if isinstance(value, list) else 0) > MAX_LINES:
            raise OddsError(f"there are more than {MAX_LINES:,} entries.")
        value, where = self._by_upcard(value), f"at {quoted(' '.join(path))}"
        keys = [" ".join(path[:-2]), *("", "", *path)[-2:]]
        if isinstance(value, _Object):
            named = sum(bool(read_upcard(k) or read_label(k) or _is_key(k)) for k, _ in value)
            if named < len(value) / 2 and not any(isinstance(v, list) for _, v in value):
                self._add(where, [*keys, *dict(value).values()], ["", "", "", *dict(value)])
            else:
                for key, each in value:
                    self._walk(each, (*path, key))
        elif isinstance(value, list) and (len(value) > 13 or any(map(_is_long, value))):
            self._add(where, [" ".join(path)])
            for number, row in enumerate(value, 1):
                fields = self._fields(row) if isinstance(row, _Object) else {}
                cells = fields.values() or (row if isinstance(row, list) else [row])
                self._add(f"entry {number}", cells, list(fields))
        else:
            self._add(where, [*keys, value])


def _is_key(text: str) -> bool:
    """Whether it names a decision, or an observation and an action, rather than a field."""
    return bool(split_decision(text) or re.match(r"(?i)insurance|\(+\d", text))


def _is_long(item: Any) -> bool:
    return isinstance(item, list) or (isinstance(item, str) and item.count(" ") > 1)


def read_json(text: str) -> Any:
    """The document, if the text is JSON, which may be fenced or have lines of comment."""
    text = "\n".join(re.sub(r"^\s*//.*", "", unfenced(line).strip()) for line in text.split("\n"))
    if not re.match(r'\s*(\{|\[\s*[\[{"])', text):
        return None
    try:
        return json.loads(text, object_pairs_hook=_Object)
    except (ValueError, RecursionError) as error:
        raise OddsError(f"this JSON cannot be read: {error}.") from None


def read_lines(text: str, parts: Sequence[str] = ()) -> list[Line]:
    """The lines that hold anything. JSON that has one of the keys `parts` is read from there."""
    if (document := read_json(text)) is not None:
        while isinstance(document, _Object) and (keys := dict(document).keys() & parts):
            document = dict(document)[min(keys)]
        try:
            return _Json(document).lines
        except RecursionError:
            raise OddsError("this JSON is nested too deeply.") from None
    written = text.translate(_DRAWN).splitlines(keepends=True)
    used = [line for line in written if line.strip(" \t\n,;")]
    if len(used) > MAX_LINES or len(re.findall(r"\w+", text)) > MAX_WORDS:
        raise OddsError(f"there are more than {MAX_LINES:,} lines or {MAX_WORDS:,} words.")
    separators = [each for each in ("\t", "|", ";", ",", GAPS) if each in "".join(used)]
    return max((list(_cut(written, each)) for each in (*separators, SPACES)), key=_fit)

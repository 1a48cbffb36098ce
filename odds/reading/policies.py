"""A reinforcement-learning policy from a file: actions, their chances, or a table of Q-values."""

import io
import json
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from odds.game.notation.hands import read_card
from odds.game.notation.numbers import read_number, read_whole
from odds.reading.contents import open_sheets
from odds.reading.lines import Line, read_lines
from odds.reading.plays import read_cell
from odds.reading.words import bare, name_of
from odds.support.documents import Document, tell
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import Source, open_document

Observation = tuple[int, int, int]
"""The player's total, the upcard (1 is the ace) and whether an ace counts eleven."""
Record = dict[str, str]
_NAMES = {
    "total": "player sum hand_value score",
    "upcard": "dealer up_card",
    "usable_ace": "usable ace has_usable_ace useable_ace soft is_soft",
    "state": "observation obs s",
    "action": "a best_action optimal_action policy move decision",
    "values": "q q_values qvalues q_value qvalue value action_values",
    "q_stick": "q0 q_0 stick stand stay action_0 0",
    "q_hit": "q1 q_1 hit action_1 1",
    "chances": "probs probabilities action_probs p_hit prob_hit hit_prob hit_probability",
}
"""Each column, and the other names that it goes by. All hold numbers, so only names tell them."""
_COLUMN = {word: column for column, words in _NAMES.items() for word in (column, *words.split())}
_WORDING = r"^(?:q_|values?_)+|_(?:q|value|sum|total|hand|card|show|showing|up|upcard|visible)$"
_PRINTED = r"(\(\d[^:{}\n]{5,80}?): ?((?:\w+\()?\[[^\]]{1,200}\]|[\w.']+)"
"""An entry of a dictionary, as Python prints it."""
_PARTS = ("total", "upcard", "usable_ace")
_DIGITS = {"false": "0", "no": "0", "hard": "0", "S": "0"}
_DIGITS |= {"true": "1", "yes": "1", "soft": "1", "H": "1"}
_WRAPPERS = ("states", "q", "Q", "q_table", "q_values", "policy")
_NUMPY, _PICKLE = b"\x93NUMPY", b"\x80"
_SHAPES = ((32, 11, 2), (22, 11, 2))


class PolicyFile(NamedTuple):
    hits: dict[Observation, Fraction]
    """Each observation's chance of hitting."""
    greedy: bool
    """Whether the file held Q-values, of which the greater was taken. A tie sticks."""


def _items(text: str) -> list[str]:
    """The parts of a tuple, a list or an array, as Python and NumPy print them."""
    text = re.sub(r"dtype=[\w.]+|(?:np|numpy)\.|(?:array|tensor|(?:int|float|bool)\w*)\(", "", text)
    return re.findall(r"[^\s,;|_()\[\]'\"]+", re.sub(r"(?<=\d)-(?=\w+(-|$))", " ", bare(text)))


def _digits(text: str) -> str:
    return _DIGITS.get(bare(text)) or _DIGITS.get(read_cell(text) or "") or bare(text)


def _number(text: str, name: str) -> Fraction:
    word = _digits(text)
    if re.fullmatch(r"-?\d\.\d{1,50}(e-\d{1,3}|e\+\d\d?)?", word):  # A float keeps all its digits.
        return Fraction(word)
    return read_number(word, name)


def _observation(record: Record) -> Observation | None:
    """None where the player is bust or there is no upcard, as in the padding of an array."""
    parts = [record[part] for part in _PARTS] if "total" in record else _items(record["state"])
    if len(parts) != len(_PARTS):
        raise OddsError(f"{quoted(record['state'])} is not a total, an upcard and a usable ace.")
    total, upcard, usable = (re.sub(r"\.0+$", "", _digits(part)) for part in parts)
    if (ace := read_whole(usable, "usable_ace")) not in (0, 1):
        raise OddsError(f"usable_ace must be 0 or 1, not {quoted(usable)}.")
    number = read_whole(total, "The total")
    return None if number > 21 or upcard == "0" else (number, read_card(upcard), ace)


def _both(text: str, name: str) -> list[Fraction]:
    if len(items := _items(text)) != 2:
        raise OddsError(f"{quoted(text)} is not two {name}: one to stick, then one to hit.")
    return [_number(item, "Each one") for item in items]


def _are_chances(pair: list[Fraction]) -> bool:
    return min(pair) >= 0 and abs(float(sum(pair)) - 1) <= 1e-4


def _chance(text: str) -> Fraction:
    """Of hitting, from an action, that chance, or the chances of both actions."""
    if not re.search(r"[\[(]", text):
        return _number(text, "The action")
    if not _are_chances(both := _both(text, "chances")):
        raise OddsError(f"the chances {quoted(text)} do not add up to 1.")
    return both[1]


def _values(record: Record) -> dict[int, Fraction]:
    """A record's Q-values by action."""
    if "q_stick" in record and "q_hit" in record:
        return dict(enumerate(_number(record[key], "A value") for key in ("q_stick", "q_hit")))
    if "action" not in record:
        return dict(enumerate(_both(record["values"], "values")))
    if (action := _number(record["action"], "The action")) not in (0, 1):
        raise OddsError(f"{quoted(record['action'])} is no action: give 0 (stick) or 1 (hit).")
    return {int(action): _number(record["values"], "A value")}


def _policy(records: list[tuple[str, Record]]) -> PolicyFile:
    first = records[0][1]
    chance = next((key for key in ("chances", "action") if key in first), "")
    states = {tuple(record.get(key) for key in ("state", *_PARTS)) for _, record in records}
    # With a line for each action, `action` says which one the value is for.
    by_action = chance == "action" and "values" in first and len(states) < 0.6 * len(records)
    greedy = by_action or not chance
    found: dict[Observation, dict[int, Fraction]] = {}
    for where, record in records:
        with error_prefix(f"{where}: "):
            if record.keys() != first.keys():
                raise OddsError("the entries are not all of one form.")
            if seen := _observation(record):
                given = _values(record) if greedy else {1: _chance(record[chance])}
                known = found.setdefault(seen, {})
                if any(known.setdefault(key, each) != each for key, each in given.items()):
                    raise OddsError(f"the observation {seen} has two actions. Keep one.")
    if greedy and (lone := [seen for seen, q in found.items() if len(q) < 2]):
        raise OddsError(f"the observation {lone[0]} has a value for only one action.")
    # Pairs that all add up to 1 are chances. Q-values never do: some hands lose.
    if greedy and not all(_are_chances(list(q.values())) for q in found.values()):
        return PolicyFile({seen: Fraction(q[1] > q[0]) for seen, q in found.items()}, True)
    return PolicyFile({seen: given[1] for seen, given in found.items()}, False)


def _column(heading: str) -> str:
    name = name_of(heading).replace(" ", "_")
    return _COLUMN.get(name) or _COLUMN.get(re.sub(_WORDING, "", name), "")


def _header(line: Line) -> list[str]:
    """Each column's name, if the line is a header. An unnamed first one holds observations."""
    names = list(map(_column, line.cells))
    is_named = "state" in names or sum(map(bool, names)) >= 2 - line.ruled
    numbers = [cell for cell in line.cells if re.match(r"\W*\d", cell)]
    if not is_named or numbers not in ([], ["0", "1"]):  # pandas names the actions 0 and 1.
        return []
    if not {"state", *_PARTS} & {*names} and not line.cells[0]:
        names[len(line.cells) - len(line.filled) - 1] = "state"
    for column in [*(_PARTS if "state" not in names or "total" in names else ()), *names]:
        if column and names.count(column) != 1:
            raise OddsError(f"the header needs exactly one column named {column}.")
    if not ({"action", "values", "chances"} & {*names} or {"q_stick", "q_hit"} <= {*names}):
        raise OddsError("the header needs a column named action, or values, or q_stick and q_hit.")
    if re.search("double|split|surrender", line.text.lower()):
        tell(["Warning: Blackjack-v1 can only stick or hit, so other plays' columns are left out."])
    return names


def _unnamed(keys: str, value: str) -> Record:
    """An entry of JSON: an observation and perhaps an action, then what it maps to."""
    items = _items(keys)
    if len(items) == len(_PARTS) + 1:
        return {"state": " ".join(items[:-1]), "action": items[-1], "values": value}
    return {"state": keys, "values" if "[" in value else "action": value}


def _records(lines: list[Line]) -> Iterator[tuple[str, Record]]:
    names: list[str] = []
    for line in lines:
        if header := _header(line):
            names = header
        # pandas leaves the column that numbers its rows unnamed, so the header may be short.
        elif names and not re.fullmatch(r"\d*", " ".join(line.cells[len(names) :])):
            raise OddsError(
                f"{line.where} has more cells than the header. Put quotes around a list."
            )
        # A comment is passed over, but not a spreadsheet's #REF!.
        elif names and not re.match(r"#(?![A-Z/0]+[!?A] )", line.text):
            cells = line.cells + [""] * len(names)
            yield line.where, {name: cell for name, cell in zip(names, cells, strict=False) if name}
        elif line.where.startswith("at ") and len(line.filled) > 1:
            yield line.where, _unnamed(" ".join(line.filled[:-1]), line.cells[-1])


def _from_array(data: bytes | str) -> Iterator[tuple[str, Record]]:
    """From a file of NumPy's, or nested lists in JSON."""
    import numpy as np

    try:
        if isinstance(data, str):
            array: Any = np.array(json.loads(data), float)
        else:
            sizes = re.findall(rb"\d+", data[:1000].partition(b"shape")[2].partition(b")")[0])
            is_small = prod(map(int, sizes)) <= 2 * prod(max(_SHAPES))
            array = np.load(io.BytesIO(data if is_small else b""), allow_pickle=False)
    except Exception:  # NumPy parses the header as Python, which can fail in many ways.
        raise OddsError("this is not a small array of plain numbers.") from None
    if array.shape[:3] not in _SHAPES or array.shape[3:] not in ((), (2,)):
        raise OddsError(
            f"an array of shape {array.shape} does not say which observation is where. "
            "Index it by total, upcard and usable ace: (32, 11, 2), or (32, 11, 2, 2) for values."
        )
    for at in product(range(4, 22), range(1, 11), range(2)):
        if at[0] > 11 or not at[2]:
            yield f"at {at}", _unnamed(str(at), str(array[at].tolist()))


def _read(document: Document) -> Iterator[tuple[str, Record]]:
    if document.data.startswith(_PICKLE):
        raise OddsError("a pickle can run code, so is not opened. Save it as CSV, JSON or .npy.")
    if document.data.startswith(_NUMPY):
        return _from_array(document.data)
    if len(sheets := open_sheets(document)) > 1:
        raise OddsError(f"there are {len(sheets)} tables: give one.")
    text = sheets[0].text
    if nested := re.match(r'\s*(?:\{\s*"\w+":\s*)?(\[\s*\[\s*\[[^"{}]*)', text):
        return _from_array(nested[1].rstrip(", \n"))
    if re.match(r"(defaultdict.{,200}?|\s*)\{?\(\d[^:{}\n]{5,80}:", text):
        return ((f"at {key}", _unnamed(key, value)) for key, value in re.findall(_PRINTED, text))
    if re.search(r'(?i)"actions"\s*:\s*\[\s*"h', text):
        raise OddsError('hit comes first. Name each value, as in {"stick": -0.6, "hit": -0.5}.')
    return _records(read_lines(text, _WRAPPERS))


def read_policy(source: Source) -> PolicyFile:
    document = open_document(source)
    with error_prefix(f"In the policy {quoted(document)}, "):
        if not (records := list(_read(document))):
            raise OddsError(
                "there are no observations. Start with the header total,upcard,usable_ace,action, "
                "then lines such as 16,10,0,hit."
            )
        return _policy(records)

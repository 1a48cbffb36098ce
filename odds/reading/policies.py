"""A reinforcement-learning policy from a file: actions, their chances, or a table of Q-values."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from odds.game.notation.hands import read_card
from odds.game.notation.numbers import read_number, read_whole, tidy
from odds.reading.contents import open_sheets
from odds.reading.sheets import column_name, find_header, records
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import Source, open_document

Observation = tuple[int, int, int]
"""The player's total, the upcard (1 is the ace) and whether an ace counts eleven."""
Fields = dict[str, str]
"""One entry of a file, by column."""
MAX_ENTRIES = 10_000
_NAMES = {
    "total": "player_sum player_total player sum player_hand player_value hand_value score",
    "upcard": "dealer dealer_card dealer_showing dealer_upcard dealer_show dealer_up up_card",
    "usable_ace": "usable ace has_usable_ace useable_ace soft is_soft",
    "state": "observation obs s",
    "action": "a best_action policy move decision",
    "values": "q q_values qvalues q_value qvalue value action_values",
    "q_stick": "q_stand q0 q_0 stick stand stay action_0 stick_value stand_value 0",
    "q_hit": "q1 q_1 hit action_1 hit_value 1",
    "chances": "probs probabilities action_probs",
    "p_hit": "prob_hit hit_prob hit_probability",
}
"""Each column, and the other names that it goes by."""
_PARTS = ("total", "upcard", "usable_ace")
_WORDS = dict.fromkeys(("false", "no", "stick", "stand", "stay", "s"), "0")
_WORDS |= dict.fromkeys(("true", "yes", "hit", "h"), "1")
_NUMPY, _PICKLE = b"\x93NUMPY", b"\x80"
_SHAPES = ((32, 11, 2), (22, 11, 2))


class PolicyFile(NamedTuple):
    hits: dict[Observation, Fraction]
    """Each observation's chance of hitting."""
    greedy: bool
    """Whether the file held Q-values, of which the greater was taken. A tie sticks."""


def _items(text: str) -> list[str]:
    """The parts of a tuple, a list or an array, as Python and NumPy print them."""
    text = re.sub(
        r"dtype=[\w.]+|\b(?:np\.|numpy\.)?(?:array|tensor|(?:int|float|bool)\w*)\(", "", text
    )
    text = re.sub(r"np\.(true|false)_", r"\1", tidy(text))
    return re.findall(r"[^\s,;|_()\[\]'\"]+", text)


def _number(text: str, name: str) -> Fraction:
    word = tidy(text).lstrip("'")
    if re.fullmatch(r"-?\d\.\d+(e[+-]\d+)?", word) and len(word) < 60:  # All a float's digits.
        return Fraction(word) if "e" not in word else Fraction(str(min(float(word), 1e300)))
    return read_number(_WORDS.get(word, word), name)


def _observation(row: Fields) -> Observation | None:
    """None where the player is bust or there is no upcard, as in the padding of an array."""
    parts = [row.get(part, "") for part in _PARTS] if "total" in row else _items(row["state"])
    if len(parts) != len(_PARTS):
        raise OddsError(f"{quoted(row['state'])} is not a total, an upcard and a usable ace.")
    total, upcard, usable = (tidy(part).lstrip("'").removesuffix(".0") for part in parts)
    if (ace := read_whole(_WORDS.get(usable, usable), "usable_ace")) not in (0, 1):
        raise OddsError(f"usable_ace must be 0 or 1, not {quoted(usable)}.")
    number = read_whole(total, "The total")
    return None if number > 21 or upcard == "0" else (number, read_card(upcard), ace)


def _both(text: str, name: str) -> list[Fraction]:
    if len(items := _items(text)) != 2:
        raise OddsError(f"{quoted(text)} is not two {name}: one to stick, then one to hit.")
    return [_number(item, "Each one") for item in items]


def _chance(text: str) -> Fraction:
    """Of hitting, from an action, that chance, or the chances of both actions."""
    if not re.search(r"[\[(]", text):
        return _number(text, "The action")
    stick, hit = _both(text, "chances")
    if min(stick, hit) < 0 or abs(stick + hit - 1) > Fraction(1, 10**4):
        raise OddsError(f"the chances {quoted(text)} do not add up to 1.")
    return hit


def _values(row: Fields) -> dict[int, Fraction]:
    """The row's Q-values by action."""
    if "q_stick" in row and "q_hit" in row:
        return dict(enumerate(_number(row[key], "A value") for key in ("q_stick", "q_hit")))
    if "action" not in row:
        return dict(enumerate(_both(row["values"], "values")))
    if (action := _number(row["action"], "The action")) not in (0, 1):
        raise OddsError(f"{quoted(row['action'])} is no action: give 0 (stick) or 1 (hit).")
    return {int(action): _number(row["values"], "A value")}


def _require_columns(row: Fields) -> None:
    if "state" not in row or "total" in row:
        for column in (part for part in _PARTS if part not in row):
            raise OddsError(f"the header needs exactly one column named {column}.")
    if not (
        row.keys() & {"action", "values", "chances", "p_hit"} or {"q_stick", "q_hit"} <= {*row}
    ):
        raise OddsError("the header needs a column named action, or values, or q_stick and q_hit.")


def _policy(rows: Sequence[tuple[str, Fields]]) -> PolicyFile:
    if not rows:
        raise OddsError("there are no observations.")
    _require_columns(first := rows[0][1])
    chance = next((key for key in ("p_hit", "chances", "action") if key in first), "")
    states = {tuple(row.get(key) for key in ("state", *_PARTS)) for _, row in rows}
    # With a line for each action, `action` says which one the value is for.
    greedy = not chance or (
        chance == "action" and "values" in first and len(states) < 0.6 * len(rows)
    )
    found: dict[Observation, dict[int, Fraction]] = {}
    for where, row in rows:
        with error_prefix(f"{where}: "):
            if seen := _observation(row):
                given = _values(row) if greedy else {1: _chance(row[chance])}
                known = found.setdefault(seen, {})
                if any(known.setdefault(key, each) != each for key, each in given.items()):
                    raise OddsError(f"the observation {seen} has two actions. Keep one.")
    if not greedy:
        return PolicyFile({seen: given[1] for seen, given in found.items()}, False)
    if lone := [seen for seen, q in found.items() if len(q) < 2]:
        raise OddsError(f"the observation {lone[0]} has a value for only one action.")
    return PolicyFile({seen: Fraction(q[1] > q[0]) for seen, q in found.items()}, True)


def _table_rows(text: str) -> Iterator[tuple[str, Fields]]:
    known = {word for name, words in _NAMES.items() for word in (name, *words.split())}

    def fit(cells: list[str]) -> int:
        return sum(not name.isdigit() and name in known for name in map(column_name, cells))

    # pandas leaves the column of observations unnamed.
    text = re.sub(r"\A([,;\t].*\n\"?\()", r"state\1", text)
    header, _ = find_header(iter(text.splitlines(keepends=True)), fit, 2)
    named = set(map(column_name, header))
    absent = [name for name, words in _NAMES.items() if named.isdisjoint({name, *words.split()})]
    if len(absent) == len(_NAMES):
        raise OddsError("the header needs the columns total, upcard, usable_ace and action.")
    return ((f"line {number}", row) for number, row in records(text, _NAMES, absent))


def _entry(key: str, value: Any) -> Fields:
    if isinstance(value, dict):
        return {"state": key} | _record(value)
    return {"state": key, "values" if isinstance(value, list) else "action": str(value)}


def _record(record: dict[str, Any]) -> Fields:
    names = {word: name for name, words in _NAMES.items() for word in (name, *words.split())}
    plain = {key: v["value"] if isinstance(v, dict) else v for key, v in record.items()}
    return {names[name]: str(v) for key, v in plain.items() if (name := column_name(key)) in names}


def _as_chances(rows: list[Fields]) -> list[Fields]:
    """Unnamed pairs that all add up to 1 are chances. Q-values never do: some hands lose."""
    try:
        for row in rows:
            _chance(row["values"])
    except (OddsError, KeyError):
        return rows
    return [{"state": row["state"], "chances": row["values"]} for row in rows]


def _array_rows(array: Any) -> list[Fields]:
    if array.shape[:3] not in _SHAPES or array.shape[3:] not in ((), (2,)):
        raise OddsError(
            f"an array of shape {array.shape} does not say which observation is where. "
            "Index it by total, upcard and usable ace: (32, 11, 2), or (32, 11, 2, 2) for values."
        )
    places = product(range(4, 22), range(1, 11), range(2))
    return [_entry(str(at), array[at].tolist()) for at in places if at[0] > 11 or not at[2]]


def _numpy_rows(data: bytes) -> list[Fields]:
    import numpy as np

    try:
        sizes = re.findall(rb"\d+", data[:1000].partition(b"shape")[2].partition(b")")[0])
        if prod(map(int, sizes)) > MAX_ENTRIES:
            raise ValueError
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except Exception:  # NumPy parses the header as Python, which can fail in many ways.
        raise OddsError("this is not a small array of plain numbers.") from None
    return _array_rows(array)


def _json_rows(text: str) -> list[Fields]:
    try:
        document = json.loads(text)
        while isinstance(document, dict) and (
            inner := document.keys() & {"states", "q", "Q", "q_table", "policy"}
        ):
            document = document[min(inner)]
        if isinstance(document, dict):
            return [_entry(key, value) for key, value in document.items()]
        if all(isinstance(record, dict) for record in document):
            return list(map(_record, document))
        import numpy as np

        return _array_rows(np.array(document, float))
    except OddsError:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise OddsError("this JSON is not a mapping from observations, or an array.") from None


def _located(rows: list[Fields]) -> list[tuple[str, Fields]]:
    if any(row.keys() != rows[0].keys() for row in rows):
        raise OddsError("its entries are not all of one form.")
    rows = _as_chances(rows) if rows and "state" in rows[0] else rows
    return [(f"at {quoted(row.get('state', f'entry {n}'))}", row) for n, row in enumerate(rows, 1)]


def read_policy(source: Source) -> PolicyFile:
    document = open_document(source)
    is_binary = document.data.startswith((_NUMPY, _PICKLE))
    sheets = [] if is_binary else open_sheets(document)
    with error_prefix(f"In the policy {quoted(document)}, "):
        if document.data.startswith(_PICKLE):
            raise OddsError(
                "a pickle can run code, so is not opened. Save it as CSV, JSON or .npy."
            )
        if is_binary:
            return _policy(_located(_numpy_rows(document.data)))
        if len(sheets) > 1:
            raise OddsError(f"there are {len(sheets)} tables: give one.")
        text = sheets[0].text
        is_json = text.lstrip().startswith(("{", "["))
        rows = _located(_json_rows(text)) if is_json else list(_table_rows(text))
        if len(rows) > MAX_ENTRIES:
            raise OddsError(f"there are more than {MAX_ENTRIES:,} entries.")
        return _policy(rows)

"""A side bet as its TOML file defines it."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from importlib.resources import files
from os.path import isfile
from typing import Any, NamedTuple

from odds.game.cards import Card
from odds.game.notation.numbers import read_whole
from odds.game.notation.toml import read_toml
from odds.sidebets.cards import VALUES, goes_by_value, read_choices
from odds.sidebets.patterns import READERS, Test, word
from odds.sidebets.pays import known, read_pay
from odds.support.documents import Document
from odds.support.errors import OddsError, error_prefix, quoted

BUILT_IN = ("perfect-pairs", "21+3", "lucky-ladies", "buster", "insurance")
FORMAT = 1
MAX_HANDS = 40
MAX_NAME = 60
LOSS = "loss"


class PayLine(NamedTuple):
    """One paying hand."""

    name: str
    tests: tuple[Test, ...]
    pays: Fraction | tuple[str, ...]
    """To 1; or the hands of which it pays the best."""


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    lines: tuple[PayLine, ...]
    """The first that matches pays."""
    offered_against: tuple[Card, ...] = ()
    """If the bet is made once the upcard is seen: the upcards against which it is."""

    def keys(self, *groups: str) -> set[str]:
        return {test.key for line in self.lines for test in line.tests if test.group in groups}

    @cached_property
    def needs_suits(self) -> bool:
        return any(test.needs_suits for line in self.lines for test in line.tests)

    @cached_property
    def deals_player(self) -> bool:
        return bool(self.keys("player", "three", "match"))

    @cached_property
    def deals_upcard(self) -> bool:
        return bool(self.offered_against or self.keys("upcard", "three", "match", "dealer"))

    @cached_property
    def dealer_draws(self) -> bool:
        """Whether more of the dealer's hand matters than the hole card."""
        return bool(self.keys("dealer") - {"blackjack"})


def _table(given: object, keys: Collection[str]) -> dict[str, Any]:
    """A table by the keys that it may have, however they are spelled."""
    if not isinstance(given, Mapping) or not given:
        raise OddsError(f"give a table with some of the keys {', '.join(keys)}")
    table = {known(key, keys, "key"): value for key, value in given.items()}
    if len(table) < len(given):
        raise OddsError("a key is given twice, in two spellings: keep one")
    return table


def _name(given: object) -> str:
    name = " ".join(str(given).split()) if isinstance(given, str | int) else ""
    if not 0 < len(name) <= MAX_NAME or re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        raise OddsError(f"give a name of 1 to {MAX_NAME} printable characters")
    return name


def _tests(table: Mapping[str, Any]) -> Iterable[Test]:
    for group in (key for key in table if key in READERS):
        with error_prefix(f"{group}: "):
            pattern = _table(table[group], READERS[group])
        for key, given in pattern.items():
            with error_prefix(f"{group}.{key}: "):
                tests = READERS[group][key](group, key, given)
            yield from tests


def _line(given: object) -> PayLine:
    table = _table(given, ("name", "pays", "pays_as", *READERS))
    with error_prefix("name: "):
        name = _name(table.get("name"))
    if not (tests := tuple(_tests(table))):
        raise OddsError(f"there is no pattern: give one or more of {', '.join(READERS)}")
    if ("pays" in table) == ("pays_as" in table):
        raise OddsError('give either pays, such as "9:1", or pays_as')
    if "pays" in table:
        with error_prefix("pays: "):
            return PayLine(name, tests, read_pay(table["pays"]))
    others = table["pays_as"]
    return PayLine(name, tests, tuple(map(str, others if isinstance(others, list) else [others])))


def _linked(line: PayLine, lines: list[PayLine]) -> PayLine:
    """A hand whose name is its own, and whose `pays_as` names hands with pays of theirs."""
    if [word(LOSS), *(word(other.name) for other in lines)].count(word(line.name)) > 1:
        raise OddsError(f"name: another hand is called {quoted(line.name)}")
    if isinstance(line.pays, Fraction):
        return line
    paid = [other.name for other in lines if isinstance(other.pays, Fraction)]
    with error_prefix("pays_as: "):
        if not (line.pays and paid):
            raise OddsError("name a hand that has pays")
        return line._replace(pays=tuple(known(name, paid, "hand") for name in line.pays))


def place_of(number: int, name: object) -> str:
    return f"hand {number}" + (f" ({quoted(name)})" if name else "")


def _lines(given: object) -> tuple[PayLine, ...]:
    if not isinstance(given, list) or not 0 < len(given) <= MAX_HANDS:
        raise OddsError(f"list from 1 to {MAX_HANDS} paying hands, each under [[hand]]")
    lines = []
    for number, table in enumerate(given, 1):
        name = isinstance(table, dict) and table.get("name")
        with error_prefix(f"{place_of(number, name)}: "):
            lines.append(_line(table))
    for number, line in enumerate(lines, 1):
        with error_prefix(f"{place_of(number, line.name)}: "):
            lines[number - 1] = _linked(line, lines)
    return tuple(lines)


def _upcards(given: object) -> tuple[Card, ...]:
    choices = read_choices(given)
    if not all(map(goes_by_value, choices)):
        raise OddsError("upcards go by value here: write A, 2 to 9 and T")
    return tuple(sorted({VALUES[card] for choice in choices for card in choice}))


def _definition(given: Mapping[str, Any], file_name: str) -> Definition:
    if (version := read_whole(given.get("format", FORMAT), "format")) != FORMAT:
        raise OddsError(f"format {quoted(version)} is not one this release reads: upgrade odds")
    table = _table(given, ("format", "name", "offered_against", "hand"))
    with error_prefix("name: "):
        stem = re.sub(r"^.*[/\\]|\.\w+$", "", file_name)[:MAX_NAME]
        name = _name(table.get("name", stem or "side bet"))
    with error_prefix("offered_against: "):
        upcards = _upcards(table["offered_against"]) if "offered_against" in table else ()
    return Definition(name, _lines(table.get("hand")), upcards)


def _placed(where: str, error: OddsError) -> OddsError:
    return OddsError(f"In {where}: {str(error).removesuffix('.')}.")


@lru_cache(maxsize=16)
def read_definition(document: Document) -> Definition:
    text = document.text
    try:
        given = read_toml(text, "`odds sidebet lucky-ladies --definition` shows a file.")
        return _definition(given, document.name)
    except OddsError as error:
        raise _placed(quoted(document), error) from None


def read_mapping(given: Mapping[str, Any]) -> Definition:
    """A bet from Python, with the keys that it has in a file."""
    try:  # As a file would hold it: tuples as lists, and fractions as text.
        plain = json.loads(json.dumps(dict(given), default=str))
    except (TypeError, ValueError, RecursionError):
        raise OddsError("A side bet holds only text, numbers, lists and dicts.") from None
    try:
        return _definition(plain, "")
    except OddsError as error:
        raise _placed("the side bet", error) from None


def names_file(name: str) -> bool:
    """Whether a word is meant as a path, and not as a built-in bet or a slip for one."""
    return word(name) not in BUILT_IN and (bool(re.search(r"[./\\]", name)) or isfile(name))  # noqa: PTH113 (never raises)


def built_in(name: str) -> Document:
    file = f"{known(name, BUILT_IN, 'side bet')}.toml"
    return Document(file, files("odds.sidebets").joinpath("bets", file).read_bytes())

"""Ten numbers, one for each card: a shoe's counts or a counting system's tags."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from odds.game.cards import CARDS, TEN, name
from odds.game.notation.hands import read_card
from odds.game.notation.numbers import read_number, read_whole, tidy
from odds.support.errors import OddsError, quoted

N = TypeVar("N", int, Fraction)


def _entries(text: str) -> list[str]:
    plain = re.sub(r" ?[=:] ?", "=", re.sub(r"[\"']", "", tidy(text))).strip("[](){} ,;")
    return re.split(r" ?[,;] ?| ", plain)


def _labelled(entries: list[str], what: str, read: Callable[[object, str], N]) -> dict[str, N]:
    """The number given for each label, where J, Q and K are apart from the other tens."""
    numbers: dict[str, N] = {}
    for entry in entries:
        label, equals, number = entry.partition("=")
        if not equals:
            raise OddsError(f"In the {what}, {quoted(entry)} has no label: label all or none.")
        card = read_card(label)
        key = label[0].upper() if card == TEN and label[0] in "jqk" else name(card)
        if key in numbers:
            raise OddsError(f"The {what} gives the card {key} twice.")
        numbers[key] = read(number, f"In the {what}, the number for {key}")
    if missing := [name(card) for card in CARDS if name(card) not in numbers]:
        raise OddsError(f"The {what} leaves out {', '.join(missing)}: write 0 for none.")
    return numbers


def _numbers(text: str, what: str, read: Callable[[object, str], N]) -> dict[str, N]:
    entries = _entries(text)
    if any("=" in entry for entry in entries):
        return _labelled(entries, what, read)
    if len(entries) not in (10, 13):
        raise OddsError(
            f"The {what} needs ten numbers, for A, 2 ... 9, T; {quoted(text)} has {len(entries)}."
        )
    labels = "A23456789TJQK"
    return _labelled(
        [f"{k.lower()}={n}" for k, n in zip(labels, entries, strict=False)], what, read
    )


def read_counts(text: str) -> tuple[int, ...]:
    numbers = _numbers(text, "shoe", read_whole)
    if min(numbers.values()) < 0:
        raise OddsError("A shoe's counts cannot be negative.")
    numbers["T"] += sum(numbers.get(face, 0) for face in "JQK")
    return tuple(numbers[name(card)] for card in CARDS)


def read_tags(text: str) -> tuple[Fraction, ...]:
    numbers = _numbers(text.replace("½", ".5"), "system", read_number)
    if any(numbers.get(face, numbers["T"]) != numbers["T"] for face in "JQK"):
        raise OddsError("A system must give 10, J, Q and K the same tag.")
    return tuple(numbers[name(card)] for card in CARDS)

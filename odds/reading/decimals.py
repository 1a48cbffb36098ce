"""A table's figures as numbers. How each is meant is settled by all of them together."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from statistics import median_low
from typing import NamedTuple

from odds.game.notation.numbers import read_number
from odds.reading.words import bare
from odds.support.errors import OddsError, quoted

FINEST = Fraction(1, 10**12)
"""No decimal is held to more places than these: a program's floats lose the rest."""
MAX_TEXT = 200
_COUNT = r"\d{1,15}(\.0)?|[1-9]\d{0,2}([,. '_]\d{3}){1,4}"
_DECIMAL = r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?"


class Written(NamedTuple):
    value: Fraction
    unit: Fraction
    """One in its last place. A fraction or a count has none."""


def plain(text: str) -> str:
    """A figure without our mark of a float, or an accountant's brackets for a loss."""
    return re.sub(r"^\((.+)\)$", r"-\1", bare(text).lstrip("~ ")).replace(" %", "%")


def could_be_count(text: str) -> bool:
    return bool(re.fullmatch(_COUNT, text, re.ASCII))


def read_count(text: str) -> Written:
    return Written(Fraction(int(re.sub(r"\.0$|\D", "", text))), Fraction(0))


def read_size(text: str) -> int:
    if not could_be_count(text) or not (size := int(read_count(text).value)):
        raise OddsError(f"{quoted(text)} is not the size of a sample.")
    return size


def read_figure(text: str) -> Written:
    """A fraction or a decimal, whose point may be a comma. A per cent sign is passed over."""
    if re.fullmatch(r"[+-]?\d{1,2000}/[1-9]\d{0,2000}", text, re.ASCII):
        if abs(value := Fraction(text)) < 10**MAX_TEXT:
            return Written(value, Fraction(0))
    elif could_be_count(text) and len(re.findall(r"\D", text)) > 1:
        return Written(read_number(text, "A figure"), Fraction(1))
    digits = re.sub(r"(?<=\d)[ '_](?=\d)", "", text).removesuffix("%").replace(",", ".")
    if len(digits) > MAX_TEXT or not re.fullmatch(_DECIMAL, digits, re.ASCII):
        raise OddsError(f"{quoted(text)} is not a number.")
    decimal = Decimal(digits)
    if re.search(r"\.\d*(0{8}|9{8})\d?[1-9]$", digits):  # A float's dust, as on 13.97 / 100.
        decimal = Decimal(f"{decimal:.13g}").normalize()
    return Written(Fraction(decimal), Fraction(10) ** min(int(decimal.as_tuple().exponent), 0))


def as_shares(figures: Sequence[Written], scales: Sequence[int]) -> list[Written]:
    """The figures over their scales. A bare 0, -0.5 or 1 is as precise as the table's others."""
    shares = [Written(f.value / s, f.unit / s) for f, s in zip(figures, scales, strict=True)]
    units = [each.unit for each in shares if each.value % Fraction(1, 2)]
    usual = median_low(units or [Fraction(1)])
    return [
        Written(value, unit and max(unit if value % Fraction(1, 2) else min(unit, usual), FINEST))
        for value, unit in shares
    ]

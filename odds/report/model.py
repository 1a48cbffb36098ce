"""What a command has to say, in no particular format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from odds.game.cards import Number


class Figure(NamedTuple):
    """A number and how it reads best. `--digits` and `--exact` overrule that."""

    value: Number
    places: int = 4
    signed: bool = False
    percent: bool = False
    fraction: bool = False


def ev(value: Number, places: int = 4) -> Figure:
    return Figure(value, places, signed=True)


def percent(value: Number, places: int = 2, signed: bool = False) -> Figure:
    return Figure(value, places, signed, percent=True)


class Play(NamedTuple):
    """Text in the colour of a play."""

    text: str
    action: str


class Bar(NamedTuple):
    share: float
    """Of the longest bar."""


class Amount(NamedTuple):
    """A number that is already written out, and is no user's text."""

    text: str


class Math(NamedTuple):
    text: str
    latex: str


class Plain(NamedTuple):
    """A float that goes into JSON as it is."""

    value: float


Cell = str | int | Figure | Play | Bar | Amount | Math | None
Paragraph = tuple[Cell, ...]
"""Text and figures, in the order they are read."""


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""

    def without_last_column(self) -> "Table":
        return Table(self.columns[:-1], [row[:-1] for row in self.rows], self.title)


Block = str | Paragraph | Table


class Report(NamedTuple):
    title: str
    context: str
    """The rules, shoe and conditioning that the answer is for."""
    blocks: Sequence[Block]
    data: Mapping[str, Any]
    """The JSON document."""
    sheet: Table
    """The one rectangle for CSV."""
    inexact: str = "computed in floating point"
    """Why any float in the report is not exact."""
    headline: Figure | None = None
    """The one figure that matters most. It is written at the end of the title."""

    def figures(self) -> Iterator[Figure]:
        for block in self.blocks:
            rows = block.rows if isinstance(block, Table) else [block]
            yield from (cell for row in rows for cell in row if isinstance(cell, Figure))


class Style(NamedTuple):
    exact: bool = False
    digits: int | None = None
    colour: bool = False
    unicode: bool = False
    width: int = 80
    bar_width: int = 18

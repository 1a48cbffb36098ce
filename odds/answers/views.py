"""Results in a notebook: each is drawn by the function that draws it for every other door."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any, TypeVar

from odds.answers import import_all
from odds.game.notation.numbers import read_number
from odds.report.cells import show
from odds.report.formats import titled
from odds.report.model import Amount, Cell, Figure, Report, Style, Table
from odds.support.errors import OddsError
from odds.support.results import brief

View = TypeVar("View", bound=Callable[[Any], Report])
VIEWS: dict[str, Callable[[Any], Report]] = {}


def shows(result_type: str) -> Callable[[View], View]:
    """Marks the function that makes a report from a result alone.

    The type goes by its name, since importing it would cost every command's start.
    """

    def register(view: View) -> View:
        VIEWS[result_type] = view
        return view

    return register


def _cell(value: object) -> Cell:
    if isinstance(value, Fraction | float):
        return Figure(value, 6)
    if value is None or type(value) is int:
        return value
    return str(value) if isinstance(value, str) else brief(value)


def _fields_view(result: Any) -> Report:
    """A record, or a list of records, that has no view of its own: one row each."""
    records = result if isinstance(result, list) else [result]
    names = [f.name for f in fields(records[0])] if records and is_dataclass(records[0]) else []
    table = Table(names, [[_cell(getattr(each, name)) for name in names] for each in records])
    return Report(type(result).__name__, "", [table if names else "There are none."], {}, table)


def _plain(cell: Cell) -> object:
    if isinstance(cell, Figure):
        return float(cell.value)
    if isinstance(cell, Amount):
        with suppress(OddsError):  # Some, such as a range of counts, are not one number.
            return float(read_number(cell.text, "An amount"))
    return cell if cell is None or isinstance(cell, int) else str(show(cell, Style()))


class NotebookView:
    def __init__(self, result: object) -> None:
        import_all()
        report = VIEWS.get(type(result).__name__, _fields_view)(result)
        context = filter(None, (getattr(result, "_about", ""), report.context))
        self._report = report._replace(context="; ".join(context))

    def html(self) -> str:
        from odds.report.markup import fragment

        return fragment(titled(self._report, Style()), Style())

    def rows(self) -> list[dict[str, Any]]:
        columns, rows, _ = self._report.sheet
        return [dict(zip(columns, map(_plain, row), strict=True)) for row in rows]

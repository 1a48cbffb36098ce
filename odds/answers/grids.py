"""CSV as people keep these tables: a row for each hand, and a column for each upcard."""

from typing import Any

from odds.answers.options import switch
from odds.answers.question import Writing
from odds.report.model import Amount, Cell, Figure, Report, Style, Table


def grid_option() -> Any:
    return switch("Write CSV as a grid, not as a line for each cell.")


def in_grid(report: Report, writing: Writing) -> Report:
    """A report whose CSV is the first table that it shows, in decimals or `exact` fractions."""
    from odds.report.data import number_cells

    def written(cell: Cell) -> Cell:
        if not isinstance(cell, Figure):
            return cell
        decimal, fraction = number_cells(cell.value, Style(digits=writing.digits))
        return Amount(fraction if writing.exact and fraction else decimal)

    (corner, *columns), rows, _ = next(each for each in report.blocks if isinstance(each, Table))
    grid = Table([corner.lower(), *columns], [list(map(written, row)) for row in rows])
    return report._replace(sheet=grid)

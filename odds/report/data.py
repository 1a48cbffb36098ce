"""Reports for programs and spreadsheets: JSON, CSV, and typed JSON for a page to lay out."""

import csv
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from odds.game.cards import Number
from odds.report.cells import alignments, body, decimal, places_for, show
from odds.report.formats import titled
from odds.report.model import Bar, Cell, Figure, Math, Paragraph, Plain, Play, Report, Style, Table

CSV_PLACES = 15


def plain(value: Any) -> Any:
    if isinstance(value, Fraction | float):
        return {"exact": str(value) if isinstance(value, Fraction) else None, "value": float(value)}
    if isinstance(value, Plain):
        return value.value
    if is_dataclass(value):
        return {key: plain(each) for key, each in vars(value).items()}
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def json_document(report: Report) -> dict[str, Any]:
    document: dict[str, Any] = plain({**report.data, "context": report.context})
    return document


def as_json(report: Report, style: Style) -> str:
    return json.dumps(json_document(report), indent=2) + "\n"


def as_text_cell(text: str) -> str:
    """Keep a spreadsheet from running a user's words as a formula."""
    is_number = re.fullmatch(r"\s*[+-]?[\d.,]*(/\d+|[eE][+-]?\d+|%)?\s*", text)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) and not is_number else text


def number_cells(value: Number | None, style: Style) -> list[str]:
    """The decimal, and the fraction beside it: a spreadsheet mangles a fraction on its own."""
    if value is None:
        return ["", ""]
    exact = "" if isinstance(value, float) else str(value)
    return [decimal(value, places_for(value, CSV_PLACES, style)), exact]


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    """Rows that end in a line feed. Only a writer that ends them in CR LF quotes a lone CR."""
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return "".join(f"{line[:-2]}\n" for line in lines)


def as_csv(report: Report, style: Style) -> str:
    columns, rows, _ = report.sheet
    figures = [any(isinstance(row[at], Figure) for row in rows) for at in range(len(columns))]

    def cells(cell: Cell, is_figure: bool) -> list[str]:
        if is_figure:
            return number_cells(cell.value if isinstance(cell, Figure) else None, style)
        return [str(cell) if isinstance(cell, int) else as_text_cell(show(cell, style))]

    header = [
        name + end
        for name, both in zip(columns, figures, strict=True)
        for end in ("", "_exact")[: 1 + both]
    ]
    lines = (
        [text for pair in zip(row, figures, strict=True) for text in cells(*pair)] for row in rows
    )
    return csv_lines([header, *lines])


def _cell(cell: Cell, style: Style) -> Any:
    if cell is None:
        return None
    if isinstance(cell, Bar):
        return {"share": cell.share}
    text = show(cell, style)
    if isinstance(cell, Figure):
        exact = None if isinstance(cell.value, float) else str(cell.value)
        return {"text": text, "exact": exact, "value": float(cell.value)}
    if isinstance(cell, Play):
        return {"text": text, "action": plain(cell.action)}
    return {"text": text, "latex": cell.latex} if isinstance(cell, Math) else text


def _block(block: Paragraph | Table, report: Report, style: Style) -> dict[str, Any]:
    if not isinstance(block, Table):
        return {"type": "paragraph", "parts": [_cell(cell, style) for cell in block]}
    return {
        "type": "table",
        "title": block.title,
        "columns": list(block.columns),
        "align": alignments(block),
        "rows": [[_cell(cell, style) for cell in row] for row in block.rows],
        "csv": as_csv(report._replace(sheet=block), style),
    }


def typed(report: Report, style: Style) -> dict[str, Any]:
    return {
        "title": titled(report, style).title,
        "headline": _cell(report.headline, style),
        "context": report.context,
        "blocks": [_block(block, report, style) for block in body(report)],
        "data": json_document(report),
    }

"""A report as typed JSON, for a page that lays it out for itself."""

from typing import Any

from odds.report.cells import alignments, body, show
from odds.report.data import as_csv, json_document, plain
from odds.report.formats import titled
from odds.report.model import Bar, Cell, Figure, Math, Paragraph, Play, Report, Style, Table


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

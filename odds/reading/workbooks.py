"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
import zipfile
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from odds.support.errors import OddsError, quoted

MAX_UNPACKED = 10_000_000
MAX_CELLS = 200_000
SheetCells = list[list[str]]


def _area(span: bytes) -> int:
    left, top, right, bottom = (edge or 0 for edge in range_boundaries(span.decode()))
    return (right - left + 1) * (bottom - top + 1)


def _is_small(content: bytes) -> bool:
    """openpyxl unpacks everything and makes an object of each merged cell, so look first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            return False
        parts = map(archive.read, archive.namelist())
        pattern = rb"(?:mergeCell|hyperlink) [^>]{0,200}?ref=.([A-Z]+\d+:[A-Z]+\d+)"
        return sum(_area(span) for part in parts for span in re.findall(pattern, part)) <= MAX_CELLS


def _text(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else str(value).removesuffix(".0" if whole else "")


def _rows(sheet: Any) -> SheetCells:
    """A merged cell fills its whole range, unless it starts its line, as a title does."""
    rows = [list(map(_text, row)) for row in sheet.iter_rows(values_only=True)]
    for left, top, right, bottom in (merged.bounds for merged in sheet.merged_cells.ranges):
        text = rows[top - 1][left - 1]
        width = right - left + 1 if any(rows[top - 1][: left - 1]) else 1
        for row in rows[top - 1 : bottom]:
            row[left - 1 : left - 1 + width] = [text] * width
    return rows


def _read(content: bytes, most_sheets: int) -> list[tuple[str, SheetCells]] | None:
    if not _is_small(content):
        return None
    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, never values.
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > most_sheets or sum(s.max_row * s.max_column for s in shown) > MAX_CELLS:
        return None
    return [(sheet.title, _rows(sheet)) for sheet in shown]


def workbook_rows(content: bytes, name: str, most_sheets: int) -> list[tuple[str, SheetCells]]:
    """The title and rows of each sheet that is shown and holds anything."""
    try:
        sheets = _read(content, most_sheets)
    except Exception:  # A damaged archive can fail in zipfile, zlib, the XML parser or openpyxl.
        raise OddsError(
            f"{quoted(name)} is not a text file or a whole Excel workbook: save it as CSV or .xlsx."
        ) from None
    if sheets is None:
        raise OddsError(
            f"The workbook {quoted(name)} is too large: the limits are {most_sheets} sheets, "
            f"{MAX_CELLS:,} cells and {MAX_UNPACKED:,} bytes unpacked."
        )
    return [(title, rows) for title, rows in sheets if any(map(any, rows))] or [(name, [])]

"""The cells of an Excel workbook, as text.

Sheets are streamed, since openpyxl would otherwise make an object of each merged or empty cell.
"""

import io
import warnings
import zipfile
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import range_boundaries

from odds.support.documents import Document
from odds.support.errors import OddsError, quoted

MAX_UNPACKED, MAX_CELLS, MAX_SCANNED = 10_000_000, 200_000, 3_000_000
Rows = list[list[str]]


def _require_small(size: int, most: int, what: str) -> None:
    if size > most:
        raise OddsError(f"it has more than {most:,} {what}")


def _text(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else str(value).removesuffix(".0" if whole else "")


def _rows(sheet: Any) -> Rows:
    """A merged cell fills its whole range, unless it starts its line, as a title does."""
    sheet.reset_dimensions()  # They count cells that are only formatted.
    rows: dict[int, list[str]] = {}
    scanned = filled = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        _require_small(scanned := scanned + len(values) + 1, MAX_SCANNED, "rows and empty cells")
        if used := [at for at, value in enumerate(values, 1) if value is not None]:
            _require_small(filled := filled + used[-1], MAX_CELLS, "cells in a sheet")
            rows[number] = list(map(_text, values[: used[-1]]))
    for merged in ElementTree.parse(sheet._get_source()).iterfind(".//{*}mergeCell"):
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(merged.attrib["ref"]))
        filled += abs((right - left + 1) * (bottom - top + 1))
        _require_small(filled, MAX_CELLS, "cells in a sheet, with the merged ones")
        if text := rows.get(top, [])[left - 1 : left]:
            width = right - left + 1 if any(rows[top][: left - 1]) else 1
            for row in (rows.setdefault(number, []) for number in range(top, bottom + 1)):
                row += [""] * (left - 1 - len(row))
                row[left - 1 : left - 1 + width] = text * width
    return [rows.get(number, []) for number in range(1, max(rows, default=0) + 1)]


def workbook_rows(file: Document, most_sheets: int) -> list[tuple[str, Rows]]:
    """The title and rows of each sheet that is shown and holds anything."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(file.data)).infolist()
        _require_small(sum(part.file_size for part in parts), MAX_UNPACKED, "bytes unpacked")
        with warnings.catch_warnings(action="ignore"):  # About styles, never values.
            book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            _require_small(len(shown), most_sheets, "sheets")
            sheets = [(sheet.title, rows) for sheet in shown if (rows := _rows(sheet))]
    except OddsError as error:
        raise OddsError(f"The workbook {quoted(file)} is too large: {error}.") from None
    except Exception:  # A damaged archive can fail in zipfile, zlib, the XML parser or openpyxl.
        raise OddsError(
            f"{quoted(file)} is not a text file or a whole Excel workbook: save it as CSV or .xlsx."
        ) from None
    return sheets or [(file.name, [])]

"""The text of a user's file or folder.

A workbook, a web page and a LaTeX table all become lines of tab-separated cells.
"""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from odds.support.documents import MAX_CHARACTERS, Document
from odds.support.errors import OddsError, quoted
from odds.support.files import Source, open_document

MAX_SHEETS = 30
SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".json", ".xlsx", ".html", ".tex")
"""The files of a folder that can hold tables."""
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    """One file, or one sheet of a workbook."""

    name: str
    text: str


def _tabbed(rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    one_line = ([" ".join(cell.split()) for cell in row] for row in rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(one_line)
    return text.getvalue()


def _sheets_in(file: Document) -> list[Sheet]:
    if file.data.startswith(_OLD_EXCEL):
        raise OddsError(f"{quoted(file)} is an old or locked workbook: save it as .xlsx.")
    if file.data.startswith(_ZIP):
        from odds.reading.workbooks import workbook_rows

        return [Sheet(title, _tabbed(rows)) for title, rows in workbook_rows(file, MAX_SHEETS)]
    text = re.sub(r"\x1b\[[0-9;]*m", "", file.text)  # The colours of text copied from a terminal.
    is_page = re.match(r"(?i)\s*<(!doctype|html|table|\?xml)|(?=[^|]*+$)(?s:.*)<td\b", text)
    if is_page or r"\begin{tabular}" in text:
        from odds.reading.markup import html_rows, latex_rows

        text = _tabbed(html_rows(text) if is_page else latex_rows(text))
    if len(text) > MAX_CHARACTERS:
        raise OddsError(f"{quoted(file)} is too large: the limit is {MAX_CHARACTERS:,} characters.")
    return [Sheet(file.name, text)]


def open_sheets(source: Source) -> list[Sheet]:
    """The sheets in a file, or in the files of a folder."""
    document = open_document(source)
    if not document.parts:
        return _sheets_in(document)
    files = [
        file
        for file in document.parts
        if file.name.lower().endswith(SUFFIXES)
        and not file.name.lower().startswith(("~$", "readme", "license"))
    ]
    if not 0 < len(files) <= MAX_SHEETS:
        raise OddsError(
            f"The folder {quoted(document)} holds {len(files)} tables: name a file, or a folder "
            f"of 1 to {MAX_SHEETS} files that end in {', '.join(SUFFIXES)}."
        )
    sheets = []
    for file in files:
        found = _sheets_in(file)
        sheets += [Sheet(file.name, found[0].text)] if len(found) == 1 else found
    return sheets

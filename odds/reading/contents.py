"""Users' tables as plain text, from a file's contents or from a path.

A workbook, a web page and a LaTeX table all become lines of tab-separated cells, so that each
reader above this deals with text alone.
"""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from odds.support.documents import MAX_CHARACTERS, Document
from odds.support.errors import OddsError, quoted
from odds.support.files import Source, open_document

MAX_BYTES = 4 * MAX_CHARACTERS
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


def _plain(text: str) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # The colours of text copied from a terminal.
    if re.search(r"^\s*<(!doctype|html|table|\?xml)", text, re.IGNORECASE):
        from odds.reading.markup import html_rows

        return _tabbed(html_rows(text))
    if r"\begin{tabular}" in text:
        from odds.reading.markup import latex_rows

        return _tabbed(latex_rows(text))
    return text


def sheets_in(content: str | bytes, name: str) -> list[Sheet]:
    """The sheets in a file's contents. `name` is the file's, and is never opened."""
    too_large = f"{quoted(name)} is too large: the limit is {MAX_CHARACTERS:,} characters."
    if len(content) > MAX_BYTES:
        raise OddsError(too_large)
    if isinstance(content, bytes):
        if content.startswith(_ZIP):
            from odds.reading.workbooks import workbook_rows

            found = workbook_rows(content, name, MAX_SHEETS)
            return [Sheet(title, _tabbed(rows)) for title, rows in found]
        if content.startswith(_OLD_EXCEL):
            raise OddsError(f"{quoted(name)} is an old or locked workbook: save it as .xlsx.")
        content = Document(name, content).text
    text = _plain(re.sub(r"\r\n?", "\n", content.removeprefix("\ufeff")))
    if len(text) > MAX_CHARACTERS:
        raise OddsError(too_large)
    return [Sheet(name, text)]


def _tables_in(folder: Document) -> list[Document]:
    files = [
        file
        for file in folder.parts
        if file.name.lower().endswith(SUFFIXES)
        and not file.name.lower().startswith(("~$", "readme", "license"))
    ]
    if not 0 < len(files) <= MAX_SHEETS:
        raise OddsError(
            f"The folder {quoted(folder)} holds {len(files)} tables: name a file, or a folder "
            f"of 1 to {MAX_SHEETS} files that end in {', '.join(SUFFIXES)}."
        )
    return files


def open_sheets(source: Source) -> list[Sheet]:
    """The sheets in a file, or in the files of a folder."""
    document = open_document(source)
    if not document.parts:
        return sheets_in(document.content, document.name)
    sheets = []
    for file in _tables_in(document):
        found = sheets_in(file.content, file.name)
        sheets += [Sheet(file.name, found[0].text)] if len(found) == 1 else found
    return sheets

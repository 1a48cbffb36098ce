"""Users' tables as plain text, from a file's contents or from a path.

A workbook, a web page and a LaTeX table all become lines of tab-separated cells, so that each
reader above this deals with text alone.
"""

import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from odds.errors import OddsError, quoted
from odds.files import MAX_TEXT_BYTES, blaming, decoded

MAX_BYTES = 4 * MAX_TEXT_BYTES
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
    if re.search(r"^\s*<(!doctype|html|table|\?xml)", text, re.IGNORECASE):
        from odds.notation.markup import html_rows

        return _tabbed(html_rows(text))
    if r"\begin{tabular}" in text:
        from odds.notation.markup import latex_rows

        return _tabbed(latex_rows(text))
    return text


def sheets_in(content: str | bytes, name: str) -> list[Sheet]:
    """The sheets in a file's contents. `name` is the file's, and is never opened."""
    too_large = f"{quoted(name)} is too large: the limit is {MAX_TEXT_BYTES:,} characters."
    if len(content) > MAX_BYTES:
        raise OddsError(too_large)
    if isinstance(content, bytes):
        if content.startswith(_ZIP):
            from odds.notation.workbooks import workbook_rows

            found = workbook_rows(content, name, MAX_SHEETS)
            return [Sheet(title, _tabbed(rows)) for title, rows in found]
        if content.startswith(_OLD_EXCEL):
            raise OddsError(f"{quoted(name)} is an old or locked workbook: save it as .xlsx.")
        with blaming("read", name):
            content = decoded(io.BytesIO(content), name).read()
    text = _plain(re.sub(r"\r\n?", "\n", content.removeprefix("\ufeff")))
    if len(text) > MAX_TEXT_BYTES:
        raise OddsError(too_large)
    return [Sheet(name, text)]


def contents_of(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, or enough of them to show that it is too large."""
    with blaming("read", path), Path(path).expanduser().open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _tables_in(folder: Path) -> list[Path]:
    with blaming("read", folder):
        files = [
            file
            for file in sorted(folder.iterdir())
            if file.suffix.lower() in SUFFIXES
            and not file.name.lower().startswith((".", "~$", "readme", "license"))
            and file.is_file()
        ]
    if not 0 < len(files) <= MAX_SHEETS:
        raise OddsError(
            f"The folder {quoted(folder)} holds {len(files)} tables: name a file, or a folder "
            f"of 1 to {MAX_SHEETS} files that end in {', '.join(SUFFIXES)}."
        )
    return files


def open_sheets(path: str | os.PathLike[str]) -> list[Sheet]:
    """The sheets in a file, or in the files of a folder."""
    place = os.path.expanduser(path)  # noqa: PTH111 (Path's methods raise on odd names)
    if not os.path.isdir(place):  # noqa: PTH112
        return sheets_in(contents_of(path), os.fspath(path))
    sheets = []
    for file in _tables_in(Path(place)):
        found = sheets_in(contents_of(file), file.name)
        sheets += [Sheet(file.name, found[0].text)] if len(found) == 1 else found
    return sheets

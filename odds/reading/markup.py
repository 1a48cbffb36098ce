"""The cells of the tables in a web page or a LaTeX document. Other text makes rows of one cell."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

MAX_SPAN = 40
_UNSEEN = {"script", "style", "title"}
_BREAKS = {"tr", "p", "caption", "table", "li", "h1", "h2", "h3", "h4", "h5", "h6"}


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = [[]]
        self._unseen = ""
        """The tag whose contents are being passed over."""
        self._in_cell = False
        self._across = self._down = 1
        self._hanging: dict[int, list[str]] = {}
        """What cells that span several rows still put into each column."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in _UNSEEN or given.get("class") == "evs":  # Our card's panel of EVs.
            self._unseen = self._unseen or tag
        elif tag in ("td", "th"):
            self._end_cell()
            self._fill_hanging()
            self.rows[-1].append("")
            self._across, self._down = (_span(given.get(key)) for key in ("colspan", "rowspan"))
            self._in_cell = True
        elif tag == "tr" or (tag in _BREAKS and not self._in_cell):
            self._end_row()
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in ("td", "th"):
            self._end_cell()
        elif tag in ("tr", "table") or (tag in _BREAKS and not self._in_cell):
            self._end_row()

    def handle_data(self, data: str) -> None:
        if not self._unseen and (self._in_cell or data.strip()):
            row = self.rows[-1]
            row[-1:] = ["".join(row[-1:]) + data]

    def _end_cell(self) -> None:
        """A cell fills all that it spans, unless it starts its line, as a title does."""
        if self._in_cell:
            row, self._in_cell = self.rows[-1], False
            row += [row[-1] if len(row) > 1 else ""] * (self._across - 1)
            for at in range(len(row) - self._across, len(row)):
                self._hanging[at] = [row[at]] * (self._down - 1)

    def _fill_hanging(self) -> None:
        row = self.rows[-1]
        while hanging := self._hanging.get(len(row)):
            row.append(hanging.pop())

    def _end_row(self) -> None:
        self._end_cell()
        if self.rows[-1]:
            self._fill_hanging()
            self.rows.append([])


def _span(text: str | None) -> int:
    return min(int(text), MAX_SPAN) if text and re.fullmatch(r"[1-9][0-9]{0,3}", text) else 1


def html_rows(text: str) -> list[list[str]]:
    page = _Page()
    page.feed(re.sub(r"<!\[[^>]{0,200}>", "", text).replace("<![", ""))  # Word's conditionals.
    page.close()
    return page.rows


def latex_rows(text: str) -> Iterator[list[str]]:
    for line in text.splitlines():
        line = re.sub(r"(?<!\\)%.*|\\(begin|end)\{tabular\}(\{[^}]*\})?", "", line)
        line = re.sub(r"\\(cell|row)color(\[\w*\])?\{[^}]*\}|\\\\|\\[a-zA-Z]+\*?", "", line)
        yield [re.sub(r"[\\{}$]", "", cell) for cell in re.split(r"(?<!\\)&", line)]

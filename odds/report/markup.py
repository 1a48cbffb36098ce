"""Reports for documents: Markdown, LaTeX and HTML. Text is escaped here, never by tabulate."""

import html
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

from odds.report.cells import INEXACT, alignments, body, is_fraction, show
from odds.report.model import Amount, Bar, Cell, Figure, Math, Play, Report, Style, Table

Writer = Callable[[Cell, Style], str]
_LATEX = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"$\sim$",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "*": "{*}",
}


def _markdown(cell: Cell, style: Style) -> str:
    text = show(cell, style._replace(unicode=True))
    if isinstance(cell, Math):
        return f"${cell.latex}$"
    return re.sub(r"([\\`*_\[\]|$~#])", r"\\\1", html.escape(text, quote=False))


def _latex(cell: Cell, style: Style) -> str:
    if isinstance(cell, Math):
        return f"${cell.latex}$"
    if isinstance(cell, Bar):
        return rf"\rule{{{cell.share * 8:.2f}em}}{{1ex}}"
    if (
        isinstance(cell, Figure)
        and is_fraction(cell, style)
        and Fraction(cell.value).denominator > 1
    ):
        top, bottom = abs(Fraction(cell.value)).as_integer_ratio()
        return rf"${'-' if cell.value < 0 else ''}\frac{{{top}}}{{{bottom}}}$"
    text = show(cell, style)
    if isinstance(cell, Figure | Amount):
        return "$" + text.replace("%", r"\%").replace(",", "{,}").replace(INEXACT, r"{\sim}") + "$"
    return "".join(_LATEX.get(char, char) for char in text)


def _html(cell: Cell, style: Style) -> str:
    if isinstance(cell, Bar):
        return f'<span class="bar" style="width:{cell.share * 12:.2f}em"></span>'
    text = html.escape(show(cell, style))
    return f'<span class="play {cell.action}">{text}</span>' if isinstance(cell, Play) else text


def _html_table(table: Table, style: Style) -> str:
    sides = [' style="text-align: right;"' if side == "right" else "" for side in alignments(table)]

    def line(tag: str, row: Sequence[Cell]) -> str:
        pairs = zip(sides, row, strict=True)
        cells = "".join(f"<{tag}{side}>{_html(cell, style)}</{tag}>" for side, cell in pairs)
        return f"<tr>{cells}</tr>\n"

    head, rows = line("th", table.columns), "".join(line("td", row) for row in table.rows)
    return f"<table>\n<thead>\n{head}</thead>\n<tbody>\n{rows}</tbody>\n</table>"


def _table(table: Table, write: Writer, form: str, style: Style) -> str:
    if form == "html":
        return _html_table(table, style)
    from tabulate import tabulate  # Not at the top: a browser writes HTML without it.

    headers, *rows = ([write(cell, style) for cell in row] for row in (table.columns, *table.rows))
    return tabulate(
        rows, headers, form, disable_numparse=True, colalign=alignments(table) if rows else None
    )


def _document(
    report: Report, style: Style, write: Writer, form: str, title: str, heading: str, paragraph: str
) -> str:
    """The three last are templates, with `@` where the text goes."""
    parts = [
        title.replace("@", write(report.title, style)),
        paragraph.replace("@", write(report.context, style)),
    ]
    for block in body(report):
        if isinstance(block, Table):
            parts += [heading.replace("@", write(block.title, style))] if block.title else []
            parts.append(_table(block, write, form, style))
        else:
            parts.append(paragraph.replace("@", "".join(write(cell, style) for cell in block)))
    return "\n\n".join(parts) + "\n"


def markdown(report: Report, style: Style) -> str:
    return _document(report, style, _markdown, "pipe", "## @", "### @", "@")


def latex(report: Report, style: Style) -> str:
    return _document(report, style, _latex, "latex_raw", r"\section*{@}", r"\subsection*{@}", "@")


def page(title: str, content: str, *sheets: str) -> str:
    """A whole web page that needs nothing else. It is ASCII, so no terminal can garble it."""
    css = "".join(
        (Path(__file__).parent / sheet).read_text("utf-8") for sheet in ("page.css", *sheets)
    )
    text = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>\n{css}</style>\n</head>\n"
        f"<body>\n{content}</body>\n</html>\n"
    )
    return text.encode("ascii", "xmlcharrefreplace").decode()


def html_blocks(report: Report, style: Style) -> str:
    return _document(report, style, _html, "html", "<h1>@</h1>", "<h2>@</h2>", "<p>@</p>")


def web_page(report: Report, style: Style) -> str:
    return page(report.title, html_blocks(report, style))


def fragment(report: Report, style: Style) -> str:
    """HTML to set inside another's page, such as a notebook. Its styles reach nothing else."""
    css = (Path(__file__).parent / "fragment.css").read_text("utf-8")
    blocks = _document(report, style, _html, "html", "<h4>@</h4>", "<h5>@</h5>", "<p>@</p>")
    return f'<div class="odds">\n<style>\n{css}</style>\n{blocks}</div>\n'

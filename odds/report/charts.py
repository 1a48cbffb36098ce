"""A strategy chart as tables, and as a web page that prints as a card."""

import html
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from odds.game.cards import Number
from odds.game.hand import Action, Total
from odds.game.strategy.cells import PLAYS, WITHOUT_DAS, first_play, meaning, steps_of
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import (
    DOUBLED,
    FREE,
    VALUES,
    AnyRow,
    Column,
    Pair,
    Place,
    column_name,
    kind_of,
    label_of,
    parts_of,
)
from odds.report.cells import INEXACT, show
from odds.report.markup import html_blocks, page
from odds.report.model import Amount, Cell, Play, Report, Style, Table, ev

EVTable = Mapping[tuple[str, str], Mapping[Action, Number]]
Notes = Mapping[Place, str]
"""Short remarks to print in some cells, such as the counts at which they change."""
NO_NOTES: Notes = MappingProxyType({})
HOW_TO_READ = {
    "exact cards": "A row of exact cards overrules their total or pair, in the suit that it names.",
    DOUBLED[0]: "The Doubled tables are for a hand that has taken its double's card. "
    "A total that they leave out stands.",
    FREE: "The Free tables are for a split hand that rides a free bet.",
    VALUES: "The Switch tables give each hand's value, in hundredths of a bet. Add up your two "
    "hands as dealt, then as they would be after switching, and take the greater sum; on a tie, "
    "keep them. Soft 21 is an ace and ten made by switching.",
    "exposed": "Each column is the dealer's two-card total, H if hard and S if soft.",
}


class Section(NamedTuple):
    """One printed table."""

    title: str
    rows: Sequence[AnyRow]
    columns: Sequence[Column]


def sections(chart: Chart) -> Iterator[Section]:
    """The dealer's totals are too many for a card's width, so they come in three parts."""

    def band(column: Column) -> object:
        return isinstance(column, Total) and (column.soft, column.total > 11)

    def heading(row: AnyRow) -> str:
        table, hands = parts_of(row)
        return f"{table} {kind_of(hands)}".strip().capitalize()

    bands = [list(columns) for _, columns in groupby(chart.columns, band)]
    for title, group in groupby(chart.lines, heading):
        rows = list(group)
        yield from (Section(title, rows, columns) for columns in bands)


def _is_value(row: AnyRow) -> bool:
    return parts_of(row)[0] == VALUES


def legend(chart: Chart) -> str:
    return key_to({chart[place] for place in chart if not _is_value(place[0])})


def key_to(cells: set[str]) -> str:
    """What these cells mean. Of those that only end in a number, one stands for all."""
    used = sorted(cells)
    parts = {plain for cell in used for _, plain in steps_of(cell)}
    plain = [cell for cell in (*PLAYS, *WITHOUT_DAS) if cell in parts]
    numbered = [cell for cell in used if cell[:-1] in plain and cell[-1].isdigit()]
    listed = [*plain, *(cell for cell in used if cell not in (*plain, *numbered))]
    key = "; ".join(f"{cell} {meaning(cell)}" for cell in listed) + "."
    if not numbered:
        return key
    return f"{key} A number counts your cards: {numbered[-1]} is {meaning(numbered[-1])}."


def how_to_read(chart: Chart) -> list[str]:
    """The legend, and a paragraph on each part that a plain chart lacks."""
    parts = {*chart.tables, "exposed"} if chart.exposed else chart.tables
    return [legend(chart), *(words for part, words in HOW_TO_READ.items() if part in parts)]


def tinted(cell: str, note: str = "") -> Play:
    return Play(f"{cell}[{note}]" if note else f"{cell:2}", first_play(cell))


def _label(row: AnyRow) -> str:
    _, hands = parts_of(row)
    return str(hands.hand) if isinstance(hands, Pair) else label_of(hands)


def _heading(column: Column) -> str:
    if isinstance(column, Total):
        return f"{'S' if column.soft else 'H'}{column.total}"
    return column_name(column)


def _runs(section: Section, chart: Chart, notes: Notes) -> Iterator[tuple[str, AnyRow]]:
    """Neighbouring totals that are played alike, as one label and the first of them."""

    def likeness(row: AnyRow) -> object:
        if _is_value(row) or not isinstance(hands := parts_of(row)[1], Total):
            return row
        cells = [(chart[row, up], notes.get((row, up))) for up in section.columns]
        return hands.total - section.rows.index(row), cells

    for _, run in groupby(section.rows, likeness):
        first, *rest = run
        yield "-".join(map(_label, [first, *rest[-1:]])), first


def grids(chart: Chart, notes: Notes = NO_NOTES) -> list[Table]:
    def cell(row: AnyRow, column: Column) -> Cell:
        text = chart[row, column]
        return Amount(text) if _is_value(row) else tinted(text, notes.get((row, column), ""))

    return [
        Table(
            [f"{section.title:5}", *map(_heading, section.columns)],
            [
                [label, *(cell(row, column) for column in section.columns)]
                for label, row in _runs(section, chart, notes)
            ],
        )
        for section in sections(chart)
    ]


def sheet(chart: Chart) -> Table:
    """Every row in full, under labels that no spreadsheet takes for a date or a number."""
    rows = [[str(row), *(chart[row, up] for up in chart.columns)] for row in chart.lines]
    return Table(["hand", *map(column_name, chart.columns)], rows)


def described(chart: Chart, evs: EVTable, notes: Notes = NO_NOTES) -> list[dict[str, Any]]:
    """Every table with all that is known of each cell, for a page to draw."""

    def cell(row: AnyRow, column: Column) -> dict[str, Any]:
        text = chart[row, column]
        if _is_value(row):
            return {"text": text}
        values = evs.get((str(row), column_name(column)), {})
        said = {"text": text, "action": first_play(text), "meaning": meaning(text), "evs": values}
        return said | {"note": notes.get((row, column))}

    return [
        {
            "title": title,
            "columns": list(map(_heading, columns)),
            "against": list(map(column_name, columns)),
            "rows": [
                {"label": _label(row), "row": str(row), "cells": [cell(row, up) for up in columns]}
                for row in rows
            ],
        }
        for title, rows, columns in sections(chart)
    ]


def _card_label(row: AnyRow) -> str:
    """The first column is narrow, so a suit goes under its cards."""
    cards, _, suit = _label(row).replace("blackjack", "BJ").partition(" ")
    return f'{cards} <small class="suit">{suit}</small>' if suit else cards


class _Card(NamedTuple):
    chart: Chart
    evs: EVTable
    style: Style
    notes: Notes

    def cell(self, row: AnyRow, column: Column) -> str:
        cell, against = self.chart[row, column], column_name(column)
        if _is_value(row):
            return f'<td class="value">{int(cell)}</td>'
        ranked = sorted(self.evs.get((str(row), against), {}).items(), key=lambda item: -item[1])
        values = " ".join(f"<span>{play} {show(ev(v), self.style)}</span>" for play, v in ranked)
        heading = f"<b>{row} vs {against}: {meaning(cell)}</b>"
        panel = f'<div class="evs">{heading} {values or "cannot be dealt"}</div>'
        panel = panel if self.evs else ""
        (_, first), *later = steps_of(cell)
        text = f"{first}<small>{cell.removeprefix(first)}</small>" if later else cell
        if note := self.notes.get((row, column)):
            text += f'<small class="note">[{html.escape(note)}]</small>'
        return f'<td class="{first_play(cell)}" tabindex="0">{text}{panel}</td>'

    def table(self, section: Section) -> str:
        head = "".join(f'<th scope="col">{_heading(column)}</th>' for column in section.columns)
        rows = "".join(
            f'<tr><th scope="row">{_card_label(row)}</th>'
            + "".join(self.cell(row, column) for column in section.columns)
            + "</tr>\n"
            for row in section.rows
        )
        caption = f"<caption>{section.title}</caption>"
        return f"<table>{caption}\n<tr><th></th>{head}</tr>\n{rows}</table>\n"


def card(report: Report, chart: Chart, evs: EVTable, style: Style, notes: Notes = NO_NOTES) -> str:
    """The report's heading, the chart with any EVs of its cells, then the report's own blocks."""
    heading = html_blocks(report._replace(blocks=[]), style)
    tables = "".join(map(_Card(chart, evs, style, notes).table, sections(chart)))
    inexact = any(isinstance(value, float) for cell in evs.values() for value in cell.values())
    hint = (
        "Point at, tap or tab to a cell for its EVs as a first decision, with the best play after. "
        "The chart also weighs longer hands, so a close cell can differ."
    ) + (f" {INEXACT} marks a figure that is not exact." if inexact else "")
    rest = html_blocks(report, style).removeprefix(heading)
    middle = f'<div class="card">\n{tables}</div>\n'
    middle += f'<p class="screen">{html.escape(hint)}</p>' if evs else ""
    return page(report.title, heading + middle + rest, "card.css")

"""What every layout comes down to: a label, and what the file says of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from odds.game.strategy.cells import is_split
from odds.game.strategy.rows import Column
from odds.reading.layouts.labels import Heading, LabelStyle
from odds.reading.layouts.words import Legend, bare
from odds.support.errors import OddsError, quoted

_DATE = r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d[/.-]\d+[/.-]\d"
_SOFT_ROWS = frozenset(range(13, 19))


class Entry(NamedTuple):
    where: str
    heading: Heading
    label: str
    cells: Sequence[tuple[Column, str]] = ()
    words: str = ""
    """A row in words, in place of cells."""
    block: int = 0
    """Changes with each blank line, header or title."""
    in_passing: bool = False
    """Prose that speaks of playing this hand. It may be passed over if the hand has a row."""


def no_hand(label: str) -> OddsError:
    cause = " A spreadsheet has made it a date." if re.search(_DATE, label) else ""
    return OddsError(
        f"the row {quoted(label)} names no hand: label it as in 16, soft 18 or 8,8.{cause}"
    )


def style_of(labels: Iterable[tuple[str, str]]) -> LabelStyle:
    """From each label, beside the kind of rows that it is among."""
    seen = {(kind, bare(label)) for kind, label in labels}
    dashed = [label for _, label in seen if re.fullmatch(r"([2-9]|10)\W*(?!\1)([2-9]|10)", label)]
    sixteen = r"p(airs?)?[ _:-]?16|16[ _]?p(airs?)?"
    return LabelStyle(
        prefixed=any(re.fullmatch(r"n\d+", label) for _, label in seen),
        two_cards=len(dashed) > 20,
        pair_totals=("pairs", "16") in seen or any(re.fullmatch(sixteen, s) for _, s in seen),
    )


def _number(entry: Entry) -> int:
    """The label, if it is a bare number that would be taken for a hard total."""
    match = re.fullmatch(r"([0-9]{1,2})(\.0)?", entry.label)
    is_plain = match and entry.heading.kind in ("", "hard") and int(match[1]) <= 22
    return int(match[1]) if match and is_plain else 0


def _runs(entries: list[Entry]) -> Iterator[list[int]]:
    """The places of bare numbers, in runs that only rise or only fall within one block."""
    numbered = [at for at, entry in enumerate(entries) if _number(entry) and len(entry.cells) > 1]
    for _, group in groupby(numbered, lambda at: entries[at].block):
        run: list[int] = []
        for at in group:
            numbers = [_number(entries[each]) for each in (*run[-2:], at)]
            steps = [after - before for before, after in pairwise(numbers)]
            if steps and steps[0] * steps[-1] <= 0:
                yield run
                run = []
            run.append(at)
        yield run


def with_kinds(entries: list[Entry], legend: Legend) -> list[Entry]:
    """Tell apart blocks with no headings: pairs are split, and soft totals repeat hard ones."""

    def numbers(run: list[int]) -> set[int]:
        return {_number(entries[at]) for at in run}

    def splits(at: int) -> bool:
        return any(is_split(legend.cell(text) or "") for _, text in entries[at].cells)

    kinds: dict[int, str] = {}
    hard: set[tuple[str, int]] = set()
    for run in sorted(_runs(entries), key=lambda run: min(numbers(run)) >= 12):
        rows = {(entries[run[0]].heading.table, number) for number in numbers(run)}
        if sum(map(splits, run)) > 2 and len(run) <= 11:
            kinds |= dict.fromkeys(run, "pairs")
        elif numbers(run) >= _SOFT_ROWS and min(numbers(run)) >= 12 and rows & hard:
            kinds |= dict.fromkeys(run, "soft")
        else:
            hard |= rows
    return [
        entry._replace(heading=entry.heading._replace(kind=kinds[at])) if at in kinds else entry
        for at, entry in enumerate(entries)
    ]

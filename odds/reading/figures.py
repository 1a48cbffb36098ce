"""Someone's table of the dealer's chances, or of EVs, in any layout."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain
from os import PathLike
from statistics import median
from typing import Any, NamedTuple, Protocol, runtime_checkable

from odds.game.cards import ACE, Card
from odds.game.hand import Total
from odds.game.strategy.rows import NATURAL, Cards
from odds.reading import decimals
from odds.reading.columns import hand_in
from odds.reading.contents import open_sheets
from odds.reading.counts import is_figure
from odds.reading.decimals import Written
from odds.reading.entries import (
    Block,
    Entry,
    blocks_of_mapping,
    blocks_of_text,
    names_figures,
    names_size,
)
from odds.reading.hands import NO_HAND, Hands, Heading, read_heading, read_label, read_upcard
from odds.reading.words import bare, name_of
from odds.support.documents import Document
from odds.support.errors import OddsError, error_prefix, quoted, require_choice
from odds.support.files import Source, open_document

BEST = "best"
PLAYS = ("stand", "hit", "double", "split", "surrender", BEST)
MAX_CELLS = 5000
_OVERALL = r"(all|overall|any)( upcards?| cards?)?"
_SUMS = r"(row |grand )?(totals?|sum|average|avg|mean)|.* exact"
_UPCARD_IN_TITLE = r"(?=\b(?:up(?: ?card)?|show(?:s|ing)|dealer|with)(?: an?| of)?[ :=]+(\w+))"
_PADDING = r"\b(p|pr|prob\w*|chance|of|dealer|final|total|pct|percent\w*|count|rate)\b|[%():]"
_OUTCOMES = {
    "blackjack": r"(21 )?(bj|black ?jack|nat(ural)?)s?( 21)?",
    "bust": r"bust\w*|out|over( 21)?|break\w*|> ?21|>= ?22|22 ?(\+|or more|- ?26)",
}
NO_TABLE = (
    "it holds no table of figures by upcard. Give the dealer's totals, or the hands, along one "
    "side, and the upcards along the other."
)


@runtime_checkable
class DataFrame(Protocol):
    def to_csv(self) -> Any: ...


GivenTable = Source | Mapping[Any, Any] | DataFrame


class Stated(NamedTuple):
    """One figure of a table, and what it is of."""

    label: str
    upcard_label: str
    upcard: Card | None
    """None for all the upcards together."""
    after_peek: bool
    text: str
    trials: int | None = None
    """The size of its sample, where the table gives it."""
    play: str = ""
    hands: Hands | None = None
    outcomes: tuple[str, ...] = ()
    """In a dealer's table, those whose chances it adds up."""
    value: Fraction = Fraction(0)
    unit: Fraction = Fraction(0)

    @property
    def sample(self) -> tuple[str, bool]:
        """The dealer's figures that share this are of the same deals."""
        return self.upcard_label, self.after_peek


Found = list[tuple[str, str, Stated]]
"""Each cell, after where it is and the kind of hand that it is headed by."""


class Figures(NamedTuple):
    cells: list[Stated]
    form: str
    """`decimals`, `percentages` or `counts`."""
    left_out: tuple[str, ...]
    """The labels of sums, and of whatever else the table has that is not checked."""

    @property
    def is_dealers(self) -> bool:
        return bool(self.cells[0].outcomes)


def _outcome(label: str) -> str | None:
    words = re.sub(r"_|\bp(?=\d)|\.0$", " ", bare(label))
    words = " ".join(re.sub(_PADDING, " ", words).split())
    named = (name for name, pattern in _OUTCOMES.items() if re.fullmatch(pattern, words))
    return next(named, words if re.fullmatch(r"[12]?[0-9]|3[01]", words) else None)


def _play(text: str) -> str:
    """The one play that some words name. The dealer's rule, and a double deck, are none."""
    words = re.sub(r"\w+ (on )?(soft |all )?1\d|double (deck|after split)", "", name_of(text))
    words = words.replace("doubling", "double").replace("optimal", BEST)
    named = [play for play in PLAYS if re.search(rf"\b{play}(t?ing)?\b", words)]
    return named[0] if len(named) == 1 else ""


def _is_upcard(label: str) -> bool:
    return bool(read_upcard(label) or re.fullmatch(_OVERALL, name_of(label)))


def _is_row(label: str) -> bool:
    return bool(_outcome(label) or any(read_label(label, k) for k in ("", "pairs", "cards")))


def _is_label(text: str) -> bool:
    if re.fullmatch(r"0?|[+-]?\d*\.\d*[1-9]\d*%?|-[\d.,]+", bare(text)):  # 13.14 is no two totals.
        return False
    names_play = len(text) < 20 and _play(text) and not read_heading(text)
    return bool(read_upcard(text) or _is_row(text) or names_play or bare(text) == "split")


def _completed(block: Block, titles: list[str]) -> Block:
    """With the label that only a title gives, as `Upcard 6` or `Chance of a bust` does.

    A list of the dealer's totals that names no upcard is for all of them together.
    """
    columns = [set(each) for each in zip(*(e.labels for e in block.entries), strict=True)]
    if len(labelled := [each for each in columns if any(map(_is_label, each))]) != 1:
        return block
    if any(_outcome(label) == "bust" for label in labelled[0]):
        names_none = len(columns) - any(map(names_figures, columns[-1])) == 1
        named = (re.findall(_UPCARD_IN_TITLE, bare(title)) or [title] for title in titles)
        label = next(
            filter(read_upcard, chain.from_iterable(named)), "overall" if names_none else ""
        )
    else:
        label = "bust" if re.search(r"(?i)\bbust", block.title) else ""
    entries = [entry._replace(labels=(label, *entry.labels)) for entry in block.entries]
    return Block(block.title, ("", *block.headings), entries) if label else block


def _places(block: Block) -> tuple[int, int]:
    """Which of the labels is the upcard, and which is the hand or the dealer's total."""
    columns = [set(each) for each in zip(*(e.labels for e in block.entries), strict=True)]
    headings = [name_of(heading) if len(columns) > 2 else "" for heading in block.headings]

    def as_upcards(at: int) -> tuple[float, bool, bool, int]:
        is_low = bool({ACE, 2, 3} & set(map(read_upcard, columns[at])))
        share = sum(map(_is_upcard, columns[at])) / len(columns[at])
        return share, bool(re.search("dealer|up", headings[at])), is_low, at

    def as_rows(at: int) -> tuple[bool, bool, float]:
        share = sum(map(_is_row, columns[at])) / len(columns[at]) if at != upcard else 0
        return share >= 0.5, bool(re.search("hand|player|outcome|total", headings[at])), share

    upcard = max(range(len(columns)), key=as_upcards)
    row = max(range(len(columns)), key=as_rows)
    if as_upcards(upcard)[0] < 0.5 or not as_rows(row)[0]:
        raise OddsError(NO_TABLE)
    return upcard, row


def _but_one(labels: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each label, with the others."""
    return ((label, labels[:at] + labels[at + 1 :]) for at, label in enumerate(labels))


class _Reader:
    """Gathers the cells of one block after another. A title holds until another overrules it."""

    def __init__(self) -> None:
        self.found: Found = []
        self.left_out: list[str] = []
        self._play = self._kind = ""
        self._titles: list[str] = []
        """The lines of text so far, the latest first."""

    def _wanted(self, block: Block) -> Iterator[Entry]:
        """All but sizes, sums and, where a line is one figure, the columns that go with that."""
        entries = [entry for entry in block.entries if not any(map(names_size, entry.labels))]
        columns = list(dict.fromkeys(entry.labels[-1] for entry in entries))
        is_long = any(names_figures(each) and not _is_label(each) for each in columns[:1])
        for entry in entries:
            *_, column = entry.labels
            unused = [
                label
                for label in entry.labels
                if re.fullmatch(_SUMS, name_of(label)) and not (is_long and label == columns[0])
            ]
            if is_long and column != columns[0] and name_of(column) != "after peek":
                unused = [] if _is_label(column) else [column]
            if unused:
                self.left_out += [each for each in unused if not each.endswith("_exact")]
            else:
                yield entry

    def _described(self, block: Block, labels: Mapping[int, str]) -> tuple[str, str, bool]:
        """The play, the kind of hand and the peek, by the labels that are no hand or upcard."""
        play, kind = self._play, self._kind
        after_peek = bool(self.found) and "after the peek" in bare(block.title)
        for at, label in labels.items():
            heading = name_of(block.headings[at])
            is_flag = re.search(r"\b(soft|ace)\b", heading) and not read_heading(label)
            record = {"soft" if is_flag else "kind": "" if _play(label) else label}
            play, kind = _play(label) or play, hand_in(record, Heading("", kind))[0].kind
            after_peek |= name_of(label) == "after peek"
        return play, kind, after_peek

    def add(self, whole: Block) -> None:
        if not (block := whole._replace(entries=list(self._wanted(whole)))).entries:
            return
        sizes = {
            others: decimals.read_size(entry.text)
            for entry in whole.entries
            for label, others in _but_one(entry.labels)
            if names_size(label)
        }
        trials = [
            next((sizes[others] for _, others in _but_one(entry.labels) if others in sizes), None)
            for entry in block.entries
        ]
        titles = block.title.split("\n")[::-1]
        self._play = next(filter(None, map(_play, titles)), self._play)
        self._kind = next((h.kind for h in map(read_heading, titles) if h), "")
        self._titles[:0] = titles
        upcard_at, row_at = _places(block := _completed(block, self._titles))
        for at in sorted({*range(len(block.headings))} - {upcard_at, row_at}):
            figures = {e.labels[at] for e in block.entries if is_figure(e.labels[at])}
            if len(figures - {"0", "1"}) > 1 or re.search(r"\d[.,]\d", " ".join(figures)):
                raise OddsError(f"the heading {quoted(block.headings[at])} is not understood.")
        for (where, labels, text), size in zip(block.entries, trials, strict=True):
            upcard, row = labels[upcard_at], labels[row_at]
            if not _is_upcard(upcard):
                raise OddsError(f"{where} has {quoted(upcard)} where an upcard should be.")
            if re.fullmatch(_OVERALL, name_of(row)):
                self.left_out.append(row)
                continue
            others = {at: each for at, each in enumerate(labels) if at not in (upcard_at, row_at)}
            play, kind, after_peek = self._described(block, others)
            cell = Stated(row, upcard, read_upcard(upcard), after_peek, decimals.plain(text), size)
            self.found.append((where, kind, cell._replace(play=play)))


def _with_hands(cell: Stated, kind: str) -> Iterator[Stated]:
    """One cell for each of the hands that a label such as `13-16` names."""
    label = read_label(cell.label, kind) or read_label(cell.label, "cards")
    if not label or label.table or cell.upcard is None or set(label.rows) & set(NO_HAND):
        raise OddsError(
            f"{quoted(cell.label)} against {quoted(cell.upcard_label)} is no hand and upcard."
        )
    for hands in label.rows:
        if isinstance(hands, Cards) and hands.suit:
            raise OddsError(f"{quoted(cell.label)} has suits, which are not checked: leave it out.")
        is_natural = hands == Total(21, True) and len(label.rows) == 1 and "21" not in cell.label
        yield cell._replace(hands=NATURAL if is_natural else hands)


def _of_play(cells: list[Stated], action: str | None) -> tuple[list[Stated], list[str]]:
    """The cells of the play that is asked about, and the other plays that the table names."""
    named = {cell.play for cell in cells}
    if action is None and "" in named:
        raise OddsError("these look like EVs: say of which play with --action, such as stand.")
    places = {(cell.label, cell.upcard_label) for cell in cells}
    if named == {""} or (action == BEST and len(places) == len(cells)):
        return [cell._replace(play=str(action)) for cell in cells], []
    if action is not None and action not in named:
        raise OddsError(f"it names its own plays, and {action} is not one: leave --action out.")
    kept = [cell for cell in cells if action in (None, cell.play)]
    return kept, sorted(named - {"", *(cell.play for cell in kept)})


def _sample(cells: list[Stated]) -> list[Stated]:
    """One upcard's cells, with their outcomes. Naturals go under 21 unless they have a cell."""
    named = [str(_outcome(cell.label)) for cell in cells]
    busts = [c for c, name in zip(cells, named, strict=True) if name.isdigit() and int(name) > 21]
    counted = {"21": ("21",) if "blackjack" in named else ("21", "blackjack")}
    counted["bust"] = ("bust",) if "22" in named else ("bust", "22")
    kept = [c._replace(outcomes=counted.get(n, (n,))) for c, n in zip(cells, named, strict=True)]
    if named.count("22") == len(busts) and (not busts or "bust" in named):
        return kept
    value, unit = sum(each.value for each in busts), sum(each.unit for each in busts)
    text = "+".join(each.text for each in busts)
    bust = busts[0]._replace(label="bust", text=text, outcomes=("bust", "22"))
    rest = [new for new, old in zip(kept, cells, strict=True) if old not in busts]
    return [*rest, bust._replace(value=Fraction(value), unit=Fraction(unit))]


def by_sample(cells: list[Stated]) -> list[list[Stated]]:
    samples = defaultdict(list)
    for cell in cells:
        samples[cell.sample].append(cell)
    return list(samples.values())


def _are_counts(cells: list[Stated], figures: list[Written]) -> bool:
    """`35` and `35,481` are percentages if the rows come to 100, give or take their rounding."""
    if not all(decimals.could_be_count(cell.text) for cell in cells):
        return False
    valued = [c._replace(value=f.value, unit=f.unit) for c, f in zip(cells, figures, strict=True)]
    rows = by_sample(valued)
    gaps = [(sum(cell.value for cell in row) - 100) / max(c.unit for c in row) for row in rows]
    if any({"17", "18", "19", "20", "21"} - {_outcome(c.label) for c in row} for row in rows):
        return max(gaps) > 4
    has_busts = any(_outcome(cell.label) in ("bust", "22") for cell in cells)
    off = median(map(abs, gaps)) if has_busts else max(gaps)
    return off > 4 or (len(gaps) > 5 and not any(gaps))


def _valued(cells: list[Stated], dealers: bool) -> Figures:
    figures = [decimals.read_figure(cell.text) for cell in cells]
    if dealers and _are_counts(cells, figures):
        form, figures = "counts", [decimals.read_count(cell.text) for cell in cells]
    else:
        sizes = [abs(float(each.value)) for each in figures if each.value]
        bare_percent = median(sizes or [0]) > (1 if dealers else 2)
        scales = [100 if bare_percent or "%" in cell.text else 1 for cell in cells]
        form = "percentages" if 100 in scales else "decimals"
        figures = decimals.as_shares(figures, scales)
    cells = [c._replace(value=f.value, unit=f.unit) for c, f in zip(cells, figures, strict=True)]
    return Figures(cells, form, ())


def _blocks(table: GivenTable) -> Iterator[Block]:
    if isinstance(table, Mapping):
        yield from blocks_of_mapping(table)
        return
    sheets = open_sheets(Document("", table.to_csv()) if isinstance(table, DataFrame) else table)
    for sheet in sheets:
        yield from blocks_of_text(sheet.text, sheet.name if sheets[1:] else "", _is_label)


def _are_dealers(cells: list[Stated]) -> bool:
    named = [_outcome(cell.label) for cell in cells]
    has_losses = any(cell.text.startswith("-") for cell in cells)
    return "bust" in named or (not has_losses and named.count(None) < len(named) / 2)


def _dealers(found: Found) -> Figures:
    """A second column for an outcome, such as a rate beside its count, is left out."""
    first: dict[object, str] = {}
    cells, again = [], []
    for where, _, cell in found:
        if not (outcome := _outcome(cell.label)):
            raise OddsError(f"in {where}, {quoted(cell.label)} is not one of the dealer's totals.")
        if first.setdefault((cell.sample, outcome), cell.label) == cell.label:
            cells.append(cell._replace(play=""))
        else:
            again.append(cell.label)
    cells, form, _ = _valued(cells, dealers=True)
    # Counts for all the upcards are only the sums of the others.
    are_sums = form == "counts" and any(cell.upcard for cell in cells)
    sums = [cell.upcard_label for cell in cells if are_sums and cell.upcard is None]
    samples = by_sample([cell for cell in cells if cell.upcard_label not in sums])
    return Figures([cell for each in samples for cell in _sample(each)], form, (*again, *sums))


def _evs(found: Found, action: str | None) -> Figures:
    cells: list[Stated] = []
    for where, kind, cell in found:
        with error_prefix(f"in {where}, "):
            cells += _with_hands(cell, "pairs" if (cell.play or action) == "split" else kind)
    cells, form, _ = _valued(cells, dealers=False)
    cells, other_plays = _of_play(cells, action)
    return Figures(cells, form, tuple(other_plays))


def _read(table: GivenTable, action: str | None) -> Figures:
    reader = _Reader()
    for block in _blocks(table):
        reader.add(block)
    if not 0 < len(found := reader.found) <= MAX_CELLS:
        raise OddsError(f"it has more than {MAX_CELLS:,} figures." if found else NO_TABLE)
    for where, _, cell in found:
        with error_prefix(f"in {where}, "):
            decimals.read_figure(cell.text)
    is_dealers = not action and _are_dealers([cell for *_, cell in found])
    cells, form, left_out = _dealers(found) if is_dealers else _evs(found, action)
    return Figures(cells, form, tuple(dict.fromkeys([*reader.left_out, *left_out])))


def read_figures(table: GivenTable, action: str | None = None) -> Figures:
    """A file, a dict or a DataFrame. With an `action`, or with plays named in it, it holds EVs."""
    if action is not None:
        require_choice("action", action, PLAYS)
    if isinstance(table, str | PathLike):
        table = open_document(table)
    if not isinstance(table, Document | Mapping | DataFrame):
        raise OddsError(f"A table is a file, a dict or a DataFrame, not {quoted(table)}.")
    with error_prefix(f"Cannot check {quoted(table) if isinstance(table, Document) else 'it'}: "):
        return _read(table, action)

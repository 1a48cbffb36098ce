"""Other people's layouts. Each holds the usual chart, and must read as that or be refused."""

import io
import json
import re
import zipfile

import openpyxl
import pytest

from odds import OddsError, Rules
from odds.game.hand import Total
from odds.game.strategy.cells import meaning
from odds.game.strategy.rows import Cards
from odds.reading.charts import read_chart
from odds.support.documents import Document
from tests.reading.test_reader import CLEAN, HEADER, ROWS, joined, relabelled
from tests.samples import USUAL_CHART

FILES = USUAL_CHART.parent / "files"
USUAL = read_chart(USUAL_CHART)
UPCARDS = HEADER[1:]
BARE = relabelled("{}", "{1}", "{}")
KINDS = {"hard": BARE[:18], "soft": BARE[18:26], "pairs": BARE[26:]}
CELLS = [
    (k, row[0], *each)
    for k in KINDS
    for row in KINDS[k]
    for each in zip(UPCARDS, row[1:], strict=True)
]
LABELLED = [(row[0], *each) for row in ROWS for each in zip(UPCARDS, row[1:], strict=True)]
DIGITS = {"S": "0", "H": "1", "Dh": "2", "P": "3", "Ds": "4"}


def read(content, name="chart.csv"):
    return read_chart(Document(name, content))


def changes(chart):
    return {(str(row), up): chart[row, up] for row, up in chart if chart[row, up] != USUAL[row, up]}


def with_row(label, line):
    return re.sub(f"(?m)^{label},.*$", line, CLEAN)


def coded(codes):
    return joined([HEADER, *([row[0], *map(codes.get, row[1:])] for row in ROWS)])


def sideways(rows):
    return list(zip(*rows, strict=True))


def side_by_side():
    tables = [[[kind, *UPCARDS], *rows, *[[""] * 11] * 10] for kind, rows in KINDS.items()]
    return [[*a, "", *b, "", *c] for a, b, c in zip(*tables, strict=False)]


def html_table():
    rows = [f"<tr><th></th><th>Hand<th>{'<th>'.join(UPCARDS)}"]
    for kind, lines in KINDS.items():
        for at, (label, *cells) in enumerate(lines):
            side = f"<th rowspan={len(lines)}>{kind}</th>" * (at == 0)
            plays = (
                f"<td colspan=10>{cells[0]}" if len({*cells}) == 1 else "<td>" + "<td>".join(cells)
            )
            rows.append(f"<tr>{side}<th>{label}</th>{plays}</tr>")
    return f"<table>{''.join(rows)}</table>"


def workbook(sheets, merged=()):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
        for span in merged:
            sheet.merge_cells(span)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


LAYOUTS = {
    "numbers that start again": joined([HEADER, *BARE]),
    "soft before hard": joined([HEADER, *KINDS["soft"], [], *KINDS["hard"], [], *KINDS["pairs"]]),
    "headers that repeat": joined([line for rows in KINDS.values() for line in (HEADER, *rows)]),
    "soft by the other card": joined(
        [HEADER, *ROWS[:18], *ROWS[26:], ["== Soft hands =="], *relabelled("", "{}", "")[18:26]]
    ),
    "letters before": joined([HEADER, *relabelled("H{}", "S{1}", "P{1}")]),
    "words after": joined([HEADER, *relabelled("{}_hard", "{1}_soft", "{1}_pair")]),
    "plurals": joined([HEADER, *relabelled("{}", "Ace+{}", "{1}'s")]),
    "tuples": joined([HEADER, *relabelled("{}", "(A, {})", "({1}, {1})")], ";"),
    "eleven for aces": CLEAN.replace("\nAA,", "\n11,"),
    "a list of totals": with_row(5, "5 6 7 8" + ",H" * 10),
    "a list of pairs": with_row(88, "8s and Aces" + ",P" * 10),
    "side by side": joined(side_by_side()),
    "three tables sideways": joined(
        [line for kind in KINDS for line in sideways([[kind, *UPCARDS], *KINDS[kind]])]
    ),
    "digits with a legend": "0 = stand, 1 = hit, 2 = double, 3 = split\n4 = double else stand\n"
    + coded(DIGITS),
    "letters of its own": coded({"S": "X", "H": "C", "Dh": "D", "Ds": "d", "P": "S"})
    + "\n\nX,Stand\nC,Hit\nD,Double or hit\nd,Double or stand\nS,Split",
    "a legend at the side": with_row(4, "4" + ",H" * 10 + ",,H = hit"),
    "always": with_row(17, "17+,always stand"),
    "a sentence": with_row(9, '9,"double vs 3-6, otherwise hit"'),
    "a sentence with a fallback": with_row("A7", "A7: double vs 3 to 6; hit vs 9-A; else stand"),
    "an order": with_row(88, "").replace("AA,P,P,P,P,P,P,P,P,P,P", "Always split aces and 8s"),
    "a pair as its total": with_row(55, "55,same as 10"),
    "never split": with_row(55, "55,never split"),
    "totals with their cards": joined([HEADER, *relabelled("{}", "{1} (A-{0})", "{1}/{1}")]),
    "notes that agree": f"{CLEAN}\n- Never split 10s.\n**Always stand on 17 or more.** It is safe.",
    "rules for a title": f"6 decks\nDouble 9-11\nHit soft 17\n\n{CLEAN}\nNever take insurance",
    "cells by name": joined(
        [["Action", "DealerCard", "HandType", "PlayerTotal"], *(c[::-1][:2] + c[:2] for c in CELLS)]
    ),
    "cells by flags": joined(
        [["player_sum", "dealer_card", "usable_ace", "is_pair", "action"]]
        + [[h, u, str(k == "soft"), str(int(k == "pairs")), p] for k, h, u, p in CELLS]
    ),
    "cells with no header": joined(CELLS),
    "cells with the dealer first": joined([(up, hand, play) for hand, up, play in LABELLED]),
    "cells as questions": "\n".join(f"{hand} vs {up}: {play}" for hand, up, play in LABELLED),
    "JSON with joined keys": json.dumps({f"{k}_{hand}_{up}": play for k, hand, up, play in CELLS}),
    "JSON by label": json.dumps({row[0]: dict(zip(UPCARDS, row[1:], strict=True)) for row in ROWS}),
    "JSON by upcard": json.dumps(
        {up: {r[0]: r[at] for r in ROWS} for at, up in enumerate(UPCARDS, 1)}
    ),
    "JSON with lists": json.dumps(
        {"name": "Mine", "strategy": {f"{k}Totals": {r[0]: r[1:] for r in KINDS[k]} for k in KINDS}}
    ),
    "JSON records": json.dumps(
        [dict(zip(("hand", "dealer", "move"), c, strict=True)) for c in LABELLED]
    ),
    "JSON rows": json.dumps([HEADER, *ROWS]),
    "any sign between two cards": joined([HEADER, *relabelled("{}", "A|{}", "{1}&{1}")]),
    "pairs listed downwards": with_row(22, "").replace("\n33,", '\n"3,3/2,2",'),
    "labels that end in colons": "# Order: upcard 2 3 4 5 6 7 8 9 10 A. Letters: H S P.\n"
    + "\n".join(f"{label}: {' '.join(cells)}" for label, *cells in ROWS),
    "a drawn table": joined([["", *row, ""] for row in (HEADER, *ROWS)], " │ "),
    "a list after each label": "\n".join(f"{label!r}: {cells}," for label, *cells in ROWS),
    "JSON with a string for each row": json.dumps(
        {"decks": 6} | {label: " ".join(cells) for label, *cells in ROWS}
    ),
    "rows from one": joined([HEADER, *([n, *"H" * 10] for n in "123"), *ROWS]),
    "a column for the pair": joined(
        [["group", "total", "pair_rank", "dealer_up", "action"]]
        + [[k, *(("NA", h) if k == "pairs" else (h, "NA")), u, p] for k, h, u, p in CELLS]
    ),
    "cells under unknown headings": joined(
        [["n", "sorte", "main", "croupier", "jeu"], *([str(n), *c] for n, c in enumerate(CELLS))]
    ),
    "JSON with lists of plays": json.dumps(
        {f"{hand}X{up}": list(meaning(play).split(", else ")) for hand, up, play in LABELLED}
    ),
    "JSON with descriptions": json.dumps(
        {
            f"{k}_hands": {"about": "Text"}
            | {r[0]: dict(zip(UPCARDS, r[1:], strict=True)) for r in KINDS[k]}
            for k in KINDS
        }
    ),
    "JSON records of rows": json.dumps(
        {k: [{"hand": r[0], "plays": r[1:]} for r in KINDS[k]] for k in KINDS}
    ),
    "JSON with its own order": json.dumps(
        {"upcards": UPCARDS[::-1]} | {row[0]: row[:0:-1] for row in ROWS}
    ),
    "a table in a README": f"# My chart\n\n{html_table()}",
    "each kind said once": joined(
        [["kind", *HEADER], *([k * (at == 0), *r] for k in KINDS for at, r in enumerate(KINDS[k]))]
    ),
    "blocks under unknown headings": joined(
        [line for k in KINDS for line in ([], [f"When you hold {k}"], HEADER, *KINDS[k])]
    ),
    "open ranges in words": joined(
        [HEADER, ["under 9", *"H" * 10], *ROWS[5:], ["17 up", *"S" * 10]]
    ),
    "a sign before a range": with_row(8, "-8" + ",H" * 10),
    "decorated cells": coded(
        {"S": "<b>Std</b>", "H": "🟥 H", "Dh": "DoubleOrHit", "Ds": "DDS", "P": "Action.SPLIT"}
    ),
    **{
        f"the legend {key!r}": CLEAN.replace(",S", ",X") + key
        for key in ("- **X** – Stand", "Key: X (stand)", "Stand = X, Hit = H", "X means stand")
    },
    "a web page with merged cells": html_table(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert read(LAYOUTS[layout]) == USUAL


DIFFERENT = {
    "see-row.csv": {("hard 8", up): "Dh" for up in (3, 4, 5, 6)},
    "soft-plus.csv": {(f"soft {total}", 6): "Ds" for total in (19, 20, 21)},
    "usp-cell.csv": {("hard 16", 10): "Rh", ("pair 8", 1): "Rp"},
}
REFUSED = {
    "digit-cells.csv": "'1' is not a play",
    "no-labels.csv": "no labels",
    "q-table.csv": "no chart",
}


@pytest.mark.parametrize("file", sorted(file.name for file in FILES.iterdir()))
def test_files_in_the_layouts_of_public_charts(file):
    if file in REFUSED:
        with pytest.raises(OddsError, match=REFUSED[file]):
            read_chart(FILES / file)
    else:
        assert changes(read_chart(FILES / file)) == DIFFERENT.get(file, {})


def test_workbooks():
    sheets = {kind.title(): [HEADER, *rows] for kind, rows in KINDS.items()}
    assert read(workbook({"Notes": [["From a book"]], **sheets})) == USUAL
    merged = [["My chart"], HEADER, ["4", "H"], *ROWS[1:]]
    assert read(workbook({"Chart": merged}, ["A1:K1", "B3:K3"])) == USUAL
    other = [HEADER, ["12", *"S" * 10]]
    with pytest.raises(OddsError, match=r"H17, line 2: .* both H and S"):
        read(workbook({"S17": [HEADER, *ROWS], "H17": other}))


@pytest.mark.parametrize("span", [b"A1:XFD1048576", b"$A$100:$Z$1048576"])
def test_a_workbook_that_would_fill_the_memory_is_refused(span):
    small, large = zipfile.ZipFile(io.BytesIO(workbook({"A": [HEADER]}, ["A1:B1"]))), io.BytesIO()
    with zipfile.ZipFile(large, "w") as archive:
        for part in small.namelist():
            archive.writestr(part, small.read(part).replace(b"A1:B1", span))
    with pytest.raises(OddsError, match="too large"):
        read(large.getvalue())


def test_the_names_of_a_folders_files_say_what_their_rows_are():
    names = {"hard": "bs_hard.csv", "soft": "SoftTotals.csv", "pairs": "splits-6d.csv"}
    files = [Document(names[kind], joined(sideways([HEADER, *KINDS[kind]]))) for kind in KINDS]
    assert read_chart(Document("mine", parts=(*files, Document("README.md", "17: hit")))) == USUAL


@pytest.mark.parametrize(
    "line",
    [
        "16,S,S,S,S,S,H,H,H,H3S,H",
        '16,S,S,S,S,S,H,H,H,"hit, but stand with 3 or more cards",H',
        "16,S,S,S,S,S,H,H,H,H,H\n16 (3+ cards),S,S,S,S,S,H,H,H,S,H",
        "16 (2 cards),S,S,S,S,S,H,H,H,H,H\n16 with 3 or more cards,S,S,S,S,S,H,H,H,S,H",
    ],
)
def test_the_number_of_cards(line):
    assert changes(read(with_row(16, line))) == {("hard 16", 10): "H3S"}


def test_upcards_that_share_a_column_or_a_line():
    rows = [[*row[:4], *row[5:]] for row in ROWS]
    grid = [["Hand", "2", "3", "4", "5-6", *UPCARDS[5:]], *rows]
    lines = [[row[0], *each] for row in rows for each in zip(grid[0][1:], row[1:], strict=True)]
    assert changes(read(joined(grid))) == changes(read(joined(lines))) == {}


def test_a_table_of_surrenders_with_only_its_own_upcards():
    chart = read(f"{CLEAN}\nSurrender,9,10,A\n16,R,R,\n15,,R,")
    assert changes(chart) == {("hard 16", 9): "Rh", ("hard 16", 10): "Rh", ("hard 15", 10): "Rh"}


@pytest.mark.parametrize(
    "line",
    [
        "A pair of 9's splits against dealer 2 through 9, except for 7, otherwise stand.",
        "Soft 18 (A,7) doubles against 3 to 6, and hits against 9 through Ace, otherwise stand.",
        "5/15,H,H,D,D,D,H,H,H,H,H",
    ],
)
def test_a_row_said_again_in_another_way(line):
    assert changes(read(f"{CLEAN}\n{line}")) == {}


def test_two_cards_overrule_their_total():
    chart = read(CLEAN + "T-2,H,H,H,S,S,H,H,H,H,H")
    assert (chart[Cards((10, 2)), 4], chart[Total(12), 4]) == ("H", "S")


def test_splitting_only_with_das_needs_a_plain_split_beside_it():
    assert read(CLEAN.replace("P", "Ph")) == USUAL
    assert changes(read(with_row(66, "66,Ps,P,P,P,P,H,H,H,H,H"))) == {("pair 6", 2): "Ps"}


TWO_CARDS = (FILES / "two-card-rows.txt").read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (with_row("A8", "A8,stand unless the count is high"), "unless the count"),
        (with_row("A8", "A8: double vs 6"), "soft 19 has no play against 2"),
        (with_row("A8", "A8,like soft 25"), "like soft 25"),
        (with_row("A8", "A8,like A9").replace("A9,S,S,S,S,S,S,S,S,S,S", "A9,like A8"), "like a9"),
        (with_row("A8", "anything else,stand"), "anything else"),
        (with_row("A8", "A8 (in Reno)" + ",S" * 10), "in Reno"),
        (with_row("A8", "A8" + ",S" * 10 + ",double if H17"), "double if H17"),
        (with_row("A8", "A8,S*" + ",S" * 9), "footnote"),
        (with_row("A8", "+A8" + ",S" * 10), "+A8"),
        (with_row(16, "16 (2 cards)" + ",S" * 10), "no play with 3 cards"),
        (with_row(5, '"5,6"' + ",H" * 10), "'5,6' names no hand"),
        (with_row(5, "5" + ",F" * 10), "doubled hand"),
        (CLEAN + "doubled 12" + ",H" * 10, "no play for a doubled hand"),
        (CLEAN + "switch hard 5" + ",-12" * 10, "no row for switch hard 6"),
        (CLEAN + "Always hit 16 when you feel lucky", "feel lucky"),
        (TWO_CARDS.replace("10-2 | H    H    S", "10-2 | H    H    H"), "Add a row for hard 12"),
        (joined(LABELLED[:-1]), "pair A has no play against A"),
        (joined([*LABELLED, ("16", "B", "S")]), "'B'"),
        ('{"hard": {"16": ["S", "S"]}}', "each of ten upcards"),
        ('{"hard": ', "JSON"),
        (with_row("A8", "A8" + ";S" * 10), "not set apart"),
        (with_row("A8", "I like to double soft 19 against a six"), "Give soft 19 a row"),
        (with_row("A8", "On soft 19 double against 6"), "soft 19 has no play against 2"),
        ("H " * 40_000, "30,000 words"),
        ("[" * 100_000, "JSON"),
        (b"\xd0\xcf\x11\xe0", ".xlsx"),
    ],
    ids=range(26),
)
def test_nothing_is_dropped_or_half_read(text, words):
    with pytest.raises(OddsError, match=re.escape(words)):
        read(text)


SPANISH_KEY = """
* hit if any 6-7-8 is possible
' Hit if a suited 6-7-8 is possible
" = hit if a spaded 6-7-8 is possible
P$ split, but hit if the sevens are suited
"""


def test_the_marks_of_a_spanish_21_chart_follow_its_legend():
    marked = with_row(14, "14,S,S,S4*,S5',S6\",H,H,H,H,H").replace(
        "77,P,P,P,P,P,P", "77" + ",P" * 5 + ",P$"
    )
    cards = read(marked + SPANISH_KEY).tables["exact cards"]
    assert {label: " ".join(list(row.values())[:6]) for label, row in cards.items()} == {
        "8,6": "S S H S S H",
        "8,6 suited": "S S H H S H",
        "8,6 spades": "S S H H H H",
        "7,7 suited": "P P P P P H",
    }
    assert read(marked + SPANISH_KEY).hard["14"]["5"] == "S5"


@pytest.mark.parametrize("mark", "*'\"$")
def test_a_mark_needs_a_legend_that_can_be_followed(mark):
    with pytest.raises(OddsError, match="footnote"):
        read(with_row(14, f"14,S{mark},S,S,S,S,H,H,H,H,H") + f"{mark} double on Tuesdays")


@pytest.mark.parametrize(
    "note",
    [
        "Surrender: 15 vs 10; 16 vs 9, 10, A",
        "Note: surrender hard 16 against a 9",
        "If you may, double 11 v A.",
        "Surrender\n15 vs 10",
        "(16 vs 10: stand with three cards, or else hit)",
        "15 vs 10 = R",
        "Surrender 16 when the dealer shows a ten",
        "Never take insurance; surrender 16 vs 10",
        "R = surrender 16 vs 10",
        "Surrender: 15-10",
        "If the dealer shows an ace, surrender 16",
        "Exception: stand on 16 with 3 or more cards",
        "Stand on all 12s",
        "Note: never stand on 12 vs 4",
        "Never double soft hands",
        "Surr. 15 v 10",
        "Give up sixteen against a ten",
        "Doubling 11 vs A is better",
        "DD 11 v A",
        "15x10 R",
        "R: 15v10, 16v9",
        "Dealer ace: double 11",
        "Against a 10, stand on 16",
    ],
)
def test_a_note_that_changes_a_play_is_refused(note):
    with pytest.raises(OddsError, match=r"line 3[89]"):
        read(CLEAN + note)


@pytest.mark.parametrize(
    "note", ["If you can't double soft 18, stand.", "Dealer 6: double eleven", "Hitting 16 v 10"]
)
def test_a_note_that_the_cells_bear_out_changes_nothing(note):
    assert read(CLEAN + note) == read(CLEAN)


@pytest.mark.parametrize(
    "note",
    [
        "Remember to stand on 12 vs 4, 5 or 6",
        "Dealer hits soft 17",
        "Dealer must hit 16 and stand on all 17s",
        "16 vs 10 is the worst hand",
        "Split up to 4 hands",
        "Don't double 11 vs A",
    ],
)
def test_a_note_that_changes_nothing_is_passed_over(note):
    assert read(CLEAN + note) == USUAL


def test_pairs_with_no_row_play_by_their_totals_where_none_is_split():
    assert read(re.sub("(?m)^(55|1010),.*", "", CLEAN)) == USUAL
    chart = read(with_row(88, ""))
    assert chart.pairs["8"] == USUAL.hard["16"]
    chart.require_fit(Rules(max_hands=1))
    with pytest.raises(OddsError, match="no row for pair 8"):
        chart.require_fit(Rules())


def test_it_says_how_it_read_a_chart_and_warns_of_a_senseless_one():
    assert read(CLEAN).notes == ("Read 'chart.csv': 36 rows; 2 left out take their usual play.",)
    assert "it plays hard 20 as no" in read(with_row(20, "20" + ",H" * 10)).notes[1]
    assert "pair 2" in read(CLEAN.replace("P", "S")).notes[1]


def test_a_formatted_empty_cell_does_not_make_a_workbook_large():
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Chart": [HEADER, *ROWS]})))
    book["Chart"]["Z10000"].number_format = "0.00"
    book.save(stream := io.BytesIO())
    assert read(stream.getvalue()) == USUAL

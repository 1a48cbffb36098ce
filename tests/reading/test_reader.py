import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, OddsError
from odds.reading.charts import read_chart
from tests.samples import USUAL_CHART

CLEAN = USUAL_CHART.read_text()
HEADER, *ROWS = [line.split(",") for line in CLEAN.splitlines()]
RANKS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
WORDS = {"H": "Hit", "S": "stand", "P": "Split", "Dh": "Double / hit", "Ds": "double else stand"}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(text, encoding="utf-8"):
        path = tmp_path_factory.getbasetemp() / "chart.csv"
        path.write_bytes(text.encode(encoding, "replace"))
        return read_chart(path)

    return read


def joined(rows, separator=",", end="\n"):
    return end.join(map(separator.join, rows))


def relabelled(hard, soft, pair):
    labels = [hard.format(n) for n in range(4, 22)] + [soft.format(n, n + 11) for n in range(2, 10)]
    labels += [pair.format(n, "A" if n == 11 else n) for n in range(2, 12)]
    return [[label, *row[1:]] for label, row in zip(labels, ROWS, strict=True)]


def in_sections():
    rows = relabelled("{}", "{1}", "{1}")
    return [
        ["Hard totals", *HEADER[1:]],
        *rows[:18],
        ["SOFT"],
        *rows[18:26],
        [],
        ["Pairs", *HEADER[1:]],
        *rows[26:],
    ]


LAYOUTS = {
    "semicolons and bare CR": joined([HEADER, *ROWS], ";", "\r"),
    "tabs and CRLF": joined([HEADER, *ROWS], "\t", "\r\n"),
    "spaces": joined([HEADER, *ROWS], "   "),
    "a title and a legend": f"My chart\nDealer stands on soft 17\n\n{CLEAN}\nH,hit\nS,stand\n",
    "rows in reverse": joined([HEADER, *ROWS[::-1]]),
    "the ace first": joined([[row[0], row[-1], *row[1:-1]] for row in (HEADER, *ROWS)]),
    "thirteen columns in words": joined(
        [["Player", *RANKS.split()]] + [[*row[:10], *[row[9]] * 3, row[10]] for row in ROWS]
    ),
    "no header, and prefixes": joined(relabelled("n{}", "a{1}", "s{}")).lower(),
    "no corner": joined([HEADER[1:], *ROWS]),
    "words": joined([HEADER, *([row[0], *map(WORDS.get, row[1:])] for row in ROWS)]),
    "bare D and B": CLEAN.replace("Dh", "D").replace("Ds", "B"),
    "labels in words": joined([HEADER, *relabelled("Hard {}", "s{1}", "pair of {1}s")]),
    "labels with unquoted commas": joined([HEADER, *relabelled("{}", "A,{}", "{1},{1}")]),
    "labels with dashes": joined([HEADER, *relabelled("{}.0", "A-{}", "{1}-{1}")]),
    "sections": joined(in_sections()),
    "ranges": joined(
        [
            HEADER,
            ["8 or less", *"H" * 10],
            *ROWS[5:9],
            ["13-16", *ROWS[9][1:]],
            ["17+", *"S" * 10],
            *ROWS[18:],
        ]
    ),
    "rows left out": joined([HEADER, *ROWS[5:14], *ROWS[18:24], *ROWS[26:]]),
    "the header last": joined([[row[0], *row[:0:-1]] for row in (*ROWS, HEADER)]),
    "a wordy header": joined([["", *(f"Dealer shows {up}" for up in HEADER[1:])], *ROWS]),
    "numbered rows": joined([["", *HEADER], *([str(at), *row] for at, row in enumerate(ROWS))]),
    "asides": joined([HEADER, *relabelled("{} hard", "Soft {1} (A,{0})", "{1},{1}")], ";"),
    "neighbours": CLEAN.replace("\n13,", "\n13/14,").replace("\nA8,", "\nA8-10,"),
    "a legend on one line": CLEAN + "H,Hit,S,Stand,D,Double,P,Split,R,Surrender,Ph,Y/N",
    "a stray quote": f'"My chart\n{CLEAN}',
    "padding": joined([["", *row, "", ""] for row in (HEADER, *ROWS)], " , "),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout):
    assert read(LAYOUTS[layout]) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    assert read(f"Stratégie\n{CLEAN}", encoding) == read(CLEAN)


def test_fallbacks(read):
    chart = read(
        CLEAN.replace("\n16,S,S,S,S,S,H,H,H,H,H", "\n16,S,S,S,S,S,X,uh,U,us,Sr").replace(
            "\n17,S", "\n17,R"
        )
    )
    assert [*chart.hard["16"].values()][5:] == ["Rh", "Rh", "Rs", "Rs", "Rh"]
    assert chart.hard["17"]["2"] == "Rs"


def test_a_range_that_ends_in_eleven_holds_no_ace(read):
    chart = read(joined([HEADER, ["9-11", *"D" * 10], *ROWS[8:]]))
    assert {chart.hard[total]["A"] for total in ("9", "10", "11")} == {"Dh"}
    assert chart.soft == read(CLEAN).soft


def test_a_separate_table_of_surrenders(read):
    chart = read(CLEAN + "Late surrender\n16,,,,,,,,SUR,SUR,SUR\n15,,,,,,,,,Y,N\n14\n")
    clean = read(CLEAN)
    changed = {(str(row), up) for row, up in chart if chart[row, up] != clean[row, up]}
    assert changed == {("hard 16", 9), ("hard 16", 10), ("hard 16", 1), ("hard 15", 10)}
    assert chart.hard["15"]["T"] == "Rh"


@pytest.mark.parametrize("form", ["text", "markdown"])
@pytest.mark.parametrize("rules", ["european", "simple"])
def test_merged_rows_read_back(odds, read, rules, form):
    assert read(odds(f"chart --rules {rules} --format {form}")) == Game(rules).chart()


def test_split_only_with_das(read):
    sometimes, never = (
        read(CLEAN.replace("44,H,H,H,P,P", f"44,H,H,H,{cell},{cell}")) for cell in ("Ph", "H")
    )
    assert Game("SD").edge(sometimes) == Game("SD").edge(read(CLEAN))
    assert Game("SD nDAS").edge(sometimes) == Game("SD nDAS").edge(never)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("\n12,H,H", "\n12,H,Q", "row 12, column 3: 'Q'"),
        ("\n12,H,H", "\n12,,H", "row 12, column 2: the cell is empty"),
        ("\n12,H,H", "\n12,P,H", "row 12, column 2"),
        ("\n12,H,H", "\n12,H", "row 12, column A"),
        ("\n12,H,H", "\n12,H,H,H", "row 12 has more plays"),
        ("\n13,", "\n12,", "both H and S"),
        ("\n13,", "\n2-Feb,", "2-Feb"),
        (",9,10,A", ",9,10", "no column for A"),
        ("\nA8,S,S,S,S,S,S,S,S,S,S", "\nA8,,,,,Ds", "row A8, column 2"),
        ("\nA8,S,S", "\nSotf 19,?,S", "Sotf 19"),
        (",".join(HEADER), "0,1,2,3,4,5,6,7,8,9,10", "numbers the columns"),
        (",".join(HEADER), ",".join(f"c{up}" for up in HEADER), "names no upcards"),
        ("\nA8,S,S,S,S,S,S,S,S,S,S", "\nA8,think hard", "think hard"),
        (CLEAN, "", "no chart"),
        (CLEAN, "PK\x03\x04", "not a text file"),
    ],
    ids=range(15),
)
def test_what_is_unclear_is_refused_by_row_and_column(read, old, new, words):
    with pytest.raises(OddsError, match=re.escape(words)):
        read(CLEAN.replace(old, new))


@given(st.integers(0, len(CLEAN)), st.integers(0, 4), st.text('HSDPRhs0129A,;"\n -+é', max_size=4))
def test_a_damaged_chart_is_refused_or_changes_one_row(read, at, cut, typed):
    try:
        damaged = read(CLEAN[:at] + typed + CLEAN[at + cut :])
    except OddsError as error:
        assert "chart" in str(error)
    else:
        clean = read(CLEAN)
        assert len({place[0] for place in clean if clean[place] != damaged[place]}) <= 1

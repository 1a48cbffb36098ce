import io
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, OddsError, Rules, evaluate_shoes
from odds.batch.sheet import ShoeSheet
from odds.reading.sheets import MAX_LINE, lines_of
from tests.batch.sheets import BATCH, CLEAN, SHOES, rows, sheet

RULES = Rules.parse("no split")


@pytest.fixture(scope="module")
def evs():
    return [-Game(RULES, shoe).edge() for shoe in SHOES]


def test_rows_keep_their_columns_and_order(odds, evs):
    found = rows(odds(BATCH, CLEAN))
    assert [(row["id"], Fraction(row["ev_exact"])) for row in found] == list(
        zip(["s0", "s1", "s2", "s3"], evs, strict=True)
    )
    rough = rows(odds(f"{BATCH} --float", CLEAN))
    assert [(float(row["ev"]), row["ev_exact"]) for row in rough] == [
        (pytest.approx(ev), "") for ev in evs
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_as_spreadsheets_save_it(odds, evs, encoding):
    text = "sep=;\r\nMy shoes\r\nK;Q;Jack;10;9;8;7;6;5;4;3;2;Aces;note;\r\n;;;\r\n"
    text += '4;4;4;4,0;4;4;4;4; 3 ;4;4;4;4;"=é;\n1";\r\n'
    Path("in.csv").write_bytes(text.encode(encoding))
    (row,) = rows(odds(f"{BATCH} in.csv"), ";")
    assert (Fraction(row["ev_exact"]), row["note"]) == (evs[1], "'=é;\n1")


def test_semicolons_come_back_as_the_same_excel_opens_them(odds):
    text = sheet(SHOES[:1]).replace(",", ";").replace("s0", "café, 1.5 €") + "bad;x\n"
    Path("in.csv").write_text(text, "cp1252")
    odds.run(f"{BATCH} in.csv --output out.csv")
    written = Path("out.csv").read_bytes()
    assert written == odds.run(f"{BATCH} in.csv").stdout_bytes
    assert written.startswith(b"\xef\xbb\xbfid;A;2;")
    good, bad = rows(written.decode("utf-8-sig"), ";")
    (clean,) = rows(odds(BATCH, sheet(SHOES[:1])))
    assert good == clean | {"id": "café, 1.5 €", "ev": clean["ev"].replace(".", ",")}
    assert "column A" in bad["error"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_file_from_an_excel_with_commas_gets_a_mark(odds, encoding):
    text = sheet(SHOES[:1]).replace("s0", "café")
    odds(f"{BATCH} --output out.csv", text.encode(encoding))
    assert Path("out.csv").read_bytes() == odds(BATCH, text.encode(encoding)).encode("utf-8-sig")


@pytest.mark.parametrize("separator", [",", "\t"])
def test_other_sheets_come_back_with_commas_and_no_mark(odds, separator):
    text = sheet(SHOES[:1]).replace(",", separator).replace("id", "é;;;;;;;;;;")
    odds(f"{BATCH} --output out.csv", text.encode())
    assert Path("out.csv").read_text("utf-8").startswith("é;;;;;;;;;;,A,2,")


def test_a_sheet_copied_from_a_page(odds):
    assert odds(BATCH, f"```csv\n{CLEAN}```\n") == odds(BATCH, CLEAN)


def test_faces_in_one_column_under_a_heading_of_two_lines(odds, evs):
    text = '"shoe\nname",error,A,2,3,4,5,6,7,8,9,10,J/Q/K\nfull,none,4,4,4,4,4,4,4,4,4,4,12\n'
    (row,) = rows(odds(BATCH, text))
    assert (row["shoe\nname"], row["error"], row["error_2"]) == ("full", "none", "")
    assert Fraction(row["ev_exact"]) == evs[0]


def test_a_stray_quote_swallows_no_rows(odds):
    found = rows(odds(BATCH, CLEAN.replace("s1", '"s1').replace("s3", '"s3"')))
    assert [row["id"] for row in found] == ["s0", '"s1', "s2", "s3"]


def test_bad_rows_are_marked_and_the_rest_go_on(odds):
    result = odds.run(
        BATCH,
        CLEAN.replace("s1,4", "s1,x")
        .replace(",2,4,4,4,4,16", ",0,0,0,0,0,0")
        .replace("s2,4,4,4,4", "s2,1,1,1,1"),
    )
    assert result.exit_code == 2
    assert [(bool(row["ev"]), bool(row["error"])) for row in rows(result.stdout)] == [
        (True, False),
        (False, True),
        (False, True),
        (True, False),
    ]
    assert "Line 3: The count in column A" in result.stderr
    assert "Line 4: The shoe could run out" in result.stderr


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("A,2,3,4,5,6,7,8,9", "no column for T"),
        ("A,2,3,4,5,6,7,8,9,T,10", "both"),
        ("j,A,2,3,4,5,6,7,8,9,T", "only 'j'"),
        ("", "empty"),
    ],
)
def test_a_bad_header_is_refused(odds, header, words):
    assert words in odds.refusal("batch", header)


@given(st.integers(0, len(CLEAN)), st.integers(0, 3), st.text('0149AT,;"\n -.e\0', max_size=4))
def test_a_damaged_sheet_gives_shoes_or_errors(at, cut, typed):
    try:
        found = list(ShoeSheet(io.StringIO(CLEAN[:at] + typed + CLEAN[at + cut :])))
    except OddsError as error:
        assert "column" in str(error)
    else:
        shoes = [row.shoe.counts for row in found if not isinstance(row.shoe, OddsError)]
        assert len(set(shoes) - set(SHOES)) <= 1


def test_any_executor_and_an_endless_stream(evs):
    with ThreadPoolExecutor(2) as pool:
        endless = (SHOES[at % 4] for at in count())
        assert list(islice(evaluate_shoes(endless, RULES, executor=pool), 4)) == evs
    short, empty, typed = evaluate_shoes([[1, 2], None, "4,4,4,4,4,4,4,4,4,16"], "no split")
    assert (type(short), type(empty), typed) == (OddsError, OddsError, evs[0])


def test_cards_dealt_in_place_of_cards_left(odds, evs):
    dealt = sheet([(0, 0, 0, 0, gone, 0, 0, 0, 0, 0) for gone in (0, 3, 5)])
    result = odds.run(f"{BATCH} --dealt --decks 1", dealt)
    assert [row["ev_exact"] for row in rows(result.stdout)] == [str(evs[0]), str(evs[3]), ""]
    assert "Line 4: The row deals 5 of the card 5, but the full shoe has 4" in result.stderr
    assert "add --dealt" in odds.run(BATCH, dealt).stderr
    assert "add --dealt" in odds.refusal("batch --decks 1", CLEAN)
    assert "infinite" in odds.refusal("batch --dealt --decks inf", dealt)


def test_a_lone_carriage_return_stays_in_its_cell(odds):
    text = sheet(SHOES[:1]).replace("s0", '"a\r=1+1"')
    odds(f"{BATCH} --output out.csv", text.encode())
    assert [row["id"] for row in rows(Path("out.csv").read_bytes().decode())] == ["a\r=1+1"]


def test_a_narrow_stream_loses_no_characters(odds):
    result = odds.run(BATCH, sheet(SHOES[:1]).replace("s0", "東京").encode(), charset="cp1252")
    assert rows(result.stdout_bytes.decode())[0]["id"] == "東京"


def test_rows_before_a_fault_in_the_file_get_their_results(odds):
    result = odds.run(BATCH, sheet(SHOES[:2]) + "x" * 100_001)
    assert (result.exit_code, len(rows(result.stdout))) == (2, 2)
    assert "Line 4 is too long" in result.stderr


def test_splits_that_empty_the_shoe_make_a_bad_row(odds):
    result = odds.run("batch", sheet([(0,) * 9 + (6,)]))
    (row,) = rows(result.stdout)
    assert (result.exit_code, row["ev"], bool(row["error"])) == (2, "", True)


@pytest.mark.parametrize(
    ("shoes", "options"), [(6, {}), ("4,4", {}), ([], {"ahead": "4"}), ([], {"executor": 2})]
)
def test_wrong_types_are_refused(shoes, options):
    with pytest.raises(OddsError):
        evaluate_shoes(shoes, **options)


def test_a_short_stream_is_read_no_further_than_its_answers():
    read = []
    stream = (read.append(at) or SHOES[0] for at in count())
    assert [len(read) for _ in islice(evaluate_shoes(stream, RULES, exact=False), 3)] == [1, 2, 3]


@pytest.mark.parametrize("rules", ["free-bet", "double-exposure", "spanish-21"])
def test_a_variant_has_the_edge_of_the_cards_seen(odds, rules):
    game = f"--rules {rules} --decks 1 --max-hands 1 --float"
    (row,) = rows(odds(f"batch --dealt {game}", sheet([(0, 0, 0, 0, 2, 0, 1, 0, 0, 0)])))
    edge = odds.json(f"edge --seen 5,5,7 {game}")["house_edge"]["value"]
    assert float(row["ev"]) == pytest.approx(-edge, abs=1e-12)


def test_suited_bonuses_need_a_part_of_the_games_decks(odds):
    assert (
        "part of the game's decks" in odds.run("batch --rules spanish-21 --decks 1", CLEAN).stderr
    )


@pytest.mark.parametrize("options", ["", "--float"])
def test_a_row_whose_splits_could_rarely_empty_the_shoe_is_marked(odds, options):
    result = odds.run(
        f"batch {options} --output out.csv", sheet([(3, 3, 3, 3, 2, 2, 1, 1, 1, 2), SHOES[0]])
    )
    inexact, _ = rows(Path("out.csv").read_text())
    assert (result.exit_code, bool(inexact["ev"]), inexact["ev_exact"]) == (0, True, "")
    assert ("Line 2: The EV is inexact" in result.stderr, "Line 3" in result.stderr) == (
        True,
        False,
    )


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_the_limit_on_a_line_leaves_out_its_end(end):
    def lines(length):
        return list(lines_of(io.StringIO("x" * length + end, newline="")))

    assert lines(MAX_LINE) == ["x" * MAX_LINE + end]
    with pytest.raises(OddsError, match="too long"):
        lines(MAX_LINE + 1)

import csv
import shutil
from fractions import Fraction
from pathlib import Path

from odds import Game
from tests.samples import ROOT

SMALL = "tables mine --rules simple"


def test_the_tables_and_the_docs_are_current(odds):
    assert "All 29 files are current" in odds(f"tables '{ROOT.as_posix()}/tables' --check")


def test_stale_docs_are_found_and_rewritten(odds):
    shutil.copytree(ROOT / "tables", "tables")
    page = Path("docs/tables.md")
    page.parent.mkdir()
    page.write_text(
        (ROOT / page).read_text("utf-8").replace("35.35%", "99.99%"), "utf-8", newline="\n"
    )
    assert "1 of 29 files written" in odds("tables")
    assert page.read_bytes() == (ROOT / page).read_bytes()


def test_a_readme_is_filled_and_keeps_its_line_ends(odds):
    marked = b"Mine\r\n<!-- odds tables: dealer.csv -->\r\n%s<!-- end -->\r\nMore\r\n"
    (readme := Path("README.md")).write_bytes(marked % b"old")
    odds("tables tables --rules simple")
    before, after = marked.split(b"%s")
    filled = readme.read_bytes()
    assert (filled[: len(before)], filled[-len(after) :]) == (before, after)
    assert b"35.30%" in filled  # One deck's bust with a 2 up.
    assert filled.count(b"\n") == filled.count(b"\r\n")
    readme.write_bytes(filled.replace(b"dealer.csv", b"other.csv"))
    assert "README.md" in odds.refusal("tables tables --rules simple")


def test_grids_have_hands_down_and_upcards_across(odds):
    odds(f"{SMALL} --grid --exact")
    written = Path("mine/hit.csv").read_text()
    assert written == odds("ev --rules simple --action hit --grid --exact --format csv")
    rows = {row["hand"]: row for row in csv.DictReader(written.splitlines())}
    assert Fraction(rows["hard 16"]["T"]) == Game("simple").advise(16, "T").actions["hit"].ev
    assert Path("mine/dealer.csv").read_text().startswith("upcard,17,18,19,20,21,blackjack,bust\n")
    stand = odds("ev --decks inf --action stand --grid --digits 4 --format csv")
    assert "\nhard 16,-0.2928,-0.2523," in stand


def test_one_game_into_a_folder(odds):
    assert odds.run(f"{SMALL} --check").exit_code == 1
    assert not Path("mine").exists()
    odds(SMALL)
    odds(f"{SMALL} --check")
    with Path("mine/hit.csv").open() as file:
        row = next(
            row for row in csv.DictReader(file) if (row["hand"], row["upcard"]) == ("hard 16", "T")
        )
    assert Fraction(row["ev_exact"]) == Game("simple").advise(16, "T").actions["hit"].ev
    Path("mine/hit.csv").write_text("edited")
    assert odds.run(f"{SMALL} --check").exit_code == 1


def test_an_interrupted_run_leaves_the_old_files_whole(odds, monkeypatch):
    from odds.support import files

    odds(SMALL)
    before, write = {path: path.read_bytes() for path in Path("mine").iterdir()}, files._write

    def interrupt_at_the_third(path, data):
        write(path, data)
        if "hit" in path.name:
            raise KeyboardInterrupt

    monkeypatch.setattr(files, "_write", interrupt_at_the_third)
    assert odds.run(f"{SMALL} --h17").exit_code == 130
    assert {path: path.read_bytes() for path in Path("mine").iterdir()} == before


def test_an_unwritable_folder_is_refused(odds):
    Path("mine").write_text("a file")
    assert "mine" in odds.refusal(SMALL)

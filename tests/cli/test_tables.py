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

import errno
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from odds import OddsError
from odds.batch import journal
from tests.batch.sheets import BATCH, CLEAN, rows
from tests.samples import ROOT

SAVED = ROOT / "tests" / "saved"
SAVED_ROWS = """id,A,2,3,4,5,6,7,8,9,T
full,4,4,4,4,4,4,4,4,4,16
tens,0,0,0,0,0,0,0,0,0,6
bad,x,4,4,4,4,4,4,4,4,16
"""


def test_a_killed_run_resumes_with_no_row_lost_or_repeated(odds, monkeypatch):
    command = [sys.executable, "-m", "odds", *BATCH.split(), "--output", "out.csv"]
    many, partial = CLEAN + CLEAN.split("\n", 1)[1], Path("out.csv.partial")
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as run:
        print(many, file=run.stdin, flush=True)  # The input stays open, so the run cannot finish.
        for _ in range(1200):  # Gives up after a minute, so that a fault cannot hang the suite.
            if run.poll() is not None or (partial.exists() and partial.read_text().count("\n") > 8):
                break
            time.sleep(0.05)
        run.kill()
    with partial.open("a") as torn:
        torn.write('[70, ["s')
    assert not Path("out.csv").exists()
    assert "--restart" in odds.refusal(f"{BATCH} --h17 --output out.csv", many)
    assert "other rows" in odds.refusal(f"{BATCH} --output out.csv", many.replace("s3", "t3"))

    from odds.batch import evaluate

    evaluated, value_round = [], evaluate.value_round
    monkeypatch.setattr(
        evaluate, "value_round", lambda *given: evaluated.append(1) or value_round(*given)
    )
    odds(f"{BATCH} --output out.csv", many + CLEAN.splitlines()[1])
    assert len(evaluated) == 1
    assert rows(Path("out.csv").read_text()) == (rows(odds(BATCH, CLEAN)) * 3)[:9]
    assert not partial.exists()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("batch-1", ""),
        ("batch-1-chart", f"--strategy '{SAVED / 'chart-1.csv'}' --float --h17"),
        ("batch-2", "--rules free-bet --float"),
    ],
)
def test_saved_runs_resume(odds, name, options):
    """The first release gave the six tens an EV of 14, which must not be taken over."""
    saved = (SAVED / f"{name}.csv.partial").read_text().splitlines(keepends=True)
    planted = saved[1].rsplit("], ", 1)[0] + '], 0.125, ""]\n'
    Path("out.csv.partial").write_text("".join([saved[0], planted, *saved[2:]]))
    odds.run(f"batch {options} --output out.csv", SAVED_ROWS)
    full, tens, bad = rows(Path("out.csv").read_text())
    assert (float(full["ev"]), bad["ev"]) == (0.125, "")
    assert tens["error"] or float(tens["ev"]) == 0


def test_a_saved_run_resumes_from_a_sheet_with_semicolons(odds):
    heading, first, *_ = (SAVED / "batch-1.csv.partial").read_text().splitlines(keepends=True)
    Path("out.csv.partial").write_text(heading + first.rsplit("], ", 1)[0] + '], 0.125, ""]\n')
    odds.run("batch --digits 3 --output out.csv", SAVED_ROWS.replace(",", ";"))
    assert rows(Path("out.csv").read_text("utf-8-sig"), ";")[0]["ev"] == "0,125"


def test_a_saved_run_of_cards_left_is_not_taken_for_cards_dealt(odds):
    shutil.copy(SAVED / "batch-1.csv.partial", "out.csv.partial")
    assert "other options" in odds.refusal("batch --dealt --output out.csv", SAVED_ROWS)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_is_one_message_and_loses_no_row(odds):
    limited = (
        "import resource; from odds.cli import main; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)); main()"
    )
    command = [sys.executable, "-B", "-c", limited, *BATCH.split(), "--output", "out.csv"]
    run = subprocess.run(command, input=CLEAN, capture_output=True, text=True, timeout=120)
    assert (run.returncode, "Traceback" in run.stderr) == (2, False)
    assert "Make room" in run.stderr
    assert Path("out.csv.partial").read_text().count("\n") == 3
    odds(f"{BATCH} --output out.csv", CLEAN)
    assert Path("out.csv").read_text() == odds(BATCH, CLEAN)


def test_a_second_run_into_the_same_file_is_refused(odds):
    second = [sys.executable, "-m", "odds", *BATCH.split(), "--restart", "--output", "out.csv"]
    with closing(journal.Journal(Path("out.csv"), "settings", None, resume=True)):
        run = subprocess.run(second, input=CLEAN, capture_output=True, text=True, timeout=120)
    assert (run.returncode, "Another run is writing" in run.stderr) == (2, True)


def test_a_run_takes_its_lock_on_windows_too(odds, monkeypatch):
    """With a mock of `msvcrt`, which locks bytes from the file's position on."""

    def locking(descriptor, mode, length):
        place = os.fstat(descriptor).st_ino, os.lseek(descriptor, 0, os.SEEK_CUR)
        assert (mode, length > 0) == ("without waiting", True)
        if place in held:
            raise PermissionError(errno.EACCES, "Permission denied")
        held.add(place)

    held, msvcrt = set(), SimpleNamespace(locking=locking, LK_NBLCK="without waiting")
    monkeypatch.setitem(sys.modules, "msvcrt", msvcrt)
    monkeypatch.setattr(journal, "sys", SimpleNamespace(platform="win32"))
    with closing(journal.Journal(Path("out.csv"), "settings", None, resume=True)) as first:
        first.add("a row")
        with pytest.raises(OddsError, match="Another run is writing"):
            journal.Journal(Path("out.csv"), "settings", None, resume=False)
        assert list(first.entries(str)) == ["a row"]

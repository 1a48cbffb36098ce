"""One job for each dependency. `.ci/lowest` runs these on the lowest versions allowed."""

import json
from fractions import Fraction
from pathlib import Path

import httpx
import pytest
from distributed import LocalCluster
from websockets.sync.client import connect

from odds import Game
from odds.support import fast
from tests.batch.sheets import BATCH, CLEAN, SHOES, rows, sheet
from tests.samples import ROOT
from tests.web.hosts import serving

QUICK = "--decks 1 --max-hands 1"


@pytest.mark.parametrize("form", ["text", "markdown", "html", "latex", "csv", "json"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dealer --upcard 9", "bust"),
        ("advise 16 vs 10", "hit"),
        (f"chart {QUICK}", "16"),
        (f"count indices 16 vs 10 {QUICK}", "stand"),
        (f"risk {QUICK} --bankroll 200 --goal 400 --progression fibonacci", "ruin"),
        ("formula insurance", "d"),
    ],
)
def test_commands(odds, line, words, form):
    assert words in odds(f"{line} --format {form}").lower()


def test_help_and_a_refusal(odds):
    assert "--upcard" in odds("dealer --help")
    assert "--upcard" in odds.refusal("dealer --upcrd 9")


def test_tables_and_a_plot(odds):
    odds(f"tables out {QUICK}")
    odds(f"risk {QUICK} --rounds 10 --plot risk.png")
    assert list(Path("out").iterdir())
    assert Path("risk.png").read_bytes().startswith(b"\x89PNG")


def test_a_workbook(odds):
    workbook = ROOT / "tests" / "reading" / "files" / "xlsx.xlsx"
    edge = odds.json(f"edge --decks inf --strategy '{workbook}'")["house_edge"]["value"]
    assert 0 < edge < 0.01


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_in_another_encoding(odds, encoding):
    Path("in.csv").write_text(sheet(SHOES[:1]).replace("s0", "café"), encoding)
    assert "café" in odds(f"{BATCH} in.csv")


def test_compiled_jobs(odds):
    assert fast.available()
    assert rows(odds(BATCH, sheet(SHOES * 5)))[:4] == rows(odds(BATCH, CLEAN))
    game = Game("infinite deck")
    dealt = game.simulate(200_000, seed=1, jobs=2)
    assert abs(dealt.ev + game.edge()) < 4 * dealt.standard_error


def test_a_cluster(odds):
    here = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    dashboard = {"dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, scheduler_kwargs=dashboard, **here) as cluster:
        assert odds(f"{BATCH} --scheduler {cluster.scheduler_address}", CLEAN) == odds(BATCH, CLEAN)


def test_the_server():
    with serving() as server:
        assert "<title>" in httpx.get(server.address).text
        asked = httpx.post(f"{server.address}answer", json={"ask": "dealer", "upcard": "9"})
        bust = asked.json()["data"]["upcards"]["9"]["bust"]["exact"]
        assert Fraction(bust) == Game().dealer("9")["bust"]
        with connect(f"ws{server.address.removeprefix('http')}friends") as table:
            table.send("{}")
            assert json.loads(table.recv(timeout=60))

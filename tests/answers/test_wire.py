"""The JSON door takes files by their contents, opens nothing, and names the key at fault."""

import base64
import json
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from odds import OddsError, Rules
from odds.answers import import_all, wire
from odds.answers.question import QUESTIONS
from odds.support.documents import sealed

import_all()
SMALL = {"decks": "inf", "max_hands": 1}


def ask(name, **given):
    return json.loads(wire.ask(json.dumps({"ask": name, **given})))


def test_a_file_comes_as_text_or_base64(odds):
    chart = odds("chart --rules gymnasium --format csv")
    coded = base64.b64encode(chart.encode("utf-16")).decode()
    basic = ask("edge", rules="gymnasium", strategy="basic")["data"]["ev"]
    for file in ({"text": chart}, {"name": "mine.csv", "base64": coded}):
        assert ask("edge", rules="gymnasium", strategy=file)["data"]["ev"] == basic
    assert ask("rules", rules={"text": "decks = 3"})["data"]["rules"]["decks"] == 3


def _text_fields(kind):
    return [each.name for each in fields(kind) if "Document" in str(each.type)] + ["rules"]


@pytest.mark.parametrize("name", sorted(QUESTIONS))
def test_no_text_is_taken_for_a_path(name, tmp_path, monkeypatch):
    (file := tmp_path / "mine.toml").write_text("decks = 3")
    monkeypatch.setattr(
        "odds.support.files._open_file", lambda *given: pytest.fail("a file was opened")
    )
    for key in _text_fields(QUESTIONS[name]):
        there, missing = (
            ask(name, **SMALL, **{key: str(path)}) for path in (file, file.with_stem("gone"))
        )
        assert json.dumps(there).replace("mine", "gone") == json.dumps(missing)


def test_a_reader_that_tried_would_be_stopped(odds):
    Path("game.toml").write_text("decks = 3")
    with sealed(), pytest.raises(OddsError, match="no file can be named"):
        Rules.parse("game.toml")
    assert Rules.parse("game.toml").decks == 3


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"ask": "nothing"}, "ask", "dealer"),
        ({"ask": "advise"}, "hand", "needs hand"),
        ({"ask": "edge", "stratgy": "basic"}, "stratgy", "Did you mean strategy?"),
        ({"ask": "edge", "decks": [1]}, "decks", "decks"),
        ({"ask": "edge", "strategy": {"path": "a.csv"}}, "strategy", "as a file"),
        ({"ask": "edge", "strategy": {"base64": "!"}}, "strategy", "as a file"),
        ({"ask": "risk", "rounds": "many"}, "rounds", "number"),
        ({"ask": "dealer", "no_blackjack": "no"}, "no_blackjack", "type"),
        ({"ask": "dealer", "cards_left": 100}, None, "needs a count"),
        ({"ask": "dealer", "digits": 10**9}, None, "digits"),
        ({"ask": "presets", "decks": 1}, "decks", "does not take"),
        ([], None, "object"),
    ],
)
def test_refusals_name_the_key(given, field, words):
    answer = json.loads(wire.ask(json.dumps(given)))
    assert answer["field"] == field
    assert words in answer["error"]


def test_a_browser_needs_only_numpy():
    script = """
import json, sys
sys.modules.update(dict.fromkeys("click tabulate tqdm scipy sympy threadpoolctl numba".split()))
from odds.answers.wire import ask
for more in [{"ask": "advise", "hand": "16 v T"}, {"ask": "risk"}, {"ask": "risk", "rounds": 9}]:
    print(json.loads(ask(json.dumps({"rules": "gymnasium", "format": "html", **more})))["title"])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert len(done.stdout.splitlines()) == 3, done.stderr

"""The command line and the JSON route give the same answer to every question, and refuse alike."""

import csv
import json
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

from odds import Game, OddsError
from odds.answers import import_all, wire
from odds.answers.question import QUESTIONS
from odds.answers.setup import Setup

import_all()
SMALL = {"decks": 1, "max_hands": 1}
GYM = {"rules": "gymnasium"}
SHALLOW = SMALL | {"penetration": "9/52"}
SAMPLES = {
    "dealer": ("dealer", {"upcard": 9, "decks": 1, "exact": True}),
    "advise": ("advise 8,8 vs A", {"explain": True, "seen": "5,5"}, {"hand": "8,8 vs A"}),
    "chance": (
        "chance lose",
        GYM | {"given": "not push", "by": "upcard", "streak": 3, "rounds": 9},
        {"event": "lose"},
    ),
    "edge": ("edge", GYM | {"float": True}),
    "ev": ("ev", GYM | {"action": "stand", "digits": 2}),
    "chart": ("chart", GYM | {"exceptions": True}),
    "index card": ("chart", SHALLOW | {"indices": "top-2"}),
    "compare": ("compare gymnasium 'gymnasium H17'", {}, {"games": ["gymnasium", "gymnasium H17"]}),
    "rules": ("rules", {"rules": "european", "h17": True}),
    "presets": ("rules", {}),
    "outcomes": ("outcomes", GYM | {"strategy": "mimic"}),
    "risk": ("risk", GYM | {"rounds": "9"}),
    "sidebet": ("sidebet insurance", {"decks": 1, "cards_left": 20}, {"bet": "insurance"}),
    "coupon": ("coupon match", GYM | {"lost_on_push": True}, {"kind": "match"}),
    "count removal": ("count removal 16 v T", SMALL, {"decision": "16 v T"}),
    "count indices": ("count indices 16 v T", SMALL | {"decks_left": 0.5}, {"decision": "16 v T"}),
    "count ramp": ("count ramp", SHALLOW | {"spread": "1:1,2:4", "leave_at": -1}),
    "count plan": ("count plan", SHALLOW | {"bankroll": 900, "min_bet": 5, "max_bet": 50}),
    "check": ("check", GYM | {"net": -3, "rounds": 20}),
    "simulate": ("simulate", GYM | {"rounds": 100, "seed": 1}),
    "formula dealer": ("formula dealer", {"upcard": "T", "no_blackjack": True}),
    "formula hand": (
        "formula hand T,9 v T --in ten-density",
        {},
        {"hand": "T,9 v T", "variable": "ten-density"},
    ),
    "formula insurance": ("formula insurance", {}),
    "gymnasium": ("gymnasium", {}),
}
"""A question's command, the options that both doors spell alike, and the other keys."""
CONVERSATIONS = {"play", "drill", "picked rules"}
"""Routes for one move or one keystroke of the page, which no command answers."""
GAME_KEYS = {
    "named": ("rules", "2D"),
    "shoe": ("shoe", "4,4,4,4,4,4,4,4,4,16"),
    "seen": ("seen", "5"),
    "running_count": ("running_count", 1),
    "true_count": ("true_count", 1),
    "cards_left": ("cards_left", 30),
    "decks_left": ("decks_left", 1),
    "system": ("system", "KO"),
    "use_float": ("float", True),
}


def ask(name, **given):
    return json.loads(wire.ask(json.dumps({"ask": name, **given})))


def both(name, **more):
    command, shared, *own = SAMPLES[name]
    for key, value in (shared | more).items():
        command += f" --{key.replace('_', '-')}"
        command += "" if value is True else f" {shlex.quote(str(value))}"
    return command, shared | more | dict(*own)


def test_every_question_and_every_account_of_the_game_has_a_sample():
    assert SAMPLES.keys() | CONVERSATIONS == QUESTIONS.keys()
    assert GAME_KEYS.keys() == {each.name for each in fields(Setup) if each.metadata}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow)
        if name in ("presets", "simulate", "formula hand")
        else name
        for name in SAMPLES
    ],
)
def test_both_doors_give_the_same_answer(odds, name):
    line, given = both(name)
    answer = ask(name, **given, format="markdown")
    assert answer["text"] == odds(f"{line} --format markdown")
    if name != "presets":  # Its JSON adds the slow edge of Switch.
        assert answer["data"] == odds.json(line)
    said = json.dumps([answer["blocks"], answer["notes"]])
    assert not re.search(r"--[a-z]|`odds", said)


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {"presets"}))
def test_a_key_is_refused_wherever_its_flag_is(odds, name):
    words = SAMPLES[name][0].split()
    offered = odds(f"{' '.join(words[: 2 if words[0] in ('count', 'formula') else 1])} --help")
    for field, (key, value) in GAME_KEYS.items():
        has_flag = f"\n  --{key.replace('_', '-')} " in offered.partition("Options:")[2]
        assert has_flag == (field in QUESTIONS[name].takes)
        if not has_flag:
            line, given = both(name, **{key: value})
            assert "does not take" in odds.refusal(line)
            assert ask(name, **given)["field"] == key


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("chart", {"decks_left": 2}),
        ("chart", {"penetration": "50%"}),
        ("index card", {"cards_left": 30}),
        ("ev", {"system": "KO"}),
        ("edge", {"exact": True}),
        ("count ramp", {"rules": "CSM"}),
        ("index card", {"rules": "CSM"}),
        ("simulate", {"rules": "1D CSM", "spread": "1:1,2:4"}),
        ("edge", {"rules": "CSM 75%"}),
    ],
)
def test_both_doors_refuse_in_their_own_words(odds, name, more):
    line, given = both(name, **more)
    error = ask(name, **given)["error"]
    assert error == wire.reworded(odds.refusal(line).removeprefix("Error: ").strip())
    assert "--" not in error


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("Add --min-bet and --max-bet.", "Add “min bet” and “max bet”."),
        ("No rule '--x'. `odds rules` lists the presets.", "No rule '--x'."),
        ("It is 0.5: `odds edge --float` says so. Try.", "It is 0.5. Try."),
    ],
)
def test_the_page_is_told_of_no_flag_or_command(message, words):
    assert wire.reworded(message) == words


def test_indices_with_no_depth_have_both_sets_of_columns_and_read_back(odds):
    line = "count indices 16 vs T --decks 1 --max-hands 1"
    odds(f"{line} --output mine.csv")
    [row] = csv.DictReader(Path("mine.csv").read_text().splitlines())
    [exact] = csv.DictReader(odds(f"{line} --cards-left 26 --format csv").splitlines())
    [whole] = odds.json(f"{line} --indices mine.csv")["index_plays"]
    assert row == exact | {key: str(whole[key]) for key in ("hand", "upcard", "play", "index")}


def test_a_continuous_shuffler_is_a_fresh_shoe_each_round(odds):
    for line in ("dealer 9", "edge --max-hands 1"):
        assert odds(f"{line} --rules '1D CSM'") == odds(f"{line} --rules 1D")
    assert "continuous" in odds.refusal("play --rules CSM")
    with pytest.raises(OddsError, match="continuous"):
        Game("6D CSM").ramp("1:1")


@pytest.mark.parametrize("read", ["z.csv.partial", "shoes.csv --rules z.csv.partial"])
def test_a_batch_keeps_its_notes_in_no_file_that_it_reads(odds, read):
    Path("z.csv.partial").write_text("decks = 1")
    assert "is an input" in odds.refusal(f"batch {read} --output z.csv --restart")
    assert Path("z.csv.partial").read_text() == "decks = 1"

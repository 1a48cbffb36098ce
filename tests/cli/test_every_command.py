"""What holds for all commands alike."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from odds.cli import main
from tests.samples import ROOT

QUICK = "--decks 1 --max-hands 1"
COMMANDS = {
    "dealer": "--upcard A --decks 1000",
    "advise": "8,8 vs A --explain --seen 5",
    "tables": f"out {QUICK}",
    "chance": f"win --mean net --by soft,play {QUICK}",
    "edge": QUICK,
    "chart": f"{QUICK} --exceptions",
    "ev": f"{QUICK} --float",
    "compare": "simple 'simple H17 6:5'",
    "coupon": f"free {QUICK} --lost-on-push",
    "rules": "european",
    "outcomes": QUICK,
    "risk": f"{QUICK} --rounds 50 --progression martingale",
    "sidebet": "buster --decks 100",
    "count removal": "16 vs 10",
    "count indices": f"16 vs 10 {QUICK}",
    "count ramp": f"--spread 1:1,2:4 --penetration 2/52 {QUICK}",
    "count plan": f"--bankroll 900 --min-bet 5 --max-bet 50 --penetration 9/52 {QUICK}",
    "batch": "--max-hands 1",
    "play": f"{QUICK} --seed 1",
    "drill": f"{QUICK} --seed 1",
    "check": f"{QUICK} --wins 43 --pushes 9 --losses 48",
    "simulate": f"{QUICK} --rounds 100",
    "formula dealer": "--upcard 9",
    "formula hand": "T,9 vs T --in ten-density",
    "formula insurance": "",
    "gymnasium": "",
}
TYPED = {"batch": "A,2,3,4,5,6,7,8,9,T\n4,4,4,4,4,4,4,4,4,16\n", "play": "\ns\n", "drill": "s\n"}


def leaves(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from leaves(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


LEAVES = dict(leaves())


def test_every_command_is_tried_here():
    assert set(LEAVES) - {"serve", "site"} == set(COMMANDS)  # Those two write no report.


@pytest.mark.parametrize("name", COMMANDS)
def test_every_format(odds, name):
    def output(form, **runner):
        result = odds.run(f"{name} {COMMANDS[name]} --format {form}", TYPED.get(name), **runner)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    text = output("text", charset="ascii")
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text
    # A character that the stream lacks becomes one more question mark.
    assert text.count("?") == output("text").count("?")
    assert json.loads(output("json"))["rules"]["blackjack_pays"]
    rows = list(csv.reader(io.StringIO(output("csv"))))
    assert len(rows) > 1
    assert len(set(map(len, rows))) == 1
    assert output("markdown").startswith("## ")
    latex = output("latex")
    assert latex.count(r"\begin{tabular}") == latex.count(r"\end{tabular}")
    assert not re.search(r"(?<!\\)[%#_]", latex)
    assert output("html").endswith("</html>\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_documented(odds, name):
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    help_text = odds(f"{name} --help")
    assert f"`odds {name}" in manual
    assert f"  odds {name}" in help_text.split("Examples:")[1]
    assert max(map(len, help_text.splitlines())) <= 80


def test_help_is_light_and_leads_with_the_main_commands():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "odds", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert not re.search(r"\b(numpy|sympy|scipy|matplotlib)\b", done.stderr)
    assert re.search(r"Main commands:\n  dealer .*\n  advise .*\n  tables ", done.stdout)


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([sys.executable, "-m", "odds", "dealer"], stdout=-1, stderr=-1) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [["--help"], ["rules", "--help"]])
def test_help_into_a_full_disk(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "odds", *words], stdout=full, stderr=-1)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_ctrl_c_ends_quietly(odds, monkeypatch):
    def interrupt(*given, **more):
        raise KeyboardInterrupt

    monkeypatch.setattr("odds.api.Game.round", interrupt)
    result = odds.run("edge")
    assert (result.exit_code, result.output) == (130, "")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("advice 16 vs 10", "advise"),
        ("advise 16", "vs"),
        ("advise 16 vs 10 --blackjack-pays 3:0", "3:0"),
        ("advise 16 vs 10 --h17 --s17", "contradict"),
        ("advise 16 vs 10 --true-count 2", "depth"),
        ("advise 16 vs 10 --decks-left 2", "count"),
        ("advise 16 vs 10 --system zen", "--seen"),
        ("advise T,6 vs 10 --after-split 8", "split"),
        ("dealer --decks 0", "decks"),
        ("dealer --decks 1e999999999", "decks"),
        ("dealer --digits 1e9", "--digits"),
        ("dealer --decks inf --seen 5", "infinite"),
        ("dealer --decks 2 --shoe 4,4,4,4,4,4,4,4,4,16", "--shoe"),
        ("dealer --surrender late", "does not take '--surrender'"),
        ("dealer --float --exact", "--float"),
        ("dealer --output missing/x.txt", "folder"),
        ("dealer --output x.pdf", ".pdf"),
        ("dealer --decks 1 --decks=2", "twice"),
        ("count removal --rules 6D --rules H17", "twice"),
        ("dealer --plot x.gif", ".png"),
        ("dealer --upcard 2 --shoe 0,3,0,0,0,0,0,0,0,0", "run out"),
        ("edge --naturals none --peek all", "peek"),
        ("edge --strategy nothing.csv", "nothing.csv"),
        ("ev --action surrender", "No hand"),
        ("tables --decks 2", "folder"),
        ("compare standard", "games"),
        ("risk --plot x.png", "--rounds"),
        ("count removal --decks inf", "infinite"),
        ("count indices --decks-left 9", "cards left"),
        ("count ramp --spread 1:1 --penetration 100%", "penetration"),
        ("simulate --rounds 1e11", "rounds"),
        ("simulate --decks inf --penetration 50%", "infinite"),
        ("play --drill --bet 5", "--bet"),
        ("play --players Al,al", "names"),
        ("play --players 2", "names"),
        ("outcomes --shoe 0,0,5,0,0,5,0,0,0,0 --max-hands 8", "out of cards"),
        ("count ramp --spread 1:1 --shoe 0,0,0,0,0,0,0,0,0,90 --max-hands 1", "ends alike"),
        ("play --bankroll 1", "bet"),
        ("gymnasium --natural", "--no-sab"),
        ("formula hand A,T vs 5", "natural"),
    ],
)
def test_bad_input_gets_one_message(odds, line, words):
    assert words in odds.refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "dealer",
        "dealer --upcard A",
        *(
            f"{name} {COMMANDS[name]}"
            for name in ("outcomes", "risk", "count indices", "count ramp", "play")
        ),
    ],
)
def test_plots(odds, line):
    odds(f"{line} --plot picture.svg", TYPED["play"])
    assert Path("picture.svg").read_text("utf-8").count("<path") > 20


def test_a_plot_without_matplotlib(odds, monkeypatch):
    monkeypatch.setattr("odds.cli.commands.find_spec", lambda name: None)
    assert "matplotlib" in odds.refusal("dealer --plot picture.png")


READERS = [name for name, command in LEAVES.items() if "named" in {p.name for p in command.params}]


@pytest.mark.parametrize("name", READERS)
def test_no_command_writes_over_its_rules_file(odds, name):
    Path("game.txt").write_text("decks = 1")
    needed = {"sidebet": "buster", "count ramp": "--spread 1:1", "formula dealer": "--upcard 9"}
    needed["count plan"] = "--bankroll 1000"
    line = f"{name} {needed.get(name, '')} --rules game.txt --output ./game.txt"
    assert "is an input" in odds.refusal(line)
    assert Path("game.txt").read_text() == "decks = 1"


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    "line",
    [
        "edge --strategy in.svg -o out",
        "edge --strategy . -o out",
        "compare 1D in.svg -o out",
        "rules in.svg -o out",
        "batch in.svg -o out",
        "outcomes --strategy out --plot in.svg",
    ],
)
def test_nor_over_any_other_input_by_another_name(odds, line, link):
    Path("in.svg").write_text("decks = 1")
    link("in.svg", "out")
    assert "is an input" in odds.refusal(line)
    assert Path("in.svg").read_text() == "decks = 1"


def test_nor_over_standard_input(tmp_path):
    (shoes := tmp_path / "shoes.csv").write_text(TYPED["batch"])
    with shoes.open() as typed:
        words = [sys.executable, "-m", "odds", "batch", "-o", shoes]
        assert subprocess.run(words, stdin=typed, capture_output=True).returncode == 2
    assert shoes.read_text() == TYPED["batch"]


def test_a_word_that_names_no_file_may_name_the_output(odds):
    for _ in range(2):
        odds("rules european -o european")
        odds("dealer --upcard 9 -o 9")
    assert "peek" in Path("european").read_text()


def test_suggestions_are_close(odds):
    assert "Did you mean dealer?" in odds.refusal("daeler")
    assert "Did you mean --decks?" in odds.refusal("edge --deks 2")
    assert "Did you mean" not in odds.refusal("poker") + odds.refusal("edge --quickly")


def test_a_penetration_in_shorthand_is_used_or_said_to_be_ignored(odds):
    assert "penetration of 60% is ignored" in odds.run("dealer --rules '1D S17 60%'").stderr
    line = f"simulate {QUICK} --rounds 9 --rules 'S17 60%'"
    assert "ignored" not in (used := odds.run(line)).stderr
    assert "penetration 60%" in " ".join(used.stdout.split())
    assert "penetration 40%" in odds.json(f"{line} --penetration 40%")["context"]

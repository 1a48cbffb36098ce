"""The par sheet, and the names and words in which a game is described."""

from fractions import Fraction
from pathlib import Path

import pytest

import odds as package
from odds import Game, Rules
from odds.game.declarations import DECLARATIONS
from odds.game.presets import PRESETS, PURPOSES
from odds.game.words import in_words
from tests.samples import HOUSE_OPTIONS, OPTIONS, settings_of

GAME = 'decks = 1\nmax_hands = 1\n[[bonus]]\ncards = "7,7,7"\npays = "6 for 1"\n'


def test_html_is_the_whole_sheet(odds):
    Path("my.toml").write_text(GAME)
    odds("edge --rules my.toml --output par.html")
    sheet = Path("par.html").read_text()
    parts = ["The rules", "Return to player", "Variance", "Hit rates", "7,7,7", "Basic strategy"]
    places = [sheet.index(part) for part in (*parts, "The method", f"odds {package.__version__}")]
    assert places == sorted(places)
    assert "<td>No pair may split.</td>" in sheet
    assert ">5:1<" in sheet
    assert "`" not in sheet  # It is handed to someone who has no command line.


def test_its_figures_are_those_of_the_other_commands(odds):
    game, sheet = Game("1D no split"), odds.json("edge --rules '1D no split' --par")
    keys = ("return_to_player", "variance", "win", "house_edge_by_chart")
    expected = [1 - game.edge(), game.outcomes().variance, game.outcomes().win, game.edge("basic")]
    assert [Fraction(sheet[key]["exact"]) for key in keys] == expected


def test_what_cannot_be_worked_out_is_said_to_be_left_out(odds):
    said = odds("edge --rules '1D no split' --running-count 2 --cards-left 40 --float --par")
    assert "hit rates are left out" in said
    assert "not for whole decks" in " ".join(said.split())


def test_every_rule_of_play_changes_the_words():
    changes = [
        *settings_of(OPTIONS | HOUSE_OPTIONS),
        *(("decks", 2), ("decks", None), ("switch", True)),
    ]
    assert {rule for rule, _ in changes} == DECLARATIONS.keys()
    said = {}
    for rule, value in changes:
        if rule not in ("split_play", "bonuses"):  # The method and a table of their own have these.
            rules = Rules(**{rule: value} | ({"peek": "none"} if rule == "natural_takes" else {}))
            assert said.setdefault(str(in_words(rules)), rules) == rules
    assert str(in_words(Rules())) not in said


def test_a_variant_keeps_its_name(odds):
    assert "\nSpanish 21, 8 decks; " in odds("advise 16 vs 10 --rules spanish-21 --decks 8")
    assert odds("play --rules free-bet --seed 1", "q\n").startswith("Free Bet. ")
    compared = odds("compare 'free-bet inf no split' 'inf no split' --edges-only")
    assert "Free Bet, infinite deck, no split" in " ".join(compared.split())


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_says_what_it_is_for(preset):
    assert 0 < len(PURPOSES[preset]) <= 46  # So that it fits on its line.

"""What particular commands say."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from odds import Game, Rules
from tests.samples import ROOT, USUAL_CHART

SAVED = ROOT / "tests" / "saved"


def test_numbers_in_json(odds):
    bust = odds.json("dealer --upcard 9 --digits 2")["upcards"]["9"]["bust"]
    assert bust == {
        "exact": "83705194586162/365139169691835",
        "value": 83705194586162 / 365139169691835,
    }
    assert odds.json("edge --float")["ev"]["exact"] is None


def test_the_dealer_before_and_after_the_peek(odds):
    text = odds("dealer --upcard A")
    assert re.search(
        r"Before the peek.*blackjack +30.87% +█+ +96/311.*After the peek", text, re.DOTALL
    )
    assert "peek" not in odds("dealer --upcard A --peek none").split("\n", 2)[2]
    assert list(odds.json("dealer --shoe 0,0,0,0,0,0,0,9,9,9")["upcards"]) == ["8", "9", "T"]


def test_advice_in_words(odds):
    text = " ".join(odds("advise 16 vs 10").split())
    assert text.startswith("Hit: hard 16 against a 10")
    assert all(
        part in text
        for part in ("stand, costs 0.0053", "busts you 61.15%", "three or more cards, stand")
    )
    assert "Take even money" in odds("advise A,K vs A --decks 1 --seen 2,3,4,5,6,7")


def test_a_true_count_rounds_halves_away_from_zero(odds):
    count = odds.json("advise 16 vs 10 --true-count -1.5 --decks-left 3")["count"]
    assert (count["running_count"], count["cards_left"]) == (-5, 156)


def test_seen_cards_are_counted(odds):
    assert odds.json("advise T,2 vs 4 --seen 5,5 --seen 6")["count"]["running_count"] == 4
    assert odds.json("edge --seen 5,7 --system KO --decks 2")["count"]["running_count"] == -2
    assert "raise the bet" in odds("edge --decks 1 --seen 5,5")
    assert "keep the bet low" in odds("edge --decks 1 --seen A,T")


def test_ev_is_advice_on_every_total(odds):
    cell = odds.json("ev --action hit --decks 2")["soft"]["18"]["9"]["ev"]
    assert cell == odds.json("advise s18 vs 9 --decks 2")["actions"]["hit"]["ev"]


@pytest.mark.parametrize("file", ["chart.csv", "chart.json", "chart.md", "chart.txt"])
def test_a_saved_chart_reads_back_to_the_same_edge(odds, file):
    game = "--rules 'infinite deck, H17, LS, NRS'"
    odds(f"chart {game} --output {file}")
    read_back = odds.json(f"edge {game} --strategy {file}")
    assert (read_back["ev"], read_back["mistakes"]) == (
        odds.json(f"edge {game} --strategy basic")["ev"],
        [],
    )


def test_files_saved_by_release_1_0_still_open():
    game = Game(SAVED / "rules-1.toml")
    assert game.rules == Rules.parse("DD H17 LS 6:5 6CC")
    # That release's charts counted no cards, so only cells that do can improve on them.
    better = {each.should_play for each in game.mistakes(SAVED / "chart-1.csv")}
    assert [cell for cell in better if not re.search(r"\d", cell)] == []


def test_a_users_chart_gets_its_mistakes(odds):
    found = odds.json(f"edge --h17 --strategy '{USUAL_CHART.as_posix()}'")["mistakes"]
    assert {(each["row"], each["upcard"]) for each in found} == {
        ("hard 11", "A"),
        ("soft 18", "2"),
        ("soft 19", "6"),
    }


def test_the_chart_page_needs_nothing_else(odds):
    page = odds("chart --decks inf --format html")
    assert not re.search(r"https?:|<script|<link|src=", page)
    assert page.count('tabindex="0"') == 380
    assert "<b>hard 16 vs T: hit</b> <span>hit -0.5398</span> <span>stand -0.5404</span>" in page


def test_compare_accounts_for_the_whole_difference(odds):
    first, second = odds.json("compare DD 'DD H17 LS'")["games"]
    costs = {rule: Fraction(cost["exact"]) for rule, cost in second["rule_costs"].items()}
    assert costs["h17"] == Game("DD H17").edge() - Game("DD").edge()
    assert sum(costs.values()) == Fraction(second["house_edge"]["exact"]) - Fraction(
        first["house_edge"]["exact"]
    )
    assert {"hand": "hard 17", "upcard": "A", "first": "S", "cell": "Rs"} in second["chart_changes"]


def test_compare_prices_a_rule_that_the_first_game_cannot_take(odds):
    games = "'infinite deck, rescue' 'infinite deck, free doubles'"
    second = odds.json(f"compare {games}")["games"][1]
    cost = Game("infinite deck, free doubles").edge() - Game("infinite deck").edge()
    assert Fraction(second["rule_costs"]["free_doubles"]["exact"]) == cost
    brief = odds.json(f"compare {games} --edges-only")["games"][1]
    assert brief == {key: second[key] for key in ("name", "rules", "house_edge")}


def test_compare_names_the_games_and_counts_a_long_list_of_changes(odds):
    text = odds("compare standard free-bet --decks inf")
    assert "B: free-bet" in text
    assert re.search(r"differ in \d+ cells", text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("dealer 6", "dealer --upcard 6"), ("help count plan", "count plan --help")],
)
def test_what_people_try_first(odds, typed, meant):
    assert odds(typed) == odds(meant)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("edge 6D H17", "after --rules"), ("advise", "16 vs 10"), ("sidebet", "lucky-ladies")],
)
def test_a_first_slip_is_told_what_to_type(odds, typed, hint):
    result = odds.run(typed)
    assert (result.exit_code, hint in result.stderr) == (2, True)


def test_the_gymnasium_table_is_a_policy_without_regret(odds):
    odds("gymnasium --output truth.csv")
    assert odds.json("gymnasium --policy truth.csv")["regret"]["exact"] == "0"
    Path("truth.csv").write_text(
        Path("truth.csv").read_text().replace("\n20,5,0,0", "\n20,5,0,hit")
    )
    assert odds.json("gymnasium --policy truth.csv")["regret"]["value"] > 0.01


@pytest.mark.parametrize("typed", ["Never Bust", "never_bust", "never\N{EN DASH}bust"])
def test_a_strategy_is_named_as_people_type_it(odds, typed):
    line = "edge --decks inf --strategy"
    assert odds.json(f"{line} '{typed}'")["ev"] == odds.json(f"{line} never-bust")["ev"]

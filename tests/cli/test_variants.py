"""The casino variants through the core commands, on shoes that keep it quick."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from odds import Game, Rules

LEAN = "--shoe 0,0,0,0,9,0,0,9,0,22"


def exact(figure):
    return Fraction(figure["exact"])


@pytest.mark.parametrize(
    ("line", "play", "ev", "said"),
    [
        ("5,6,5 vs T --doubled 1 --rules spanish-21", "rescue", "-1", "after 1 double"),
        ("T,9 vs T,9 --rules double-exposure", "hit", "-53/77", "against T,9"),
        ("Ad,Td vs 6 --rules super-fun-21", "stand", "2", "Ad,Td"),
        (
            "9,2 vs T --after-split 9 --free --rules free-bet",
            "double",
            "237741281777967/261991616161640",
            "on a free bet",
        ),
        (
            "T,6 and 5,T vs 7 --rules switch",
            "switch",
            "281761299438814019/270732357581117250",
            "6,5: double",
        ),
    ],
)
def test_advice(odds, line, play, ev, said):
    """The figures are from an independent evaluation."""
    found = odds.json(f"advise {line} --explain")
    assert (found["best"], found["actions"][play]["ev"]["exact"]) == (play, ev)
    assert sum(exact(step["contribution"]) for step in found["explanation"][play]) == Fraction(ev)
    assert said in " ".join(odds(f"advise {line}").split())


def test_the_count_takes_in_every_card_on_the_table(odds):
    two_hands = odds.json("advise T,6 and 5,4 vs 2 --switch --seen 3 --decks 1")["count"]
    assert (two_hands["running_count"], two_hands["cards_left"]) == (4, 46)
    exposed = odds.json("advise T,9 vs 2,3 --exposed --seen 3 --decks 1")["count"]
    assert (exposed["running_count"], exposed["cards_left"]) == (2, 47)


@pytest.mark.parametrize(
    ("rules", "verdict", "kept"),
    [
        ("6D", "Decline even money", 1.5 * 214 / 309),
        ("6D ENHC", "Decline even money", 1.5 * 214 / 309),
        ("6D 6:5", "Take even money if the table offers it", 1.2 * 214 / 309),
        ("spanish-21", "Decline even money too", 1.5),
    ],
)
def test_even_money_shows_the_figures_that_decide_it(odds, rules, verdict, kept):
    said = " ".join(odds(f"advise A,T vs A --rules '{rules}'").split())
    assert verdict in said
    assert f"worth {kept:.3f} bets, against a sure 1" in said


def test_the_dealers_22_comes_out_of_the_busts(odds):
    plain, pushing = (
        odds.json(f"dealer --upcard 6 --dealer-22 {rule}")["upcards"]["6"]
        for rule in ("bust", "push")
    )
    assert "22" not in plain
    assert 0 < exact(pushing["22"]) == exact(plain["bust"]) - exact(pushing["bust"])


def test_the_dealers_exposed_cards(odds):
    upcards = odds.json("dealer --exposed --decks inf")["upcards"]
    assert len(upcards) == 10 + 55
    assert exact(upcards["T,6"]["bust"]) == Fraction(8, 13)


def test_the_par_sheet(odds):
    Path("game.toml").write_text(
        'double = "none"\nmax_hands = 1\n[[bonus]]\ncards = "T,T"\npays = 2'
    )
    line = "edge --rules game.toml --decks inf --peek none"
    found = odds.json(line)
    (bonus,) = found["bonuses"]
    assert (exact(bonus["frequency"]), exact(bonus["returns"])) == (
        Fraction(16, 169),
        Fraction(32, 169),
    )
    assert (exact(found["wager"]), found["edge_on_wager"]) == (1, found["house_edge"])
    assert "9.46746%" in odds(line)


def test_the_super_bonus_is_said_to_be_left_out(odds):
    assert "Super Bonus" in odds.run("advise 7,7 vs 7 --rules spanish-21 --decks inf").stderr
    assert odds.run("dealer --rules spanish-21").stderr == ""


def test_the_tables_of_an_exposed_game_agree_with_its_advice(odds):
    odds(f"tables game --exposed --max-hands 1 {LEAN}")
    with Path("game/hit.csv").open() as file:
        rows = {(row["hand"], row["upcard"]): row["ev_exact"] for row in csv.DictReader(file)}
    advice = odds.json(f"advise 15 vs 8,5 --exposed {LEAN}")
    assert rows["hard 15", "8,5"] == advice["actions"]["hit"]["ev"]["exact"]


def test_a_rule_that_cannot_change_alone_is_priced_in_the_other_game(odds):
    first, second = "gymnasium, free doubles", "gymnasium, rescue, ties lose"
    game = odds.json(f"compare '{first}' '{second}'")["games"][1]
    assert exact(game["rule_costs"]["rescue"]) == (
        Game(second).edge() - Game("gymnasium, ties lose").edge()
    )
    edges = [Game(Rules.parse(rules)).edge() for rules in (first, second)]
    assert sum(map(exact, game["rule_costs"].values())) == edges[1] - edges[0] != 0


def test_rules_are_priced_outside_switch_where_they_can_be(odds):
    game = odds.json("compare 'gymnasium, switching' 'gymnasium H17'")["games"][1]
    cost = Game("gymnasium H17").edge() - Game("gymnasium").edge()
    assert exact(game["rule_costs"]["h17"]) == cost


def test_charts_with_other_columns_are_not_called_alike(odds):
    text = odds("compare gymnasium 'gymnasium exposed'")
    assert "differ in their rows or columns" in text
    assert "has the chart of" not in text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("advise 16 vs 10 --exposed", "dealer's cards"),
        ("advise 16 vs T,6", "--exposed"),
        ("dealer --upcard T,6", "--exposed"),
        ("advise T,6 and 5,T vs 7", "Switch"),
        ("advise A 6 and A 5 vs 7 --switch", "may be an ace"),
        ("advise 2,3,4 and 2,5 vs 7 --switch", "two hands of two cards"),
        ("advise 2,3 and 2,5 and 4,4 vs 7 --switch", "two hands of two cards"),
        ("advise 8,9 vs 7 --free", "free split"),
        ("advise T,6 vs 7 --doubled 1", "double"),
        ("outcomes --switch", "Switch"),
        ("risk --switch", "Switch"),
        ("formula hand T,6 vs T --switch", "Switch"),
        ("edge --rescue --no-rescue", "contradict"),
    ],
)
def test_refusals_name_the_rule(odds, line, words):
    assert words in odds.refusal(line)

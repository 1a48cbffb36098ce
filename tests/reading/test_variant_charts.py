"""Charts for variants: close to the best play, and meaning just what they print."""

import json
import re
from functools import cache

import pytest

from odds import Game, OddsError, Rules
from odds.analysis.edge import value_against
from odds.answers.wire import ask
from odds.exact import Solver
from odds.game.hand import Hand, Total
from odds.game.shoe import Shoe
from odds.game.strategy import optimal
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import Cards, Extra, Pair
from odds.reading.charts import read_chart
from tests.samples import ROOT, USUAL_CHART, game_for

LETTERS = {"S": "stand", "H": "hit", "D": "double", "P": "split", "R": "surrender", "F": "rescue"}
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
SIXES_TO_EIGHTS = (1, 0, 0, 0, 0, 4, 4, 4, 0, 20)
NAMES = " A23456789T"


@cache
def rough(rules):
    return Game(rules, exact=False)


@cache
def basic_edge(rules):
    return rough(rules).edge("basic")


@pytest.mark.parametrize(
    ("rules", "most"),
    [("spanish-21", 5e-4), ("free-bet", 5e-4), ("double-exposure", 5e-4), ("8D S17 6CC", 2e-4)],
)
def test_a_chart_gives_up_little(rules, most):
    assert 0 < basic_edge(rules) - rough(rules).edge() < most


def test_hand_values_decide_a_switch_well():
    """Against the likeliest upcard alone, for speed."""
    solver = Solver(Rules.parse("switch"), Shoe.of(6), exact=False)
    best, by_chart = (
        value_against(solver, 10, s, False)[1] for s in (optimal, rough("switch").chart())
    )
    assert 0 < best - by_chart < 5e-4


def test_a_sure_charlie_is_hit():
    assert set(rough("8D S17 6CC").chart().soft["19"].values()) == {"S4", "S5"}


@pytest.mark.parametrize(
    ("row", "cell"), [(Total(16), "H4S"), (Total(14), "S3H5S"), (Cards((6, 5, 5)), "S")]
)
def test_a_chart_may_tell_hands_apart_that_the_rules_do_not(row, cell):
    """A function is asked about every hand, but a chart only about those it says can differ."""
    chart = read_chart(USUAL_CHART) | {(row, upcard): cell for upcard in range(1, 11)}
    game = game_for(Rules(max_hands=1), (0, 4, 4, 0, 4, 4, 0, 0, 0, 16))
    assert game.edge(chart) == game.edge(lambda *asked: chart(*asked))


def by_the_letter(tables):
    """A player who has only the printed tables and the docs."""

    def cells(hand, legal):
        kind, total = "soft" if hand.soft else "hard", str(hand.total)
        if hand.bet.doubles:
            table = ["doubled", "doubled twice", "doubled thrice"][hand.bet.doubles - 1]
            yield tables.get(table, {}).get(kind, {}).get(total)
            return
        if not hand.bet.risked and "split" not in legal:
            yield tables["free"][kind].get(total)
        cards = ",".join(NAMES[card] for card in hand.cards)
        labels = [f"{cards} {SUITS[hand.suit]}", f"{cards} suited"] if hand.suit else []
        yield from (tables.get("exact cards", {}).get(label) for label in (*labels, cards))
        yield tables["pairs"][cards[0]] if "split" in legal else tables[kind][total]

    def play(rules, hand, upcard, legal):
        exposed = isinstance(upcard, Hand)
        column = f"{'soft' if upcard.soft else 'hard'} {upcard.total}" if exposed else NAMES[upcard]
        for row in filter(None, cells(hand, legal)):
            steps = re.findall(r"(\d)(\D*)", "2" + row.get(column, "S"))
            letters = [each or "H" for size, each in steps if int(size) <= len(hand.cards)][-1]
            if plays := [LETTERS[c] for c in letters.upper() if LETTERS[c] in legal]:
                return (plays[0],)
        return ("stand",)

    return play


@pytest.mark.parametrize(
    "rules",
    [
        Rules.parse("spanish-21", decks=2, max_hands=2),
        Rules.parse("free-bet", decks=2, charlie=5, max_hands=2),
    ],
    ids=["spanish", "free"],
)
def test_the_printed_tables_are_the_strategy(rules):
    game = game_for(rules, SIXES_TO_EIGHTS, exact=False)
    followed = game.edge(by_the_letter(json.loads(json.dumps(game.chart().tables))))
    assert followed == pytest.approx(game.edge("basic"), abs=1e-13)


def test_a_bonus_for_three_cards_gets_a_row():
    rules = Rules(decks=2, max_hands=1, bonuses=[{"cards": "5,5,5", "pays": "4:1"}])
    game = Game(rules, exact=False)
    rows = game.chart().tables["exact cards"]
    assert (game.chart().hard["15"]["8"], rows["5,5,5"]["8"]) == ("H", "S")


@pytest.mark.parametrize(
    ("rules", "row", "column", "wrong"),
    [
        ("spanish-21", Extra("doubled", Total(16)), 10, "S"),
        ("spanish-21", Cards((8, 6), "suited"), 4, "S"),
        ("free-bet", Extra("free", Total(19, True)), 6, "S"),
        ("double-exposure", Pair(10), Total(16), "S"),
    ],
    ids=str,
)
def test_a_mistake_costs_what_it_adds_to_the_edge(rules, row, column, wrong):
    game = rough(rules)
    spoiled = game.chart() | {(row, column): wrong}
    (mistake,) = game.mistakes(spoiled)
    assert (mistake.row, mistake.plays) == (str(row), wrong)
    assert mistake.cost == pytest.approx(game.edge(spoiled) - basic_edge(rules), abs=1e-13)


def test_a_missing_table_is_reviewed_as_it_is_played():
    game = rough("spanish-21")
    basic = game.chart()
    without = Chart(
        {place: basic[place] for place in basic if place[0] != Extra("doubled", Total(17))}
    )
    (mistake,) = game.mistakes(without)
    assert (mistake.row, mistake.upcard, mistake.plays, mistake.should_play) == (
        "doubled hard 17",
        "A",
        "S",
        "F",
    )


def test_a_switch_swaps_the_cards_that_came_second():
    chart = rough("switch").chart()
    assert chart.switches((10, 6), (5, 10), 7)
    assert not chart.switches((10, 6), (10, 5), 7)
    assert not chart.switches((10, 10), (6, 5), 7)


@pytest.mark.parametrize(
    ("rules", "file", "words"),
    [
        ("switch", USUAL_CHART, "no hand values"),
        ("double-exposure", USUAL_CHART, "dealer's totals"),
        ("standard", ROOT / "tests/saved/chart-2-exposed.csv", "--exposed"),
        ("standard", ROOT / "tests/saved/chart-2-spanish.txt", "no suited bonus"),
    ],
)
def test_a_chart_that_the_rules_cannot_follow_is_refused(rules, file, words):
    with pytest.raises(OddsError, match=words):
        Game(rules).edge(read_chart(file))


def test_the_evs_behind_cells_are_those_of_advice():
    game = rough("spanish-21")
    evs = game.cell_evs()
    for row, hand, more in [("cards 8,6", "8,6", {}), ("doubled hard 6", "2,2,2", {"doubled": 1})]:
        advice = game.advise(hand, "T", **more)
        assert evs[row, "T"] == pytest.approx({play: v.ev for play, v in advice.actions.items()})


def test_the_page_gets_every_cell():
    answer = json.loads(ask(json.dumps({"ask": "chart", "rules": "gymnasium", "evs": True})))
    hard = answer["data"]["grids"][0]
    cell = hard["rows"][12]["cells"][hard["against"].index("T")]
    assert (hard["rows"][12]["row"], cell["action"]) == ("hard 16", "hit")
    assert cell["evs"]["hit"]["value"] == pytest.approx(-0.5693, abs=5e-5)

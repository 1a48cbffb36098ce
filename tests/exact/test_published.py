"""The package against figures from elsewhere. docs/published.md gives the sources in full."""

from fractions import Fraction

import pytest

from odds import Game, Rules
from tests.samples import USUAL_CHART


def test_the_default_game():
    """From an independent exact evaluator, which agrees with Eric Farmer's analyser."""
    assert Game().edge() == Fraction(
        776409841250466229766046985741815555310613, 192719583540554771243108474049609438884038125
    )


@pytest.mark.parametrize(
    ("rules", "shoe", "ev"),
    [
        ("standard", None, -0.0040287023611541486),
        ("informed splits", None, -0.004028643427670375),
        ("standard", "3,1,2,2,1,3,2,3,2,13", 0.070753461404600981),
        ("informed splits", "3,1,2,2,1,3,2,3,2,13", 0.071989381222059834),
    ],
)
@pytest.mark.parametrize("exact", [True, False])
def test_farmers_analyser(rules, shoe, ev, exact):
    assert Game(rules, shoe, exact=exact).round().ev == pytest.approx(ev, abs=1e-13)


@pytest.mark.parametrize(
    ("rules", "hand", "upcard", "ev"), [("SD", "T,T", 6, 0.363571), ("SD RSA", "A,A", 7, 0.62765)]
)
def test_nairns_splits(rules, hand, upcard, ev):
    assert Game(rules).advise(hand, upcard).actions["split"].ev == pytest.approx(ev, abs=2e-6)


def test_a_hand_from_the_wizard_of_odds():
    evs = [play.ev for play in Game().advise("A,8", "T").actions.values()]
    assert evs == pytest.approx([0.063321, -0.087616, -0.233592], abs=1e-6)


def test_the_infinite_deck_dealer():
    game = Game("infinite deck")
    assert game.dealer(9)["bust"] == pytest.approx(0.228425159, abs=1e-9)
    assert game.dealer("A", no_blackjack=True)["21"] == pytest.approx(0.077806189, abs=1e-9)


def test_basic_strategy_is_the_usual_chart():
    game = Game()
    assert game.edge("basic") == game.edge(USUAL_CHART)
    assert game.mistakes(USUAL_CHART) == []


def test_the_usual_changes_for_h17_and_surrender():
    chart = Game("H17 LS").chart()
    cells = [chart.hard["11"]["A"], chart.hard["15"]["A"], chart.hard["17"]["A"]]
    assert [*cells, chart.soft["19"]["6"], chart.pairs["8"]["A"]] == ["Dh", "Rh", "Rs", "Ds", "Rp"]


def test_farmers_distribution_of_a_round():
    net = Game(Rules(max_hands=2), exact=False).outcomes().net
    expected = {-4: 0.000197802950727766, -1: 0.4344245371051691, 3: 0.002170905622272319}
    assert {result: net[result] for result in expected} == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("decks", "percent"), [(1, -0.144), (8, 0.432), (None, 0.512)])
def test_hoppes_basic_strategy_edges(decks, percent):
    edge = Game(Rules(decks=decks), exact=False).edge("basic")
    assert 100 * edge == pytest.approx(percent, abs=1e-3)


def test_the_published_variance():
    assert Game("LS RSA").outcomes("basic").variance == pytest.approx(1.303, abs=1e-3)


@pytest.mark.parametrize(
    ("rules", "percent", "within"),
    [
        ("spanish-21", 0.776829, 1e-6),
        ("super-fun-21", 0.94, 0.005),
        ("free-bet", 1.04, 0.03),
        ("double-exposure S17 nDAS SP2", 0.96, 0.0051),
        ("8D D9-11 SP2 BB+1", 0.59, 0.005),
    ],
)
def test_the_variants(rules, percent, within):
    assert 100 * Game(rules, exact=False).edge() == pytest.approx(percent, abs=within)

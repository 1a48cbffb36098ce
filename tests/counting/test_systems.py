from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, OddsError, Shoe
from odds.game.cards import SPANISH_SUIT
from odds.game.count import SYSTEMS, System

SIX = Shoe.of(6)


def begun(name, decks=6, estimate="exact"):
    return System.parse(name).begun_on(Shoe.of(decks), deck_estimate=estimate)


@pytest.mark.parametrize("system", SYSTEMS, ids=str)
def test_a_fresh_shoe_has_a_true_count_of_0(system):
    system = system.begun_on(SIX)
    assert system.true_count(system.first_count(SIX), 312) == 0
    assert system.by_running_count == (system.name in ("KO", "REKO", "Red 7"))


def test_ko_s_pivot_is_a_true_count_of_4_at_any_depth(odds):
    assert {begun("KO").true_count(4, left) for left in (13, 100, 300)} == {4}
    asked = odds.json("dealer --upcard 6 --system KO --true-count 0 --decks-left 4")["count"]
    assert (asked["running_count"], asked["true_count"]["exact"]) == (-12, "0")


def test_first_counts():
    firsts = {n: [begun(n, d).first_count(Shoe.of(d)) for d in (1, 2, 8)] for n in ("red7", "reko")}
    assert firsts == {"red7": [-2, -4, -16], "reko": [-1, -5, -27]}
    with pytest.raises(OddsError, match="1, 2, 4, 6, 8 decks"):
        begun("REKO", 3)


def test_hi_lo_in_spanish_decks_is_measured_from_its_drift():
    shoe = Shoe.of(6, spanish_deck=True)
    system = System.parse("Hi-Lo").begun_on(shoe, SPANISH_SUIT)
    assert [system.floored(count, 144) for count in (11, 12, 18)] == [-1, 0, 2]


def test_halves_give_what_their_doubles_give():
    halves = Game("SD", running_count="2.5", cards_left=30, system="Wong Halves")
    doubled = Game("SD", running_count=5, cards_left=30, system="-2,1,2,2,3,2,1,0,-1,-2")
    assert halves.dealer("6") == doubled.dealer("6")
    assert System.parse("-1,½,1,1,1½,1,.5,0,-1/2,-1").tags == System.parse("halves").tags
    with pytest.raises(OddsError, match="steps of 1"):
        Game(running_count=0.5, cards_left=100)


def test_a_mapping_gives_tags_by_card():
    tags = {"T": -1, "A": -1, 9: 0, 8: 0, 7: 0} | dict.fromkeys(range(2, 7), 1)
    assert System.parse(tags).tags == System.parse("Hi-Lo").tags
    with pytest.raises(OddsError, match="leaves out"):
        Game(system={2: 1, 10: -1})


def test_an_eye_rounds_the_decks_left():
    floored = [begun("Hi-Lo", estimate=e).floored(9, 124) for e in ("exact", "half", "whole")]
    assert floored == [3, 3, 4]
    assert begun("Hi-Lo", estimate="whole").floored(3, 10) == 3
    with pytest.raises(OddsError, match="running count"):
        begun("KO", estimate="half")


@given(st.sampled_from(SYSTEMS), st.booleans(), st.integers(-60, 60), st.integers(0, 312))
def test_the_integer_form_floors_alike(system, by_eye, points, unseen):
    system = system.begun_on(SIX)
    system = system.estimating("half") if by_eye and not system.by_running_count else system
    a, b, c = system.flooring(unseen)
    assert (a * points + b) // c == system.floored(Fraction(points, system.scale), unseen)

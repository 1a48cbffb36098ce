from fractions import Fraction
from functools import cache

import pytest
import sympy

from odds import Game, OddsError, Rules, Shoe
from odds.analysis.position import Position
from odds.exact import Solver
from odds.game.notation.hands import read_hand, read_upcard
from odds.symbolic.formulas import play_ratio
from odds.symbolic.variables import decks as in_decks
from tests.samples import evs_of

d, p = sympy.symbols("d p")


def at(expression, symbol, value):
    result = expression.subs(symbol, value)
    return Fraction(int(result.p), int(result.q))


@cache
def formulas(hand, upcard, rules="standard"):
    return Game(rules).hand_formulas(hand, upcard)


@pytest.mark.parametrize(
    ("upcard", "h17", "no_blackjack"), [(9, False, False), (2, True, False), ("A", True, True)]
)
def test_dealer_formulas_give_the_evaluators_fractions(upcard, h17, no_blackjack):
    found = Game(Rules(h17=h17)).dealer_formulas(upcard, no_blackjack=no_blackjack)
    for decks in (1, 2, 6, 1000, None):
        exact = Game(Rules(decks=decks, h17=h17)).dealer(upcard, no_blackjack=no_blackjack)
        ours = found.formulas if decks else found.limits
        assert {key: at(value, d, decks or 0) for key, value in ours.items()} == exact
    far = 10**9 * (found.formulas["bust"] - found.limits["bust"]).subs(d, 10**9)
    assert float(far) == pytest.approx(float(found.corrections["bust"]))


@pytest.mark.parametrize(
    ("hand", "upcard", "change"),
    [
        ("T,2", 4, (8, "hit", "stand")),
        ("A,2", 5, (9, "double", "hit")),
        ("A,4", 4, (27, "double", "hit")),
    ],
)
def test_hand_formulas_and_their_changes(hand, upcard, change):
    found = formulas(hand, upcard)
    assert [(each.at, each.below, each.play) for each in found.changes] == [change]
    for decks in (1, 2, 6, 8, 100):
        ours = {key: at(value, d, decks) for key, value in found.formulas.items()}
        exact = evs_of(Game(Rules(decks=decks)).advise(hand, upcard))
        assert (ours["stand"], ours["double"]) == (exact["stand"], exact["double"])
        assert ours["hit"] <= exact["hit"]
        assert ours["hit"] == exact["hit"] or decks != 6


@pytest.mark.parametrize(
    ("hand", "upcard", "rules"), [("9,9", "A", "ES"), ("17", "T", "LS ENHC"), ("T,7", "A", "LS")]
)
def test_formulas_in_the_density_of_tens(hand, upcard, rules):
    found = Game(rules).hand_formulas(hand, upcard, "ten-density")
    usual = {key: at(value, p, sympy.Rational(4, 13)) for key, value in found.formulas.items()}
    assert usual == evs_of(Game(f"{rules} inf").advise(hand, upcard))
    half = Game(rules, Shoe((1,) * 9 + (9,), infinite=True)).advise(hand, upcard)
    assert at(found.formulas["stand"], p, sympy.Rational(1, 2)) == half.actions["stand"].ev


def test_a_break_even_density_is_an_exact_root():
    found = Game().hand_formulas("T,6", "T", "ten-density")
    (change,) = found.changes
    gap, _ = sympy.fraction(sympy.together(found.formulas["hit"] - found.formulas["stand"]))
    assert (change.below, change.play) == ("hit", "stand")
    assert sympy.rem(sympy.expand(gap), change.polynomial, p) == 0
    assert abs(change.polynomial.subs(p, change.at.evalf(40))) < 1e-25


def test_insurance():
    assert [change.at for change in Game().insurance_formulas("ten-density").changes] == [
        sympy.Rational(1, 3)
    ]
    assert at(Game().insurance_formulas().formulas["insurance"], d, 6) == Fraction(-23, 311)


@pytest.mark.parametrize(
    ("rules", "hand", "upcard"),
    [
        ("free-bet", "9,9", "9"),
        ("double-exposure", "9,9", "T,6"),
        ("Spanish deck, 21 wins, ENHC, 2 doubles, rescue, SAN", "T,4", "T"),
        ("ES, 22 pushes, ties lose", "T,6", "A"),
    ],
)
def test_formulas_follow_the_house_rules(rules, hand, upcard):
    game = Game(rules)
    position = Position(Solver(game.rules, game.shoe), read_hand(hand), read_upcard(upcard))
    variable = in_decks(game.rules.spanish_deck)
    ratios = {play: play_ratio(variable, position, play) for play in position.evs}
    assert {play: Fraction(str(top(6) / bottom(6))) for play, (top, bottom) in ratios.items()} == (
        position.evs
    )
    dealer = game.dealer_formulas(upcard).formulas
    assert {outcome: at(each, d, 6) for outcome, each in dealer.items()} == game.dealer(upcard)


@pytest.mark.parametrize(("rules", "words"), [("switch", "Switch"), ("spanish-21", "suited")])
def test_a_hand_with_no_formula_is_refused_by_name(rules, words):
    with pytest.raises(OddsError, match=words):
        Game(rules).hand_formulas("T,6", "T")

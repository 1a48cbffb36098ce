"""Match plays and free bets, against dealing small shoes card by card."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from odds import Game, OddsError, Rules
from tests.oracle.coupon import CouponOracle
from tests.samples import (
    ACES_AND_EIGHTS,
    TEN_RICH,
    evs_of,
    game_for,
    house_rules,
    oracle_for,
    small_shoes,
)

FEW = settings(max_examples=max(settings().max_examples // 8, 5), phases=[Phase.generate])
SHOE = "5,0,0,6,7,0,0,7,0,20"


def oracle(rules, shoe, kind, push, full_natural=False):
    kept = replace(rules, surrender="none", surrender_any_cards=False, rescue=False)
    return CouponOracle(oracle_for(kept, shoe), kind, push, full_natural)


@pytest.mark.slow
@FEW
@given(small_shoes(2, 3), house_rules, st.sampled_from(["match", "free"]), st.data())
def test_the_value_is_what_a_round_nets_if_a_push_is_worth_it(shoe, rules, kind, data):
    rules = replace(rules, free_doubles=False, free_splits=False, doubles=1)
    full, lost = data.draw(st.booleans()), data.draw(st.booleans())
    value = game_for(rules, shoe).coupon(kind, full_natural=full, lost_on_push=lost).value
    assert value == oracle(rules, shoe, kind, 0 if lost else value, full).ev()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        ("LS SP3", "match"),
        ("ENHC SP2", "free"),
        ("OBO SP3", "free"),
        ("OBBO SP2", "match"),
        ("BB+1 SP2", "free"),
    ],
)
def test_a_pair_against_a_ten(rules, kind):
    game = Game(rules, ACES_AND_EIGHTS)
    dealt = oracle(game.rules, ACES_AND_EIGHTS, kind, game.coupon(kind).value)
    assert evs_of(game.advise_coupon(kind, "8,8", "T")) == dealt.evs([8, 8], 10)
    assert evs_of(game.advise_coupon(kind, "8,A", "T", after_split=8)) == dealt.evs([8, 1], 10, 8)


@pytest.mark.parametrize("kind", ["match", "free"])
@pytest.mark.parametrize("hand", ["A,T", "T,T"])
def test_a_push_and_a_loss_are_counted_as_they_are_in_cash(hand, kind):
    game = Game("ENHC SP2", TEN_RICH)
    stand = game.advise_coupon(kind, hand, "T").actions["stand"]
    assert stand == replace(game.advise(hand, "T").actions["stand"], ev=stand.ev)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "terms", "value"),
    [
        ("match", {}, "86878669920490319/148003542791001707"),
        ("match", {"lost_on_push": True}, "57922690730805409/108741872298018960"),
        ("free", {"full_natural": True}, "727788743796536104/1177513510848646347"),
    ],
)
def test_an_independent_exact_evaluation(kind, terms, value):
    assert Game(shoe=SHOE).coupon(kind, **terms).value == Fraction(value)


def test_floats_agree_and_are_floats():
    rough = Game("no split", TEN_RICH, exact=False).coupon("free").value
    assert type(rough) is float
    assert rough == pytest.approx(Game("no split", TEN_RICH).coupon("free").value, abs=1e-12)


@pytest.mark.slow
def test_the_plays_that_change_are_those_that_advice_gives():
    game = Game("infinite deck SP2", exact=False)
    pairs = [each for each in game.coupon("free").changes if each.hand.startswith("pair")]
    assert len(pairs) > 3
    for each in pairs:
        hand = [each.hand[-1]] * 2
        best = game.advise_coupon("free", hand, each.upcard).best
        assert best == {"H": "hit", "S": "stand", "D": "double", "P": "split"}[each.play[0]]
        assert best != game.advise(hand, each.upcard).best


@pytest.mark.parametrize(
    ("rules", "words"),
    [("switch", "switching"), ("free-bet", "free doubles"), ("2 doubles", "2 doubles")],
)
def test_rules_with_no_agreed_meaning_are_refused_by_name(rules, words):
    with pytest.raises(OddsError, match=f"no agreed meaning with {words}"):
        Game(rules).coupon("match")


def test_a_coupon_that_can_only_push_is_refused():
    with pytest.raises(OddsError, match="for ever"):
        Game(Rules(max_hands=1), "0,0,0,0,0,0,0,0,0,40").coupon("match")


@pytest.mark.slow
def test_the_command(odds):
    game = f"--shoe {SHOE} --max-hands 2 --surrender late --lost-on-push"
    found = odds.json(f"coupon free {game}")
    assert found["value"]["exact"] == "48016894006985/95667336332568"
    assert not any(change["play"].startswith("R") for change in found["changes"])
    assert "surrender" not in odds.json(f"coupon free 8,8 vs T {game}")["actions"]
    odds(f"coupon free {game} --output card.html")
    card = Path("card.html").read_text()
    assert "A free bet is worth 0.5019" in card
    assert '<div class="card">' in card
    assert "which kind: match or free" in odds.refusal("coupon")
    assert "one hand" in odds.refusal("coupon match play --after-split 8")
    assert "one hand" in odds.refusal("coupon match --after-split 8")


@pytest.mark.slow
def test_the_cash_hands_of_a_split_do_not_sway_the_coupons_chart():
    """They would gain by these doubles, and the coupon's hand narrowly loses by them."""
    game = Game(exact=False)
    changes = {(each.hand, each.upcard): each.play for each in game.coupon("match").changes}
    assert (changes["soft 14", "5"], game.advise_coupon("match", "A,3", "5").best) == ("H", "hit")
    assert (changes["soft 18", "3"], game.advise_coupon("match", "A,7", "3").best) == ("S", "stand")

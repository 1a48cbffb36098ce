from collections import Counter
from itertools import permutations

import pytest

from odds import Game, OddsError, Rules, Shoe
from odds.counting.model.lattice import Lattice
from odds.counting.model.shoe import cut_card_effect
from odds.game.count import System
from odds.support import fast
from tests.counting import yardstick
from tests.counting.yardstick import CHART, INDICES, RULES

needs_numba = pytest.mark.skipif(not fast.available(), reason="millions of rounds need Numba")
SMALL = "DD no split"


def ramp(spread="1:1,2:4,3:8", **table):
    return Game(RULES).ramp(spread, "75%", CHART, indices=INDICES, **table)


def test_each_count_is_as_in_three_billion_rounds():
    at = [ramp().counts[count] for count in yardstick.COUNTS]
    assert [100 * n.frequency for n in at] == pytest.approx(yardstick.PERCENT_OF_ROUNDS, abs=0.06)
    assert [100 * n.advantage for n in at] == pytest.approx(yardstick.PERCENT_ADVANTAGE, abs=0.07)
    assert [n.variance for n in at] == pytest.approx(yardstick.VARIANCE, abs=0.04)


def test_so_is_a_spread():
    assert ramp().win_rate == pytest.approx(0.01465, abs=0.0002)
    assert ramp().standard_deviation == pytest.approx(3.064, abs=0.01)
    assert ramp("0:1").win_rate == pytest.approx(-0.00258, abs=0.0001)


def test_the_published_covariance_and_effect_of_the_cut_card():
    found = Game("6D H17 DAS").ramp("0:1", strategy="basic")  # docs/counting.md has the sources.
    assert (found.round_variance, found.round_covariance) == pytest.approx((1.346, 0.499), abs=0.01)
    assert found.flat_bet_ev == pytest.approx(-0.0064, abs=5e-5)


def test_the_lattice_agrees_with_every_order_of_a_small_shoe():
    cards, shoe = (2, 2, 5, 7, 9, 10, 10), Shoe((0, 2, 0, 0, 1, 0, 1, 0, 1, 2))
    system = System.parse("Wong Halves").begun_on(shoe)
    lattice, orders = Lattice(shoe, system, 4), list(permutations(cards))
    ways = Counter(int(2 * system.count(order[:3])) for order in orders)
    tens = Counter(int(2 * system.count(order[:3])) for order in orders if order[3] == 10)
    for points, often in ways.items():
        assert lattice.chances[3, lattice.top + points] == pytest.approx(often / len(orders))
        next_is_ten = lattice.next_is((10,))[3 * lattice.width + lattice.top + points]
        assert next_is_ten == pytest.approx(tens[points] / often)


@pytest.mark.slow
@needs_numba
@pytest.mark.parametrize(
    ("rules", "bonus", "strategy"),
    [
        ("free-bet 2D SP1", None, "optimal"),
        ("SD SP2", {"cards": "5,6,T", "suits": "same", "pays": "100:1"}, "optimal"),
        ("SD SP2", {"cards": "9,T", "suits": "spades", "pays": "30:1"}, "basic"),
        ("SD SP1", {"cards": "A,J", "suits": "hearts", "pays": "30:1"}, "basic"),
        ("SD SP1", {"cards": "7,7,7", "pays": "200:1"}, "basic"),
        ("SD SP1 ENHC", {"total": 21, "min_cards": 5, "pays": "40:1"}, "basic"),
    ],
)
def test_real_deals_win_and_vary_as_the_model_says(rules, bonus, strategy):
    game = Game(Rules.parse(rules, bonuses=[bonus] if bonus else []), exact=False)
    found = game.ramp("1:1,2:2", "50%", strategy)
    dealt = game.simulate(4_000_000, seed=1, strategy=strategy, penetration="50%", spread="1:1,2:2")
    assert found.standard_deviation == pytest.approx(dealt.standard_deviation, rel=0.05)
    assert found.win_rate == pytest.approx(dealt.ev, rel=0.03, abs=4 * dealt.standard_error)


@pytest.mark.slow
@needs_numba
def test_the_effect_of_a_cut_card_is_that_of_real_deals():
    """One deck has the largest effect: some four standard errors of these rounds."""
    game = Game("SD SP2", exact=False)
    effect = cut_card_effect(game.rules, Shoe.of(1), game.chart(), 26)
    dealt = game.simulate(20_000_000, seed=1, strategy=game.chart(), penetration="50%")
    assert effect < -4 * dealt.standard_error
    assert game.round("basic").ev + effect == pytest.approx(
        dealt.ev, abs=2.5 * dealt.standard_error
    )


def test_a_ramp_that_sits_out():
    found = Game("SD no split").ramp("-9:0,2:1", "90%")
    played = [at for count, at in found.counts.items() if count >= 2]
    assert found.average_bet == found.share_played == sum(at.frequency for at in played)
    assert found.average_bet_played == 1
    assert found.win_rate == pytest.approx(sum(at.frequency * at.advantage for at in played))
    assert found.risk_of_ruin(1 / found.kelly_scale(1)) == pytest.approx(0.1353, abs=1e-4)
    assert found.fewest_cards == 17


def test_entering_at_a_count_is_sitting_out_below_it():
    game = Game(SMALL)
    entering, sitting_out = game.ramp("0:1", enter_at=2), game.ramp("1:0,2:1")
    assert entering.win_rate == pytest.approx(sitting_out.win_rate, rel=1e-4)
    staying = game.ramp("0:1", enter_at=2, leave_at=-1)
    assert 0 < staying.counts[0].seated < staying.counts[0].frequency
    assert (staying.counts[-1].seated, staying.counts[2].seated) == (0, staying.counts[2].frequency)


def test_leaving_and_insuring_gain_and_a_rough_eye_loses():
    game, spread = Game(SMALL), "1:1,2:4,3:8"
    plain, leaving = game.ramp(spread), game.ramp(spread, leave_at=-2)
    assert min(leaving.counts) == -1
    assert leaving.win_rate > plain.win_rate < game.ramp(spread, insurance=True).win_rate
    assert game.ramp(spread, deck_estimate="whole").score < plain.score


def test_two_hands_share_the_dealer():
    found = Game(SMALL).ramp("0:1", "1%", hands=2)
    both = 2 * (found.round_variance + found.round_covariance)
    assert found.standard_deviation**2 == pytest.approx(both)


def test_a_lattice_that_is_too_large_is_refused_at_once():
    with pytest.raises(OddsError, match="limit is 300,000"):
        Game("16D", system="-9,5,6,8,11,7,4,0,-3,-7").ramp("1:1")


def test_a_ramp_says_what_it_means(odds):
    text = " ".join(odds(f"count ramp --rules '{SMALL}' --spread 2:1,3:20 --bankroll 900").split())
    assert "also made at every count below +2" in text
    assert "which is overbetting" in text
    assert "Insurance is not included" in text

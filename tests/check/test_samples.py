"""Records of results, and how often a fair sample is said to differ."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from odds import Game, OddsError, Rules
from odds.check.samples import Count, rarity

GAME = Game(Rules(decks="inf", max_hands=1))


def test_rarity_is_seldom_understated():
    chances = [0.5, 0.3, 0.15, 0.048, 0.002]
    samples = np.random.default_rng(1).multinomial(400, chances, 4000).tolist()
    rare = [rarity([list(map(Count, each, [400] * 5, chances))]) for each in samples]
    assert 0.002 < np.mean(np.array(rare) < 0.02) < 0.02
    assert np.mean(np.array(rare) < 0.001) <= 0.001


@pytest.mark.parametrize("net", ["-3.5", "0", "0.25", "6"])
def test_the_tails_are_those_of_adding_up_each_round(net):
    sums, one = Counter({0: 1}), GAME.outcomes().net
    for _ in range(5):
        sums, before = Counter(), sums
        for total, chance in before.items():
            sums.update({total + result: chance * p for result, p in one.items()})
    check = GAME.check(net=net, rounds=5)
    assert check.as_bad == pytest.approx(sum(p for x, p in sums.items() if x <= Fraction(net)))
    assert check.as_good == pytest.approx(sum(p for x, p in sums.items() if x >= Fraction(net)))


@pytest.mark.slow
def test_a_net_differs_where_either_tail_is_under_1_in_2000():
    checks = [GAME.check(net=net, rounds=100) for net in (-38, -37, 35, 36)]
    tails = [min(check.as_bad, check.as_good) for check in checks]
    assert [tail < 1 / 2000 for tail in tails] == [True, False, False, True]
    assert [check.agrees for check in checks] == [False, True, True, False]


def test_a_record_names_the_strategy_that_fits():
    # To mimic the dealer costs about 5.5% (Thorp, Beat the Dealer, gives 5.73%).
    check = GAME.check(net=-5600, rounds=100_000)
    assert (check.agrees, check.fits) == (False, {"strategy": "mimic"})
    assert GAME.check(net=-5600, rounds=100_000, strategy="mimic").agrees


@pytest.mark.slow
def test_a_record_names_the_slip_that_fits():
    rounds, natural = 10**6, 8 / 169
    net = round(rounds * (-GAME.edge() - natural * (1 - natural) / 2))
    assert GAME.check(net=net, rounds=rounds).fits == {"blackjack_pays": "1:1"}
    assert GAME.check(wins=4300, pushes=0, losses=5700).fits["ties"] == "lose"
    assert GAME.check(wins=900, pushes=50, losses=50).fits is None


def test_counts_may_leave_out_the_pushes():
    assert GAME.check(wins=430, losses=485).agrees
    assert GAME.check(wins=430, rounds=1000).agrees


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "either a table"),
        ({"table": {6: {"bust": 0.4}}, "wins": 3}, "either a table"),
        ({"net": -3}, "add --rounds"),
        ({"wins": 4, "pushes": 1, "losses": 5, "rounds": 11}, "add up to 10"),
        ({"wins": 0, "pushes": 0, "losses": 0}, "no rounds"),
        ({"wins": -1, "rounds": 5}, "--wins"),
        ({"net": 0, "rounds": 10**9 + 1}, "--rounds"),
        ({"net": 0, "rounds": 9, "action": "hit"}, "for a table"),
    ],
)
def test_a_bad_record_is_refused(given, cause):
    with pytest.raises(OddsError, match=cause):
        GAME.check(**given)

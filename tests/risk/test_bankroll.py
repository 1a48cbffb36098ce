import sys
from collections import defaultdict
from fractions import Fraction

import pytest

from odds import Game, OddsError
from odds.analysis.outcomes import Outcomes
from odds.risk.bankroll import risk
from odds.risk.staking import Staking

ROUND = {
    Fraction(-2): 0.05,
    Fraction(-1): 0.45,
    Fraction(0): 0.1,
    Fraction(1): 0.3,
    Fraction(3, 2): 0.1,
}
BETS = {"flat": [2], "martingale": [2, 4, 8, 10], "fibonacci": [2, 2, 4, 6, 10]}


def round_of(net):
    ev = sum(x * p for x, p in net.items())
    return Outcomes(net, ev, sum(x * x * p for x, p in net.items()) - ev**2, 0, 0, False)


def every_path(progression, money, rounds, goal):
    """The final bankrolls, by following each history with plain dictionaries."""
    bets, states = BETS[progression], {(money, 0): 1}
    for _ in range(rounds):
        after = defaultdict(float)
        for (coins, step), chance in states.items():
            if coins < 2 or coins >= goal:
                after[coins, 0] += chance
                continue
            while bets[step] > coins:
                step -= 1
            for net, p in ROUND.items():
                won = 0 if progression == "martingale" else max(step - 2, 0)
                onward = min(step + 1, len(bets) - 1) if net < 0 else won if net > 0 else step
                after[coins + bets[step] * net, onward] += chance * p
        states = after
    return [(coins, chance) for (coins, _), chance in sorted(states.items())]


@pytest.mark.parametrize("progression", BETS)
@pytest.mark.parametrize(("rounds", "goal"), [(25, None), (25, 30), (None, 30)])
def test_against_following_every_path(progression, rounds, goal):
    found = risk(round_of(ROUND), Staking.read("15.5", 2, rounds, goal, progression, 10))
    ends = every_path(progression, 15.5, rounds or 1500, goal or 10**9)
    assert found.ruin == pytest.approx(sum(p for coins, p in ends if coins < 2), abs=1e-11)
    assert found.ahead == pytest.approx(sum(p for coins, p in ends if coins > 15.5), abs=1e-11)
    assert found.expected_result == pytest.approx(
        sum(coins * p for coins, p in ends) - 15.5, abs=1e-8
    )
    assert not goal or found.goal == pytest.approx(sum(p for coins, p in ends if coins >= goal))
    median = 15.5 + found.percentiles[50]
    assert sum(p for c, p in ends if c < median) < 0.5 <= sum(p for c, p in ends if c <= median)


def test_iterating_agrees_with_solving_directly(monkeypatch):
    plan = Staking.read(60, 2, None, 100, "fibonacci", 20)
    direct = risk(round_of(ROUND), plan)
    monkeypatch.setattr("odds.risk.chain.MAX_BAND", 0)
    iterated = risk(round_of(ROUND), plan)
    assert iterated.goal == pytest.approx(direct.goal, abs=1e-9)
    assert iterated.expected_rounds == pytest.approx(direct.expected_rounds)
    monkeypatch.setattr("odds.risk.visits.MAX_ITERATION", 0)
    with pytest.raises(OddsError, match="limit on work"):
        risk(round_of(ROUND), plan)


def test_the_gamblers_ruin():
    favoured = round_of({Fraction(-1): 0.45, Fraction(1): 0.55})
    assert risk(favoured, Staking.read(10, 1, None, None, "flat", None)).ruin == pytest.approx(
        (9 / 11) ** 10
    )
    doomed = risk(
        round_of({Fraction(-1): 0.55, Fraction(1): 0.45}),
        Staking.read(10, 1, None, None, "flat", None),
    )
    assert (doomed.ruin, doomed.expected_rounds) == (1, pytest.approx(100))


def test_a_flat_bettor_expects_the_edge_on_every_round_played():
    game = Game("inf")
    found = game.risk(100, 2, 1000, strategy="mimic")
    assert found.ruin == pytest.approx(
        0.6955199117268577, abs=1e-9
    )  # From an independent evaluator.
    assert found.expected_result == pytest.approx(-2 * game.edge("mimic") * found.expected_rounds)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bankroll": 1, "bet": 2}, "cannot cover"),
        ({"bankroll": 100, "bet": 0}, "above 0"),
        ({"bankroll": "1e999999999", "bet": 1}, "digits"),
        ({"bankroll": 10**9, "bet": 1}, "limited"),
        ({"bankroll": 100, "bet": 2, "rounds": 10**9}, "rounds"),
        ({"bankroll": 100, "bet": 2, "goal": 100}, "goal"),
        ({"bankroll": 100, "bet": 2, "table_max": 1}, "maximum"),
    ],
)
def test_bad_plans_are_refused(arguments, words):
    with pytest.raises(OddsError, match=words):
        Game().risk(**arguments)


@pytest.mark.parametrize(("rounds", "band"), [(30, 10**6), (None, 10**6), (None, 0)])
def test_the_same_without_scipy(monkeypatch, rounds, band):
    staking = Staking.read(60, 2, rounds, 100, "fibonacci", 20)
    monkeypatch.setattr("odds.risk.chain.MAX_BAND", 0)
    with_scipy = risk(round_of(ROUND), staking)
    for module in ["scipy", *(name for name in sys.modules if name.startswith("scipy."))]:
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr("odds.risk.chain.MAX_BAND", band)
    without = risk(round_of(ROUND), staking)
    assert without.goal == pytest.approx(with_scipy.goal, abs=2e-9)
    assert without.expected_rounds == pytest.approx(with_scipy.expected_rounds)

import tracemalloc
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
JACKPOT = ROUND | {Fraction(0): 0.0999, Fraction(100_000): 0.0001}
BETS = {"flat": [2], "martingale": [2, 4, 8, 10], "fibonacci": [2, 2, 4, 6, 10]}


def round_of(net):
    ev = sum(x * p for x, p in net.items())
    return Outcomes(net, ev, sum(x * x * p for x, p in net.items()) - ev**2, 0, 0, False)


def every_path(progression, money, rounds, goal, round_=ROUND):
    """The final bankrolls, by following each history with plain dictionaries."""
    bets, states = BETS[progression], {(money, 0): 1}
    results = [(float(net), p) for net, p in round_.items()]
    for _ in range(rounds):
        after = defaultdict(float)
        for (coins, step), chance in states.items():
            if coins < 2 or coins >= goal:
                after[coins, 0] += chance
                continue
            while bets[step] > coins:
                step -= 1
            for net, p in results:
                won = 0 if progression == "martingale" else max(step - 2, 0)
                onward = min(step + 1, len(bets) - 1) if net < 0 else won if net > 0 else step
                after[coins + bets[step] * net, onward] += chance * p
        states = after
    return [(coins, chance) for (coins, _), chance in sorted(states.items())]


@pytest.mark.parametrize("progression", BETS)
@pytest.mark.parametrize(
    ("round_", "rounds", "goal"),
    [
        (ROUND, 25, None),
        (ROUND, 25, 30),
        (ROUND, None, 30),
        (JACKPOT, 8, None),
        (JACKPOT, 8, 2000),
        (JACKPOT, None, 24),
        (ROUND | {Fraction(0): 0.09, Fraction(500): 0.01}, 8, None),
    ],
)
def test_against_following_every_path(progression, round_, rounds, goal):
    found = risk(round_of(round_), Staking.read("15.5", 2, rounds, goal, progression, 10))
    ends = every_path(progression, 15.5, rounds or 1500, goal or 10**9, round_)
    assert found.ruin == pytest.approx(sum(p for coins, p in ends if coins < 2), abs=1e-11)
    assert found.ahead == pytest.approx(sum(p for coins, p in ends if coins > 15.5), abs=1e-11)
    assert found.expected_result == pytest.approx(
        sum(coins * p for coins, p in ends) - 15.5, abs=1e-8
    )
    assert not goal or found.goal == pytest.approx(sum(p for coins, p in ends if coins >= goal))
    for share, gain in found.percentiles.items():
        below = sum(p for coins, p in ends if coins < 15.5 + gain)
        assert below < share / 100 <= sum(p for coins, p in ends if coins <= 15.5 + gain)


def test_iterating_agrees_with_solving_directly(monkeypatch):
    plan = Staking.read(60, 2, None, 100, "fibonacci", 20)
    direct = risk(round_of(ROUND), plan)
    monkeypatch.setattr("odds.risk.visits.MAX_BAND", 0)
    iterated = risk(round_of(ROUND), plan)
    assert iterated.goal == pytest.approx(direct.goal, abs=1e-9)
    assert iterated.expected_rounds == pytest.approx(direct.expected_rounds)
    monkeypatch.setattr("odds.risk.visits.ITERATIONS", 0)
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


@pytest.mark.parametrize("progression", BETS)
@pytest.mark.parametrize(("rounds", "goal"), [(100, None), (100, 200), (None, 200)])
def test_a_rare_jackpot_takes_little_memory(progression, rounds, goal):
    tracemalloc.start()
    try:
        found = risk(round_of(JACKPOT), Staking.read(100, 2, rounds, goal, progression, 10))
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
    assert found.expected_result > 19 * found.expected_rounds > 0


def test_endless_play_with_a_jackpot():
    """Losses are single bets, so the ruin of n bets is that of one, to the power n."""
    rare = {Fraction(-1): 0.5, Fraction(1): 0.499, Fraction(10**6): 0.001}
    one = (1 - (1 - 4 * 0.5 * 0.499) ** 0.5) / (2 * 0.499)
    found = risk(round_of(rare), Staking.read(20, 1, None, None, "flat", None))
    assert found.ruin == pytest.approx(one**20, abs=1e-9)


@pytest.mark.parametrize(
    ("round_", "plan"),
    [
        (JACKPOT, (100, 1, 100_000, None, "flat", None)),
        (ROUND, (50_000, 1, None, 100_000, "fibonacci", 10_000)),
        (ROUND | {Fraction(1, 999_983): 0}, (100, 1, 1, None, "flat", None)),
    ],
)
def test_too_much_work_is_refused_before_it_starts(round_, plan):
    with pytest.raises(OddsError, match="limit on work"):
        risk(round_of(round_), Staking.read(*plan), pytest.fail)

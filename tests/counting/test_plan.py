import json
from math import exp

import numpy as np
import pytest

from odds import Game
from odds.answers.wire import ask
from odds.counting.model.facing import Facing
from odds.counting.trip import Walk
from tests.counting.yardstick import CHART, INDICES, RULES

SMALL = "count plan --rules 'DD no split'"


def plan(bankroll=10_000, least=15, most=180, **goals):
    return Game(RULES).plan(bankroll, least, most, strategy=CHART, indices=INDICES, **goals)


def test_the_best_bets_are_the_simulator_s():
    found = plan(9816, 12, 144)
    assert found.score == pytest.approx(32.6, abs=0.5)
    best = [12 * units for units in (1, 3.6, 7.1, 11.2, 12)]
    assert [found.bets[count] for count in range(5)] == pytest.approx(best, abs=2)


def test_no_change_of_one_chip_makes_the_bankroll_grow_faster():
    def growth(bets):
        ramp = plan(spread=bets).ramp
        return ramp.win_rate - ramp.standard_deviation**2 / 2 / 10_000

    best = plan().bets
    assert {bet % 5 for bet in best.values()} == {0}
    for count in (1, 2, 3):
        assert all(growth(best | {count: best[count] + step}) < growth(best) for step in (-5, 5))
    assert plan(kelly="half").bets == plan(5000).bets


@pytest.mark.parametrize("sign", [1, -1])
def test_bets_run_one_way_with_the_count(sign):
    tags = [sign * tag for tag in (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)]
    bets = Game("SD no split", system=tags).plan(5000, 2.5, 25, "99%", others=6).spread.bets[::sign]
    assert list(bets) == sorted(bets)
    assert bets[0] == 2.5 < bets[-1]


def test_a_risk_of_ruin_is_kept_to_or_its_bankroll_is_named():
    assert 0.048 < plan(15_000, ruin="5%").risk_of_ruin <= 0.05
    short = plan(3000, ruin="1%")
    assert short.ramp.risk_of_ruin(short.bankroll_needed) == pytest.approx(0.01, rel=0.01)


def test_a_second_plan_does_not_work_the_model_again(monkeypatch):
    first = plan()
    monkeypatch.setattr(Facing, "__init__", None)
    assert plan(20_000, 25, 300).win_per_hour > first.win_per_hour


def test_a_trip_is_as_a_random_walk():
    walk, deviation = Walk(bankroll=1000, win=20, deviation=300), 300 / 5**0.5
    paths = np.random.default_rng(1).normal(20 / 5, deviation, (40_000, 100)).cumsum(axis=1)
    lowest = paths.min(axis=1) - 0.5826 * deviation  # Siegmund's allowance for dips between steps.
    results, trip = np.where(lowest < -1000, -1000, paths[:, -1]), walk.trip(20)
    assert trip.broke == pytest.approx((results == -1000).mean(), abs=0.008)
    assert trip.ahead == pytest.approx((results > 0).mean(), abs=0.008)
    assert trip.percentiles[5] == -1000
    assert trip.percentiles[75] == pytest.approx(np.percentile(results, 75), abs=30)
    assert walk.trip(1e6).broke == pytest.approx(exp(-2 * 1000 * 20 / 300**2))
    assert Walk(1e6, -50, 10).trip(1e6).broke == pytest.approx(1)


@pytest.mark.parametrize(
    ("goals", "words"),
    [
        ("--bankroll 9000 --min-bet 10 --max-bet 15", "cannot be beaten with bets from 10 to 15"),
        ("--bankroll 200 --min-bet 10 --max-bet 200", "cannot be beaten with this bankroll"),
        ("--bankroll 9000 --spread 0:10", "do not beat the game"),
    ],
)
def test_a_game_that_cannot_be_beaten_is_called_so(odds, goals, words):
    assert words in " ".join(odds(f"{SMALL} {goals}").split())
    assert odds.json(f"{SMALL} {goals}")["beats_the_game"] is False


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ("--bankroll 0", "above 0"),
        ("--bankroll 9", "does not cover"),
        ("--min-bet 500", "swap them"),
        ("--chip 500", "no bet from"),
        ("--kelly 50", "Kelly fraction"),
        ("--ruin 5", "5%"),
        ("--ruin 5% --kelly 1", "keep one"),
        ("--hours -1", "hours"),
        ("--hands 4 --others 4", "other players"),
        ("--leave-at 0", "leave at once"),
        ("--enter-at 1 --leave-at 1", "below"),
        ("--enter-at 900", "No round is ever played"),
        ("--spread 1:5,2:50", "outside the limits"),
    ],
)
def test_goals_that_make_no_sense_are_refused(odds, goals, cause):
    usual = ("--bankroll 9000", "--min-bet 10", "--max-bet 100")
    rest = " ".join(option for option in usual if option.split()[0] not in goals)
    assert cause in odds.refusal(f"{SMALL} {rest} {goals}")


def test_the_page_can_ask_for_a_plan_and_a_card():
    game = {"rules": "DD no split", "indices": "i18"}
    bets = {"bankroll": 10_000, "min_bet": 15, "max_bet": 180, "history": True}
    found = json.loads(ask(json.dumps({"ask": "count plan", **game, **bets})))["data"]
    assert found["history"]["20.0"] == found["trip"]["percentiles"]
    card = json.loads(ask(json.dumps({"ask": "index card", **game, "format": "html"})))
    assert "S+1" in card["text"]
    refused = json.loads(ask(json.dumps({"ask": "index card", "indices": str(CHART)})))
    assert "no set of indices" in refused["error"]

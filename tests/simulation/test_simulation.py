from math import sqrt

import pytest

from odds import Game
from odds.game.presets import PRESETS

ROUNDS = 40_000


def assert_agrees(simulated, exact):
    assert abs(simulated.ev - exact.ev) < 4 * simulated.standard_error
    assert set(simulated.net) <= set(exact.net)
    for net, chance in exact.net.items():
        if chance * ROUNDS > 30:
            assert abs(simulated.net[net] - chance) < 4 * sqrt(chance * (1 - chance) / ROUNDS)


@pytest.mark.parametrize("rules", [*PRESETS, "SD ES 5CC RSA DSA DAN informed splits"])
def test_simulation_agrees_with_the_exact_figures(rules):
    game = Game(rules, exact=False)
    assert_agrees(game.simulate(ROUNDS, seed=1), game.outcomes())


@pytest.mark.parametrize("strategy", ["basic", "mimic", "never-bust"])
def test_other_strategies(strategy):
    game = Game("SD SP2 LS", exact=False)
    assert_agrees(game.simulate(ROUNDS, 2, strategy), game.outcomes(strategy))


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    game = Game("simple")
    alone = game.simulate(60_000, 5, penetration="60%")
    assert game.simulate(60_000, 5, penetration="60%", jobs=2) == alone
    assert game.simulate(60_000, 6, penetration="60%").ev != alone.ev


def test_the_standard_error_of_independent_rounds():
    found = Game("simple").simulate(1000, 1)
    assert found.standard_error == pytest.approx(found.standard_deviation / sqrt(1000))


def test_a_counter_wins_about_what_the_model_says():
    game, spread = Game("SD no split"), "-9:0,3:1"
    found, model = (
        game.simulate(200_000, 1, penetration="60%", spread=spread),
        game.ramp(spread, "60%"),
    )
    assert found.ev > 0
    assert abs(found.ev - model.win_rate) < 4 * found.standard_error


def test_a_few_shoes_give_no_standard_error(odds):
    line = "simulate --rounds 60 --penetration 75% --seed 2 --max-hands 1"
    assert odds.json(line)["standard_error"] is None
    assert "too few" in odds(line)

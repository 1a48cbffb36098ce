from fractions import Fraction
from math import sqrt

import pytest

from odds import Game, OddsError
from odds.game.presets import PRESETS
from odds.simulation import run
from odds.simulation.run import BLOCK
from odds.support import fast

ROUNDS = 500_000 if fast.available() else 30_000
SPREAD = "1:1,2:4,3:8"
INDICES = "hand,upcard,play,index\ninsurance,A,insure,3\n16,T,stand,0\n"


def assert_agrees(simulated, exact):
    assert abs(simulated.ev - exact.ev) < 4 * simulated.standard_error
    assert set(simulated.net) <= set(exact.net)
    for net, chance in exact.net.items():
        if chance * ROUNDS > 30:
            assert abs(simulated.net[net] - chance) < 4 * sqrt(chance * (1 - chance) / ROUNDS)


@pytest.mark.parametrize("rules", ["european", "SD ES 5CC RSA DSA DAN SP2 informed splits"])
def test_each_result_comes_as_often_as_it_should(rules):
    game = Game(rules, exact=False)
    assert_agrees(game.simulate(ROUNDS, seed=1), game.outcomes())


@pytest.mark.parametrize("preset", PRESETS)
def test_real_deals_agree_with_the_edge(preset):
    """Where the evaluator has 55 hands to go through for each upcard, fewer ranks keep it quick."""
    few_ranks = "24,0,0,0,24,24,0,0,24,96" if preset in ("switch", "double-exposure") else None
    game = Game(preset, few_ranks, exact=False)
    found = game.simulate(ROUNDS, 1)
    assert abs(found.ev + game.edge()) < 4 * found.standard_error


@pytest.mark.parametrize("strategy", ["basic", "never-bust"])
def test_other_strategies(strategy):
    game = Game("SD SP2 LS", exact=False)
    assert_agrees(game.simulate(ROUNDS, 2, strategy), game.outcomes(strategy))


def test_a_function_is_asked_about_each_hand_and_must_play_legally():
    def hits_one_hand(rules, hand, upcard, legal):
        return (
            "hit"
            if hand.total < 12 or hand.cards == (10, 4, 3) or hand.cards == (4, 3)
            else "stand"
        )

    game = Game("simple", shoe="0,0,8,8,0,0,0,0,0,16", exact=False)
    assert_agrees(game.simulate(ROUNDS, 1, hits_one_hand), game.outcomes(hits_one_hand))
    with pytest.raises(OddsError, match="legal plays are stand, hit"):
        game.simulate(10, 1, lambda *_: "double")


def test_the_result_depends_on_the_seed_and_not_on_who_deals(monkeypatch):
    def dealt(seed=5, **more):
        return game.simulate(BLOCK + 2000, seed, "mimic", penetration="60%", **more)

    game = Game("simple")
    monkeypatch.setattr(run, "BLOCKS_IN_A_TASK", 1)
    alone = dealt()
    assert dealt(jobs=2) == alone != dealt(6)
    if fast.available():
        monkeypatch.setenv(fast.SWITCH, "1")
        assert dealt() == alone


def test_a_dask_cluster_gives_the_same_result(odds):
    from distributed import LocalCluster

    line = "simulate --rules simple --rounds 2000 --seed 1"
    on_loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=1, threads_per_worker=1, **on_loopback) as cluster:
        assert odds(f"{line} --scheduler {cluster.scheduler_address}") == odds(line)


def test_an_interrupt_reports_the_rounds_dealt_by_then(odds, monkeypatch):
    def one_task(work, tasks, *_):
        yield work([(0, 500)])
        raise KeyboardInterrupt

    whole = Game("simple").simulate(500, 3)
    monkeypatch.setattr(run, "in_order", one_task)
    with pytest.raises(KeyboardInterrupt) as stop:
        Game("simple").simulate(5000, 3)
    assert stop.value.simulation == whole
    result = odds.run("simulate --rules simple --rounds 5000 --seed 3")
    assert result.exit_code == 130
    assert "500 simulated rounds" in result.stdout
    assert f"{whole.standard_deviation:.4f}" in result.stdout


def test_the_standard_error_of_independent_rounds():
    found = Game("simple").simulate(1000, 1)
    assert found.standard_error == pytest.approx(found.standard_deviation / sqrt(1000))


def test_an_odd_payout_is_kept_exact():
    pays = Fraction(999_983, 654_321)
    assert pays in Game(f"SP1 pays {pays}").simulate(500, 1, "mimic").net


@pytest.mark.parametrize(
    ("system", "spread", "more"),
    [("Hi-Lo", "-9:0,3:1", {}), ("KO", "0:1,3:5", {"strategy": "basic", "hands": 2})],
)
def test_a_counter_wins_about_what_the_model_says(system, spread, more):
    game = Game("DD no split", system=system)
    found = game.simulate(ROUNDS, 1, penetration="60%", spread=spread, **more)
    model = game.ramp(spread, "60%", **more)
    assert abs(found.ev - model.win_rate) < 4 * found.standard_error
    assert found.counts[3].frequency == pytest.approx(model.counts[3].frequency, rel=0.2)
    by_count = sum(at.frequency * at.advantage * at.bet for at in found.counts.values())
    assert by_count == pytest.approx(found.ev)


def test_a_round_sat_out_among_others_has_no_result():
    found = Game("simple").simulate(2000, 1, "mimic", penetration="50%", spread="0:0,1:1", others=2)
    assert found.counts[0].advantage is None is not found.counts[2].advantage
    assert sum(found.net.values()) == pytest.approx(1)


def test_indices_count_by_themselves_and_insure(odds, tmp_path):
    (tmp_path / "plays.csv").write_text(INDICES)
    found = Game("DD SP1").simulate(3000, 1, penetration="75%", indices=tmp_path / "plays.csv")
    assert Fraction(-3, 2) in found.net
    line = "simulate --rules 'DD SP1 1.5/2' --rounds 3000 --seed 1 --indices plays.csv"
    assert odds.json(line)["ev"]["value"] == found.ev


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--system KO", "add --spread"),
        ("--deck-estimate half", "for a counter"),
        ("--indices i18 --strategy optimal", "amend a chart"),
        ("--hands 3 --others 5", "other players"),
        ("--rules spanish-21 --seen 5", "suits are unknown"),
        (f"--rules switch --spread {SPREAD}", "needs a chart"),
        (f"--decks inf --spread {SPREAD}", "infinite deck"),
    ],
)
def test_refusals(odds, options, words):
    assert words in " ".join(odds.refusal(f"simulate --rounds 100 {options}").split())


def test_a_few_shoes_give_no_standard_error(odds):
    line = "simulate --rounds 60 --penetration 75% --seed 2 --max-hands 1"
    assert odds.json(line)["standard_error"] is None
    assert "too few" in odds(line)

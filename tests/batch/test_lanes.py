"""The compiled lanes against the evaluator, which the brute-force dealer checks in its turn."""

import errno
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds import Game, Rules, Shoe, evaluate_shoes
from odds.batch import lanes
from odds.batch.evaluate import LONG, Valuer
from odds.game.strategy import mimic, never_bust, optimal
from odds.support import fast
from tests.batch.sheets import rows, sheet
from tests.benchmarks.measure import depleted_shoes

needs_numba = pytest.mark.skipif(not fast.available(), reason="the extra 'fast' is not installed")
SHOES = depleted_shoes(6, LONG + 1)
HIT_OR_STAND = "--rules simple"
OPTIONS = {
    "h17": [False, True],
    "blackjack_pays": ["3:2", "6:5"],
    "blackjack_tie": ["push", "win", "lose"],
    "peek": ["all", "ace", "none"],
    "double": ["any", "9-11", "10-11", "none", "9-11,soft 19-20"],
    "double_any_cards": [False, True],
    "das": [True, False],
    "max_hands": [4, 1, 2, 3],
    "rsa": [False, True],
    "split_aces": ["one-card", "hit", "double"],
    "surrender": ["none", "late", "early", "early-ten"],
    "charlie": [None, 5, 7],
    "dealer_22": ["bust", "push"],
    "ties": ["push", "lose", "win"],
    "ties_lose": ["none", "17-19"],
    "dealer_stands_on": [17, 14, 19],
    "never_split": ["none", "A", "4,5,T"],
}
any_rules = st.builds(Rules, **{name: st.sampled_from(each) for name, each in OPTIONS.items()})
any_shoe = st.builds(
    Shoe, st.tuples(*[st.integers(0, 9)] * 8, st.integers(5, 9), st.integers(11, 40))
)


def require_agreement(rules, strategy, shoes):
    """Each shoe that the lanes take has the evaluator's EV. Gives how many they took."""
    exact, rough = (lanes.evs(rules, strategy, shoes, each) for each in (True, False))
    assert exact.keys() == rough.keys()
    for shoe, ev in exact.items():
        assert (type(ev), ev) == (Fraction, Valuer(rules, strategy, True).value(shoe))
        assert abs(rough[shoe] - ev) < 1e-12
    return len(exact)


@needs_numba
@settings(max_examples=settings().max_examples // 5)
@given(any_rules, st.sampled_from([optimal, optimal, mimic, never_bust]), any_shoe)
def test_any_rules_and_shoe(rules, strategy, shoe):
    assert lanes.covers(rules, strategy)
    require_agreement(rules, strategy, [shoe])


@needs_numba
@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        ("standard", SHOES[0]),
        ("gymnasium", SHOES[1]),
        ("simple", SHOES[2]),
        ("H17 SP8 RSA stands on 19", SHOES[3]),
        # Too deep for one pass of primes, and floats would lose digits in the resplits.
        ("H17 SP8 ES", Shoe((0, 4000, 20, 0, 1, 3, 8, 8, 1, 29))),
    ],
)
def test_real_shoes_are_taken(rules, shoe):
    assert require_agreement(Rules.parse(rules), optimal, [shoe]) == 1


@needs_numba
def test_a_chart():
    rules = Rules.parse("2D H17 LS")
    assert require_agreement(rules, Game(rules).chart(), SHOES[:2]) == 2


@needs_numba
def test_a_shoes_float_does_not_depend_on_its_neighbours():
    together = lanes.evs(Rules(), optimal, SHOES[: lanes.WIDTH], exact=False)
    assert len(together) == lanes.WIDTH
    with ThreadPoolExecutor(3) as pool:
        alone = pool.map(lambda shoe: lanes.evs(Rules(), optimal, [shoe], False), SHOES[3:9])
        assert all(each and each.items() <= together.items() for each in alone)


@needs_numba
def test_what_the_lanes_cannot_vouch_for_is_left_to_the_evaluator():
    tied = Shoe((0,) * 9 + (40,))  # If ties lose, then standing loses as surely as hitting.
    assert lanes.evs(Rules(ties="lose", max_hands=1), optimal, [tied], True) == {}
    assert lanes.evs(Rules(), optimal, [Shoe((2,) * 10), Shoe.of(None)], True) == {}
    for rules in ("free-bet", "double-exposure", "spanish-21", "OBO", "OBBO", "BB+1 no double"):
        assert not lanes.covers(Rules.parse(rules), optimal)


@needs_numba
@pytest.mark.parametrize(("lead", "is_called"), [(1e-6, True), (1e-13, False), (-1e-13, False)])
def test_a_lead_that_rounding_could_make_decides_nothing(lead, is_called):
    from odds.batch.lanes import kernels
    from odds.batch.lanes.network import PLAYS, Nodes

    # One hand with two plays. The slots hold its weight, their paybacks, and its own value.
    values = np.outer([1e6, 1e6, 1e6 * (1 + lead), 0], np.ones(lanes.WIDTH))
    parts = np.minimum(np.arange(PLAYS + 1), 2)
    hand = Nodes(3, np.array([0]), parts, np.array([1, 2]), np.ones(2))
    choices = np.zeros((1, 1, lanes.WIDTH), np.int8)
    kernels.choose(hand, 0, 1, np.array([[0b11]], np.uint8), values, choices)
    assert set(choices.flat) == {1 if is_called else kernels.IN_DOUBT}


@needs_numba
def test_an_interrupt_spoils_no_later_answer(monkeypatch):
    from odds.batch.lanes import kernels

    def interrupt(*given):
        raise KeyboardInterrupt

    before = lanes.evs(Rules(), optimal, SHOES[:2], exact=False)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(kernels, "add_up", interrupt)
        lanes.evs(Rules(), optimal, SHOES[:2], exact=False)
    assert lanes.evs(Rules(), optimal, SHOES[:2], exact=False) == before


def test_a_long_batch_is_the_same_with_numba_and_without(odds, monkeypatch):
    counts = [shoe.counts for shoe in SHOES]
    counts[3:5] = [(1,) * 10, ("x",) * 10]
    command, text = f"batch {HIT_OR_STAND}", sheet(counts)
    quick = odds.run(command, text)
    monkeypatch.delenv(fast.SWITCH, raising=False)
    monkeypatch.setattr(fast, "_numba", lambda: None)
    plain = odds.run(command, text)
    assert (quick.exit_code, quick.stdout) == (2, plain.stdout)
    assert len(rows(plain.stdout)) == len(SHOES)
    assert plain.stderr.count("pip install numba") == 1
    assert "numba" not in odds.run(command, sheet(counts[:2])).stderr


@needs_numba
def test_a_long_list_goes_through_the_lanes_in_order(monkeypatch):
    last = Game(Rules(), SHOES[-1], exact=False).round().ev
    monkeypatch.delattr(Valuer, "value")
    evs = list(evaluate_shoes([*SHOES, SHOES[0]], exact=False))
    assert (evs[-2], evs[-1], len(set(evs))) == (pytest.approx(last, abs=1e-12), evs[0], len(SHOES))


@needs_numba
def test_a_kernel_runs_where_its_cache_finds_no_room(monkeypatch, tmp_path):
    def no_room(*given):
        tried.append(given)
        raise OSError(errno.ENOSPC, "No space left on device")

    tried = []
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", no_room)
    assert (fast.kernel()(lambda number: number + 1)(2), len(tried)) == (3, 1)

from fractions import Fraction
from statistics import fmean, stdev

import gymnasium
import numpy as np
import pytest

from odds import Game, GymBlackjack, OddsError

FLAGS = [{}, {"sab": False}, {"sab": False, "natural": True}]


@pytest.mark.parametrize(
    ("flags", "value"), list(zip(FLAGS, [-0.0431131, -0.0465560, -0.0257292], strict=True))
)
def test_the_optimal_return(flags, value):
    solved = GymBlackjack(**flags)
    assert solved.value() == -Game(solved.rules).edge() == pytest.approx(value, abs=5e-8)
    assert solved.regret(solved.policy) == 0
    assert all(solved.policy[seen] == (hit > stick) for seen, (stick, hit) in solved.q.items())


def play(flags, choose, episodes):
    env, returns = gymnasium.make("Blackjack-v1", **flags), []
    env.reset(seed=1)
    for _ in range(episodes):
        (seen, _), over = env.reset(), False
        while not over:
            seen, reward, over, _, _ = env.step(choose(seen))
        returns.append(reward)
    return fmean(returns), stdev(returns) / episodes**0.5


@pytest.mark.parametrize("flags", FLAGS)
def test_the_real_environment_agrees(flags):
    solved = GymBlackjack(**flags)
    mean, error = play(flags, solved.policy.get, 15_000)
    assert abs(mean - solved.value()) < 4 * error


def test_the_real_environment_agrees_on_a_random_policy():
    random = np.random.default_rng(1)
    mean, error = play({}, lambda seen: int(random.random() < 0.25), 10_000)
    assert abs(mean - GymBlackjack().value(lambda seen: [0.75, 0.25])) < 4 * error


def test_policies_in_other_forms():
    solved = GymBlackjack()
    table = np.zeros((32, 11, 2), int)
    table[:17] = 1
    assert (
        solved.value(table)
        == solved.value(lambda seen: seen[0] < 17)
        == -Game("gymnasium").edge("mimic")
    )
    assert solved.value(lambda seen: 1) == -1


def test_soft_21_mixes_naturals_and_drawn_hands():
    solved, seen = GymBlackjack(sab=False, natural=True), (21, 6, 1)
    drawn, natural = solved.stick_value(seen), solved.stick_value(seen, natural=True)
    assert natural == Fraction(3, 2) * drawn
    assert drawn < solved.q[seen][0] < natural


@pytest.mark.parametrize(
    "policy", [{}, lambda seen: 2, lambda seen: "hit", lambda seen: [0.9, 0.9]]
)
def test_bad_policies_are_refused(policy):
    with pytest.raises(OddsError, match="observation"):
        GymBlackjack().value(policy)

"""Nothing may rest on a hand being short."""

import pytest

from odds import Game


def split_aces_and_draw_on(rules, hand, upcard, legal):
    if "split" in legal and hand.soft:
        return "split"
    return "hit" if "hit" in legal and (hand.soft or hand.total < 21) else "stand"


def test_the_longest_split_hands_fit():
    game = Game("H17 RSA HSA", "200,0,0,0,0,0,0,0,0,40")
    found = game.outcomes(split_aces_and_draw_on, exact_variance=True)
    assert found.ev == -game.edge(split_aces_and_draw_on)
    assert float(found.variance) == pytest.approx(
        game.outcomes(split_aces_and_draw_on).variance, rel=0.05
    )

"""Results are shown rightly under rulebooks that no declared rule makes."""

import pytest

from odds import Game
from tests.altered import ALTERED


def game(name):
    return Game(ALTERED[name](decks=None, max_hands=1))


def test_a_hand_that_may_not_stand_is_shown_without_standing():
    advice = game("MustReach15").advise("T,3", "6")
    assert {row["action"] for row in advice.rows()} == {"hit", "double"}
    assert "if you stand" not in advice._repr_html_()
    rows = game("MustReach15").evs().rows()
    assert "hard 14" not in {row["hand"] for row in rows if row["action"] == "stand"}


def test_a_dealer_who_stands_on_16_is_shown_with_that_total():
    rows = game("StandsOn16").dealer("6").rows()
    assert rows[0]["outcome"] == "16"
    assert sum(row["probability"] for row in rows) == pytest.approx(1)

"""`odds edge --penetration`."""

import pytest

SMALL = "edge --decks 1 --max-hands 1"


@pytest.mark.slow
def test_the_published_edge_with_a_cut_card(odds):
    found = odds.json("edge --rules '6D H17' --strategy basic --penetration 75% --float")
    assert found["ev_with_cut_card"]["value"] == pytest.approx(-0.00641, abs=6e-5)  # Hoppe


def test_the_estimate_is_marked_and_changes_no_other_figure(odds):
    found = odds.json("edge --rules '1D 25%' --max-hands 1")
    assert found == odds.json(f"{SMALL} --penetration 25%")
    estimate = found.pop("ev_with_cut_card")
    assert estimate["exact"] is None
    assert estimate["value"] < found["ev"]["value"]
    assert found == odds.json(SMALL)


def test_a_game_with_no_cut_card_refuses_the_option_and_ignores_the_shorthand(odds):
    assert "no cut card" in odds.refusal("edge --decks inf --penetration 75%")
    assert "is ignored" in odds.run("edge --rules 'gymnasium 75%'").stderr

"""Stacked shoes. Cards come as: each player, the upcard, each player, the hole card, the rest."""

from fractions import Fraction
from math import inf

import pytest

from odds import OddsError, Rules
from odds.dealing.cards import DECK
from odds.dealing.engine import Round
from odds.dealing.table import Table

HALF = Fraction(1, 2)


def dealt(rules, cards, funds=(inf,)):
    stack = [next(card for card in DECK if card.rank == rank) for rank in cards.replace(" ", "")]
    return Round(Table(Rules.parse(rules)), lambda: stack.pop(0), funds), stack


@pytest.mark.parametrize(
    ("rules", "cards", "choices", "net"),
    [
        pytest.param("", "T7 TT", "stand", 1, id="a higher total"),
        pytest.param("", "TT 88", "stand", 0, id="a push"),
        pytest.param("", "T6 6T T", "hit", -1, id="a bust, and the dealer does not draw"),
        pytest.param("", "T6 2T K", "stand", 1, id="the dealer busts"),
        pytest.param("", "T6 8A", "stand", 1, id="the dealer stands on soft 17"),
        pytest.param("H17", "T6 8A 4", "stand", -1, id="the dealer hits soft 17"),
        pytest.param("6:5", "A6 KT", "", Fraction(6, 5), id="a natural"),
        pytest.param("", "AT KA", "", 0, id="two naturals"),
        pytest.param("classroom", "AT KA", "", Fraction(3, 2), id="the tie wins"),
        pytest.param("simple", "A6 K5 T", "", 0, id="a drawn 21 ties a two-card 21"),
        pytest.param("", "6T 5A", "", -1, id="the peek ends the round"),
        pytest.param("ENHC", "6T 5A T", "double", -2, id="no peek loses a double"),
        pytest.param("ENHC", "8T 8A TT", "split stand stand", -2, id="no peek loses a split"),
        pytest.param("", "TA 9K", "insure", 0, id="insurance against a natural"),
        pytest.param("", "TA T8", "insure stand", HALF, id="insurance lost"),
        pytest.param("", "AA KK", "insure", 1, id="even money"),
        pytest.param("", "AT AT K9", "split", 1, id="21 after a split is no natural"),
        pytest.param("", "A6 A5 K9 T", "split", -1, id="21 after a split ties a drawn 21"),
        pytest.param("RSA", "AT A7 A 999", "split split", 3, id="resplit aces"),
        pytest.param("", "8T 87 3T T", "split double stand", 3, id="a double after a split"),
        pytest.param("", "AT 47 6A", "hit hit stand", -1, id="soft 21 draws an ace"),
        pytest.param("LS", "TT 69", "surrender", -HALF, id="late surrender"),
        pytest.param("LS ENHC", "TT 6A", "surrender", -1, id="late surrender to a natural"),
        pytest.param("ES", "TT 6A", "surrender", -HALF, id="early surrender"),
        pytest.param("5CC", "2T 3T 234", "hit hit hit", 1, id="a Charlie"),
        pytest.param("5CC ENHC", "2T 3A 234", "hit hit hit", -1, id="a Charlie meets a natural"),
    ],
)
def test_settlement(rules, cards, choices, net):
    round_, stack = dealt(rules, cards)
    for choice in choices.split():
        round_.act(choice)
    assert (round_.turn, stack, round_.net()) == (None, [], net)


def test_a_soft_21_that_draws_an_ace_is_a_hard_12():
    round_, _ = dealt("", "AT 47 6A")
    round_.act("hit")
    round_.act("hit")
    assert (round_.turn.hand.total, round_.turn.hand.soft) == (12, False)


def test_a_refused_choice_changes_nothing():
    round_, stack = dealt("", "T7 6T 5")
    with pytest.raises(OddsError, match="stand, hit, double"):
        round_.act("split")
    assert (round_.choices, len(stack)) == (("stand", "hit", "double"), 1)


def test_a_player_stakes_no_more_than_their_funds():
    assert dealt("", "8A 87", [1])[0].choices == ("stand", "hit")
    assert dealt("", "8A 87", [Fraction(3, 2)])[0].choices == ("insure", "decline")


def test_surrender_closes_once_the_early_chance_is_passed():
    round_, _ = dealt("ES", "TT 69")
    round_.act("play on")
    assert "surrender" not in round_.choices

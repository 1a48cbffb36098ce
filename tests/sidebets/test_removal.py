"""The effects of removal on side bets, and pays written for 1."""

from fractions import Fraction
from itertools import combinations

import pytest

from odds import Game, OddsError

SHOE = (2, 0, 3, 0, 3, 2, 0, 2, 0, 7)


@pytest.mark.parametrize("name", ["buster", "insurance"])
def test_a_bet_that_goes_by_value_is_valued_on_the_smaller_shoe(name):
    found = Game(shoe=SHOE).sidebet_removal(name)
    assert found.value == Game(shoe=SHOE).sidebet(name).ev
    assert found.effects == {
        card: Game(shoe=SHOE, seen=card).sidebet(name).ev - found.value for card in "A3568T"
    }


def test_suits_and_ranks_are_averaged():
    deck = [rank + suit for rank in "A23456789TJQK" for suit in "shdc"]
    hands = [
        {"name": "royal", "pays": 25, "player": {"cards": "K,Q", "suits": "same"}},
        {"name": "suited", "pays": 2, "player": {"suits": "same"}},
    ]

    def ev(cards):
        pays = [
            -1 if a[1] != b[1] else 25 if {a[0], b[0]} == {"K", "Q"} else 2
            for a, b in combinations(cards, 2)
        ]
        return Fraction(sum(pays), len(pays))

    effects = Game("1D").sidebet_removal({"hand": hands}).effects
    for card, ranks in (("5", "5"), ("T", "TJQK")):
        without = [ev(set(deck) - {gone}) for gone in deck if gone[0] in ranks]
        assert effects[card] == sum(without) / len(without) - ev(deck)


def test_the_command(odds):
    found = odds.json("count removal --sidebet insurance --decks 1 --pays '3 for 1'")
    assert found["effects"]["T"]["exact"] == str(Fraction(3 * 15, 50) - Fraction(3 * 16, 51))
    assert "keep one" in odds.refusal("count removal 16 vs T --sidebet insurance")
    assert "--sidebet" in odds.refusal("count removal --pays 3")
    assert "infinite" in odds.refusal("count removal --sidebet buster --decks inf")


@pytest.mark.parametrize(
    "pays",
    ["26 for 1, 13-for-1, 7for1", "26 FOR 1 12 to 1 6", "mixed=14 for 2", ["26 for 1", 12, 6]],
)
def test_a_pay_for_one_includes_the_stake(pays):
    assert Game().sidebet("perfect-pairs", pays) == Game().sidebet("perfect-pairs")


def test_a_pay_for_nothing_is_refused():
    with pytest.raises(OddsError, match="pay"):
        Game().sidebet("insurance", "3 for 0")


def test_one_in_and_the_return_to_player(odds):
    found = odds.json("sidebet insurance --decks 1")
    assert found["hands"]["blackjack"]["one_in"]["exact"] == "51/16"
    assert found["return_to_player"]["exact"] == "16/17"


def test_a_bet_that_one_system_cannot_beat_is_not_called_safe(odds):
    assert "does not make it safe" in odds("sidebet insurance --pays 1:10").replace("\n", " ")
    assert "safe" not in odds("sidebet insurance")

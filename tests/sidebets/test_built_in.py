from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from odds import Game, OddsError


@pytest.mark.parametrize(
    ("rules", "name", "edge"),
    [
        ("8D", "perfect-pairs", 4.0964),
        ("6D", "21+3", 3.2386),
        ("6D", "lucky-ladies", 24.7089),
        ("6D H17", "buster", 6.2143),
        ("6D", "insurance", 7.3955),
    ],
)
def test_the_wizard_of_odds_edges(rules, name, edge):
    bet = Game(rules).sidebet(name)
    assert -100 * bet.ev == pytest.approx(edge, abs=5e-5)
    assert sum(hand.chance for hand in bet.hands.values()) == 1


def test_three_card_poker_hands_in_one_deck():
    ways = {name: hand.ways for name, hand in Game("SD").sidebet("21+3").hands.items()}
    assert list(ways.values()) == [0, 48, 52, 720, 1096, comb(52, 3) - 1916]


def test_perfect_pairs_by_dealing_every_pair():
    cards = [(rank, suit) for rank in range(13) for suit in range(4)] * 2
    pays = [
        -1 if a[0] != b[0] else 30 if a == b else 10 if a[1] % 2 == b[1] % 2 else 5
        for a, b in combinations(cards, 2)
    ]
    mean, bet = Fraction(sum(pays), len(pays)), Game("DD").sidebet("Perfect Pairs", "30:1, 10, 5")
    assert (bet.ev, bet.variance) == (mean, Fraction(sum(x * x for x in pays), len(pays)) - mean**2)


@pytest.mark.parametrize("name", ["perfect-pairs", "21+3", "lucky-ladies", "buster", "insurance"])
def test_many_decks_approach_the_infinite_deck(name):
    assert Game("1000D").sidebet(name).ev == pytest.approx(Game("inf").sidebet(name).ev, abs=1e-3)


def test_suited_trips_pay_as_trips_unless_the_table_says_more():
    assert Game().sidebet("21+3", "40,30,10,5").hands["suited-trips"].pays == 30
    assert Game().sidebet("21+3", "suited trips=100").hands["suited-trips"].pays == 100


def test_the_buster_busts_as_often_as_the_dealer():
    game = Game(shoe="3,0,2,5,1,4,0,2,3,14")
    busts = sum(
        Fraction(n, 34) * game.dealer(up)["bust"] for up, n in enumerate(game.shoe.counts, 1) if n
    )
    assert game.sidebet("buster").hands["loss"].chance == 1 - busts


@pytest.mark.parametrize(
    ("game", "name", "pays", "words"),
    [
        (Game(seen="5"), "21+3", None, "suits"),
        (Game(shoe=[4] * 9 + [16]), "lucky-ladies", None, "suits"),
        (Game(), "bustr", None, "buster"),
        (Game(), "buster", "2,2,4,12,1,000", "pay"),
        (Game(), "perfect-pairs", "25,12", "3 pays"),
    ],
)
def test_refusals(game, name, pays, words):
    with pytest.raises(OddsError, match=words):
        game.sidebet(name, pays)


def test_ways_are_combinations_of_the_cards_that_decide_the_bet():
    def deals(name):
        return sum(hand.ways for hand in Game().sidebet(name).hands.values())

    assert deals("perfect-pairs") == comb(312, 2)
    assert deals("lucky-ladies") == comb(312, 2) * comb(310, 2)
    assert deals("insurance") == 311


def test_a_spanish_deck_has_twelve_ranks_and_no_straight_through_the_ten():
    game = Game("SD spanish deck")
    assert game.sidebet("perfect-pairs").hands["loss"].chance == 1 - Fraction(3, 47)
    assert game.sidebet("21+3").hands["straight-flush"].ways == 4 * 9
    assert game.sidebet("insurance").ev == 3 * Fraction(12, 47) - 1


def test_no_insurance_where_the_hole_card_is_seen():
    with pytest.raises(OddsError, match="exposed"):
        Game("double-exposure").sidebet("insurance")

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odds import Game, OddsError, Rules, Shoe
from odds.counting.spread import read_spread
from odds.game.count import System
from odds.game.hand import Hand, Total
from odds.game.notation.hands import read_card, read_hand, split_question
from odds.game.notation.numbers import read_number, read_payout, show_amount

MANY = settings(max_examples=5 * settings().max_examples)


def ask(text):
    hand, upcard = split_question(text)
    return read_hand(hand), read_card(upcard)


@pytest.mark.parametrize(
    ("texts", "hand", "upcard"),
    [
        ("16 vs 10|16vT|hard 16 v K|H16 VS. q|１６ versus １０|16 against ten", Total(16), 10),
        (
            "soft 18 vs 11|s18vA|Soft18 v 1|soft 18 vs an ace|18s v A|18 soft v A",
            Total(18, True),
            1,
        ),
        (
            "A7 v 9|a,7 v 9|ace,7 v nine|1,7 v 9|11 7 v 9|7s Ah v 9d|ace seven vs 9",
            Hand.of((1, 7)),
            9,
        ),
        ("T6 v 7|K 6 v seven|10-6 v 7|6+10 v 7|K♠ 6♥ v 7♦|10d6s v 7|106 v 7", Hand.of((10, 6)), 7),
        ("5/4/5/2 v 5|five four five two v five|5452v5", Hand.of((5, 4, 5, 2)), 5),
        (
            "88 v 6|8,8 v 6|pair of 8s v 6|8s 8h v 6|8s v 6|eights v 6|two 8s v 6|2 eights v 6",
            Hand.of((8, 8)),
            6,
        ),
        ("1010 v 6|TT v 6|jq v 6|10,10 v 6", Hand.of((10, 10)), 6),
        ("two aces v 6|aces v 6|As Ah v 6|an ace and an ace v 6", Hand.of((1, 1)), 6),
        ("a 10 and a 2 vs a 4|ten and two v 4|10s 2h v 4s", Hand.of((10, 2)), 4),
        ("11 v 6|hard 11 v 6", Total(11), 6),
    ],
)
def test_hands_as_people_type_them(texts, hand, upcard):
    assert {text: ask(text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), (hand, upcard)
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("22 vs 6", "2,2"),
        ("25 vs 6", "bust"),
        ("T,9,5 vs 6", "bust"),
        ("soft 11 vs 6", "soft"),
        ("16", "vs"),
        ("16 vs 12", "12"),
        ("16 vs 5,5", "one card"),
        ("A vs 6", "two cards"),
        ("16,2 vs 6", "16"),
        ("0 aces vs 6", "not a card"),
        ("16d vs 6", "not a card"),
        ("6s♥,8s vs 6", "not a card"),
        ("a 10 and 6 vs 6", "may be an ace"),
        ("X,5 vs 6", "not a card"),
    ],
)
def test_unclear_hands_are_refused(text, words):
    with pytest.raises(OddsError, match=words):
        ask(text)


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3,4,5,6,7,8,9,40",
        " [1, 2, 3, 4, 5, 6, 7, 8, 9, 40] ",
        "1 2 3 4 5 6 7 8 9 40",
        "1;2;3;4;5;6;7;8;9;10;10;10;10",
        "T=40, 9=9, 8=8, 7=7, 6=6, 5=5, 4=4, 3=3, 2=2, a=1",
        "A:1 2:2 3:3 4:4 5:5 6:6 7:7 8:8 9:9 10:10 J:10 Q:10 K:10",
    ],
)
def test_shoes_as_people_type_them(text):
    assert Shoe.parse(text).counts == (1, 2, 3, 4, 5, 6, 7, 8, 9, 40)


@pytest.mark.parametrize(
    "text",
    [
        "4,4,4",
        "A=4",
        "0," * 9 + "0",
        "4," * 9 + "-1",
        "4," * 9 + "1.5",
        "4," * 9 + "1e9",
        "4,,4,4,4,4,4,4,4,16",
    ],
)
def test_bad_shoes_are_refused(text):
    with pytest.raises(OddsError, match="shoe"):
        Shoe.parse(text)


def test_values_as_programs_give_them():
    by_card = {card: 16 if card == 10 else 4 for card in range(10, 0, -1)}
    game = Game(Rules(decks=np.int64(1)), by_card, seen=5)
    assert (type(game.rules.decks), game.shoe) == (int, Shoe.of(1).without("5"))
    assert game.advise(np.int64(16), np.int64(10)) == game.advise("16", "T")
    assert System.parse([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]).tags == System.parse("Hi-Lo").tags
    for bad in ({"seen": {5: 3}}, {"shoe": {1: 4}}, {"shoe": 6}, {"seen": None}):
        with pytest.raises(OddsError):
            Game(**bad)


def test_numbers_as_people_type_them():
    texts = ["1500", "1,500", "1 500", "1.5e3", "$1,500.00", "3000/2", "1500,0", "１５００"]
    assert {read_number(text, "It") for text in texts} == {1500}
    assert {read_payout(text) for text in ("3:2", "3 to 2", "1.5", "1,5", "6/4", 1.5)} == {
        Fraction(3, 2)
    }
    assert [show_amount(Fraction(x)) for x in ("-1234.5", "1/3", "7")] == ["-1,234.5", "1/3", "7"]


def test_points_between_thousands_are_never_guessed():
    assert read_number("1.000.000", "It") == 10**6
    with pytest.raises(OddsError, match="10 or 10000"):
        read_number("10.000", "It")


@pytest.mark.parametrize(
    "text", ["3:0", "0", "-1", "nan", "inf", "1e999999999", "9" * 5000, "3:2:1", ""]
)
def test_bad_payouts_are_refused(text):
    with pytest.raises(OddsError, match="payout"):
        read_payout(text)


def test_systems_by_name():
    names = ["hilo", "HI-LO", "ko", "Hi-Opt 1", "hi-opt-ii", "zen count", "omega2"]
    assert [System.parse(name).name for name in names] == [
        "Hi-Lo",
        "Hi-Lo",
        "KO",
        "Hi-Opt I",
        "Hi-Opt II",
        "Zen",
        "Omega II",
    ]


PIECES = [
    *"0123456789ATKdse,;:=/+-. %♠²٣",
    "10",
    "vs",
    "soft ",
    "1e9",
    "H17",
    "DAS",
    "SPL",
    "decks",
    "inf",
]
near_misses = st.lists(st.sampled_from(PIECES), max_size=24).map("".join)


@pytest.mark.parametrize(
    "read", [ask, Shoe.parse, Rules.parse, System.parse, read_payout, read_spread]
)
@MANY
@given(text=near_misses | st.text(max_size=30))
def test_any_text_is_read_or_refused_in_one_line(read, text):
    try:
        assert read(text) == read(text)
    except OddsError as error:
        assert str(error).isprintable()
        assert 20 < len(str(error)) < 500


@pytest.mark.parametrize(
    ("texts", "hand"),
    [
        ("6,8 of spades|6 and 8 of spades|6 8 spades|6,8 in spades|6,8♠|♠6,8|6s,8s", "8s,6s"),
        ("two sevens of hearts|pair of 7s in hearts|sevens of hearts|7,7, both hearts", "7h,7h"),
        ("6 of hearts, 8 of spades|6 of hearts, 8|6,8s|♠6 ♥8", "8,6"),
        ("A,J|jack and ace", "A,J"),
    ],
)
def test_no_suit_or_face_is_dropped(texts, hand):
    assert {str(read_hand(text)) for text in texts.split("|")} == {hand}

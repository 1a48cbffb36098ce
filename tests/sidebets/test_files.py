"""A designer's files, against dealing one deck card by card."""

import tomllib
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, OddsError
from odds.support.documents import Document
from tests.oracle import is_soft, total
from tests.samples import ROOT

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "shdc"]
SAMPLE = ROOT / "tests" / "saved" / "sidebet-1.toml"


def values(cards):
    return [min("A23456789TJQK".index(card[0]) + 1, 10) for card in cards]


def ranks(cards):
    return "".join(sorted(card[0] for card in cards))


def suits(cards):
    return {card[1] for card in cards}


def colours(cards):
    return {card[1] in "hd" for card in cards}


def bet_of(*patterns, top=""):
    hands = (f"[[hand]]\nname = 'h{n}'\npays = 1\n{each}\n" for n, each in enumerate(patterns, 1))
    return Document("mine.toml", f"{top}\n{''.join(hands)}")


def chances(game, *patterns):
    return [hand.chance for hand in game.sidebet(bet_of(*patterns)).hands.values()][:-1]


@pytest.mark.parametrize(
    ("pattern", "holds"),
    [
        ("cards = 'A,T'", lambda c: sorted(values(c)) == [1, 10]),
        ("cards = 'A,10'", lambda c: ranks(c) == "AT"),
        ("cards = ['T', 'K♠']", lambda c: "Ks" in c and values(c) == [10, 10]),
        ("contains = 'ace of spades'", lambda c: "As" in c),
        (
            "ranks = 'J,Q,K', colours = 'mixed'",
            lambda c: set(ranks(c)) <= set("JQK") and len(colours(c)) > 1,
        ),
        (
            "ranks = 'straight'",
            lambda c: (
                ranks(c)
                in ["2A", "23", "34", "45", "56", "67", "78", "89", "9T", "JT", "JQ", "KQ", "AK"]
            ),
        ),
        (
            "ranks = 'different', suits = 'mixed'",
            lambda c: c[0][0] != c[1][0] and len(suits(c)) > 1,
        ),
        ("suits = 'Clubs'", lambda c: suits(c) == {"c"}),
        ("color = 'red', total = '19+'", lambda c: colours(c) == {True} and total(values(c)) >= 19),
        ("hard_total = [2, '12-13']", lambda c: sum(values(c)) in (2, 12, 13)),
        ("soft = true, blackjack = false", lambda c: 1 in values(c) and 10 not in values(c)),
    ],
)
def test_the_players_cards(pattern, holds):
    hands = list(combinations(DECK, 2))
    expected = Fraction(sum(map(holds, hands)), len(hands))
    assert chances(Game("SD"), f"player = {{ {pattern} }}") == [expected]


def test_three_cards():
    found = chances(Game("SD"), "three = { ranks = 'pair' }", "three = { total = 21 }")
    threes = Counter(
        (len(set(ranks(cards))) == 2, total(values(cards)) == 21) for cards in combinations(DECK, 3)
    )
    pairs = threes[True, True] + threes[True, False]
    assert found == [Fraction(n, threes.total()) for n in (pairs, threes[False, True])]


def test_match_the_dealer():
    found = chances(Game("DD"), "match = { suited = 1, ranks = 2 }", "match = { ranks = '1+' }")
    hands = list(permutations(DECK[1:] + DECK, 2))  # Every upcard is like the ace of spades.
    best = sum("As" in hand and ranks(hand) == "AA" for hand in hands)
    some = sum("A" in ranks(hand) for hand in hands)
    assert found == [Fraction(n, len(hands)) for n in (best, some - best)]


def dealer_hands(upcard, left, h17):
    """{the dealer's cards: probability}."""
    drawing, done = {frozenset([upcard]): Fraction(1)}, {}
    while drawing:
        drawn = Counter()
        for hand, p in drawing.items():
            each = p / (len(left) - len(hand) + 1)
            for card in left - hand:
                drawn[hand | {card}] += each
        drawing = {}
        for hand, p in drawn.items():
            points = total(values(hand))
            draws = points < 17 or (h17 and points == 17 and is_soft(values(hand)))
            (drawing if draws else done)[hand] = p
    return done


DEALER = {
    "bust = true, suits = 'hearts'": lambda c: sum(values(c)) > 21 and suits(c) == {"h"},
    "size = 3, colours = 'same', suits = 'mixed'": lambda c: len(c) == 3 and suits(c) == set("hd"),
    "cards = 'T,6,6'": lambda c: sorted(values(c)) == [6, 6, 10],
    "cards = 'T,7'": lambda c: sorted(values(c)) == [7, 10],
    "contains = 'A,A'": lambda c: values(c).count(1) >= 2,
    "ranks = 'T,2,3', total = '22+'": lambda c: (
        set(values(c)) <= {2, 3, 10} and sum(values(c)) > 21
    ),
    "blackjack = true, colours = 'mixed'": lambda c: (
        sorted(values(c)) == [1, 10] and len(colours(c)) > 1
    ),
    "size = '5+'": lambda c: len(c) >= 5,
}


@pytest.mark.parametrize("player", [("6h", "Ad"), ("2s", "Qh")])
def test_the_dealers_hand_beside_the_players_cards(player):
    first = f"player = {{ cards = '{','.join(player)}' }}\nupcard = {{ cards = 'Kh' }}\n"
    found = chances(Game("SD"), *(f"{first}dealer = {{ {pattern} }}" for pattern in DEALER))
    expected = Counter()
    for hand, p in dealer_hands("Kh", frozenset(DECK) - {"Kh", *player}, h17=False).items():
        expected[next((key for key, holds in DEALER.items() if holds(hand)), None)] += p
    assert found == [expected[key] * 2 / (52 * 51 * 50) for key in DEALER]
    assert all(found)


def test_the_dealer_stands_on_a_soft_17_only_under_s17():
    pattern = "upcard = { cards = 'A' }\ndealer = { total = 17, soft = true, size = 2 }"
    assert chances(Game("SD S17"), pattern) == [Fraction(4 * 4, 52 * 51)]
    assert chances(Game("SD H17"), pattern) == [0]


def test_the_saved_sample_opens():
    bet = Game("inf").sidebet(SAMPLE)
    assert (bet.name, bet.hands["a six"].pays) == ("Sixes and busts", 0)
    assert bet.hit_rate == 1 - bet.hands["a six"].chance - bet.hands["loss"].chance


def test_a_bet_on_values_takes_any_shoe():
    assert chances(Game(shoe=(3, *[0] * 8, 5)), "player = { blackjack = true }") == [
        Fraction(15, 28)
    ]
    with pytest.raises(OddsError, match="picture cards"):
        chances(Game(shoe=(3, *[0] * 8, 5)), "player = { contains = 'K' }")


@pytest.mark.parametrize("pattern", ["three = { total = 6 }", "dealer = { bust = true }"])
def test_a_shoe_that_can_run_out(pattern):
    with pytest.raises(OddsError, match="run out"):
        chances(Game(shoe=(0, 2, *[0] * 8)), pattern)


ANY_20, SUITED_20 = "player = { total = 20 }", "player = { total = 20, suits = 'same' }"


@pytest.mark.parametrize(
    ("bet", "words"),
    [
        (
            bet_of(ANY_20, "player = { suts = 'same' }"),
            r"hand 2 \('h2'\): player: .*'suts'.* suits\?",
        ),
        (bet_of("player = { suits = 'green' }"), r"hand 1 .*player\.suits: .*'green'"),
        (bet_of("player = { cards = '7,7,7' }"), r"player\.cards: list 2, not 3"),
        (bet_of("three = { cards = '7,7' }"), r"three\.cards: list 3, not 2"),
        (bet_of("player = { total = '20-4' }"), r"player\.total: .*'20-4'"),
        (bet_of("player = { total = true }"), r"player\.total"),
        (bet_of("player = { size = 2 }"), r"player: Unknown key 'size'"),
        (bet_of("player = { colors = 'red', colours = 'red' }"), "twice"),
        (bet_of("player = 'Qh,Qh'"), "player: give a table"),
        (bet_of("dealer = { cards = 'A,K' }"), r"dealer\.cards: .*by value"),
        (bet_of("dealer = { ranks = 'same' }"), r"dealer\.ranks"),
        (bet_of("dealer = { bust = 'often' }"), r"dealer\.bust"),
        (bet_of(""), "hand 1 .*no pattern"),
        (bet_of(f"pays_as = 'h1'\n{ANY_20}"), "either pays"),
        (bet_of(ANY_20, SUITED_20), "hand 2 .*never be paid"),
        (bet_of("player = { total = 23 }"), "hand 1 .*never be paid"),
        (bet_of(*[ANY_20] * 41), "1 to 40"),
        (bet_of(), "hand"),
        (bet_of(ANY_20, top="format = 2"), "upgrade"),
        (bet_of(ANY_20, top="decks = 2"), "'decks'"),
        (bet_of(ANY_20, top="offered_against = 'K'"), "offered_against"),
        (Document("a.toml", f"[[hand]]\nname = 'Loss'\npays = 1\n{ANY_20}"), "another hand"),
        (Document("a.toml", f"[[hand]]\nname = 'a'\npays = -2\n{ANY_20}"), "pays: A pay runs"),
        (Document("a.toml", "[[hand"), "not TOML"),
    ],
)
def test_a_malformed_file_is_refused_by_place_and_key(bet, words):
    with pytest.raises(OddsError, match=words):
        Game("SD").sidebet(bet)


KEYS = ["cards", "contains", "ranks", "suits", "colours", "total", "soft", "size", "suited"]
VALUES = ["''", "'A,T'", "'same'", "'h'", "21", "-1", "1.5", "true", "[]", "[[7]]", "{}", "nan"]


@given(*map(st.sampled_from, (["player", "upcard", "dealer"], KEYS, VALUES)))
def test_any_pattern_is_valued_or_refused(group, key, value):
    try:
        (chance,) = chances(Game("SD"), f"{group} = {{ {key} = {value} }}")
    except OddsError as error:
        assert "hand 1" in str(error)
    else:
        assert 0 < chance <= 1


def test_a_printed_definition_reads_back(odds):
    odds("sidebet lucky-ladies --definition --output mine.toml")
    assert odds("sidebet mine.toml --decks 2") == odds("sidebet lucky-ladies --decks 2")
    assert "missing.toml" in odds.refusal("sidebet missing.toml")
    Path("mine.toml").write_text("wins = 3")
    assert "wins" in odds.refusal("sidebet mine.toml --definition")


def test_a_dict_is_read_as_its_file_is():
    assert Game().sidebet(tomllib.loads(SAMPLE.read_text("utf-8"))) == Game().sidebet(SAMPLE)
    hand = {"name": "a", "pays": Fraction(3, 2), "player": {"cards": (7, 7)}}
    bet = Game("1D").sidebet({"hand": (hand,)})
    assert bet.ev == Fraction(5, 2) / 221 - 1
    assert f"ev={bet.ev}," in repr(bet)


@pytest.mark.parametrize("bet", [{}, {"hand": None}, {(1, 2): 3}, {"hand": [{"name": "a", 1: 2}]}])
def test_a_malformed_dict_is_refused(bet):
    with pytest.raises(OddsError, match="side bet"):
        Game().sidebet(bet)

from fractions import Fraction

import pytest

from odds import Bonus, Game, OddsError, Rules
from odds.game.bonuses import MAX_BONUSES
from odds.game.settings import show_toml
from tests.samples import ROOT

GOOD = '[[bonus]]\ntotal = 21\npays = "1:1"\n'


def standing(rules, hand, **how):
    return Game(rules).advise(hand, "9", **how).actions["stand"].ev


def test_a_saved_file_of_format_2_opens_whole():
    saved = ROOT / "tests" / "saved" / "rules-2.toml"
    rules = Rules.parse(saved)
    assert (rules.doubles, rules.rescue, rules.dealer_22) == (2, True, "push")
    assert [(str(bonus), bonus.pays) for bonus in rules.bonuses] == [
        ("A,T of one suit", 2),
        ("7,7,7, unsplit", 3),
        ("19 to 21 in 5 or more cards, doubled too", Fraction(3, 2)),
    ]
    assert show_toml(rules.settings()) in saved.read_text()


def test_a_saved_file_of_format_3_opens_whole():
    changes = {"h17": False, "dealer_stands_on": 16, "never_split": "4,T", "ties_lose": "17-18"}
    saved = Rules.parse(ROOT / "tests" / "saved" / "rules-3.toml")
    assert saved == Rules.parse("australian-pontoon", **changes)


def test_a_plain_game_is_still_saved_in_format_1():
    assert show_toml(Rules.parse("vegas-h17").settings()).startswith("format = 1\n")


def test_own_bonuses_join_a_named_list():
    rules = Rules.read('bonuses = "21-wins"\n[[bonus]]\ncards = "7 7 7"\npays = 5')
    assert [standing(rules, hand) for hand in ("7,7,7", "T,4,7")] == [5, 1]


@pytest.mark.parametrize(
    ("hand", "how", "ev"),
    [
        ("6,7,8", {}, "3/2"),
        ("6h,7h,8h", {}, "2"),
        ("6♠ 7♠ 8♠", {}, "3"),
        ("6s,7s,8h", {}, "3/2"),
        ("6s,7s,8s", {"doubled": 1}, "2"),
        ("7s,7s,7s", {"after_split": 7}, "3"),
        ("2,3,4,5,7", {}, "3/2"),
        ("A,2,3,4,5,6", {}, "2"),
        ("A,A,2,3,4,5,5", {}, "3"),
        ("A,T", {"after_split": "A"}, "1"),
    ],
)
def test_spanish_21_pays_the_highest_match(hand, how, ev):
    assert standing("spanish-21", hand, **how) == Fraction(ev)


def test_a_bonus_never_lowers_a_natural():
    assert standing(Rules(bonuses=[{"cards": "A,T", "pays": "1:1"}]), "A,T") == Fraction(3, 2)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('cards = "6,7,8"', "bonus 2 needs the key pays"),
        ('pays = "2:1"', "bonus 2 names no hand"),
        ('cards = "6,7,X"\npays = 2', "bonus 2, key cards: 'x' is not a card"),
        ('cards = "6s,7s"\npays = 2', "bonus 2, key cards: .*suits"),
        ('cards = "T,T,T"\npays = 2', "bonus 2, key cards: .*bust"),
        ("total = 22\npays = 2", "bonus 2, key total"),
        ('total = "20-4"\npays = 2', "bonus 2, key total"),
        ("total = 21\npays = 0", "bonus 2, key pays"),
        ('total = 21\npays = "1:1001"', "bonus 2, key pays: .*1,000"),
        ('total = 21\nsuits = "same"\npays = 2', "bonus 2 has the key suits"),
        ('cards = "7,7"\nsuits = "red"\npays = 2', "bonus 2, key suits"),
        ('cards = "7,7"\ntotal = 14\npays = 2', "bonus 2 has both cards and total"),
        ('cards = "A,2,3,4,5,6"\nsuits = "same"\npays = 2', "bonus 2 .*limit is 5"),
        ("total = 21\nmincards = 5\npays = 2", "bonus 2 .*'mincards'. Did you mean min_cards"),
        ("total = 21\nafter_split = 2\npays = 2", "bonus 2, key after_split"),
    ],
)
def test_a_malformed_bonus_is_refused_by_place_and_key(keys, words):
    with pytest.raises(OddsError, match=words):
        Rules.read(f"{GOOD}[[bonus]]\n{keys}")


def test_the_number_of_bonuses_is_limited():
    assert len(Rules.read(GOOD * MAX_BONUSES).bonuses) == MAX_BONUSES
    with pytest.raises(OddsError, match=f"limit is {MAX_BONUSES}"):
        Rules.read(GOOD * (MAX_BONUSES + 1))


def test_suits_need_whole_decks():
    with pytest.raises(OddsError, match="no suits"):
        Game("spanish-21", "24,24,24,24,24,24,24,24,24,72")
    with pytest.raises(OddsError, match="do not hold 7s,7s"):
        Game("spanish-21 SD").advise("7s,7s", "9")


def test_the_largest_payout_stays_exact():
    """The play does not depend on the payout, so the edge is linear in it."""

    def edge(pays):
        rules = Rules(max_hands=1, bonuses=[{"cards": "9,9", "suits": "same", "pays": pays}])
        return Game(rules).edge("mimic")

    assert edge(10**6) - edge(1) == (10**6 - 1) * (edge(2) - edge(1)) != 0


def test_a_bonus_made_in_python_takes_the_words_of_a_file():
    keys = [{"cards": "A,J", "pays": "2:1"}, {"total": 21, "min_cards": 5, "pays": "3:2"}]
    assert Rules(bonuses=[Bonus(**each) for each in keys]) == Rules(bonuses=keys)

import pytest

from odds import Game, IndexPlay, IndexPlays, OddsError, Rules
from odds.game.hand import FIRST_BET, HIT, STAND, Bet, Hand, Total
from odds.game.notation.hands import read_hand
from odds.game.rulebook import rulebook
from odds.reading.charts import read_chart
from odds.support.documents import Document
from tests.counting.yardstick import CHART, INDICES, RULES

MORE = "16,9,surrender,-1\n8,6,double,2\nsoft 18,2,double,1\n99 vs 2,,split,-3\n"


@pytest.mark.parametrize(
    ("hand", "upcard", "index", "below", "above"),
    [
        ("T,4,2", 10, 0, "hit", "stand"),
        ("T,6", 10, 0, "surrender", "surrender"),
        ("T,5", 10, 0, "hit", "surrender"),
        ("T,3,2", 10, 4, "hit", "stand"),
        ("7,7", 10, 3, "hit", "surrender"),  # Not split, so played as 14.
        ("8,8", 9, -1, "split", "split"),  # Split, so not played as 16.
        ("5,5", 10, 4, "hit", "double"),
        ("4,4", 6, 2, "split", "split"),
        ("9,9", 2, -3, "stand", "split"),
        ("T,T", 6, 4, "stand", "split"),
        ("A,7", 2, 1, "stand", "double"),
        ("5,4,2", 1, 1, "hit", "hit"),
    ],
)
def test_a_hand_asks_its_questions_in_turn(hand, upcard, index, below, above):
    plays, rules = Game().index_plays(Document("more", INDICES.text + MORE)), Rules.parse(RULES)
    held, chart = read_hand(hand), read_chart(CHART)
    asked = rules, held, upcard, rulebook(rules).plays(held, upcard)
    assert [plays.at(count, chart)(*asked) for count in (index - 1, index)] == [(below,), (above,)]


def stands_on_16(*indices, count, bet=FIRST_BET):
    """Against a ten, where the chart hits. Each index is a count, and whether to stand below it."""
    plays = IndexPlays(tuple(IndexPlay(Total(16), 10, STAND, *each) for each in indices))
    strategy, hand = plays.at(count, read_chart(CHART)), Hand.of((10, 4, 2), bet=bet)
    return strategy(Rules.parse(RULES), hand, 10, (STAND, HIT)) == (STAND,)


@pytest.mark.parametrize(
    ("indices", "counts"),
    [
        ([(2, True)], [-1, 0, 1]),
        ([(0, False), (2, True)], [0, 1]),
        ([(0, True), (2, False)], [-1, 2, 3]),
    ],
)
def test_an_index_may_point_down_or_close_a_range(indices, counts):
    assert [count for count in range(-1, 4) if stands_on_16(*indices, count=count)] == counts


def test_a_free_hand_takes_no_index():
    assert stands_on_16((0, False), count=1)
    assert not stands_on_16((0, False), count=1, bet=Bet(risked=0, split_card=4))


def test_the_named_sets_are_the_published_ones():
    published = {play.place: play.index for play in Game().index_plays(INDICES)}
    derived = {play.place: play.index for play in Game(RULES).index_plays("I18 + Fab4")}
    assert derived == pytest.approx(published, abs=1)
    assert sum(derived[place] == index for place, index in published.items()) >= 19


def test_the_most_valuable_come_first():
    game = Game(RULES)
    every, top = game.index_plays("all").plays, game.index_plays("top-5").plays
    assert top == every[:5]
    assert [play.worth for play in every] == sorted((play.worth for play in every), reverse=True)
    assert str(every[0]) == "insurance: insure at +3 or more"


def test_ko_s_indices_are_running_counts_and_larger_tags_reach_further():
    (insurance,) = Game("DD no split", system="KO").index_plays("insurance", "50%")
    assert insurance.index == pytest.approx(3, abs=1)  # The system's own is +3.
    apc = Game("SD no split", system="Uston APC").index_plays("all", "50%")
    assert max(play.index for play in apc) > 15


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count indices --indices i19", "no set of indices"),
        ("count indices --indices top-0 --rules 1D,SP1", "top-1"),
        ("count indices --decks-left 3 --indices i18", "one depth"),
        ("count ramp --spread 1:1 --indices i18 --strategy optimal", "amend a chart"),
        ("count indices --rules switch", "Switch"),
        ("count removal --rules switch", "Switch"),
        ("count ramp --spread 1:1 --rules switch", "Switch"),
        ("chart --indices i18 --rules double-exposure", "Double Exposure"),
        ("chart --penetration 50%", "--indices"),
        ("count indices --decks inf", "infinite"),
    ],
)
def test_refusals(odds, line, cause):
    assert cause in odds.refusal(line)


def test_a_strategy_that_names_two_plays_takes_no_indices():
    with pytest.raises(OddsError, match="amend a chart"):
        Game("SD no split").ramp("1:1", "9/52", lambda *asked: asked[-1], indices=INDICES)

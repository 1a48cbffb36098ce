import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, OddsError
from odds.support.documents import Document
from tests.samples import ROOT

MEANT = {
    "insurance: insure at +3 or more",
    "16 vs T: stand at +0 or more",
    "T,T vs 6: split at +4 or more",
    "soft 19 vs 5: double at +1 or more",
    "13 vs 2: stand at -1 or more",
}
LAYOUTS = {
    "plain": 'hand,upcard,play,index\ninsurance,A,insure,3\n16,T,stand,0\n"T,T",6,split,4\n'
    "soft 19,5,double,1\n13,2,stand,-1\n",
    "no header": "insurance;A;insure;3\n16;10;S;0\nTT;6;P;+4\nA8;5;D;1\n13;2;S;−1\n",
    "titled, reordered and unquoted": "My Hi-Lo numbers\n\nHand,Dealer,TC,Action,Notes\n"
    "Insurance,,3+,Take,\n16,K,>=0,Stand,close\nT,T,6,4 or more,Split,x\nA,8,5,>0,Double down,x\n"
    "13,2,below -1,Hit,\n",
    "one column for the decision": "| # | Play | Index | Action |\n|--|--|--|--|\n"
    "| 1 | Insurance | +3 | |\n| 2 | 16 vs. 10 | 0 | stand |\n| 3 | 10,10 v 6 | +4 | split |\n"
    "| 4 | A,8 vs 5 | 0- | stand |\n| 5 | 13 vs 2 | -2 or less | hit |\n",
    "sentences": "Insurance at +3\n1. 16 vs 10: stand at 0 or higher\nSplit 10,10 vs 6 at TC +4\n"
    "- soft 19 v 5 double 1\n13 vs 2 stand -1\n",
    "grids": "Insurance +3\n\nStand\t2\t3\t4\t5\t6\t7\t8\t9\t10\tA\n13\t-1\n16\t\t\t\t\t\t\t\t\t0\n"
    "Soft doubling\n\t2\t3\t4\t5\t6\n19\t\t\t\t1\nSplits\t2\t3\t4\t5\t6\n10\t-\t-\t-\t-\t4\n",
    "json": '[{"hand": "insurance", "index": 3}, {"Hand": 16, "Dealer": 10, "play": "stand", '
    '"index": 0}, {"hand": "T,T vs 6", "play": "split", "index": 4}, {"hand": "A,8", "upcard": 5, '
    '"play": "double", "index": 0.5}, {"hand": 13, "upcard": 2, "play": "S", "index": -1}]',
}
GAME = "--rules '1D LS SP2' --penetration 50%"


def read(text, system="Hi-Lo"):
    return set(map(str, Game(system=system).index_plays(Document("mine.txt", text))))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_people_s_tables_say_the_same(layout):
    assert read(LAYOUTS[layout]) == MEANT


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "no index plays"),
        ("16,T,stand,soon", "line 2: 'soon' is not an index"),
        ("16,T,stand,", "empty cell"),
        ("16,T,,0", "no play is named"),
        ("16,T,dance,0", "'dance' is not a play"),
        ("16,T,split,0", "no pair"),
        ("16,T,insure,0", "no index play"),
        ("16,X,stand,0", "not a card"),
        ("25,T,stand,0", "bust"),
        ('"T,6",T,stand,0', "not for the cards"),
        ("insurance,T,insure,3", "against an ace"),
        ("16,T,stand,1e9", "not an index"),
        ("16,T,stand,5000", "runs from"),
        ("16,T,stand,0,4", "more cells"),
        ("16,T,stand,0\n16,10,stand,1", "says both"),
        ("16 vs T maybe stand 4", "line 2"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(rows, cause):
    with pytest.raises(OddsError, match=cause):
        read(f"hand,upcard,play,index\n{rows}\n")


def test_a_column_of_true_counts_is_not_taken_for_running_counts():
    with pytest.raises(OddsError, match="running count"):
        read("hand,upcard,play,TC\n16,T,stand,0", "KO")


def test_a_saved_file_opens():
    plays = Game().index_plays(ROOT / "tests/saved/indices-1.csv")
    assert len(plays) == 22
    assert "15 vs T: surrender at +0 or more" in map(str, plays)


@pytest.mark.parametrize("command", ["count indices", "chart"])
@pytest.mark.parametrize("form", ["csv", "json", "text", "markdown", "latex", "html"])
def test_every_format_reads_back(odds, command, form):
    written = odds(f"{command} --indices all {GAME} --format {form}")
    assert read(written) == set(map(str, Game("1D LS SP2").index_plays("all", "50%")))


def test_the_indices_at_one_depth_read_back_rounded_up(odds):
    written = odds("count indices 12 vs 4 --decks-left 3 --format csv")
    assert ",0.333" in written
    assert read(written) == {"12 vs 4: stand at +1 or more"}


WORDS = [
    *" ,;\t\n|[]<+-0",
    *[
        "16",
        "T",
        "T,T",
        "vs",
        "stand",
        "hit",
        "hand",
        "upcard",
        "play",
        "index",
        "insurance",
        "S",
        "2",
        "3",
        "4",
    ],
]


@given(
    st.sampled_from(list(LAYOUTS.values())), st.integers(0, 200), st.lists(st.sampled_from(WORDS))
)
def test_a_damaged_file_is_read_or_refused(text, at, words):
    try:
        assert read(text[:at] + "".join(words) + text[at + 3 :])
    except OddsError as error:
        refusal = str(error)
    else:
        return
    assert "mine.txt" in refusal

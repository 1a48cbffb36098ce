"""Index tables in the layouts that public ones have. Each holds the same six plays."""

import json
from pathlib import Path

import pytest

from odds import Game, OddsError
from odds.answers.wire import ask
from odds.game.strategy.indices import turns_down
from odds.support.documents import Document

# The hand, the upcard, the index, the usual play, and the deviation.
PLAYS = [
    ("Insurance", "A", 3, "No insurance", "Take insurance"),
    ("16", "10", 0, "Hit", "Stand"),
    ("10,10", "5", 5, "Stand", "Split"),
    ("11", "A", 1, "Hit", "Double"),
    ("13", "2", -1, "Stand", "Hit"),
    ("12", "4", 0, "Stand", "Hit"),
]
MEANT = {
    "insurance: insure at +3 or more",
    "16 vs T: stand at +0 or more",
    "T,T vs 5: split at +5 or more",
    "11 vs A: double at +1 or more",
    "13 vs 2: stand at -1 or more",
    "12 vs 4: stand at +0 or more",
}
ROWS = [
    {
        "n": number,
        "hand": hand,
        "up": up,
        "vs": hand if hand == "Insurance" else f"{hand} vs {up}",
        "i": index,
        "basic": basic,
        "dev": deviation,
        "side": "<" if deviation == "Hit" else "≥",
        "words": "below" if deviation == "Hit" else "at or above",
        "above": basic if deviation == "Hit" else deviation,
        "below": deviation if deviation == "Hit" else basic,
    }
    for number, (hand, up, index, basic, deviation) in enumerate(PLAYS, 1)
]


def lines(form, header=""):
    return "\n".join([header, *(form.format(**row) for row in ROWS)])


def table(header, form):
    return lines(f"| {form} |", f"| {header} |\n|{'---|' * (header.count('|') + 1)}")


def two_halves():
    halves = ["{n} | {vs} | {i:+}".format(**row) for row in ROWS]
    rows = (f"| {left} | | {right} |" for left, right in zip(halves, halves[3:], strict=False))
    return "\n".join(["| Rank | Play | Index | | Rank | Play | Index |", *rows])


def record(row):
    is_pair = "," in row["hand"]
    return {
        "name": row["vs"],
        "playerTotal": 20 if is_pair else row["hand"],
        "isPair": is_pair,
        "dealerUp": 11 if row["up"] == "A" else int(row["up"]),
        "basicAction": row["basic"],
        "deviationAction": row["dev"],
        "tcThreshold": row["i"],
        "description": f"Number {row['n']} of the 18",
    }


NOTES = """# Counting

| Cards | Tag |
|---|---|
| 2-6 | +1 |
| 7-9 | 0 |
| 10-A | -1 |

Insurance pays 2:1, and 16 vs 10 is the commonest of these.

## Deviations

{}

## Bets

| True count | Units |
|---|---|
| +2 | 4 |
| +3 | 8 |
"""
LAYOUTS = {
    "two plays": table("Hand | Index | Basic | Deviation", "{vs} | {i:+} | {basic} | {dev}"),
    "ranked": table("# | Play | Index | Basic Strategy | Deviation", "{n}|{vs}|{i}|{basic}|{dev}"),
    "signs": table("Situation | TC | Action", "{vs} | {side} {i:+} | {dev}"),
    "no play": table("Order | Play | Index", "{n} | {vs} | {i:+}"),
    "only the deviation": table("Hand vs. dealer | Deviation | Index (TC)", "{vs}|{dev}|{i:+}"),
    "the play beside the hand": table("Play | Index", "{vs} ({above}) | **{i:+}**"),
    "above and below": table(
        "Hand|Dealer|Index|Below|At or above", "{hand}|{up}|{i}|{below}|{above}"
    ),
    "headings that mislead": table("Play | Was | Index | True Count", "{vs}|{basic}|{dev}|{i}"),
    "another language": table("Main | Seuil | Jeu", "{vs} | {i:+} | {above}"),
    "remarks": table(
        "Hand | Action | Index | Gain | Why", "{vs}|{above}|{i}|0.0{n}|Tens, so hit less"
    ),
    "two halves": two_halves(),
    "among notes": NOTES.format(table("Hand | When | Do", "{vs} | TC {side} {i} | {dev}")),
    "a direction": lines('"{hand}",{up},{dev},{i},{words}', "player,dealer,action,tc,direction"),
    "no quotes": lines("{vs},{i},{above}", "Situation,Index,Action"),
    "aligned": lines("{vs:14}{i:<+6}{basic:15}{dev}", "Hand          TC    Basic          Play"),
    "dashes": lines("{vs} - {above} - {i}"),
    "terse": lines("{hand}-{up} {above} {i}"),
    "bullets": lines("- **{vs}**: {above} at TC {i:+} (otherwise {below})"),
    "numbered": lines("{n}. {vs} → {dev} if true count is {words} {i:+}"),
    "the count first": lines("TC {side} {i:+}: {dev} on {vs}"),
    "instead": lines("{vs}: {dev} instead of {basic} when TC {side} {i} (a favourite)"),
    "with no play": lines("{vs}: {i:+}"),
    "headings": "Insurance +3\nSplit\nTT v 5 +5\nDouble\n11 vs A +1\nStay\n16 vs 10 0\n"
    "Hit below\n13 vs 2 -1\n12 vs 4 0",
    "a heading that is not known": "Insurance 3+\nT,T vs 5 P 5\nDouble\n11 vs A +1\nThe rest\n"
    "16 vs 10 0\n13 vs 2 -1\n12 vs 4 0",
    "a chart with indices": "Insurance: 3+\nHard,2,3,4,5,6,7,8,9,10,A\n16,S,S,S,S,S,H,H,H,0+,H\n"
    "13,-2-,S,S,S,S,H,H,H,H,H\n12,H,H,-1-,S,S,H,H,H,H,H\n11,D,D,D,D,D,D,D,D,D,1+\n"
    "Pairs,2,3,4,5,6,7,8,9,10,A\nT,N,N,N,5+,N,N,N,N,N,N",
    "records": json.dumps({"system": "Hi-Lo", "deviations": list(map(record, ROWS))}),
    "records by key": json.dumps(
        {r["vs"].replace(" ", "_"): {"trigger": r["i"], "action": r["above"]} for r in ROWS}
    ),
    "a mapping": json.dumps({row["vs"]: row["i"] for row in ROWS}),
    "our own with its figures": lines(
        '"{hand}",{up},{above},{i},"{vs}",2.5,5/2,7,stand,hit,0.0001,',
        "hand,upcard,play,index,decision,true_count,true_count_exact,running_count,below,from,"
        "worth,worth_exact",
    ),
}


def read(text):
    return Game().index_plays(Document("mine.txt", text))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    plays = read(LAYOUTS[layout])
    assert set(map(str, plays)) == MEANT
    assert len(plays.notes) == 1


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("16-10 S 0", "16 vs T: stand at +0 or more"),
        ("16-10-S-4", "16 vs T: stand at +4 or more"),
        ("16 vs 10 - stand - 4", "16 vs T: stand at +4 or more"),
        ("13 vs 2 - stand - -1", "13 vs 2: stand at -1 or more"),
        ("13 vs 2: hit at −2 or lower", "13 vs 2: stand at -1 or more"),
        ("13 vs 2: stand (hit below) -1", "13 vs 2: stand at -1 or more"),
        ("13 vs 2: stand at -1 or more, hit below -1", "13 vs 2: stand at -1 or more"),
        ("Stand on a 16 against a 10 at 0 or higher.", "16 vs T: stand at +0 or more"),
        ("A8v6 Ds 1", "soft 19 vs 6: double at +1 or more"),
        ("Don't split 8,8 vs 10 at +8 or more", "8,8 vs T: split below +8"),
        ("hand,index,basic,deviation\n88 v T,8,split,stand", "8,8 vs T: split below +8"),
        ("Double A8 vs 6 @ +1 (H17)", "soft 19 vs 6: double at +1 or more"),
        ('{"surrender": {"15": {"10": 0}}}', "15 vs T: surrender at +0 or more"),
        ("13 vs 2 | -1 | Stand | Hit", "13 vs 2: stand at -1 or more"),
        ("Fab 4\n15 vs 9 +2", "15 vs 9: surrender at +2 or more"),
        ("hand;up;play;index\n16;T;S;0,5", "16 vs T: stand at +1 or more"),
        ("16 vs 10: stand at any positive count", "16 vs T: stand at +1 or more"),
        ("12 vs 4: hit at any negative count", "12 vs 4: stand at +0 or more"),
        ("15 vs 10: don't hit at +4 or more", "15 vs T: stand at +4 or more"),
        ("15 vs 10: stand at not less than 4", "15 vs T: stand at +4 or more"),
        ("15 vs 10: stand if 4 <= TC", "15 vs T: stand at +4 or more"),
        ("13 vs 2: hit if -1 > TC", "13 vs 2: stand at -1 or more"),
        ("13 vs 2: hit ⩽ &minus;2", "13 vs 2: stand at -1 or more"),
        ("13 vs 2 hit -2↓", "13 vs 2: stand at -1 or more"),
        ("13 vs 2: hit when the count drops below minus 1", "13 vs 2: stand at -1 or more"),
        ("hand,up,max_tc,action\n13,2,-2,H", "13 vs 2: stand at -1 or more"),
        ("hand,up,index,op,action\n15,10,3,gt,S", "15 vs T: stand at +4 or more"),
        ("hand,up,index,direction,action\n8s,10,8,down,P", "8,8 vs T: split below +8"),
        ("20 vs 5: split at +5", "T,T vs 5: split at +5 or more"),
        ("0: stand 16 vs 10", "16 vs T: stand at +0 or more"),
        ("With 16 facing a 10, stand at 0", "16 vs T: stand at +0 or more"),
        ("Take insurance with a true count of 3", "insurance: insure at +3 or more"),
        ("Insurence: 3+", "insurance: insure at +3 or more"),
        ("15 vs 10: SUR at TC >= 0 (hit if TC < 0)", "15 vs T: surrender at +0 or more"),
        ("17 vs A: stand at +2, surrender at +1 or less", "17 vs A: surrender below +2"),
        ("Hand,TC ≥,Basic,Deviation\n13 vs 2,-1,Stand,Hit", "13 vs 2: stand at -1 or more"),
        ("Even money at +3", "insurance: insure at +3 or more"),
        ('{"insuranceThreshold": 3}', "insurance: insure at +3 or more"),
        ("12 vs 3 - 2 - stand", "12 vs 3: stand at +2 or more"),
        ("13 vs 2: - 1", "13 vs 2: stand at -1 or more"),
        ("Double when count reaches:\n10 vs 10: 4", "10 vs T: double at +4 or more"),
        ("Surrender when count reaches\n15 vs 10 0", "15 vs T: surrender at +0 or more"),
        ("Give up:\n15 vs 10: 0", "15 vs T: surrender at +0 or more"),
        ("Stand on 16 vs 10 unless the count is negative.", "16 vs T: stand at +0 or more"),
        ("Hit 12 vs 3 except at +2 or more", "12 vs 3: stand at +2 or more"),
        ("Split 8,8 vs 10 unless TC >= 8", "8,8 vs T: split below +8"),
        ("TC +1\nTC +2\n12 vs 3 stand", "12 vs 3: stand at +2 or more"),
        ("At -2 or lower:\nHit 13 vs 2", "13 vs 2: stand at -1 or more"),
        ("Hand,Up,Play,TC >\n16,10,stand,0", "16 vs T: stand at +1 or more"),
        ("Hand,Up,Hit if TC ≤\n13,2,-2", "13 vs 2: stand at -1 or more"),
        ("Hand,Up,Play,TC (≥ or ≤)\n16,10,stand,0", "16 vs T: stand at +0 or more"),
        ("Hand,Up,Index,TC ≤ index,TC > index\n16,10,0,H,S", "16 vs T: stand at +1 or more"),
        ("Hand,Up,Index,At or below,Above\n16,10,0,H,S", "16 vs T: stand at +1 or more"),
        ("hand,up,tc_min,tc_max,action\n13,2,,-2,H", "13 vs 2: stand at -1 or more"),
        ("12 vs 3: stand +2, hit at or below", "12 vs 3: stand at +3 or more"),
        ("hand,up,index,direction,action\n15,10,4,above,S", "15 vs T: stand at +4 or more"),
        ("8,8 vs 10: split 0", "8,8 vs T: split at +0 or more"),
        ("6,6 vs 8 | -3 | Hit | Split", "6,6 vs 8: split below -3"),
        ("8,8 vs A | -2 | Split | Surrender", "8,8 vs A: surrender below -2"),
        ("11,A,1", "11 vs A: double at +1 or more"),
        ("7-9 0\n10-A -1\n10-A +4", "10 vs A: double at +4 or more"),
        ("Surrender,9,10\n15,2,", "15 vs 9: surrender at +2 or more"),
    ],
)
def test_one_play(text, meant):
    assert list(map(str, read(text))) == [meant]


@pytest.mark.parametrize(
    "title",
    [
        "6 decks, dealer stands on soft 17",
        "Dealer stands on all 17s",
        "Hi-Lo indices (no surrender)",
        "Illustrious 18 and Fab 4",
        "Double after split allowed",
        "Surrender not allowed",
        "Split to 4 hands",
        "Double your bet at TC +2",
    ],
)
def test_a_title_that_states_the_rules_gives_no_row_its_play(title):
    plays = read(f"{title}\n16 vs 10 0\n11 vs A +1")
    assert {play.play for play in plays} == {"stand", "double"}


@pytest.mark.parametrize(
    ("text", "decisions"),
    [
        ("12 vs 4-6: hit below 0", ["12 vs 4", "12 vs 5", "12 vs 6"]),
        ("Stand,2,3,4,5-6,7-A\n12,,,,-1,", ["12 vs 5", "12 vs 6"]),
        ("12 vs 2, 3: stand at +3", ["12 vs 2", "12 vs 3"]),
        ("15, 16 vs 10: stand at +4", ["15 vs T", "16 vs T"]),
        ("1,16 vs 10,0,stand\n2,15 vs 10,4,stand", ["16 vs T", "15 vs T"]),
    ],
)
def test_a_line_for_several_hands_or_upcards(text, decisions):
    assert [play.decision for play in read(text)] == decisions


def test_a_column_for_each_play():
    plays = read("Hand,Dealer,Stand at,Double at,Surrender at\n15,10,4,,0\n11,A,,1,")
    assert [play.note for play in plays] == ["S+4", "R+0", "D+1"]


def test_a_column_that_is_passed_over_is_named():
    plays = read("hand,upcard,play,index,rules\n11,A,double,1,S17")
    assert "nothing is taken from 'rules'" in plays.notes[0]


def test_it_says_how_it_read_the_file():
    assert read(LAYOUTS["two plays"]).notes == (
        "Read 'mine.txt': 6 index plays; 2 turn to hit below their count.",
    )
    assert "5 with no play named" in read(LAYOUTS["no play"]).notes[0]


def test_both_doors_say_how_a_file_was_read(odds):
    Path("mine.txt").write_text("13 vs 2 hit -1")
    said = "Read 'mine.txt': 1 index play; 1 turns to hit below its count."
    assert said in odds.run("chart --rules simple --indices mine.txt").stderr
    file = {"name": "mine.txt", "text": "13 vs 2 hit -1"}
    assert said in ask(json.dumps({"ask": "count indices", "indices": file}))


def test_a_row_that_turns_against_the_game_is_followed_with_a_warning():
    plays = read("13 vs 2: hit at -1 or more")
    assert list(map(str, plays)) == ["13 vs 2: stand below -1"]
    assert "'13 vs 2: stand below -1' turns against the game" in plays.notes[1]


def test_a_limit_that_no_index_can_hold_is_warned_of():
    assert "line 1 says '3+ cards only'" in read("16 vs 10 stand 0 (3+ cards only)").notes[1]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["6D H17 DAS LS", "6D S17 nDAS"])
def test_the_way_an_index_turns_is_that_of_the_derived_ones(rules):
    derived = Game(rules).index_plays("all").by_place
    turns = {place: own[0].below for place, own in derived.items() if len(own) == 1}
    assert any(turns.values())
    assert turns == {place: turns_down(place) for place in turns}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("16 vs 10 stand 0\n15 vs 10 stand", "line 2: '15 vs 10 stand' has no count"),
        ("16 vs 10 stand 0\n15 vs 10: stand at +4 in Reno", "line 2: .*reno"),
        ("16 vs 10 stand 0\n11 vs A double +1 (H17: -1)", "line 2"),
        ("16 vs 10 stand 0\n26-10 S 0", "line 2"),
        ("16 vs 10 stand 0 4", "two counts"),
        ("12 vs 4-6 stand", "has no count"),
        ("9, 7 vs 10 stand 0", "not for the cards"),
        ("16 vs 10 stand 0; 13 vs 2 stand -1", "several hands"),
        ("~~15 vs 10 stand +3~~", "not understood"),
        ("15 vs 10 stand 4\nsixteen vs ten stand 0", "line 2: cannot read"),
        ("15 vs 10 stand 4\nAgainst a 10, stand on 16 at 0 or more", "line 2: cannot read"),
        ("15 vs 10 stand 4\n16 contre 10: rester à 0", "line 2: cannot read"),
        ("hand,upcard,play,index\n15,10,S,4\n16,10,Stnd,O", "line 3: 'Stnd' is not a play"),
        ("hand,2,3,4,5,6\n13,-1,,,,\ntwelve,3,2,0,-2,-1", "line 3: the row 'twelve'"),
        ("14 vs 10 +3", "no play is named"),
        ("16 vs 10 0\n1l vs A +1", "line 2: cannot read"),
        ("16 vs 10 0\n12 vs Z 2", "line 2: cannot read"),
        ("16 vs 10 0\nYou should tkae insurance at +3", "line 2"),
        ("Hard,2,3,4,5,6\n13,-1,S,S,S,S\nl2,3,2,S,S,S", "line 3: the row 'l2'"),
        ("16 vs 10: SUR (or stand if no SUR) at TC >= 0", "not understood"),
        ("S 16 vs 10 0", "S may be soft or stand"),
        ("True Count | Plays\n+1 | 11 vs A double, 9 vs 2 double", "line 2: .* its own line"),
        ("Hand|Play|Hi-Lo|Zen\n16 vs 10|stand|0|1", "both hold counts"),
        ("Stand 2 3 4 5 6\n13 -1", "which cells are empty"),
    ],
)
def test_a_line_that_names_a_hand_is_used_or_refused(text, cause):
    with pytest.raises(OddsError, match=cause):
        read(text)

"""Right tables as programs print them: all of each is read, and agrees."""

import json
import pprint
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from odds import Game, OddsError, Rules
from odds.support.documents import Document
from tests.oracle.homemade import Homemade

GAME, MINE = Game(Rules(decks="inf")), Homemade("inf")
TABLE = {upcard: MINE.dealer_table()[upcard] for upcard in ("2", "7", "10", "A")}
FRAME = pd.DataFrame(TABLE).T.rename_axis(index="upcard", columns="final")
COUNTS = (FRAME * 10**5).round().astype(int)
LONG = FRAME.stack().rename("probability")


def lines(start, figure, between=", "):
    return "\n".join(
        start.format(upcard) + between.join(figure.format(*each) for each in row.items())
        for upcard, row in TABLE.items()
    )


DEALERS = {
    "csv": FRAME.to_csv(),
    "turned": FRAME.T.to_string(),
    "wrapped": FRAME.to_string(line_width=40),
    "numbered": FRAME.reset_index().to_csv(),
    "long": LONG.reset_index().to_string(),
    "figures first": LONG.reset_index().iloc[:, ::-1].to_csv(index=False),
    "figures between": COUNTS.stack().reset_index(name="count").iloc[:, [1, 2, 0]].to_string(),
    "upcards last": FRAME.reset_index().iloc[:, ::-1].to_csv(index=False),
    "grouped": LONG.to_string(),
    "percentages": (FRAME * 100).round(1).to_csv(),
    "decimal commas": FRAME.round(4).to_csv(sep=";", decimal=","),
    "html": FRAME.rename_axis(index=None, columns=None).to_html(),
    "records": FRAME.reset_index().to_json(orient="records"),
    "json": json.dumps(TABLE),
    "dict": pprint.pformat(TABLE, sort_dicts=False),
    "counts": COUNTS.map("{:,}".format).to_string(),
    "spaced thousands": COUNTS.map("{:,}".format).to_csv(sep=";").replace(",", "\xa0"),
    "sums": COUNTS.assign(All=COUNTS.sum(axis=1)).to_string(),
    "sizes": (FRAME + 0.001 * (FRAME > 0)).round(5).assign(trials=20_000).to_csv(),
    "counters": "\n".join(f"{up} {Counter(dict(row))}" for up, row in COUNTS.iterrows()),
    "named": lines("Dealer shows {}: ", "{}: {:.2%}"),
    "headed": lines("=== Upcard {} ===\n", "P({}) = {:.4f}", "\n"),
}


def check(text, **options):
    return GAME.check(Document("mine.txt", text), **options)


@pytest.mark.parametrize("layout", DEALERS)
def test_a_dealers_table(layout):
    found = check(DEALERS[layout])
    assert (found.agrees, len(found.figures)) == (True, 28)


@pytest.mark.parametrize(
    "table", [TABLE, FRAME, FRAME.T, LONG, LONG.to_dict(), FRAME.reset_index()]
)
def test_a_table_in_python(table):
    found = GAME.check(table)
    assert (found.agrees, len(found.figures)) == (True, 28)


@pytest.mark.parametrize(
    ("text", "action", "figures"),
    [
        ("upcard,21,bust\nA,0.3616,0.1153", None, 2),
        ("Bust rates\n6: 42.32%\n7: 26.23%", None, 2),
        ("Upcard 6: 42.32% bust\nUpcard 7: 26.23% bust", None, 2),
        ("upcard,hands,busts,bust rate\n6,1000,431,0.431\n7,4000,1040,0.26", None, 2),
        ("upcard,outcome,p\n6,bust,0.4232\n7,busted,0.2623", None, 2),
        ("ev,action,hand,upcard\n-0.5404,stand,16,10\n-0.5398,hit,16,10", None, 2),
        ("up  17  18  bust\n6  0.1654  0.1063  0.4232\nSeed  123  and  upwards", None, 3),
        ("Hands: 1000000\n17: 14.51%\nBlackjack: 4.73%\nBust: 28.16%", None, 3),
        ("Hard 16 vs 10: -0.5398\nA,7 vs 9: -0.1007", "hit", 2),
        ("Player 16, Dealer 10: stand=-0.5404 hit=-0.5398", None, 2),
        (
            "            9    10\nhard 16 -0.51 -0.54\nsoft 17 -0.15 -0.20\n     18 -0.10 -0.14",
            "hit",
            6,
        ),
    ],
)
def test_part_of_a_table(text, action, figures):
    found = check(text, action=action)
    assert (found.agrees, len(found.figures)) == (True, figures)


@pytest.mark.parametrize(
    ("command", "figures"), [("dealer --upcard A", 13), ("dealer", 91), ("ev --action stand", 280)]
)
@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "md", "html", "tex"])
def test_our_own_output(odds, command, figures, suffix):
    odds(f"{command} --decks inf --output ours.{suffix}")
    found = odds.json(f"check ours.{suffix} --decks inf")
    assert found["agrees"]
    assert len(found["figures"]) >= figures


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Nothing to see", "no table of figures"),
        ("[[0.13 0.14]\n [0.12 0.15]]", "no labels"),
        ("{2: {17: open('x')}}", "neither JSON nor a Python dict"),
        ("upcard,17,bust\n6,0.1654,0.42\n7,O.3686,0.26", "line 3, 'o.3686' is not a number"),
        ("upcard,17,bust\n6,0.1654,0.42\n12,0.3686,0.26", "line 3 has '12' where an upcard"),
        ("upcard,l7,18,bust\n2,140,135,354\n7,369,138,262", "heading 'l7' is not understood"),
        ("outcome,count,upcard\n17,9,2\nbust,8,2\nbust,7,X", "line 4 has 'X' where an upcard"),
        ("up  end  p\n6  17  0.1654\n6  18  0.1063\n6  19  0.1o6", "line 4 has figures"),
        (DEALERS["named"] + " or so", "line 4 has figures"),
        ("upcard,17,18,bust\n6,0.2 (0.1),0.1063,0.4232", "'0.2 .0.1.' is not a number"),
        (",2,3\n12,-0.25,-0.23", "which play with --action"),
        ("upcard,bust\n6,4232\n7,2623", "add --rounds"),
    ],
)
def test_a_bad_table_is_refused(text, cause):
    with pytest.raises(OddsError, match=cause):
        check(text)


def test_the_exit_status_is_the_verdict(odds):
    Path("mine.csv").write_text(DEALERS["csv"], "utf-8")
    lines = ["mine.csv --decks inf", "mine.csv", "missing.csv"]
    assert [odds.run(f"check {line}").exit_code for line in lines] == [0, 1, 2]

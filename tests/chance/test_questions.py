"""Reading a question, its limits, runs of rounds, and the answer at each door."""

import re
from fractions import Fraction
from itertools import groupby, product
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, OddsError, Rules
from odds.chance import runs
from odds.chance.expression import MAX_DEPTH, MAX_LENGTH, MAX_NUMBER, MAX_PRODUCTS
from odds.chance.query import Query
from odds.game.rulebook import DealerRule
from tests.samples import ACES_AND_EIGHTS, ROOT, TEN_RICH, oracle_for

GAME = Game(Rules(max_hands=2), TEN_RICH)
SMALL = f"--shoe {','.join(map(str, TEN_RICH))} --max-hands 2"


def test_figures_from_an_independent_evaluator():
    assert Game("SD").chance("blackjack or dealer_blackjack").chance == Fraction(1184, 12495)
    stiff = Game("DD").chance("12 <= start <= 16 and not soft", given="upcard >= 7")
    assert stiff.chance == Fraction(2711, 7004)
    bust = Fraction(16674395838503610450371, 59145560742900234888285)
    assert Game().chance("dealer_bust").chance == Game().dealer()["bust"] == bust


@pytest.mark.parametrize(
    "typed",
    [
        "Dealer Bust AND Upcard = 6",
        " dealer-bust and 6 == upcard ",
        "dealer_bust and upcard in [6]",
        "not not dealer_bust and 5 < upcard ≤ 6",
        "dealer bust == true and upcard*2=12",
    ],
)
def test_a_question_as_people_type_it(typed):
    assert GAME.chance(typed).chance == GAME.chance("dealer_bust and upcard == 6").chance > 0


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ("not pair or 10 <= first", "you are dealt no pair or your first card is at least T"),
        ("upcard not in (T, A)", "the upcard is not T or A"),
        ("win and (soft or pair)", "you win and (your first two cards are soft or you are dealt a"),
        ("player_bust or Player Total > 20", "you bust or your final total is more than 20"),
        (
            "6 > first and 7 >= second",
            "your first card is less than 6 and your second card is at m",
        ),
        ("net == 3/2", "your net result in bets is 1.5"),
    ],
)
def test_it_is_read_back_in_words(event, words):
    assert GAME.chance(event).words["event"].startswith(words)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dealer_busted", "dealer_bust"),
        ("'first == K'", "not told apart"),
        ("'upcard == 12'", "never 12"),
        ("'first == 1'", "An ace is A"),
        ("'dealer_total == 16'", "17 to 26"),
        ("'dealer_total == bust'", "as in dealer_bust"),
        ("'total in (21, blackjack)'", "no value of another fact"),
        ("total", "not true or false"),
        ("'first == 8 or 9'", "not true or false"),
        ("split", "play == split"),
        ("'play > hit'", "no order"),
        ("--mean play", "not a number"),
        ("win --given 'start == 4'", "never happens"),
        ("win --given 'upcard == 2'", "never happens"),
        ("--given pair", "no event"),
        ("--by first,first", "two different"),
        ("--by first,second,upcard", "two different"),
        ("--by first+1", "not one fact"),
        ("bust --per round", "one hand"),
        ("win --streak 5", "--rounds"),
        ("win --rounds 5", "--streak"),
        ("win --plot win.png", "--by"),
        ("win --rules switch", "Switch"),
        ("--mean net --per hand --rules BB+1 --strategy basic", "share one loss"),
    ],
)
def test_a_refusal_names_its_cause(odds, line, cause):
    assert cause in odds.refusal(f"chance {line} {SMALL}")


@pytest.mark.parametrize(
    "shoe", ["0,5,0,0,0,0,0,0,0,0", "0,0,0,0,0,0,0,0,0,3"], ids=["the dealer", "the deal"]
)
def test_a_shoe_that_runs_out_is_refused(shoe):
    with pytest.raises(OddsError, match="run out"):
        Game(shoe=shoe).chance("pair and dealer_bust")


@pytest.mark.parametrize(
    "text",
    [
        "__import__('pathlib').Path('ran').touch()",
        "open('ran', 'w')",
        "(lambda: open('ran', 'w'))()",
        "[open('ran', 'w') for first in (1,)]",
        "f'{open(chr(120), chr(119))}'",
        "first.__class__",
        "first[0]",
        "(first := 2)",
        "9 ** 9 ** 9 ** 9 > 1",
        "1 << 99999999 > 1",
        "pair # and soft",
        "pair; soft",
        "pair\nsoft",
        "pair\0",
        "first == 1j",
        "first == ...",
        "first < 1/0",
        "\ud800",
    ],
)
def test_nothing_is_run(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for place in ("event", "given", "mean", "by"):
        with pytest.raises(OddsError):
            GAME.chance(**{"event": "pair", place: text})
    assert not any(tmp_path.iterdir())


PIECES = "pair first play net hit A 2 1.5 0 and or not in is ( ) [ ] , < = ! + - * / . ' \\ : _ é"


@given(st.lists(st.lists(st.sampled_from(PIECES.split()), max_size=7), min_size=20, max_size=20))
def test_any_text_is_answered_or_refused(texts):
    facts = {"pair": True, "first": 2, "play": "hit", "net": Fraction(1, 2)}
    for pieces in texts:
        try:
            event = Query(DealerRule(), " ".join(pieces), None, None, None, None).event
        except OddsError:
            continue
        assert isinstance(event.value(facts), bool)


@pytest.mark.parametrize(
    ("asked", "most"),
    [
        (lambda n: {"event": "pair".ljust(n)}, MAX_LENGTH),
        (lambda n: {"event": "not " * (n - 1) + "pair"}, MAX_DEPTH),
        (lambda n: {"mean": "first" + " * 2" * n}, MAX_PRODUCTS),
        (lambda n: {"event": f"first < {n}"}, MAX_NUMBER),
        (lambda n: {"event": "pair", "streak": n, "rounds": 20_000}, runs.MAX_STREAK),
        (lambda n: {"event": "pair", "at_least": 9, "rounds": n}, runs.MAX_ROUNDS),
    ],
)
def test_each_limit_is_where_it_is_said_to_be(asked, most):
    assert GAME.chance(**asked(most)).per == "round"
    with pytest.raises(OddsError, match=f"{most:,}"):
        GAME.chance(**asked(most + 1))


@pytest.mark.parametrize("text", ["(" * 240 + "pair" + ")" * 240, "-" * 490 + "1", "(" * 10**6])
def test_deep_nesting_is_refused(text):
    with pytest.raises(OddsError, match="limit"):
        GAME.chance(text)


@given(st.fractions(0, 1, max_denominator=9), st.integers(1, 8), st.integers(1, 7))
def test_runs_against_every_sequence_of_rounds(chance, count, rounds):
    sequences = {
        hits: prod(chance if hit else 1 - chance for hit in hits)
        for hits in product((0, 1), repeat=rounds)
    }
    longest = {hits: max(sum(run) for _, run in groupby(hits)) for hits in sequences}
    streak = sum(p for hits, p in sequences.items() if longest[hits] >= count)
    at_least = sum(p for hits, p in sequences.items() if sum(hits) >= count)
    for given_chance, near in ((chance, Fraction), (float(chance), pytest.approx)):
        assert runs.streak(given_chance, count, rounds) == near(streak)
        assert runs.at_least(given_chance, count, rounds) == near(at_least)


def test_a_condition_may_be_met_by_either_of_its_parts():
    either = GAME.chance("upcard == 6 or pair").chance
    assert (
        GAME.chance("pair", given="upcard == 6 or pair").chance
        == GAME.chance("pair").chance / either
    )


def test_the_square_of_a_split_round_is_that_of_its_hands_together():
    nets = oracle_for(Rules(max_hands=2), TEN_RICH).outcomes()
    assert GAME.chance(mean="net * net").mean == sum(net**2 * p for net, p in nets.items())


def test_the_mean_allows_for_split_hands_that_share_one_loss():
    game = Game("SP2 BB+1", ACES_AND_EIGHTS)
    assert game.chance(mean="net").mean == -game.edge()


def test_an_early_surrender_is_played_before_the_peek():
    found = Game("SP2 ES", TEN_RICH).chance(by="play", given="dealer_blackjack")
    assert list(found.by) == ["surrender", "none"]


def test_a_long_run_is_in_floats_and_keeps_its_tail():
    exact = Fraction(sum(comb(2000, n) for n in range(1300, 2001)), 2**2000)
    ours = runs.at_least(Fraction(1, 2), 1300, 2000)
    assert isinstance(ours, float) and ours == pytest.approx(exact, rel=1e-11, abs=0)


def test_an_answer_has_a_percentage_one_in_so_many_and_the_fraction(odds):
    shown = odds("chance 'first == A' --shoe 5,0,0,0,0,0,0,0,0,15 --streak 2 --rounds 5000")
    assert shown.startswith("The chance that your first card is A")
    assert "25.0000%, or 1 in 4.00" in shown and "Exactly: 1/4" in shown
    assert "~100.0000%" in shown and "worked in floats" in shown


def test_floats_are_marked(odds):
    answer = odds.json(f"chance win --by pair --float {SMALL}")
    assert answer["chance"]["exact"] is None and not answer["estimated"]
    assert answer["chance"]["value"] == pytest.approx(GAME.chance("win").chance)


def test_each_common_question_is_a_command_that_answers(odds):
    commands = re.findall(r"  odds (chance .*)", odds("chance"))
    assert len(commands) == 12
    for command in commands:
        answer = odds.json(f"{command} {SMALL}")
        assert answer.keys() & {"chance", "mean", "by"}, command


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["chance --mean net --by first", "chance win --by start,upcard", "dealer --holding 6,6"]
)
def test_a_table_can_be_plotted(odds, tmp_path, line):
    pytest.importorskip("matplotlib")
    odds(f"{line} {SMALL.split(' --max')[0]} --plot table.svg")
    assert ("Final total" if "dealer" in line else "Chance" if "win" in line else "Mean") in (
        tmp_path / "table.svg"
    ).read_text()


def test_a_table_goes_into_pandas():
    pandas = pytest.importorskip("pandas")
    found = GAME.chance("win", mean="net", by=["upcard", "pair"])
    frame = pandas.DataFrame(found.rows())
    assert list(frame) == ["upcard", "pair", "share", "chance", "mean"]
    assert (frame["share"] * frame["mean"]).sum() == pytest.approx(-GAME.edge())


@pytest.mark.parametrize("no_blackjack", [False, True])
def test_the_dealer_overall(no_blackjack):
    oracle, cards = oracle_for(Rules(), TEN_RICH), {1: 2, 6: 3, 10: 14}
    parts = {
        outcome: sum(copies * oracle.dealer(card)[outcome] for card, copies in cards.items())
        for outcome in oracle.dealer(6)
    }
    parts["blackjack"] *= not no_blackjack
    overall = {outcome: part / sum(parts.values()) for outcome, part in parts.items()}
    assert GAME.dealer(no_blackjack=no_blackjack) == overall


def test_the_overall_row_stays_out_of_the_csv_of_cells(odds):
    assert "overall" in odds("dealer") and "overall" not in odds("dealer --format csv")


def test_the_dealer_goes_on_from_a_holding(odds):
    assert odds.json("dealer --holding T,6")["holding"]["bust"]["exact"] == "19/31"
    soft = odds.json("dealer --holding A,2,3 --decks inf --h17")["holding"]
    assert soft["17"]["exact"] == "4930485/62748517"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--holding T,T,T", "would have stopped"),
        ("--holding A,A,A,A,A --decks 1", "the shoe has 4"),
        ("--holding A,T --no-blackjack", "are a blackjack"),
        ("--holding T,6 --upcard 6", "leave the upcard out"),
    ],
)
def test_a_holding_that_cannot_be(odds, line, cause):
    assert cause in odds.refusal(f"dealer {line}")


@pytest.mark.slow
def test_the_manuals_twenty_answers(odds):
    manual = (ROOT / "docs" / "chance.md").read_text("utf-8")
    answers = re.findall(r"\? \| `(.*)` \| (.*) \|", manual)
    assert len(answers) == 20
    for line, answer in answers:
        assert answer in odds(f"chance {line}"), line

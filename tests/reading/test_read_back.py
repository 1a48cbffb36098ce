"""Every chart that the product writes reads back, whatever its game, cells and format."""

import random
from functools import reduce
from itertools import product
from operator import getitem

import pytest
from hypothesis import Phase, given, reject, settings
from hypothesis import strategies as st

from odds import Game, OddsError
from odds.answers.chart import ChartQuestion, chart_view
from odds.answers.setup import Setup
from odds.game.cards import UPCARDS
from odds.game.hand import TOTALS
from odds.game.strategy.cells import CELLS, stepped
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import (
    DEALER_TOTALS,
    DOUBLED,
    ROWS,
    VALUED,
    Cards,
    Extra,
    Pair,
    parts_of,
)
from odds.reading.charts import read_chart
from odds.report import charts
from odds.report.formats import render
from odds.report.model import Style
from odds.support.documents import Document
from tests.samples import ROOT, any_rules, cards_in, house_rules, small_shoes

SAVED = ROOT / "tests" / "saved"
FORMATS = ("text", "csv", "json", "markdown", "latex", "html")
EXTRAS = {
    "cards": [Cards((7, 6)), Cards((8, 6), "suited"), Cards((7, 7), "spades"), Cards((1, 5, 5))],
    "free": [Extra("free", total) for total in TOTALS],
    "switch": [Extra("switch", row) for row in VALUED],
    **{table: [Extra(table, total) for total in TOTALS[2:]] for table in DOUBLED},
}


def read(text):
    return read_chart(Document("chart", text))


def any_cell(row, chance):
    table, hands = parts_of(row)
    if table == "switch":
        return f"{chance.randint(-20, 20):+}"
    if isinstance(hands, Pair):
        return chance.choice([*CELLS])
    plain = ["S", "Ds", "F"] if table in DOUBLED else ["S", "H", "Ds", "Dh", "Rs", "Rh"]
    by_size = [chance.choice(plain)]
    while len(by_size) < 8:
        by_size.append(chance.choice(plain) if chance.random() < 0.02 else by_size[-1])
    return stepped(by_size)


@st.composite
def any_chart(draw):
    chance = random.Random(draw(st.integers()))
    extras = draw(st.sets(st.sampled_from([*EXTRAS]), max_size=3))
    columns = UPCARDS if "switch" in extras else chance.choice([UPCARDS, UPCARDS, DEALER_TOTALS])
    rows = [*ROWS, *(row for extra in sorted(extras) for row in EXTRAS[extra])]
    return Chart({(row, column): any_cell(row, chance) for row, column in product(rows, columns)})


@pytest.mark.parametrize("form", FORMATS)
@settings(max_examples=2, phases=[Phase.generate])
@given(any_chart(), st.sampled_from([40, 60, 80]))
def test_any_cells_at_any_width(form, chart, width):
    view, style = chart_view(chart), Style(width=width, colour=width == 60)
    if form == "html":
        text = charts.card(view._replace(blocks=charts.how_to_read(chart)), chart, {}, style)
    else:
        text = render(view, form, style)
    assert read(text) == chart


@settings(max_examples=3, phases=[Phase.generate])
@given(any_rules | house_rules, small_shoes(), st.sampled_from(FORMATS[2:]))
def test_the_chart_of_any_game_with_its_exceptions(rules, shoe, form):
    seen = map(
        str, cards_in(full - left for full, left in zip(Game(rules).shoe.counts, shoe, strict=True))
    )
    setup = Setup(changes=rules.settings(), seen=tuple(seen), use_float=True)
    question = ChartQuestion(setup=setup, exceptions=True)
    try:
        report = question.answer()
    except OddsError:  # A shoe that can run out.
        reject()
    for each in ("text", form):
        assert read(question.written(report, each, Style())) == question.chart


def test_totals_that_repeat_under_other_columns_stay_hard(odds):
    game = "--rules 'exposed, 5CC, DAN' --shoe 0,0,9,5,0,0,0,0,0,8"
    assert read(odds(f"chart {game} --format markdown")) == read(odds(f"chart {game} --format csv"))


@pytest.mark.parametrize(
    "changes",
    [{"exposed": True}, {"never_split": "A,8"}, {"dealer_stands_on": 19, "ties_lose": "19"}],
    ids=str,
)
@pytest.mark.slow
def test_a_house_rules_chart_in_every_format(changes):
    question = ChartQuestion(setup=Setup(changes=changes | {"decks": "inf"}, use_float=True))
    report = question.answer()
    assert {read(question.written(report, form, Style())) for form in FORMATS} == {question.chart}


def test_the_list_of_exceptions_is_no_chart(odds):
    with pytest.raises(OddsError, match="without --exceptions"):
        read(odds("chart --rules simple --exceptions --format csv"))


def test_charts_that_the_first_release_saved():
    saved = {read_chart(SAVED / f"chart-1.{suffix}") for suffix in ("txt", "md", "json")}
    assert saved == {Game("casual").chart()}


def test_charts_that_the_first_release_saved_with_their_exceptions():
    saved = {read_chart(SAVED / f"chart-1-exceptions.{suffix}") for suffix in ("txt", "md")}
    assert saved == {Game("simple").chart()}


@pytest.mark.parametrize(
    ("file", "path", "cell"),
    [
        ("spanish.txt", "hard/14/4", "S4"),
        ("spanish.txt", "exact cards/8,6 suited/5", "H"),
        ("spanish.txt", "doubled/hard/17/A", "F"),
        ("free-bet.md", "free/soft/20/6", "Ds"),
        ("free-bet.json", "hard/9/T", "Dh"),
        ("exposed.csv", "hard/19/hard 19", "H"),
        ("switch.csv", "switch/soft/blackjack/T", 100),
    ],
)
def test_saved_charts_of_variants(file, path, cell):
    assert reduce(getitem, path.split("/"), read_chart(SAVED / f"chart-2-{file}").tables) == cell

"""Every variant on the Hand, Table and Compare screens."""

import pytest
from playwright.sync_api import expect

from odds import Game, Rules
from odds.game.presets import USUAL_NAMES
from tests.web.jobs import press, settle, shows, shows_advice, stat, tap, unfold


def start(visit, server, preset):
    return visit(f"{server}#/hand?rules={preset}"), Game(Rules.parse(preset))


def test_suits_and_a_doubled_hand(visit, server):
    page, game = start(visit, server, "spanish-21")
    tap(page, "686")
    page.get_by_role("radio", name="♠").check()
    shows_advice(page, game.advise("6s,8s", "6"))
    press(page, "New hand")
    tap(page, "56T5")
    page.get_by_role("radio", name="Once").check()
    shows_advice(page, game.advise("5,6,5", "T", doubled=1))


def test_a_free_hand(visit, server):
    page, game = start(visit, server, "free-bet")
    tap(page, "897")
    unfold(page, "More about the hand")
    page.get_by_label("After a split?").select_option("8")
    page.get_by_label("On a free bet").check()
    shows_advice(page, game.advise("8,9", "7", after_split="8", free=True))
    expect(page.locator(".outcomes")).to_contain_text("22")


def test_both_of_the_dealers_cards(visit, server):
    page, game = start(visit, server, "double-exposure")
    tap(page, "T9T9")
    shows_advice(page, game.advise("T,9", "T,9"))


def test_two_hands_that_may_switch(visit, server):
    page, game = start(visit, server, "switch")
    tap(page, "T65T7")
    shows_advice(page, game.advise("T,6 and 5,T", "7"))
    page.get_by_role("link", name="6,5: double").click()
    shows_advice(page, Game(game.rules, seen="T,T").advise("5,6", "7"))


@pytest.mark.parametrize("preset", USUAL_NAMES)
def test_the_edge_and_the_chart(visit, server, preset):
    page = visit(f"{server}#/table?rules={preset}+1D")
    game = Game(Rules.parse(preset, decks=1))
    shows(stat(page, "House edge"), game.edge())
    settle(page)
    chart = game.chart()
    drawn = page.locator(".chart tbody td").all_text_contents()
    cells = [chart[row, column] for row in chart.lines for column in chart.columns]
    assert sorted(drawn) == sorted(cell.replace("-", "−") for cell in cells)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

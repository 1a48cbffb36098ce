"""Every variant on the Hand, Table and Compare screens."""

import pytest
from playwright.sync_api import expect

from odds import Game, Rules
from odds.game.presets import USUAL_NAMES
from tests.web.jobs import (
    close_sheet,
    enter,
    open_tab,
    press,
    settle,
    shows,
    shows_advice,
    stat,
    tap,
    unfold,
)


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


@pytest.mark.slow
def test_rarer_house_rules_are_set_in_the_form_and_printed_on_the_cloth(visit, server):
    page = visit(f"{server}#/hand?hand=5,6&dealer=T")
    page.locator("#rules").click()
    unfold(page, "Rule by rule")
    unfold(page, "House rules")
    page.get_by_label("A natural takes").select_option(label="Original (OBO)")
    expect(page.locator("dialog .problem:visible")).to_contain_text("With “A natural takes”")
    page.get_by_role("radiogroup", name="Dealer peeks").get_by_label("Ace").check()
    page.get_by_label("Dealer stands on").select_option("16")
    typed = {"Double on": "9-11,soft 19-20", "Never split": "4,5,T", "Ties that lose": "17-19"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    close_sheet(page)
    rules = "OBO, peek ace, S16, D9-11,soft 19-20, never split 4,5,T, ties lose on 17-19"
    shows_advice(page, Game(Rules.parse(rules)).advise("5,6", "T"))
    open_tab(page, "Play")
    for words in ("soft 16", "an ace only", "first bet only", "ties on 17-19", "Never split 4,5,T"):
        expect(page.locator(".cloth")).to_contain_text(words)


@pytest.mark.slow
def test_a_word_added_to_a_variant_overrules_what_it_implies_and_the_name_stays(visit, server):
    page = visit(f"{server}#/hand?rules=free-bet")
    page.locator("#rules").click()
    enter(page, "Shorthand", f"{Rules.parse('free-bet')} OBO")
    expect(page.locator(".chosen")).to_contain_text("Dealer does not check for blackjack")
    expect(page.locator("#rules b")).to_have_text("Free Bet, no peek, OBO")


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

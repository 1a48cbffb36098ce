"""The Chances screens and the Hand screen's coupon, against the library."""

import re

import pytest
from playwright.sync_api import expect

from odds import Game, Rules
from odds.answers.chance import COMMON
from tests.web.jobs import (
    COMMAND_LINE,
    downloaded,
    drop,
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

GAME, RULES = Game(Rules.parse("1D SP2")), "rules=1D+SP2"
INFINITE_DEALER = "upcard,17,bust\n6,0.16544,0.42315\n"
pytestmark = pytest.mark.slow


def choose(page, menu, words):
    page.get_by_label(menu, exact=True).select_option(label=words)


def shows_bars(page, values):
    bars = page.locator(".bars .figure")
    expect(bars).to_have_count(len(values))
    for at, value in enumerate(values):
        shows(bars.nth(at), value)


def refuses(field, words):
    expect(field).to_have_accessible_description(re.compile(words))
    expect(field.page.locator("main")).not_to_contain_text(COMMAND_LINE)


def test_a_phone_has_six_tabs_and_every_common_question_is_answered_in_sight(visit, server):
    page = visit(f"{server}#/hand?{RULES}")
    tabs = page.get_by_role("navigation", name="Screens").get_by_role("link")
    expect(tabs).to_have_count(6)
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=1)
    open_tab(page, "Chances")
    for words, asked in COMMON.items():
        page.get_by_role("link", name=words).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(words)
        found = GAME.chance(**asked)
        if found.by:
            shows_bars(page, [[*row.values()][-1] for row in found.by.values()])
        else:
            shows(page.locator(".stat .big .figure").last, found.chance)
        expect(page.locator(".answer .figure").first).to_be_in_viewport()
        expect(page.locator("main")).not_to_contain_text(re.compile("_|==|--"))


def test_a_question_is_made_from_menus_and_outlasts_a_reload_and_another_tab(visit, server):
    page = visit(f"{server}#/chances?{RULES}")
    unfold(page, "Make your own question")
    for words in ("The dealer busts", "You are dealt a pair"):
        choose(page, "The chance that: add a part", words)
    page.get_by_role("radio", name="Any of these").check()
    choose(page, "Given that: add a part", "The upcard…")
    choose(page, "Given that, part 1: how", "is at most")
    choose(page, "Given that, part 1: value", "6")
    choose(page, "A bar for each", "The upcard")
    choose(page, "The average of", "Your net result in bets")
    enter(page, "Rounds", "10")
    enter(page, "At least", "5")
    press(page, "See the answer")
    found = GAME.chance(
        "dealer_bust or pair", given="upcard <= 6", by="upcard", mean="net", at_least=5, rounds=10
    )
    shows(stat(page, "at least 5 times").first, found.at_least)
    open_tab(page, "Hand")
    open_tab(page, "Chances")
    page.reload()
    shows_bars(page, [row[name] for name in ("chance", "mean") for row in found.by.values()])
    unfold(page, "The figures as a table")
    assert [row["Upcard"] for row in downloaded(page, "Every row")] == list("23456")


def test_a_question_that_cannot_be_answered_says_why_and_keeps_its_entries(visit, server):
    page = visit(f"{server}#/chances?{RULES}&by=upcard&streak=lots&strategy=mimic")
    expect(page.locator(".answer")).to_contain_text("Choose what happens, to count it")
    unfold(page, "Change the question")
    expect(page.get_by_label("And within that").locator(":disabled")).to_have_text("The upcard")
    choose(page, "The chance that: add a part", "You lose")
    refuses(streak := page.get_by_label("In a row"), "^“In a row” must be a number, not 'lots'")
    expect(streak).to_have_value("lots")
    enter(page, "In a row", "3")
    refuses(page.get_by_label("Rounds", exact=True), "add “Rounds”")
    enter(page, "Rounds", "5")
    shows(
        stat(page, "running").first,
        GAME.chance("lose", streak=3, rounds=5, strategy="mimic").streak,
    )
    press(page, "Remove: How you play: Mimic")
    shows(stat(page, "running").first, GAME.chance("lose", streak=3, rounds=5).streak)


def test_an_event_that_no_menu_can_say_is_shown_as_its_link_wrote_it(visit, server):
    page = visit(f"{server}#/chances?{RULES}&event=first+%3C+second")
    shows(stat(page, "The chance").first, GAME.chance("first < second").chance)
    unfold(page, "Change the question")
    expect(page.locator(".clause")).to_have_text("first < second")


def test_was_i_unlucky(visit, server, barriers):
    page = visit(f"{server}#/luck?{RULES}")
    said = page.locator(".lead")
    enter(page, "By this much", "$300")
    enter(page, "Rounds played", "200")
    expect(page.get_by_text("If it is money, give the bet")).to_be_visible()
    enter(page, "Bet on each round", "10")
    expect(said).to_have_text(GAME.check(net=-30, rounds=200).explanation)
    expect(page.get_by_role("heading", name="Unlucky, but")).to_be_in_viewport()

    refuses(enter(page, "By this much", "+300"), "sign disagrees")
    page.get_by_role("radio", name="Up").check()
    expect(said).to_have_text(GAME.check(net=30, rounds=200).explanation)
    refuses(enter(page, "By this much", "-300"), "sign disagrees")
    refuses(enter(page, "By this much", "<b>lots"), "not '<b>lots'")
    assert barriers(page) == []

    page.goto(f"{server}#/luck?{RULES}&wins=300&pushes=80")
    enter(page, "Losses", "620")
    expect(said).to_have_text(GAME.check(wins=300, pushes=80, losses=620).explanation)
    expect(page.get_by_role("heading", name="Luck alone hardly")).to_be_visible()
    refuses(enter(page, "Rounds played", "20"), "add up to 1,?000")


@pytest.mark.parametrize("screen", ["chances", "check"])
def test_a_dropped_table_is_checked(visit, server, barriers, screen):
    page = visit(f"{server}#/{screen}")
    drop(page, "<b>.csv", INFINITE_DEALER)
    expect(page.locator(".lead")).to_contain_text("the figures for an infinite deck")
    expect(page.locator(".lead")).to_be_in_viewport(ratio=1)
    page.reload()
    shows(page.locator("tr", has_text="bust").locator(".figure"), Game().dealer("6")["bust"])
    assert barriers(page) == []
    drop(page, "<b>.csv", "milk")
    expect(page.locator(".upload").get_by_role("alert")).to_contain_text("<b>.csv")
    expect(page.locator("main")).not_to_contain_text(COMMAND_LINE)
    press(page, "Remove: Checking <b>.csv")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_pasted_table_of_evs(visit, server):
    page = visit(f"{server}#/check?{RULES}")
    ev = GAME.advise("T,6", "7").actions["hit"].ev
    page.get_by_label("Or paste it").fill(text := f'hand,7\n"T,6",{float(ev):.5f}')
    unfold(page, "More about the table")
    choose(page, "The table holds", "EVs of hitting")
    expect(page.get_by_role("heading", name="The table agrees")).to_be_visible()
    expect(page.locator(".givens")).to_contain_text("EVs of hitting")
    open_tab(page, "Hand")
    open_tab(page, "Check")
    expect(page.get_by_label("Or paste it")).to_have_value(text)


@pytest.mark.parametrize(
    ("rules", "kind", "name"),
    [("single-deck", "match", "Match play"), ("australian-pontoon", "free", "Free bet")],
)
def test_a_coupon(visit, server, rules, kind, name):
    page, game = visit(f"{server}#/hand?rules={rules}"), Game(Rules.parse(rules))
    tap(page, "99A")
    unfold(page, "Use a coupon")
    page.get_by_role("radio", name=name).check()
    page.get_by_label("A push takes it").check()
    shows_advice(page, game.advise_coupon(kind, "9,9", "A", lost_on_push=True))
    shows(stat(page, "It is worth"), game.coupon(kind, lost_on_push=True).value)
    expect(page.locator("main")).not_to_contain_text(COMMAND_LINE)
    with page.expect_download() as download:
        press(page, "Save the card to print")
    assert f"A {name.lower()} is worth" in download.value.path().read_text("utf-8")

    press(page, "New hand")
    enter(page, "Or type it", "T,6 vs T")
    shows_advice(page, game.advise_coupon(kind, "T,6", "T", lost_on_push=True))
    press(page, f"Remove: With a {name.lower()}; a push takes it")
    shows_advice(page, game.advise("T,6", "T"))


def test_a_coupon_is_refused_where_it_has_no_meaning(visit, server):
    page = visit(f"{server}#/hand?rules=switch&hand=T,6&other=5,T&dealer=T&coupon=match")
    expect(page.locator(".verdict")).to_contain_text("A coupon has no agreed meaning")
    settle(page)
    assert not COMMAND_LINE.findall(page.locator("main").text_content())

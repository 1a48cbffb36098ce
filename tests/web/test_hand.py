"""The Hand screen, and what all screens share, against `odds serve`."""

import re
from fractions import Fraction

from playwright.sync_api import expect

from odds import Game, Rules, Shoe
from odds.game.declarations import DECLARATIONS
from odds.report.cells import decimal
from tests.web.conftest import DESKTOP
from tests.web.jobs import (
    close_sheet,
    enter,
    hand_job,
    open_tab,
    press,
    settle,
    shows_advice,
    tap,
    unfold,
)


def test_the_hand_job(visit, server):
    hand_job(visit(server), "2D H17 LS")


def test_seen_cards_a_shoe_and_a_count(visit, server):
    page = visit(f"{server}#/hand?hand=T,6&dealer=T")
    page.get_by_role("radio", name="Seen").check()
    tap(page, "554")
    press(page, "Undo")
    shows_advice(page, Game(seen="5,5").advise("T,6", "T"))
    press(page, "Clear the seen cards")

    unfold(page, "Edit the shoe")
    enter(page, "5: cards in the shoe", "3")
    shoe = Shoe.parse("24,24,24,24,3,24,24,24,24,96")
    shows_advice(page, Game(Rules(), shoe).advise("T,6", "T"))
    press(page, "Use the full shoe")

    unfold(page, "Give a count")
    enter(page, "Running count", "6")
    expect(page.get_by_role("alert")).to_contain_text("A count needs a depth: add “Cards left”")
    enter(page, "Decks left", "2")
    shows_advice(page, Game(running_count=6, cards_left=104).advise("T,6", "T"))


def test_the_keyboard_a_link_back_and_reload(visit, server):
    page, game = visit(server, DESKTOP), Game()
    settle(page)
    page.keyboard.type("a79")
    shows_advice(page, game.advise("A,7", "9"))
    page.keyboard.type("k")
    shows_advice(page, game.advise("A,7,T", "9"))
    shows_advice(visit(page.url), game.advise("A,7,T", "9"))
    page.go_back()
    shows_advice(page, game.advise("A,7", "9"))
    open_tab(page, "Bankroll")
    open_tab(page, "Hand")
    page.reload()
    shows_advice(page, game.advise("A,7", "9"))


def test_a_typed_hand_can_take_a_card(visit, server):
    page = visit(server)
    enter(page, "Or type it", "K 2 versus 3")
    shows_advice(page, Game().advise("T,2", "3"))
    tap(page, "4")
    shows_advice(page, Game().advise("T,2,4", "3"))
    tap(page, "9")
    expect(page.locator(".verdict strong")).to_have_text("Bust")
    expect(page.locator(".refused, [aria-invalid], .problem:visible")).to_have_count(0)
    expect(page.locator("[data-action]")).to_have_count(0)


def test_bad_input_is_explained_beside_its_field_and_stays_text(visit, server):
    page, typed = visit(server), "<img src=x> vs 9"
    field = enter(page, "Or type it", typed)
    expect(field).to_have_accessible_description(re.compile("'<img'"))
    expect(field).to_have_value(typed)
    expect(page.locator("main img")).to_have_count(0)


def test_a_slow_answer_shows_progress_and_never_lands_on_a_newer_question(visit, server):
    page, held = visit(server), []
    page.route("**/answer", lambda route: held.append(route), times=1)
    tap(page, "T26")
    expect(page.get_by_role("progressbar")).to_be_visible()
    tap(page, "7")
    shows_advice(page, newer := Game().advise("T,2,7", "6"))
    held[0].fulfill(response=page.request.fetch(held[0].request))
    page.evaluate("fetch('setup.json')")
    shows_advice(page, newer)


def test_a_lost_server_is_reported_and_can_be_tried_again(visit, server):
    page = visit(server)
    page.route("**/answer", lambda route: route.abort(), times=1)
    tap(page, "T26")
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    press(page, "Try again")
    shows_advice(page, Game().advise("T,2", "6"))


def test_the_rules_form(visit, server):
    page = visit(f"{server}#/hand?hand=T,6&dealer=A")
    page.locator("#rules").click()
    press(page, "European")
    shows_advice(page, Game(Rules.parse("european")).advise("T,6", "A"))
    unfold(page, "Rule by rule")
    unfold(page, "House rules")
    for rule in DECLARATIONS.values():
        expect(page.get_by_label(rule.label, exact=True)).to_be_visible()
    page.get_by_label("Dealer hits soft 17").check()
    expect(page.locator("#rules small")).to_contain_text("H17")
    decks = enter(page, "Decks", "0")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("from 1 to 1,000")
    expect(decks).to_have_value("0")
    enter(page, "Decks", "2")
    shows_advice(page, Game(Rules.parse("european", h17=True, decks=2)).advise("T,6", "A"))
    close_sheet(page)
    page.go_back()
    shows_advice(page, Game().advise("T,6", "A"))


def test_figures_are_rounded_as_the_library_rounds_them(visit, server):
    values = [Fraction(n, 20_000) for n in (1, -1, 0, 29, -19_999)] + [
        Fraction(10**40 - 1, 2 * 10**44)
    ]
    written = visit(server).evaluate(
        "async (all) => { const { written, EV } = await import('./widgets/figure.js');"
        "return all.map((each) => written(each, EV).replace('−', '-')); }",
        [{"exact": str(value), "value": float(value)} for value in values],
    )
    assert written == [decimal(value, 4, signed=True) for value in values]

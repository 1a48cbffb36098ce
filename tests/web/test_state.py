"""Whatever bears on an answer is in sight, and nothing entered is dropped without a word."""

import re

import pytest
from playwright.sync_api import expect

from odds import Game, Rules
from tests.web.jobs import (
    close_sheet,
    enter,
    press,
    settle,
    shows,
    shows_advice,
    stat,
    tap,
    unfold,
)

ONE_DECK = Game(Rules.parse("single-deck"))
pytestmark = pytest.mark.slow


def lying(page):
    return page.locator(".laid .card").all_inner_texts()


def test_a_shoe_and_a_count_are_shown_by_the_answer_and_removed_there(visit, server):
    shoe = "24,24,24,24,20,24,24,24,24,96"
    page = visit(f"{server}#/hand?hand=T,6&dealer=T&shoe={shoe}&true_count=1&decks_left=0.5")
    page.locator("#rules").click()
    press(page, "Single Deck")
    close_sheet(page)
    givens = page.locator(".givens button")
    expect(givens).to_have_text([re.compile("308 cards, not the rules' 52"), re.compile("count 1")])
    expect(givens.last).to_be_in_viewport()
    for _ in range(2):
        givens.first.click()
    shows_advice(page, ONE_DECK.advise("T,6", "T"))
    page.locator("#brand").click()
    expect(page.locator("#rules b")).to_have_text("Single Deck")


def test_a_folded_entry_is_shown_by_the_answer(visit, server):
    page = visit(f"{server}#/bankroll?rules=simple&rounds=10&bankroll=10&progression=martingale")
    press(page, "Remove: Betting system: Martingale")
    ruin = Game(Rules.parse("simple")).risk(10, 2, 10).ruin
    expect(stat(page, "ruin")).to_contain_text(f"{ruin:.2%}")


def test_a_typed_total_keeps_its_points_and_stays_in_view(visit, server):
    page = visit(server)
    typed = enter(page, "Or type it", "16 vs 10")
    shows_advice(page, Game().advise("16", "T"))
    settle(page)
    for part in (typed, page.locator(".verdict strong")):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="Dealer").check()
    tap(page, "9")
    shows_advice(page, Game().advise("16", "9"))
    tap(page, "4")
    shows_advice(page, Game().advise("T,6,4", "9"))
    expect(page.get_by_text("Your hard 16 is taken as 10 and 6")).to_be_visible()

    enter(page, "Or type it", "16 vs what")
    tap(page, "4")
    expect(page.get_by_text("The 4 was not added")).to_be_visible()
    expect(typed).to_have_value("16 vs what")


def test_cards_tapped_before_a_typed_hand_is_read_wait_for_it(visit, server):
    page, held = visit(server), []
    page.route("**/answer", lambda route: held.append(route), times=1)
    page.get_by_label("Or type it").fill("12 vs 10")
    tap(page, "A3")
    expect(page.get_by_text("Waiting for the typed hand, to add A, 3")).to_be_visible()
    held[0].continue_()
    shows_advice(page, Game().advise("T,2,A,3", "T"))


def test_an_example_keeps_the_seen_cards_and_undo_takes_the_last_one_entered(visit, server):
    page = visit(f"{server}#/hand?seen=5,5")
    page.get_by_role("link", name="16 against a 10").click()
    shows_advice(page, Game(seen="5,5").advise("T,6", "T"))
    press(page, "New hand")
    page.get_by_role("radio", name="Dealer").check()
    tap(page, "923")
    page.get_by_role("radio", name="Seen").check()
    tap(page, "7")
    page.get_by_role("radio", name="You").check()
    for left in ("23955", "2955", "955", "55"):
        press(page, "Undo")
        assert lying(page) == list(left)


def test_a_second_hand_is_only_seen_once_the_rules_have_no_switch(visit, server):
    page = visit(f"{server}#/hand?rules=switch&hand=2,3&other=4,5&dealer=T")
    page.locator("#rules").click()
    press(page, "Single Deck")
    close_sheet(page)
    shows_advice(page, Game(ONE_DECK.rules, seen="4,5").advise("2,3", "T"))


@pytest.mark.parametrize(
    ("screen", "each"),
    [
        ("hand?hand=2,3,4,5&dealer=T", ".hand .laid"),
        ("bankroll?rules=simple&rounds=9&table_max=9&strategy=basic", ".givens button"),
        ("compare?rules=simple&game=1D+ND+SP1&game=2D+ND+SP1&game=3D+ND+SP1", ".games .round"),
        ("chances?event=soft+and+pair+and+blackjack", ".clause button"),
    ],
)
def test_a_double_tap_takes_one_thing_away(visit, server, screen, each):
    page = visit(f"{server}#/{screen}")
    settle(page)
    page.evaluate("document.querySelector('.chances-screen summary')?.click()")
    things = page.locator(each)
    before = things.count()
    things.first.dblclick()
    assert things.count() == before - 1


def test_a_double_tap_on_done_does_not_reach_the_tab_beneath(visit, server):
    page = visit(f"{server}#/hand", reduced_motion="reduce")
    page.locator("#rules").click()
    reached = """async (done) => {
      const { x, y, height } = done.getBoundingClientRect();
      done.click();
      await new Promise((closed) => (done.closest("dialog").onclose = closed));
      return document.elementFromPoint(x + 150, y + height / 2).closest("a")?.textContent;
    }"""
    (done := page.get_by_role("button", name="Done")).click(trial=True)
    assert done.evaluate(reached) is None


def test_too_many_seen_cards_are_marked_at_once(visit, server):
    page = visit(f"{server}#/hand?rules=single-deck&seen=9")
    page.get_by_role("radio", name="Seen").check()
    tap(page, "55555")
    expect(page.locator(".dealing").get_by_role("alert")).to_contain_text("4 of the card 5, not 5")
    expect(page.locator(".short")).to_have_text(["5"] * 5)
    page.locator(".short").first.click()
    expect(page.locator(".short, .problem:visible")).to_have_count(0)


def test_the_picker_takes_all_that_is_typed_or_stays_open(visit, server):
    page = visit(f"{server}#/hand?hand=T,6&dealer=A")
    page.locator("#rules").click()
    shorthand = page.get_by_label("Shorthand")
    expect(shorthand).to_have_value(offered := str(Rules()))
    shorthand.fill("8D H17 6;5")
    press(page, "Done")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("Unknown rule")
    expect(shorthand).to_be_focused()
    expect(page.locator("dialog")).not_to_contain_text(re.compile("odds rules|`"))
    shorthand.fill(f"{offered} H17")
    close_sheet(page)
    shows_advice(page, Game(Rules(h17=True)).advise("T,6", "A"))

    page.locator("#rules").click()
    shorthand.fill("8D 6;5")
    page.keyboard.press("Escape")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("Unknown rule")
    close_sheet(page, "Close")
    expect(page.locator("#rules b")).to_have_text("H17")


def test_back_closes_a_sheet_and_leaves_the_page_beneath(visit, server):
    page = visit(server)
    tap(page, "T6T")
    page.locator("[data-action=hit] .ev .figure").click()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    assert lying(page) == ["10", "6", "10"]

    page.locator("#rules").click()
    press(page, "Single Deck")
    shows_advice(page, ONE_DECK.advise("T,6", "T"))
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#rules b")).to_have_text("Single Deck")

    page.locator("#rules").click()  # A sheet that changes nothing leaves no step behind.
    close_sheet(page, "Close")
    page.go_back()
    shows_advice(page, Game().advise("T,6", "T"))
    page.go_back()
    expect(page.locator(".laid")).to_have_count(2)


def test_compare_cannot_remove_the_pages_own_rules(visit, server):
    page = visit(f"{server}#/compare?rules=simple&game=1D+ND+SP1&game=2D+ND+SP1")
    remove = page.get_by_role("button", name="Remove game")
    expect(remove).to_have_count(2)
    remove.first.click()
    expect(page.locator("#rules b")).to_have_text("Simple")
    shows(page.locator(".ev .figure").nth(1), Game(Rules.parse("2D ND SP1")).edge())


def wins(page, plan):
    win = f"{plan.win_per_hour:+.2f}".replace("-", "\u2212")
    expect(stat(page, "Win per hour")).to_contain_text(win)


def test_count_plans_for_the_rules_penetration_and_says_what_overrules_what(visit, server):
    game, table = Game(Rules.parse("1D")), {"penetration": "1/3", "indices": None}
    page = visit(f"{server}#/count?rules=1D&penetration=10%25&indices=none&ruin=5%25")
    page.locator("#rules").click()
    enter(page, "Shorthand", "1D 1/3")
    close_sheet(page)
    press(page, "Remove: 10% dealt, not the rules' 1/3")
    expect(page.get_by_label("Shoe dealt")).to_have_value("1/3")
    wins(page, game.plan(10_000, 15, 180, ruin="5%", **table))

    page.get_by_role("slider").last.fill("100")
    expect(page.get_by_text("not held to “Most risk of ruin”")).to_be_visible()
    unfold(page, "Your count")
    page.get_by_label("System", exact=True).select_option("KO")
    expect(page.get_by_text("the best bets have replaced your own")).to_be_visible()
    wins(page, Game(game.rules, system="KO").plan(10_000, 15, 180, ruin="5%", **table))


def test_sliders_offer_only_what_the_plan_takes_and_there_is_a_way_back(visit, server):
    count = f"{server}#/count?rules=1D&penetration=25%25&indices=none"
    page = visit(f"{count}&min_bet=150&max_bet=400&spread=0:0,1:200")
    lowest = page.get_by_role("slider", name="0 or less")
    lowest.press("ArrowRight")
    page.get_by_role("slider", name="Bankroll").press("Home")
    expect(page).to_have_url(re.compile("bankroll=400"))
    settle(page)
    expect(stat(page, "Win per hour")).to_be_visible()

    page.goto(f"{count}&spread=0:1,1:2")
    expect(page.get_by_role("alert")).to_contain_text("outside the limits")
    press(page, "Remove: Your own bets")
    expect(stat(page, "Win per hour")).to_be_visible()

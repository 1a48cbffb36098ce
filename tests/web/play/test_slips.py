"""Slips of the thumb at the table, and what it must not lose or misreport."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.conftest import DESKTOP
from tests.web.jobs import close_sheet, press
from tests.web.play.moves import cards, choose, ledger, library_game, play_through, ready, tap

pytestmark = pytest.mark.slow
TWO_TAPS = """async (choice) => {
  const box = document.querySelector(`[data-play=${choice}]`).getBoundingClientRect();
  const tap = () => document.elementFromPoint(box.x + 20, box.y + 20).click();
  const redrawn = new Promise((done) =>
    new MutationObserver(done).observe(document.querySelector(".dock"), { childList: true }));
  tap();
  await redrawn;
  tap();
}"""
OPEN_AND_TAP = """(opener) => {
  opener.click();
  const box = document.querySelector("dialog .primary").getBoundingClientRect();
  return document.elementFromPoint(box.x + 20, box.y + 20).textContent;
}"""


def two_plain_hands():
    return next(n for n in range(100) if library_game("standard", n, 1, 2)[0][0] == ["double"] * 2)


def test_a_double_tap_stands_one_hand_and_the_coach_says_which(visit, server):
    page = ready(visit(f"{server}#/play?seed={two_plain_hands()}", reduced_motion="reduce"))
    tap(page, "Hands 1")
    tap(page, "Deal")
    page.locator("[data-play=stand]").click(trial=True)
    page.evaluate(TWO_TAPS, "stand")
    expect(ready(page).locator(".coach")).to_contain_text("Hand 1 of 2.")
    assert ledger(page)["game"]["saved"]["moves"] == ["stand"]
    tap(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("Hand 2 of 2")


def test_a_double_tap_neither_answers_a_question_nor_dismisses_it(visit, server):
    page = visit(f"{server}#/progress", reduced_motion="reduce")
    clear = page.get_by_role("button", name="Clear", exact=True)
    assert clear.evaluate(OPEN_AND_TAP) != "Clear it all"
    close_sheet(page, "Keep what I have")
    page.set_viewport_size({"width": 360, "height": 1200})  # The sheet opens below the button.
    clear.dblclick()
    close_sheet(page, "Keep what I have")


def test_enter_after_a_chip_deals(visit, server):
    page = ready(visit(f"{server}#/play?seed=1", DESKTOP))
    tap(page, "Chip of 5")
    page.keyboard.press("Enter")
    expect(page.locator(".coins")).to_have_text("95")


def test_countdown_shows_the_tags_and_takes_no_empty_answer(visit, server):
    page = ready(visit(f"{server}#/drills?kind=countdown&seed=3"))
    expect(page.locator(".tags div")).to_have_text(["2 3 4 5 6+1", "7 8 90", "10 A\u22121"])
    for _ in range(55):
        page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Check")).to_be_disabled()
    expect(ready(page).locator(".score")).to_have_text("Countdown")


def test_a_drill_that_cannot_run_says_which_would(visit, server):
    page = visit(f"{server}#/drills?kind=true-count&rules=spanish-21")
    expect(page.get_by_role("alert")).to_contain_text("such as the standard game")
    press(page, "Change the rules")
    press(page, "Standard")
    close_sheet(page)
    expect(page.locator(".facts dd")).to_have_count(2)


def test_a_link_with_a_seed_asks_before_it_ends_a_hand(visit, server):
    page = ready(visit(f"{server}#/play?seed=1"))
    tap(page, "Deal")
    held = cards(page)
    page.goto(f"{server}#/play?seed=2")
    close_sheet(page, "Keep my game")
    assert cards(ready(page)) == held
    page.goto(f"{server}#/play?seed=2")
    close_sheet(page, "Start it")
    play_through(page, library_game("standard", 2, 1))


def test_the_table_is_dealt_as_deep_as_the_rules_say_or_says_that_it_is_not(visit, server):
    page = ready(visit(f"{server}#/play?rules=2D+5/6"))
    assert ledger(page)["game"]["terms"]["penetration"] == "5/6"
    page.goto(f"{server}#/play?rules=2D+50%25")
    expect(page.get_by_text("shuffles after 5/6, not the rules' 50%")).to_be_visible()
    tap(ready(page), "Table settings")
    page.get_by_label("Coins", exact=True).fill("500")
    press(page, "Apply")
    expect(page.get_by_text("“Coins” is for a new game")).to_be_visible()


def test_the_record_spans_games_and_tabs(visit, server):
    page = visit("about:blank")
    page.context.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto(f"{server}#/progress")
    expect(page.get_by_text(re.compile("agreed to keep them.*seven days"))).to_be_visible()
    other = page.context.new_page()
    other.goto(f"{server}#/play?seed=1")
    ready(other).get_by_label("Bet", exact=True).fill("98")
    tap(other, "Deal")
    choose(other, "stand")
    expect(other.locator(".coins")).to_have_text("2")
    assert other.evaluate("window.asked")
    other.goto(f"{server}#/play?seed=1")
    close_sheet(other, "Start it")
    play_through(other, library_game("standard", 1, 1))

    expect(page.get_by_text("After round 2: \u2212102 coins")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Export")
    (exported,) = json.loads(download.value.path().read_text("utf-8"))["tables"].values()
    assert exported["history"] == [100, 2, -2]


def test_a_players_own_hand_stays_above_the_buttons(visit, server):
    small = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
    page = ready(visit(f"{server}#/play?rules=spanish-21", small))
    tap(page, "Table settings")
    page.get_by_label("Neighbours").select_option(label="Four bots")
    page.get_by_label("Before too").check()
    close_sheet(page, "Start a new game")
    tap(page, "Hands 1")
    tap(page, "Hands 2")
    clear = """() => {
      const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
      return (box(".own [aria-current]") ?? box(".own")).bottom <= box(".controls").top + 1;
    }"""
    tap(page, "Deal")
    while (passive := page.locator("[data-play=stand], [data-play=decline]")).count():
        page.wait_for_function(clear, timeout=5000)
        choose(page, passive.get_attribute("data-play"))
    page.wait_for_function(clear, timeout=5000)


@pytest.mark.parametrize(
    ("seed", "hits", "said", "coins"),
    [(19, 1, "21 always wins", "102"), (13, 3, "Bonus: 21 in 5 or more cards pays 3:2", "103")],
)
def test_only_a_bonus_is_called_one_and_it_gives_its_rate(visit, server, seed, hits, said, coins):
    page = ready(visit(f"{server}#/play?rules=spanish-21&seed={seed}"))
    play_through(page, [(["hit"] * hits, coins)])
    expect(page.locator(".own .remark")).to_have_text(said)


def test_a_variants_cloth_says_what_is_special(visit, server):
    page = ready(visit(f"{server}#/play?rules=free-bet"))
    expect(page.locator(".cloth")).to_contain_text("Free doubles on hard 9 to 11")

import json
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from odds import Game
from tests.web.conftest import DESKTOP
from tests.web.jobs import COMMAND_LINE
from tests.web.play.moves import (
    cards,
    choose,
    ledger,
    library_game,
    play_through,
    ready,
    seed_with,
    stored,
    tap,
)

HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys(("10", "jack", "queen", "king", "ace"), -1)


def count_of(names):
    return sum(HI_LO.get(name.split()[0], 0) for name in names)


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("standard", {"split", "double", "insure"}),
        ("spanish-21", {"rescue"}),
        ("free-bet", {"split", "double"}),
        ("double-exposure", {"double"}),
        ("switch", {"switch"}),
        ("super-fun-21", {"split"}),
    ],
)
def test_seeded_rounds_pay_what_the_library_pays(visit, server, rules, wanted):
    seed = seed_with(rules, 3, wanted)
    page = ready(visit(f"{server}#/play?rules={rules}&seed={seed}"))
    play_through(page, library_game(rules, seed, 3))
    assert ledger(page)["rounds"] == 3


def test_three_hands_by_keyboard_with_a_reload_in_mid_hand(visit, server, barriers):
    ((choices, coins),) = library_game("standard", 1, 1, hands=3)
    page = ready(visit(f"{server}#/play?seed=1", DESKTOP, color_scheme="dark"))
    tap(page, "Hands 1")
    tap(page, "Hands 2")
    page.get_by_label("Bet", exact=True).press("Enter")
    for choice in choices:
        before = cards(ready(page))
        assert cards(ready(page.reload() and page)) == before
        page.keyboard.press({"split": "p", "insure": "y"}.get(choice, choice[0]))
    expect(page.locator(".coins")).to_have_text(coins)
    expect(page.locator(".own .result")).to_have_count(3 + choices.count("split"))
    assert barriers(page) == []


def test_the_coach_prices_a_mistake_and_links_to_its_working(visit, server, barriers):
    page = ready(visit(f"{server}#/play?seed=1"))
    tap(page, "Deal")
    assert cards(page) == ["king of clubs", "face-down card", "2 of hearts", "jack of spades"]
    assert barriers(page) == []
    choose(page, "stand")
    evs = {str(a): play.ev for a, play in Game().advise("T,2", "T").actions.items()}
    cost = float(2 * (evs["hit"] - evs["stand"]))
    expect(page.locator(".coach")).to_contain_text(f"Hit was better. That cost {cost:.2f} coins")
    assert ledger(page)["cells"] == {"hard 12|T": [1, 0, cost]}
    assert ledger(page)["missed"] == {"decisions": {"T,2 vs T": 2}}
    page.locator(".coach").get_by_role("link", name="Why").click()
    expect(page.locator(f'.hand-screen [data-exact="{evs["hit"]}"]').first).to_be_visible()


def test_a_bad_bet_is_refused_and_stays_typed(visit, server):
    page = ready(visit(f"{server}#/play?seed=1"))
    page.get_by_label("Bet", exact=True).fill("500")
    tap(page, "Deal")
    expect(page.get_by_role("alert")).to_have_text("Bet from 1 to 100.")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("500")
    for chip in (25, 5, 5):
        tap(page, f"Chip of {chip}")
    tap(page, "Deal")
    expect(page.locator(".coins")).to_have_text("65")


def test_counting_asks_for_the_count_and_grades_the_bet(visit, server):
    page, seen = ready(visit(f"{server}#/play?seed=4")), []
    tap(page, "Table settings")
    page.get_by_label("I keep it").check()
    page.get_by_label("Your plan").fill("0:3")
    tap(page, "Apply")
    expect(page.get_by_role("dialog")).to_have_count(0)
    while not page.get_by_label("Running count").count():
        tap(page, "Deal")
        expect(page.locator(".coach")).to_contain_text("2 is too little: the plan bets 6")
        while (passive := page.locator("[data-play=stand], [data-play=decline]")).count():
            choose(page, passive.get_attribute("data-play"))
        seen += cards(page)
    page.keyboard.type(str(count_of(seen)))
    tap(page, "Check")
    expect(page.locator(".coach")).to_contain_text("Right: the running count")
    assert ledger(page)["scores"]["counts"] == [1, 1]


def test_the_dashboard_adds_up_and_its_data_moves(visit, server, barriers, tmp_path):
    page = ready(visit(f"{server}#/play?seed=1"))
    play_through(page, game := library_game("standard", 1, 4))
    page.get_by_role("link", name="Progress", exact=True).click()
    expect(page.locator(".split .sum")).to_have_count(3)
    edge, mistakes, luck = (
        float(re.sub(r"[^\d.-]", "", text.replace("\u2212", "-")))
        for text in page.locator(".split .sum").all_inner_texts()
    )
    assert edge == pytest.approx(-8 * Game().edge(), abs=0.005)
    assert edge + mistakes + luck == pytest.approx(Fraction(game[-1][1]) - 100, abs=0.015)
    expect(page.locator(".errors .often").first).to_contain_text("1 wrong of 1")
    assert barriers(page) == []
    before = stored(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    download.value.save_as(tmp_path / "mine.json")
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Clear it all").click()
    expect(page.get_by_text("You have not played a round")).to_be_visible()
    page.locator("[type=file]").set_input_files(tmp_path / "mine.json")
    expect(page.locator(".split .sum")).to_have_count(3)
    assert json.loads(stored(page)) == json.loads(before)


def test_the_drills(visit, server, barriers):
    page = ready(visit(f"{server}#/drills?seed=3"))
    assert [name.split()[0] for name in cards(page)] == ["3", "7", "5"]
    choose(page, "double")
    expect(page.locator(".coach")).to_contain_text("Hit was better")
    assert ledger(page)["missed"]["decisions"] == {"7,5 vs 3": 2}
    assert barriers(page) == []

    page.get_by_label("True count").check()
    expect(page.locator(".facts dd")).to_have_count(2)
    running, decks = page.locator(".facts dd").all_inner_texts()
    page.keyboard.type(str(Fraction(running.replace("\u2212", "-")) // Fraction(decks)))
    tap(page, "Check")
    expect(page.locator(".score")).to_contain_text("1 of 1 right")

    page.get_by_label("Countdown").check()
    page.get_by_label("Three").check()
    tap(page, "Start")
    seen = []
    while shown := cards(page):
        seen += shown
        page.keyboard.press("Enter")
    assert 44 <= len(seen) == len(set(seen)) <= 49
    page.keyboard.type(str(count_of(seen)))
    tap(page, "Check")
    expect(page.locator(".score")).to_contain_text("1 of 1 right")
    assert ledger(page)["fastest"] > 0

    page.get_by_label("Indices").check()
    expect(page.locator(".facts dt")).to_have_text("True count")
    page.locator(".dock button").last.click()
    expect(page.locator(".coach")).to_contain_text("or more; the true count is")


def test_the_static_site_plays_and_drills(visit, site):
    seed = seed_with("spanish-21", 2, {"split", "double"})
    page = ready(visit(f"{site}#/play?rules=spanish-21&seed={seed}"))
    play_through(page, library_game("spanish-21", seed, 2))
    page.goto(f"{site}#/drills?seed=3")
    choose(page, "double")
    expect(page.locator(".coach")).to_contain_text("Hit was better. That cost 0.23 bets")
    page.get_by_label("Indices").check()
    expect(page.locator(".facts dt")).to_have_text("True count")
    page.get_by_role("link", name="Friends").click()
    expect(page.get_by_text("Playing with friends needs a server")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text(COMMAND_LINE)

"""The Table, Compare, Bankroll and Count screens against `odds serve`, and everyone's access."""

import re

import pytest
from playwright.sync_api import expect

from odds import Game, Rules
from tests.web.conftest import DESKTOP, PHONE
from tests.web.jobs import (
    USUAL_CHART,
    downloaded,
    drop,
    enter,
    press,
    settle,
    shows,
    stat,
    table_job,
)


def test_the_table_job(visit, server):
    table_job(page := visit(server), "2D H17 LS")
    page.reload()
    shows(stat(page, "Your chart"), Game(Rules.parse("2D H17 LS")).edge(USUAL_CHART))
    expect(visit(page.url).get_by_role("alert")).to_contain_text("cannot carry a file")


def test_a_dropped_file_that_is_no_chart(visit, server):
    page = visit(f"{server}#/table?rules=simple", DESKTOP)
    drop(page, "<b>.txt", "milk")
    expect(page.locator(".upload").get_by_role("alert")).to_contain_text("<b>.txt")


def test_the_chart_by_keyboard_as_a_file_and_on_paper(visit, server, odds):
    page = visit(f"{server}#/table", DESKTOP)
    page.get_by_role("button", name="hard 4 against 2").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_have_accessible_name("Hard 5 against 3")
    page.keyboard.press("Escape")
    lines = [",".join(row.values()) for row in downloaded(page, "Basic strategy")]
    assert sorted(map(sorted, lines)) == sorted(
        map(sorted, odds("chart --format csv").splitlines()[1:])
    )

    page.evaluate("() => { window.print = () => (window.printed = true) }")
    press(page, "Print the card")
    assert page.evaluate("window.printed")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_the_compare_job(visit, server):
    page = visit(f"{server}#/compare?rules=2D&game=2D+H17")
    edges = page.locator(".ev .figure")
    first, second = (Game(Rules.parse(rules)).edge() for rules in ("2D", "2D H17"))
    shows(page.locator("tr", has_text="Dealer hits soft 17").locator(".figure"), second - first)
    press(page, "Add a game")
    press(page, "Free Bet")
    press(page, "Done")
    for at, edge in enumerate([first, second, Game(Rules.parse("free-bet")).edge()]):
        shows(edges.nth(at), edge)
    press(page, "Remove game B")
    expect(edges).to_have_count(2)


def test_the_bankroll_job(visit, server):
    page = visit(f"{server}#/bankroll?rules=casual&rounds=200")
    enter(page, "Bankroll", "40")
    risk = Game(Rules.parse("casual")).risk(40, 2, 200)
    expect(stat(page, "ruin")).to_have_text(f"≈ {risk.ruin:.2%}")
    expect(page.locator(".plot polygon")).to_have_count(2)
    last = downloaded(page, "The range of luck")[-1]
    assert list(map(float, last.values())) == [200, *(40 + x for x in risk.percentiles.values())]
    stat(page, "ruin").click()
    expect(page.get_by_role("dialog")).to_contain_text("not exact")
    press(page, "Close")

    bet = enter(page, "Bet", "lots")
    expect(bet).to_have_accessible_description(re.compile("'lots'"))
    expect(bet).to_have_value("lots")
    expect(page.locator(".plot")).to_have_count(0)


def test_the_count_job(visit, server):
    game, table = Game(Rules.parse("1D")), {"penetration": "25%", "indices": "i18"}
    page = visit(f"{server}#/count?rules=1D&penetration=25%25")

    def follows(plan):
        win = f"{plan.win_per_hour:+.2f}".replace("-", "−")
        expect(stat(page, "Win per hour")).to_have_text(f"≈ {win}")
        expect(stat(page, "ruin")).to_have_text(f"≈ {plan.risk_of_ruin:.1%}")

    follows(game.plan(10_000, 15, 180, **table))
    sixteen = page.get_by_role("button", name="hard 16 against T")
    [index] = (p.index for p in game.index_plays(**table) if p.decision == "16 vs T")
    expect(sixteen).to_contain_text(f"[S{index:+}]")

    page.get_by_role("slider", name="Bankroll").press("ArrowRight")
    follows(best := game.plan(15_000, 15, 180, **table))
    page.get_by_role("slider", name="+2", exact=True).fill("175")
    bets = {count: best.spread.bet(count) for count in range(-10, 20)} | {2: 175}
    spread = ",".join(f"{count}:{bet}" for count, bet in bets.items())
    follows(own := game.plan(15_000, spread=spread, **table))
    page.reload()
    follows(own)
    press(page, "Go back to the best bets")
    follows(best)


SCREENS = [
    "hand",
    "hand?hand=8,8&dealer=A&seen=5&working=1",
    "hand?hand=T,6&dealer=T&true_count=2",
    "hand?hand=T,6&dealer=T&coupon=match&rules=1D",
    "table",
    "compare",
    "chances",
    "chances?event=pair+or+upcard+==+A&given=not+soft&by=play,soft&mean=net&rules=1D+SP2",
    "luck?net=30&rounds=200",
    "bankroll",
    "check?table=gone.csv",
    "count?rules=1D&penetration=25%25",
]


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_every_screen_is_accessible_and_fits(visit, server, barriers, device, scheme):
    page = visit(server, device, color_scheme=scheme, reduced_motion="reduce")

    def check(where):
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        page.evaluate("new Promise(requestAnimationFrame)")
        settle(page)
        page.wait_for_function(
            "() => document.getAnimations().every((a) => a.playState != 'running')"
        )
        assert barriers(page) == [], where
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    for screen in SCREENS:
        page.goto(f"{server}#/{screen}")
        expect(page.locator(f".{screen.split('?')[0]}-screen")).to_be_visible()
        check(screen)
    page.locator("#rules").click()
    check("the rules picker")

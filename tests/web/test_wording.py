"""The page says things in players' words, where they can be read."""

import re

import pytest
from playwright.sync_api import expect

from odds import Game, Rules
from odds.web.page import STATIC
from tests.web.jobs import COMMAND_LINE, close_sheet, press, settle

pytestmark = pytest.mark.slow


def sheets_of_paper(page):
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")]


def test_no_message_names_a_flag_or_a_command(visit, server):
    page = visit(server)
    for screen in (
        "hand?rules=Zappit&hand=T,6&dealer=T",
        "hand?rules=6D+5/6&hand=T,6&dealer=T",
        "hand?rules=switch+exposed&hand=T,6&dealer=T",
        "hand?typed=T,6+and+5,T+vs+7",
        "hand?hand=A,5,2&dealer=6&after_split=A",
        "table?rules=simple",
        "bankroll?rules=simple&rounds=10",
        "count?rules=switch",
        "count?rules=1D+6:5&penetration=25%25&indices=none",
        "compare?rules=simple&game=nonsense",
        "drills?rules=switch&kind=indices",
    ):
        page.goto("about:blank")
        page.goto(f"{server}#/{screen}")
        settle(page)
        assert not COMMAND_LINE.findall(page.locator("main").text_content()), screen


def test_the_picker_gives_rules_in_words_and_sets_the_programmers_games_apart(visit, server):
    page = visit(server)
    page.locator("#rules").click()
    press(page, "Free Bet")
    for words in ("Dealer hits soft 17", "Dealer 22 pushes", "Free splits, except tens"):
        expect(page.locator(".chosen")).to_contain_text(words)
    expect(page.get_by_role("group", name="programmers")).to_contain_text("Gymnasium")
    expect(page.get_by_role("group", name="Blackjack", exact=True)).not_to_contain_text("Gymnasium")


def test_compare_says_where_to_sit_and_orders_the_rules_by_cost(visit, server):
    page = visit(f"{server}#/compare?rules=1D+H17+6:5+nDAS+SP2&game=1D+SP2")
    wins = f"{-100 * float(Game(Rules.parse('1D SP2')).edge()):.2f}"
    expect(page.locator(".lead")).to_contain_text(re.compile(f"^Sit at B.*about {wins} per 100"))
    expect(page.locator(".lead")).to_be_in_viewport()
    rules = page.get_by_role("group", name="From A to B").locator("td:first-child")
    expect(rules).to_contain_text(["Blackjack pays", "Dealer hits", "Double after", "interplay"])


def test_a_game_that_cannot_be_beaten_is_said_so_first(visit, server):
    page = visit(f"{server}#/count?rules=1D+6:5&penetration=25%25&indices=none&max_bet=30")
    said = page.get_by_text("cannot be beaten").bounding_box()
    assert said["y"] < page.locator(".stats").bounding_box()["y"]


@pytest.mark.parametrize("rules", ["1D&penetration=50%25", "spanish-21"])
def test_the_index_card_keeps_its_counts_whole_and_prints_on_one_page(visit, server, rules):
    page = visit(f"{server}#/count?rules={rules}&indices=all")
    expect(page.locator(".chart small", has_text=re.compile(r"\+1\d")).first).to_be_visible()
    settle(page)
    broken = """notes => notes.filter((note) => {
      const [range, cell] = [new Range(), note.closest("td").getBoundingClientRect()];
      range.selectNodeContents(note);
      return range.getClientRects().length > 1 || range.getBoundingClientRect().width > cell.width;
    }).map((note) => note.textContent)"""
    counts = page.locator(".chart small span")
    assert counts.count() > 20
    assert counts.evaluate_all(broken) == []
    assert sheets_of_paper(page) == [1, 1]


def test_spanish_21s_card_prints_on_one_page_and_owns_up_to_a_close_cell(visit, server):
    page = visit(f"{server}#/table?rules=spanish-21")
    page.get_by_role("button", name=re.compile(", hard 13 against 6")).click()
    expect(page.locator("dialog .badge")).to_have_text("The chart's play")
    expect(page.locator("dialog .best")).to_have_attribute("data-action", "stand")
    expect(page.locator("dialog .lead")).to_contain_text("hit is just ahead")
    close_sheet(page, "Close")
    settle(page)
    assert sheets_of_paper(page) == [1, 1]


def test_a_long_cell_wraps_only_between_its_steps(visit, server):
    cell = visit(f"{server}#/table?rules=super-fun-21").get_by_text("S3Ds5").first
    steps = """(cell) => [...cell.childNodes].filter((node) => node.data).map((step) => {
      const range = new Range();
      range.selectNode(step);
      return [step.data, range.getClientRects().length];
    })"""
    assert cell.evaluate(steps) == [["S", 1], ["3Ds", 1], ["5", 1]]


def test_the_colours_need_no_light_dark(visit, server):
    """iOS lacks it before 17.5."""
    assert [css for css in STATIC.rglob("*.css") if "light-dark(#" in css.read_text("utf-8")] == []
    for scheme, ink in (("light", "rgb(23, 33, 29)"), ("dark", "rgb(236, 239, 233)")):
        expect(visit(server, color_scheme=scheme).locator("body")).to_have_css("color", ink)

"""What a person does on the page, checked against the library, wherever the page runs."""

import csv
import re
from fractions import Fraction

from playwright.sync_api import expect

from odds import Game, Rules
from tests.samples import USUAL_CHART

COMMAND_LINE = re.compile(r"--[a-z]|`|\bodds [a-z]+ ?(?:--|”)|“odds ")


def settle(page):
    expect(page.locator(".screen")).to_be_visible()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def close_sheet(page, name="Done"):
    press(page, name)
    expect(page.locator("dialog")).to_have_count(0)


def open_tab(page, name):
    links = page.get_by_role("navigation", name="Screens")
    if name in ("Bankroll", "Check"):
        open_tab(page, "Chances")
        links = page.get_by_role("navigation", name="Chances")
    links.get_by_role("link", name=name).click()
    expect(page.locator(f".{name.lower()}-screen")).to_be_visible()


def drop(page, name, text):
    """A file, let go anywhere on the screen."""
    files = page.evaluate_handle(
        """([name, text]) => {
          const files = new DataTransfer();
          files.items.add(new File([text], name));
          return files;
        }""",
        [name, text],
    )
    page.locator(".screen").dispatch_event("drop", {"dataTransfer": files})


def unfold(page, words):
    page.locator("summary", has_text=words).click()


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")
    return field


def tap(page, ranks):
    for rank in ranks:
        page.locator(".keypad").get_by_role("button", name="10" if rank == "T" else rank).click()


def pick_rules(page, text):
    page.locator("#rules").click()
    enter(page, "Shorthand", text)
    expect(page.locator("#rules small")).to_have_text(str(Rules.parse(text)))
    close_sheet(page)


def shows(figure, value):
    """The figure carries this exact fraction."""
    expect(figure).to_have_attribute("data-exact", str(value))


def stat(page, name):
    return page.locator(".stat", has=page.locator(".label", has_text=name)).locator(".figure")


def shows_plays(page, evs):
    for action, value in evs.items():
        shows(page.locator(f"[data-action={action}] .ev .figure"), value)
    expect(page.locator("[data-action]")).to_have_count(len(evs))


def shows_advice(page, advice):
    shows_plays(page, {action: play.ev for action, play in advice.actions.items()})
    expect(page.locator(".verdict strong")).to_have_text(advice.best.capitalize())


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, f"Download CSV: {name}")
    return list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))


def hand_job(page, rules):
    game = Game(Rules.parse(rules))
    open_tab(page, "Hand")
    press(page, "New hand")
    pick_rules(page, rules)
    tap(page, "T2A")
    shows_advice(page, advice := game.advise("T,2", "A"))
    bust = Game(game.rules, seen="T,2").dealer("A", no_blackjack=advice.after_peek)["bust"]
    shows(page.locator(".outcomes .bust .figure"), bust)

    page.locator("[data-action=hit] .ev .figure").click()
    fraction = page.locator("dialog .fraction").text_content().replace("−", "-")
    assert Fraction(fraction) == advice.actions["hit"].ev
    press(page, "Close")
    saved = {row["Play"]: Fraction(row["EV_exact"]) for row in downloaded(page, "plays")}
    assert saved == {action: play.ev for action, play in advice.actions.items()}

    tap(page, "5")
    shows_advice(page, advice := game.advise("T,2,5", "A"))
    unfold(page, "Show the working")
    total = page.get_by_role("group", name="The working for hit").locator(".figure").last
    shows(total, advice.actions["hit"].ev)
    unfold(page, "Show the working")


def table_job(page, rules):
    game = Game(Rules.parse(rules))
    open_tab(page, "Table")
    pick_rules(page, rules)
    shows(stat(page, "House edge"), game.edge())
    shows(stat(page, "By the chart"), game.edge("basic"))
    settle(page)
    hard = page.get_by_role("table", name="Hard").locator("td button").all_text_contents()
    assert hard == [cell for row in game.chart().hard.values() for cell in row.values()]

    page.get_by_role("button", name="pair 8 against T").click()
    advice = game.advise("8,8", "T")
    shows_plays(page, {action: play.ev for action, play in advice.actions.items()})
    press(page, "Close")

    page.locator("[type=file]").set_input_files(USUAL_CHART)
    shows(stat(page, "Your chart"), game.edge(USUAL_CHART))
    expect(page.locator(".own-chart .lead")).to_contain_text("Read 'usual-s17.csv': 36 rows")
    mistakes = game.mistakes(USUAL_CHART)
    shows(page.get_by_role("group", name="Mistakes").locator(".figure").first, mistakes[0].cost)
    expect(page.locator(".chart .marked")).to_have_count(len(mistakes))

"""Progress that earlier releases saved, and progress that is damaged."""

import json

import pytest
from playwright.sync_api import expect

from tests.samples import ROOT
from tests.web.play.moves import cards, choose, ready, stored, tap

SAMPLE = ROOT / "tests" / "saved" / "progress-1.json"
SHOWN_BY_1_1 = {  # The open hand, coins, result and right plays on the page that saved the file.
    "standard": ("5h ? Ks 9c 4c 8d 4c 7h 2c 7s", "238", "-8", "50%"),
    "european": ("Ks ? 6d As", "98", "0", "0%"),
    "spanish-21": ("5c ? Qs 9d", "94", "-4", "0%"),
    "free-bet": ("Ks ? 6d As", "96", "-2", "0%"),
    "double-exposure": ("Ks 6s 6d As", "98", "0", "100%"),
    "switch": ("9d ? As 3c 6s Kd", "96", "0", "50%"),
    "super-fun-21": ("5h ? Qs 8d", "94", "-4", "0%"),
    "2D H17 ES D9 6:5 nDAS": ("6s ? Jd 9d", "94", "-4", "33%"),
}


def short(name):
    rank, *_, suit = name.replace("10", "T").split()
    return "?" if rank == "face-down" else rank[0].upper() + suit[0]


@pytest.mark.slow
def test_all_that_release_1_1_saved_opens_whole_and_plays_on(visit, server):
    page, text = visit(f"{server}#/friends"), SAMPLE.with_stem("progress-2").read_text("utf-8")
    page.evaluate("text => localStorage['odds.progress'] = text", text)
    for rules, (lying, coins, *record) in SHOWN_BY_1_1.items():
        page.goto(f"{server}#/progress?rules={rules}")
        expect(page.get_by_text("After round 2")).to_be_visible()
        page.get_by_role("navigation", name="Ways to play").get_by_text("Play").click()
        assert " ".join(map(short, cards(ready(page)))) == lying
        expect(page.locator(".coins")).to_have_text(coins)
        stats = page.locator("aside .stat").all_inner_texts()
        assert [stat.split()[-1].replace("\u2212", "-") for stat in stats] == ["2", *record]
        expect(page.locator(".tally")).to_contain_text("Count")
    assert json.loads(stored(page)) == json.loads(text)
    while (passive := page.locator("[data-play=stand], [data-play='play on']")).count():
        choose(page, passive.get_attribute("data-play"))
    expect(page.locator("aside .stat").first).to_contain_text("3")
    page.goto(f"{server}#/progress")
    expect(page.locator(".stat", has_text="drill")).to_contain_text(["0 of 1", "0 of 1"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_saved_sample_opens_in_mid_hand(visit, server, encoding):
    page = visit(f"{server}#/progress")
    data = SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    file = {"name": "p.json", "mimeType": "application/json", "buffer": data}
    page.locator("[type=file]").set_input_files(file)
    expect(page.get_by_text("After round 4")).to_be_visible()
    expect(page.get_by_text("Read 'p.json': 4 rounds at 1 table.")).to_be_visible()
    page.goto(f"{server}#/play")
    assert cards(ready(page), ".own") == ["queen of spades", "3 of diamonds"]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[:99], "not whole JSON"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "later version"),
        (lambda text: text.replace('"rounds": 4', '"rounds": "4"'), "does not have the form"),
        (lambda text: text.replace('"moves": [', '"moves": ["fold"'), "saved game is damaged"),
    ],
)
def test_a_damaged_form_is_reported_and_kept(visit, server, damage, said):
    page, text = visit(f"{server}#/friends"), damage(SAMPLE.read_text("utf-8"))
    page.evaluate("text => localStorage['odds.progress'] = text", text)
    page.goto(f"{server}#/play")
    expect(page.get_by_role("alert")).to_contain_text(said)
    if "game" not in said:
        tap(ready(page), "Deal")
        assert cards(page, ".own")
    assert stored(page) == text

import json
import re

from playwright.sync_api import expect

from tests.web.conftest import DESKTOP
from tests.web.jobs import COMMAND_LINE, close_sheet, press
from tests.web.play.moves import cards

PASSIVE = "[data-play=stand], [data-play=decline]"
NAMES = ["Ann", "<b>Bo</b>", "Cy"]


def sit(page, name, verb):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name=verb).click()
    expect(page.locator(".standings")).to_contain_text(name)
    return page


def state(page, key):
    return page.locator(".beside").get_attribute(f"data-{key}")


def all_move_on(pages, step):
    for page in pages:
        expect(page.locator(".beside")).to_have_attribute("data-step", str(int(step) + 1))


def test_three_browsers_finish_a_tournament_while_one_reloads(visit, server, barriers):
    host, heard = visit(f"{server}#/friends", DESKTOP), []
    host.on("websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f)))
    host.get_by_label("Tournament").check()
    host.get_by_label("Rounds").fill("4")
    link = sit(host, NAMES[0], "Open the table").get_by_label("Link to this table").input_value()
    pages = [host, *(sit(visit(link), name, "Sit down") for name in NAMES[1:])]
    assert barriers(pages[1]) == []
    host.get_by_role("button", name="Start the tournament").click()
    reloads = 0
    while state(host, "phase") != "over":
        step = state(host, "step")
        if state(host, "phase") != "playing":
            for bet, page in enumerate(pages, 2):
                page.get_by_label("Bet", exact=True).fill(str(bet))
                page.get_by_label("Bet", exact=True).press("Enter")
        else:
            (page,) = (each for each in pages if each.locator(PASSIVE).count())
            if page is not host and not reloads:
                before, reloads = cards(page), 1
                page.reload()
                expect(page.locator(PASSIVE)).to_be_visible()
                assert cards(page) == before
            page.locator(PASSIVE).click()
        all_move_on(pages, step)

    assert reloads == 1
    boards = [page.locator(".standings :is(bdi, b)").all_inner_texts() for page in pages]
    assert boards[0] == boards[1] == boards[2]
    assert sorted(boards[0][::2]) == sorted(NAMES)
    expect(pages[2].locator(".call")).to_contain_text(boards[0][0])
    assert barriers(host) == []

    letters = [json.loads(frame) for frame in heard]
    felts = {each["view"]["step"]: each["view"]["felt"] for each in letters if "view" in each}
    assert all(felt["dealer"]["cards"][1] is None for felt in felts.values() if felt["open"])
    last = {felt["round"]: felt for felt in felts.values() if felt["dealer"]}
    nets = [[player["net"]["value"] for player in felt["players"]] for felt in last.values()]
    coins = dict(zip(boards[0][::2], map(float, boards[0][1::2]), strict=True))
    assert [coins[name] - 100 for name in NAMES] == [sum(each) for each in zip(*nets, strict=True)]


def test_a_wrong_link_and_a_taken_name_are_explained(visit, server):
    host = sit(visit(f"{server}#/friends"), "Ann", "Open the table")
    link = host.get_by_label("Link to this table").input_value()
    guest = visit(link)
    expect(guest.locator(".rule-words")).to_contain_text("Dealer stands on soft 17")
    guest.get_by_label("Your name").fill("ann")
    guest.get_by_role("button", name="Sit down").click()
    expect(guest.get_by_text("Players need different names")).to_be_visible()
    sit(guest, "Bo", "Sit down").get_by_role("button", name="Leave the table").click()
    expect(host.locator(".standings li")).to_have_count(1)
    guest.goto(re.sub("table=.*", "table=guess", link))
    expect(guest.get_by_text("There is no such table")).to_be_visible()


def test_a_dropped_connection_comes_back_by_itself(visit, server):
    page = visit(f"{server}#/friends")
    page.evaluate(
        "() => { window.lines = [];"
        " WebSocket = class extends WebSocket { constructor(a) { super(a); lines.push(this); } } }"
    )
    sit(page, "Ann", "Open the table").evaluate("lines[0].close()")
    page.wait_for_function("() => lines[1]?.readyState === WebSocket.OPEN")
    page.get_by_role("button", name="Bet", exact=True).click()
    expect(page.locator(".own .card")).to_have_count(2)
    expect(page.locator(".standings li")).to_have_count(1)


def test_a_seat_is_kept_through_slips_and_the_header_names_its_game(visit, server):
    host = visit(f"{server}#/friends?rules=double-exposure")  # It never offers insurance.
    host.get_by_label("Tournament").check()
    host.get_by_label("Rounds").fill("50")
    link = sit(host, "Ann", "Open the table").get_by_label("Link to this table").input_value()
    expect(host.locator("main")).not_to_contain_text(COMMAND_LINE)
    host.goto(link.replace("double-exposure", "european"))
    host.locator("#rules").click()
    expect(host.get_by_role("dialog")).to_contain_text("Both dealer cards shown")
    close_sheet(host, "Close")
    expect(host.locator("#rules b")).to_have_text("Double Exposure")

    press(host, "Start the tournament")
    expect(host.locator(".beside")).to_have_attribute("data-phase", "betting")
    while not (why := host.get_by_role("button", name="Why")).count():  # Hitting on soon errs.
        step = state(host, "step")
        host.evaluate("document.querySelector('.mark')?.remove()")  # The next one comes late.
        host.locator("[data-play=hit], .dock [type=submit]").click()
        all_move_on([host], step)
        if host.locator(".own .card").count() > 2:
            expect(host.locator(".mark")).to_be_visible()
    why.click()
    expect(host.get_by_role("dialog")).to_contain_text("The working for hit")
    close_sheet(host, "Close")
    press(host, "Leave the table")
    close_sheet(host, "Stay")
    host.get_by_role("navigation", name="Ways to play").get_by_text("Friends").click()
    for tab in ("Play", "Hand", "Play"):
        host.get_by_role("navigation", name="Screens").get_by_text(tab).click()
    expect(host.locator(".standings")).to_contain_text("Ann")
    press(host, "Leave the table")
    press(host, "Give it up")
    expect(host.get_by_text("You have left the table")).to_be_visible()
    expect(host.locator("#rules b")).to_have_text("European")

"""The static site, with a real Pyodide."""

import openpyxl
from playwright.sync_api import expect

from odds import Game, Rules
from odds.web.site import CDN, CDN_NUMPY, NUMPY_WHEELS, write_site
from tests.web.hosts import KEPT, hosting, wait_until_compiled
from tests.web.jobs import (
    drop,
    enter,
    hand_job,
    open_tab,
    press,
    shows,
    shows_advice,
    stat,
    table_job,
    tap,
)


def test_the_jobs_online_and_then_offline(visit, site_folder):
    with hosting(site_folder) as host:
        page, asked = visit("about:blank"), []
        page.context.on("request", lambda request: asked.append(request.url))
        page.goto(address := f"{host.address}blackjack/")
        hand_job(page, "2D H17 LS")
        table_job(page, "2D H17 LS")
        page.evaluate(KEPT)
        wait_until_compiled(page)
        devtools = page.context.new_cdp_session(page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    # Nothing that was typed reached the host, or anywhere else.
    assert {(method, "?" in path) for method, path, _ in host.requests} == {("GET", False)}
    assert [url for url in asked if not url.removeprefix("blob:").startswith(host.address)] == []

    devtools.send("Network.clearBrowserCache")
    page.context.set_offline(True)
    page.goto("about:blank")
    asked.clear()
    page.goto(address)
    hand_job(page, "1D H17 ES")
    assert {url.rsplit(".")[-1] for url in asked} & {"wasm", "whl", "zip"} == {"wasm"}
    table_job(page, "1D H17 ES")


def test_the_form_works_while_pyodide_comes_from_its_cdn(visit, runtime, tmp_path):
    """Files on this machine stand in for the CDN, which at first fails, and then is slow."""
    held = []

    def send(route):
        name = route.request.url.removeprefix(CDN)
        path = next(runtime.glob(NUMPY_WHEELS if name == CDN_NUMPY else name))
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    write_site(tmp_path)
    with hosting(tmp_path) as host:
        page = visit("about:blank")
        page.context.route(f"{CDN}*", lambda route: route.abort())
        page.goto(f"{host.address}#/hand?hand=T,6&dealer=T")
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded: ")
        expect(page.get_by_role("alert")).to_contain_text(CDN)

        page.context.route(f"{CDN}*", send)
        page.context.route(f"{CDN}*.wasm", lambda route: held.append(route), times=1)
        with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
            press(page, "Try again")
        expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
        press(page, "New hand")
        page.locator("#rules").click()
        press(page, "Atlantic City")
        press(page, "Done")
        tap(page, "A79")
        expect(page.locator(".seats .card")).to_have_text(["A", "7", "9"])
        send(held[0])
        shows_advice(page, Game(Rules.parse("atlantic-city")).advise("A,7", "9"))
        expect(page.locator("#loading")).to_be_hidden()
        page.evaluate(KEPT)

    page.context.unroute_all()
    page.context.set_offline(True)
    page.reload()
    shows_advice(page, Game(Rules.parse("atlantic-city")).advise("A,7", "9"))


def test_an_open_tab_hears_of_a_new_version(visit, runtime, tmp_path, monkeypatch):
    version = "fetch(new URL('../setup.json', document.scripts[0].src)).then((r) => r.json())"
    write_site(tmp_path, runtime)
    with hosting(tmp_path) as host:
        page = visit(f"{host.address}#/hand?hand=T,6&dealer=T")
        page.evaluate(KEPT)
        expect(page.locator("#news")).to_be_hidden()
        monkeypatch.setattr("odds.__version__", "99")
        write_site(tmp_path, runtime)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator("#news")).to_contain_text("A new version is ready")
        open_tab(page, "Bankroll")  # Until it is reloaded, the tab has all of its own version.
        open_tab(page, "Hand")
        with page.expect_navigation():
            press(page, "Reload")
        shows_advice(page, Game().advise("T,6", "T"))
        assert page.evaluate(version)["version"] == "99"
        assert [request for request in host.requests if request[-1] == 404] == []


def test_the_rest_needs_only_what_pyodide_has(visit, site, odds, tmp_path):
    """There is no SciPy or Numba there, and NumPy's integers have 32 bits."""
    page = visit(f"{site}#/hand?hand=T,6&dealer=T&running_count=6&decks_left=2")
    shows_advice(page, Game(running_count=6, cards_left=104).advise("T,6", "T"))

    for hand, upcard in (("6,6", "4"), ("7,7", "7")):
        page.goto(f"{site}#/hand?rules=spanish-21&hand={hand}&dealer={upcard}")
        shows_advice(page, Game(Rules.parse("spanish-21")).advise(hand, upcard))

    page.goto(f"{site}#/count?rules=1D&penetration=25%25")
    plan = Game(Rules.parse("1D")).plan(10_000, 15, 180, penetration="25%", indices="i18")
    expect(stat(page, "Win per hour")).to_have_text(f"≈ {plan.win_per_hour:+.2f}")
    expect(page.get_by_role("heading", name="Index card")).to_be_visible()

    page.goto(f"{site}#/compare?rules=simple&game=casual")
    shows(page.locator(".ev .figure").nth(1), Game(Rules.parse("casual")).edge())

    page.goto(f"{site}#/chances?rules=1D+SP2&event=lose&given=total+==+20")
    game = Game(Rules.parse("1D SP2"))
    shows(stat(page, "The chance").first, game.chance("lose", given="total == 20").chance)
    page.goto(f"{site}#/luck?rules=1D+SP2&net=30&rounds=200&wins=80")
    expect(page.locator(".lead")).to_have_text(game.check(net=-30, rounds=200, wins=80).explanation)
    open_tab(page, "Check")
    drop(page, "mine.csv", "upcard,17,bust\n6,0.16544,0.42315")
    expect(page.locator(".lead")).to_contain_text("infinite deck")
    page.goto(f"{site}#/hand?rules=1D+SP2&hand=9,9&dealer=A&coupon=match")
    shows_advice(page, game.advise_coupon("match", "9,9", "A"))

    game, book = Game(Rules.parse("simple")), openpyxl.Workbook()
    for line in odds("chart --rules classroom --format csv").splitlines():
        book.active.append(line.split(","))
    book.save(path := tmp_path / "mine.xlsx")
    page.goto(f"{site}#/table?rules=simple")
    expect(page.locator(".table-screen")).to_be_visible()
    page.locator("[type=file]").set_input_files(path)
    shows(stat(page, "Your chart"), game.edge(path))

    # Minutes of work, which a newer question must not wait for.
    page.goto(f"{site}#/bankroll?rules=simple&bankroll=4000&bet=1&rounds=100000")
    expect(page.locator(".bankroll-screen progress[value]")).to_be_visible()
    enter(page, "Rounds", "100")
    enter(page, "Bankroll", "10")
    expect(stat(page, "ruin")).to_have_text(f"≈ {game.risk(10, 1, 100).ruin:.2%}")

"""Browser fixtures. What is missing skips a test, unless ODDS_REQUIRE_BROWSER is set."""

import os

import pytest

from odds.web.site import NUMPY_WHEELS, write_site
from tests.web.hosts import MODULES, QUIET, RUNTIME, find_chromium, hosting, serving

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 90_000


def need(present, reason, setting="ODDS_REQUIRE_BROWSER"):
    if not present:
        (pytest.fail if os.environ.get(setting) else pytest.skip)(reason)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        need(path, "there is no Chromium: install it, or name it in ODDS_CHROMIUM")
        with playwright.chromium.launch(executable_path=path, args=QUIET) as chromium:
            yield chromium


@pytest.fixture(scope="package")
def server():
    """The address of a running `odds serve`."""
    with serving() as process:
        yield process.address


@pytest.fixture(scope="package")
def runtime():
    need(any(RUNTIME.glob(NUMPY_WHEELS)), "there is no Pyodide: run tests/web/install")
    return RUNTIME


@pytest.fixture(scope="package")
def site_folder(runtime, tmp_path_factory):
    """A folder that holds the site in `blackjack/`, as hosts seldom give it their root."""
    folder = tmp_path_factory.mktemp("host")
    write_site(folder / "blackjack", runtime)
    return folder


@pytest.fixture(scope="package")
def site(site_folder):
    """The address of the static site, with a real Pyodide."""
    with hosting(site_folder) as host:
        yield f"{host.address}blackjack/"


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser profile. A script error or a breach of policy fails."""
    contexts, faults = [], []

    def open_page(address, device=PHONE, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def barriers():
    """What axe-core finds serious or critical on a page."""
    axe = MODULES / "axe-core" / "axe.min.js"
    need(axe.exists(), "there is no axe-core: run tests/web/install")

    def check(page):
        page.evaluate(axe.read_text("utf-8"))
        return [
            (found["id"], node["html"][:200], node["failureSummary"])
            for found in page.evaluate("axe.run()")["violations"]
            for node in found["nodes"]
            if found["impact"] in ("serious", "critical")
        ]

    return check

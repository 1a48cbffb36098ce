"""The page against its budgets: a tap, the first load, a reload, and twenty visitors at once.

    python -m tests.benchmarks.page [taps] [visitors]

Needs Chromium and `tests/web/install`. A tap is timed in the browser, from the press that completes
a hand never asked before until the play, its EVs and the dealer's outcomes are laid out. A reload
is timed there too, from its start until the play is shown, on a site that was visited before.
"""

import gzip
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations_with_replacement, product
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil
from playwright.sync_api import sync_playwright
from tabulate import tabulate

from odds import Game, Rules
from odds.web.pool import WORKERS
from odds.web.site import write_site
from odds.web.worker import RETIRE_BYTES
from tests.benchmarks.commands import START_UP
from tests.benchmarks.measure import run
from tests.web.hosts import (
    KEPT,
    QUIET,
    RUNTIME,
    find_chromium,
    hosting,
    serving,
    wait_until_compiled,
)

RANKS = "23456789TA"
DEALS = list(product(combinations_with_replacement(RANKS, 2), RANKS))
TAPS, RELOADS, VISITORS, SECONDS, CHECKED = 40, 5, 20, 60, 200
TAP = """async ([hand, upcard]) => {
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  ["n", ...hand].forEach(press);
  await new Promise((done) => setTimeout(done, 100));
  const start = performance.now();
  const answered = new Promise((done) =>
    new MutationObserver((changes, watcher) => {
      if (document.querySelector(".outcomes")) done(watcher.disconnect());
    }).observe(document.body, { childList: true, subtree: true }),
  );
  press(upcard);
  await answered;
  document.body.getBoundingClientRect();
  return (performance.now() - start) / 1000;
}"""


def timed_taps(page, where, budget):
    page.wait_for_selector(".outcomes", timeout=120_000)
    deals = random.Random(1).sample(DEALS, TAPS)
    pairs = [(page.evaluate(TAP, deal), run(START_UP)[0]) for deal in deals]
    taps, start_ups = zip(*pairs, strict=True)
    unit, slow = median(start_ups), quantiles(taps, n=10)[-1]
    said = f"{1000 * median(taps):.0f} ms; 9 in 10 within {slow / unit:.2f} start-ups"
    return f"A tap, {where}, in start-ups", median(taps) / unit, budget, said


def first_load(page, host, folder):
    """Every file sent, as a host would compress it, up to the copy for use offline."""
    page.evaluate(KEPT)
    sent = [folder / (path[1:] or "index.html") for _, path, code in host.requests if code == 200]
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent)
    return "The first load, in MB with gzip", size / 1e6, 15, f"{len(sent)} files"


def timed_reloads(page):
    def reload():
        page.reload(wait_until="commit")
        shown = "() => document.querySelector('.verdict strong') && performance.now()"
        return page.wait_for_function(shown, polling=20, timeout=120_000).json_value() / 1000

    wait_until_compiled(page)
    reloads, start_ups = zip(*((reload(), run(START_UP)[0]) for _ in range(RELOADS)), strict=True)
    name = "The static site, from a reload to the first answer, in start-ups"
    return name, median(reloads) / median(start_ups), 25, f"{median(reloads):.1f} s"


def taps():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        # With a profile on disk there is a cache, as a visitor has.
        profile = playwright.chromium.launch_persistent_context(
            Path(folder, "profile"), executable_path=find_chromium(playwright), args=QUIET
        )
        page, first = profile.new_page(), "#/hand?hand=T,2,4&dealer=T"
        with serving() as server:
            page.goto(server.address + first)
            yield timed_taps(page, "served", 0.5)
        write_site(site := Path(folder, "site"), RUNTIME)
        with hosting(site) as host:
            page.goto(host.address + first)
            yield first_load(page, host, site)
            yield timed_reloads(page)
            yield timed_taps(page, "in the static site", 2)
        profile.close()


def visit(address, decks, until):
    """One visitor, known by their number of decks, who asks without a pause."""
    chance, log = random.Random(decks), []
    with httpx.Client(base_url=address, timeout=60) as client:
        while time.monotonic() < until:
            hand, upcard = chance.choice(DEALS)
            question = {"ask": "advise", "hand": ",".join(hand), "upcard": upcard}
            question = {"ask": "edge"} if chance.random() < 0.05 else question
            question |= {"decks": decks, "seen": chance.choices(RANKS, k=3)}
            try:
                data = client.post("answer", json=question).raise_for_status().json()["data"]
            except httpx.HTTPError:
                data = None
            log.append((question, data))
    return log


def _game(question):
    return Game(Rules(decks=question["decks"]), seen=question["seen"])


def is_for(question, data):
    shoe = list(_game(question).shoe.counts)
    return (data["shoe"], data.get("upcard")) == (shoe, question.get("upcard"))


def is_right(question, data):
    if question["ask"] == "edge":
        return Fraction(data["house_edge"]["exact"]) == _game(question).edge()
    advice = _game(question).advise(question["hand"], question["upcard"])
    sent = {action: Fraction(play["ev"]["exact"]) for action, play in data["actions"].items()}
    return sent == {action: play.ev for action, play in advice.actions.items()}


def megabytes(process):
    """Of the server and its workers together."""
    family = [process, *process.children()]
    return sum(each.memory_info().rss for each in family if each.is_running()) / 2**20


def visitors():
    with serving() as server, ThreadPoolExecutor(VISITORS) as threads:
        until, memory = time.monotonic() + SECONDS, []
        visits = [threads.submit(visit, server.address, 2 + n, until) for n in range(VISITORS)]
        while time.monotonic() < until:
            time.sleep(1)
            memory.append(megabytes(psutil.Process(server.pid)))
        log = [entry for each in visits for entry in each.result()]
    answered = [(question, data) for question, data in log if data]
    sample = random.Random(1).sample(answered, min(CHECKED, len(answered)))
    wrong = sum(not is_for(*e) for e in answered) + sum(not is_right(*e) for e in sample)
    halves = f"{max(memory[: len(memory) // 2]):.0f} in the first half minute"
    yield "Twenty visitors: errors", len(log) - len(answered), 0, f"of {len(log):,} questions"
    yield "Twenty visitors: wrong answers", wrong, 0, f"{len(sample)} checked to the fraction"
    yield "Twenty visitors: peak MB", max(memory), WORKERS * RETIRE_BYTES / 2**20, halves


def main(names):
    rows = [
        row for part in (taps, visitors) if not names or part.__name__ in names for row in part()
    ]
    print(tabulate(rows, ["", "Measured", "Budget", ""], floatfmt=".3g"))
    return any(measured > budget for _, measured, budget, _ in rows)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

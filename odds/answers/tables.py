"""The CSV tables of a game, and the pages of the docs that show them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from odds.answers.chart import ChartQuestion
from odds.answers.dealer import DEALER_RULES, DealerQuestion
from odds.answers.ev import ev_report
from odds.answers.setup import Setup
from odds.report.formats import render
from odds.report.model import Report, Style, Table
from odds.support.errors import OddsError
from odds.support.progress import tracked

GAMES = {
    f"{shoe}-{rule}": {"decks": decks, "h17": rule == "h17"}
    for shoe, decks in (("6-decks", 6), ("infinite-deck", None))
    for rule in ("s17", "h17")
}
ACTIONS = ("stand", "hit", "double", "split", "best")
SHOWN = re.compile(r"(<!-- odds tables: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
"""A place in a page of the docs where one of the tables is shown."""


def _reports(setup: Setup) -> Iterator[tuple[str, Report]]:
    evs = setup.game.evs()
    yield "dealer.csv", DealerQuestion(setup=replace(setup, shown_rules=DEALER_RULES)).answer()
    for action in ACTIONS:
        yield f"{action}.csv", ev_report(setup, evs, action)
    yield "chart.csv", ChartQuestion(setup=setup).answer()


def table_reports(setup: Setup) -> dict[str, Report]:
    """Each table by its file's name: for the game given, or else for the four usual ones."""
    games = {f"{name}/": replace(setup, changes=rules) for name, rules in GAMES.items()}
    chosen = list(games.items()) if setup.is_default else [("", setup)]
    return {
        prefix + name: report
        for prefix, game in tracked(chosen, setup.progress)
        for name, report in _reports(game)
    }


def refreshed(page: str, reports: Mapping[str, Report]) -> str | None:
    """A page of the docs with its tables up to date, or None if it shows none."""

    def shown(match: re.Match[str]) -> str:
        if match[2] not in reports:
            raise OddsError(
                f"The docs ask for a table {match[2]} that does not exist: correct them."
            )
        untitled = render(reports[match[2]], "markdown", Style()).split("\n", 2)[2]
        return match[1] + untitled + match[3]

    return SHOWN.sub(shown, page) if SHOWN.search(page) else None


def status_report(
    setup: Setup, files: Collection[str], changed: Collection[str], how: str
) -> Report:
    """Which of the files are current. `how` is the word for the others."""
    status = {file: how if file in changed else "current" for file in files}
    title = f"{len(changed)} of {len(files)} files {how}"
    report = setup.report(
        title if changed else f"All {len(files)} files are current",
        [Table(["File", "Status"], [(file, how) for file in changed])] if changed else [],
        {"files": status},
        Table(["file", "status"], list(status.items())),
    )
    if not setup.is_default:
        return report
    shared = setup.rules.shorthand({*setup.shown_rules} - {"decks", "h17"})
    return report._replace(context=f"6 decks and the infinite deck, S17 and H17, {shared}")

"""`odds tables`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from odds.answers.chart import ChartQuestion
from odds.answers.dealer import DEALER_RULES, DealerQuestion
from odds.answers.ev import ev_report
from odds.cli.options import SHOE
from odds.cli.output import Output, output_options, progress_bar
from odds.cli.setup import Setup, game_options
from odds.errors import OddsError
from odds.files import blaming, write_whole
from odds.progress import tracked
from odds.report.formats import render
from odds.report.model import Report, Style, Table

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


def _pages(folder: Path, reports: dict[str, Report]) -> Iterator[tuple[Path, bytes]]:
    """The pages beside the folder that show tables, brought up to date."""

    def shown(match: re.Match[str]) -> str:
        if match[2] not in reports:
            raise OddsError(
                f"The docs ask for a table {match[2]} that does not exist: correct them."
            )
        return (
            match[1] + render(reports[match[2]], "markdown", Style()).split("\n", 2)[2] + match[3]
        )

    for page in sorted((folder / ".." / "docs").resolve().glob("*.md")):
        with blaming("read", page):
            text = page.read_bytes().decode("utf-8", "surrogateescape")
        if SHOWN.search(text):
            yield page, SHOWN.sub(shown, text).encode("utf-8", "surrogateescape")


def _files(folder: Path, setup: Setup, style: Style) -> dict[Path, bytes]:
    games = (
        {f"{name}/": replace(setup, changes=rules) for name, rules in GAMES.items()}
        if setup.is_default
        else {"": setup}
    )
    reports = {
        prefix + name: report
        for prefix, game in tracked(list(games.items()), progress_bar())
        for name, report in _reports(game)
    }
    files = {
        folder / name: render(report, "csv", style).encode() for name, report in reports.items()
    }
    return files | dict(
        _pages(folder, reports) if setup.is_default and folder.name == "tables" else ()
    )


def _is_current(path: Path, contents: bytes) -> bool:
    with blaming("read", path):
        return path.is_file() and path.read_bytes() == contents


def _make(folder: Path) -> None:
    with blaming("write to the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@click.command()
@click.argument("folder", required=False, metavar="[DIR]")
@click.option(
    "--check", is_flag=True, help="Write nothing; exit with status 1 if anything is stale."
)
@game_options(*SHOE)
@output_options
def tables(folder: str | None, check: bool, setup: Setup, out: Output) -> None:
    """Write the CSV tables of dealer totals, EVs and charts.

    With no rule options it writes four games into DIR (default: tables), and updates the
    tables shown in the docs folder beside it. With them, it writes that one game into DIR.

    \b
    Examples:
      odds tables
      odds tables my-casino --rules "2D H17 nDAS"
    """
    if folder is None and not setup.is_default:
        raise OddsError(
            "Name a folder for this game's tables, as in: odds tables my-game --decks 2."
        )
    files = _files(Path(folder or "tables").expanduser(), setup, Style(digits=out.style.digits))
    stale = {path: contents for path, contents in files.items() if not _is_current(path, contents)}
    if not check:
        for path in stale:
            _make(path.parent)
        write_whole(stale)
    changed = "stale" if check else "written"
    status = {path.as_posix(): changed if path in stale else "current" for path in files}
    listing = Table(["file", "status"], list(status.items()))
    title = (
        f"{len(stale)} of {len(files)} files {changed}"
        if stale
        else f"All {len(files)} files are current"
    )
    blocks = (
        [Table(["File", "Status"], [row for row in listing.rows if row[1] == changed])]
        if stale
        else []
    )
    report = setup.report(title, blocks, {"files": status}, listing)
    four = "6 decks and the infinite deck, S17 and H17, " + setup.rules.shorthand(
        {*setup.shown_rules} - {"decks", "h17"}
    )
    out.send(report._replace(context=four) if setup.is_default else report)
    if check and stale:
        raise SystemExit(1)

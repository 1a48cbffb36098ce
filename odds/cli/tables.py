"""`odds tables`: the CSV tables of a game, and the pages of the docs that show them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from odds.answers.chart import ChartQuestion
from odds.answers.dealer import DEALER_RULES, DealerQuestion
from odds.answers.ev import ev_report
from odds.answers.options import argument, switch
from odds.answers.question import Question, question
from odds.answers.setup import RULES, SHOE, Setup
from odds.cli.commands import command
from odds.cli.output import Output, refuse_overwriting
from odds.report.formats import render
from odds.report.model import Report, Style, Table
from odds.support.errors import OddsError
from odds.support.files import blaming, write_whole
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


def _table_reports(setup: Setup) -> dict[str, Report]:
    """Each table by its file's name: for the game given, or else for the four usual ones."""
    games = {f"{name}/": replace(setup, changes=rules) for name, rules in GAMES.items()}
    chosen = list(games.items()) if setup.is_default else [("", setup)]
    return {
        prefix + name: report
        for prefix, game in tracked(chosen, setup.progress)
        for name, report in _reports(game)
    }


def _refreshed(page: str, reports: Mapping[str, Report]) -> str | None:
    """A page of the docs with its tables up to date, or None if it shows none."""

    def shown(match: re.Match[str]) -> str:
        if match[2] not in reports:
            raise OddsError(
                f"The docs ask for a table {match[2]} that does not exist: correct them."
            )
        untitled = render(reports[match[2]], "markdown", Style()).split("\n", 2)[2]
        return match[1] + untitled + match[3]

    return SHOWN.sub(shown, page) if SHOWN.search(page) else None


def _status_report(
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


def _pages(folder: Path, reports: dict[str, Report]) -> Iterator[tuple[Path, bytes]]:
    """The pages beside the folder that show tables, brought up to date."""
    for page in sorted((folder / ".." / "docs").resolve().glob("*.md")):
        with blaming("read", page):
            text = _refreshed(page.read_bytes().decode("utf-8", "surrogateescape"), reports)
        if text:
            yield page, text.encode("utf-8", "surrogateescape")


def _files(folder: Path, setup: Setup, style: Style) -> dict[Path, bytes]:
    reports = _table_reports(setup)
    files = {folder / name: render(each, "csv", style).encode() for name, each in reports.items()}
    has_docs = setup.is_default and folder.name == "tables"
    return files | dict(_pages(folder, reports) if has_docs else ())


def _is_current(path: Path, contents: bytes) -> bool:
    with blaming("read", path):
        return path.is_file() and path.read_bytes() == contents


def _make(folder: Path) -> None:
    with blaming("write to the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@question
class Tables(Question, takes=RULES + SHOE):
    """Write the CSV tables of dealer totals, EVs and charts.

    With no rule options it writes four games into DIR (default: tables), and updates the
    tables shown in the docs folder beside it. With them, it writes that one game into DIR.

    Examples:
      odds tables
      odds tables my-casino --rules "2D H17 nDAS"
    """

    folder: str | None = argument("[DIR]", None, one_word=True)
    check: bool = switch("Write nothing; exit with status 1 if anything is stale.")


@command(Tables)
def tables(asked: Tables, out: Output) -> None:
    setup, folder, check = asked.setup, asked.folder, asked.check
    if folder is None and not setup.is_default:
        raise OddsError(
            "Name a folder for this game's tables, as in: odds tables my-game --decks 2."
        )
    files = _files(Path(folder or "tables").expanduser(), setup, Style(digits=out.style.digits))
    refuse_overwriting("--output", out.path, files)
    stale = {path: contents for path, contents in files.items() if not _is_current(path, contents)}
    if not check:
        for path in stale:
            _make(path.parent)
        write_whole(stale)
    every, changed = ([path.as_posix() for path in paths] for paths in (files, stale))
    out.send(_status_report(setup, every, changed, "stale" if check else "written"))
    if check and stale:
        raise SystemExit(1)

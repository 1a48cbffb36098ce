"""`odds tables`: the CSV tables of a game, and the pages of the docs that show them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from odds.answers.chart import ChartQuestion
from odds.answers.dealer import DEALER_RULES, DealerQuestion
from odds.answers.ev import ev_report
from odds.answers.grids import grid_option, in_grid
from odds.answers.options import argument, switch
from odds.answers.question import Question, Writing, question
from odds.answers.setup import RULES, SHOE, Setup
from odds.cli.commands import command
from odds.cli.output import Output, refuse_overwriting
from odds.report.formats import render
from odds.report.model import Report, Style, Table
from odds.support.errors import OddsError, error_prefix, quoted
from odds.support.files import blaming, write_whole
from odds.support.progress import tracked

GAMES = {
    f"{shoe}-{rule}": {"decks": decks, "h17": rule == "h17"}
    for shoe, decks in (("6-decks", 6), ("infinite-deck", None))
    for rule in ("s17", "h17")
}
ACTIONS = ("stand", "hit", "double", "split", "best")
SHOWN = re.compile(r"^(<!-- odds tables: (\S+) -->(\r?\n)).*?(<!-- end -->)", re.DOTALL | re.M)
"""A place in a page where one of the tables is shown. An indented marker is only an example."""


def _reports(setup: Setup, grid: Writing | None) -> Iterator[tuple[str, Report]]:
    evs = setup.game.evs()
    reports = {"dealer": DealerQuestion(setup=replace(setup, shown_rules=DEALER_RULES)).answer()}
    reports |= {action: ev_report(setup, evs, action) for action in ACTIONS}
    for name, report in reports.items():
        yield f"{name}.csv", in_grid(report, grid) if grid else report
    yield "chart.csv", ChartQuestion(setup=setup).answer()


def _table_reports(setup: Setup, grid: Writing | None) -> dict[str, Report]:
    """Each table by its file's name: for the game given, or else for the four usual ones."""
    games = {f"{name}/": replace(setup, changes=rules) for name, rules in GAMES.items()}
    chosen = list(games.items()) if setup.is_default else [("", setup)]
    return {
        prefix + name: report
        for prefix, game in tracked(chosen, setup.progress)
        for name, report in _reports(game, grid)
    }


def _refreshed(page: str, reports: Mapping[str, Report]) -> str:
    """A page with its tables up to date."""

    def shown(match: re.Match[str]) -> str:
        if match[2] not in reports:
            raise OddsError(
                f"a marker names {quoted(match[2])}, which is not among the tables. "
                f"Name one such as {next(iter(reports))}."
            )
        untitled = render(reports[match[2]], "markdown", Style()).split("\n", 2)[2]
        return match[1] + untitled.replace("\n", match[3]) + match[4]

    return SHOWN.sub(shown, page)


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
    """The README and the docs beside the folder that show its tables, brought up to date."""
    home = (folder / "..").resolve()
    for page in sorted([*home.glob("[Rr][Ee][Aa][Dd][Mm][Ee].md"), *home.glob("docs/*.md")]):
        with blaming("read", page):
            text = page.read_bytes().decode("utf-8", "surrogateescape")
        if SHOWN.search(text):
            with error_prefix(f"In {quoted(page.name)}, "):
                yield page, _refreshed(text, reports).encode("utf-8", "surrogateescape")


def _files(folder: Path, asked: "Tables") -> dict[Path, bytes]:
    reports = _table_reports(asked.setup, asked.writing if asked.grid else None)
    style = Style(digits=asked.writing.digits)
    files = {folder / name: render(each, "csv", style).encode() for name, each in reports.items()}
    return files | dict(_pages(folder, reports) if folder.name == "tables" else ())


def _is_current(path: Path, contents: bytes) -> bool:
    with blaming("read", path):
        return path.is_file() and path.read_bytes() == contents


def _make(folder: Path) -> None:
    with blaming("write to the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@question
class Tables(Question, takes=RULES + SHOE):
    """Write the CSV tables of dealer totals, EVs and charts.

    With no rule options it writes four games into DIR (default: tables). With them, it
    writes that one game into DIR. Where DIR is named tables, it also updates the tables shown in
    the README.md and the docs folder beside it.

    Examples:
      odds tables
      odds tables my-casino --rules "2D H17 nDAS"
    """

    folder: str | None = argument("[DIR]", None, one_word=True)
    check: bool = switch("Write nothing; exit with status 1 if anything is stale.")
    grid: bool = grid_option()


@command(Tables)
def tables(asked: Tables, out: Output) -> None:
    setup, folder, check = asked.setup, asked.folder, asked.check
    if folder is None and not setup.is_default:
        raise OddsError(
            "Name a folder for this game's tables, as in: odds tables my-game --decks 2."
        )
    files = _files(Path(folder or "tables").expanduser(), asked)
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

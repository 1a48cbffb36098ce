"""`odds tables`."""

from collections.abc import Iterator
from pathlib import Path

from odds.answers.options import argument, switch
from odds.answers.question import Question, question
from odds.answers.setup import RULES, SHOE, Setup
from odds.answers.tables import refreshed, status_report, table_reports
from odds.cli.commands import command
from odds.cli.output import Output, refuse_overwriting
from odds.report.formats import render
from odds.report.model import Report, Style
from odds.support.errors import OddsError
from odds.support.files import blaming, write_whole


def _pages(folder: Path, reports: dict[str, Report]) -> Iterator[tuple[Path, bytes]]:
    """The pages beside the folder that show tables, brought up to date."""
    for page in sorted((folder / ".." / "docs").resolve().glob("*.md")):
        with blaming("read", page):
            text = refreshed(page.read_bytes().decode("utf-8", "surrogateescape"), reports)
        if text:
            yield page, text.encode("utf-8", "surrogateescape")


def _files(folder: Path, setup: Setup, style: Style) -> dict[Path, bytes]:
    reports = table_reports(setup)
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
    out.send(status_report(setup, every, changed, "stale" if check else "written"))
    if check and stale:
        raise SystemExit(1)

"""`odds ev`."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from odds.cards import UPCARDS, name
from odds.cli.options import COUNT, FLOAT, SHOE, choice
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options
from odds.errors import OddsError
from odds.hand import ACTIONS, SPLIT, Action
from odds.report import model
from odds.report.model import Block, Cell, Figure, Play, Report, Table
from odds.strategy.chart import ROWS

if TYPE_CHECKING:
    from odds.report.charts import EVTable

LETTERS = dict(zip(ACTIONS, "SHDPR", strict=True))
Place = tuple[str, str]


def _chosen(evs: "EVTable", action: str) -> dict[Place, Action]:
    """The play to show in each cell where it is legal. Pairs appear only where they may split."""
    from odds.analysis.totals import best_of

    order = [(str(row), name(upcard)) for row in ROWS for upcard in UPCARDS]
    places = [
        p
        for p in order
        if p in evs
        and (not p[0].startswith("pair") or (action in ("best", SPLIT) and SPLIT in evs[p]))
    ]
    if action == "best":
        return {place: best_of(dict(evs[place])) for place in places}
    return {place: Action(action) for place in places if action in evs[place]}


def _grid(chosen: dict[Place, Action], cell: Callable[[Place], Cell], title: str) -> Table:
    upcards = [name(card) for card in UPCARDS]
    rows: list[list[Cell]] = [
        [row, *(cell((row, upcard)) if (row, upcard) in chosen else None for upcard in upcards)]
        for row in dict.fromkeys(row for row, _ in chosen)
    ]
    return Table(["Hand", *upcards], rows, title)


def by_section(cells: dict[Place, Any]) -> dict[str, dict[str, dict[str, Any]]]:
    """Nested as a chart's JSON is: section, row, upcard."""
    sections: dict[str, Any] = {section: defaultdict(dict) for section in ("hard", "soft", "pairs")}
    for (row, upcard), value in cells.items():
        section, label = row.replace("pair", "pairs").split()
        sections[section][label][upcard] = value
    return sections


def ev_report(setup: Setup, evs: "EVTable", action: str) -> Report:
    chosen = _chosen(evs, action)
    values = {place: evs[place][play] for place, play in chosen.items()}
    places = 2 if any(isinstance(value, float) for value in values.values()) else 3
    blocks: list[Block] = [_grid(chosen, lambda place: model.ev(values[place], places), "")]
    if action == "best":
        blocks.append(
            _grid(chosen, lambda place: Play(LETTERS[chosen[place]], chosen[place]), "The play")
        )
        blocks.append("; ".join(f"{LETTERS[a]} {a}" for a in ACTIONS if a in chosen.values()) + ".")
    cells = {place: {"action": play, "ev": values[place]} for place, play in chosen.items()}
    rows: list[list[Cell]] = [
        [*place, play, Figure(values[place])] for place, play in chosen.items()
    ]
    title = "The EV of the best play" if action == "best" else f"The EV of the play: {action}"
    peeked = setup.rules.peek != "none" and not setup.rules.surrenders_early
    given = [
        "first decision",
        "after the peek"
        if peeked
        else ("conditioned as in advise" if setup.rules.peek != "none" else ""),
    ]
    sheet = Table(["hand", "upcard", "action", "ev"], rows)
    return setup.report(title, blocks, {"action": action, **by_section(cells)}, sheet, given)


@click.command()
@click.option("--action", type=choice("best", *map(str, ACTIONS)), default="best", help="[best]")
@game_options(*SHOE, *COUNT, *FLOAT)
@output_options
def ev(action: str, setup: Setup, out: Output) -> None:
    """The EV of every total against every upcard.

    Each cell is what `odds advise` gives for that total or pair.

    \b
    Examples:
      odds ev
      odds ev --action stand --decks inf --format csv
    """
    report = ev_report(setup, setup.game.evs(pairs=action in ("best", SPLIT)), action)
    if not report.sheet.rows:
        raise OddsError(f"No hand may {action} under these rules: change the rules or the action.")
    out.send(report)

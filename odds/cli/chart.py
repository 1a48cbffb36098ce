"""`odds chart`."""

from typing import TYPE_CHECKING

import click

from odds.cli.options import COUNT, SHOE
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options
from odds.report.model import Block, Cell, Figure, Report, Table, percent

if TYPE_CHECKING:
    from odds.analysis.review import ChartException

LISTED = 40
UNDEALT = "Where this shoe cannot deal a cell, it holds no advice: just H below 17, and S from 17."


def chart_report(setup: Setup) -> Report:
    from odds.report import charts

    basic = setup.game.chart()
    data = {"hard": basic.hard, "soft": basic.soft, "pairs": basic.pairs}
    blocks: list[Block] = [*charts.grids(basic), charts.legend(basic)]
    if not setup.game.shoe.infinite and min(setup.game.shoe.counts) < 3:
        blocks.append(UNDEALT)
    given = ["counted before the deal" if setup.count else ""]
    return setup.report("Basic strategy", blocks, data, charts.sheet(basic), given)


def _with_exceptions(report: Report, found: list["ChartException"]) -> Report:
    rows: list[list[Cell]] = [
        [e.hand, e.upcard, e.play, e.instead_of, Figure(e.gain), percent(e.gain_per_round, 6)]
        for e in found
    ]
    columns = ["Cards", "Upcard", "Play", "Instead of", "Gain", "Per round"]
    blocks: list[Block] = [
        Table(columns, rows[:LISTED], "Hands whose cards overrule their total, by value")
    ]
    if len(rows) > LISTED:
        rest = percent(sum(each.gain_per_round for each in found[LISTED:]), 6)
        blocks.append(
            (f"{len(rows) - LISTED} more gain ", rest, " together; CSV and JSON list them all.")
        )
    return report._replace(
        blocks=[*report.blocks, *(blocks if rows else ["No hand's cards overrule its total."])],
        data={**report.data, "exceptions": found},
        sheet=Table(["hand", "upcard", "play", "instead_of", "gain", "gain_per_round"], rows),
    )


@click.command()
@click.option("--exceptions", is_flag=True, help="List the hands whose cards overrule their total.")
@game_options(*SHOE, *COUNT)
@output_options
def chart(exceptions: bool, setup: Setup, out: Output) -> None:
    """Basic strategy, derived for your rules and shoe.

    \b
    Examples:
      odds chart --rules "2D H17 LS"
      odds chart --decks 1 --exceptions
      odds chart --output card.html
    """
    from odds.report import charts

    report = chart_report(setup)
    if exceptions:
        report = _with_exceptions(report, setup.game.exceptions())
    if out.form == "html":
        rest = report._replace(blocks=report.blocks[len(charts.SECTIONS) :])
        out.write(
            charts.card(rest, setup.game.chart(), setup.game.evs(before_deal=True), out.style)
        )
    else:
        out.send(report)

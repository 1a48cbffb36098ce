"""`odds count plan`."""

from pathlib import Path
from typing import Any

import click

from odds.answers.count.plan import PlanQuestion
from odds.cli.count.table import table_options
from odds.cli.options import SHOE, SYSTEM
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options, opened_play
from odds.counting.goals import USUAL_HOURS, USUAL_ROUNDS_PER_HOUR


@click.command()
@click.option("--bankroll", required=True, metavar="X", help="All the money that you would risk.")
@click.option("--min-bet", metavar="X", help="The least bet on a hand.")
@click.option("--max-bet", metavar="X", help="The most that you would bet on one.")
@click.option("--spread", metavar="COUNT:BET,...", help="Your own bets, in place of the best.")
@click.option("--chip", metavar="X", help="Bets are multiples of this. [5 if it fits the limits]")
@click.option("--kelly", metavar="SHARE", help="Bet this fraction of the Kelly bets. [1]")
@click.option("--ruin", metavar="CHANCE", help="Or win most within this risk of ruin, such as 5%.")
@click.option(
    "--hours", default=str(USUAL_HOURS), metavar="X", help=f"The trip's length. [{USUAL_HOURS}]"
)
@click.option(
    "--rounds-per-hour",
    default=str(USUAL_ROUNDS_PER_HOUR),
    metavar="X",
    help=f"Played or watched. [{USUAL_ROUNDS_PER_HOUR}]",
)
@table_options("basic")
@plot_option
@game_options(*SHOE, *SYSTEM)
@output_options
def plan(plot: Path | None, setup: Setup, out: Output, **given: Any) -> None:
    """The best bet for each count, and what a trip is worth.

    --plot draws the bankroll's percentiles over the trip.

    \b
    Examples:
      odds count plan --bankroll 10000 --min-bet 15 --max-bet 180 --indices i18
      odds count plan --bankroll 20000 --min-bet 25 --max-bet 300 --ruin 5%
    """
    report = PlanQuestion(setup=setup, history=bool(plot), **opened_play(given)).answer()
    if plot:
        history, start = report.data["history"], float(report.data["bankroll"])
        money = {p: [start + at[p] for at in history.values()] for p in history[0]}
        title = "The bankroll over the trip"
        plotter(plot, report, "Hours", "Bankroll (estimated)", title).bands(list(history), money)
    out.send(report)

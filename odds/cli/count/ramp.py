"""`odds count ramp`."""

from pathlib import Path
from typing import Any

import click

from odds.answers.count.ramp import SHOWN_ABOVE, RampQuestion
from odds.cli.count.table import table_options
from odds.cli.options import SHOE, SYSTEM
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options, opened_play


@click.command()
@click.option(
    "--spread",
    required=True,
    metavar="COUNT:BET,...",
    help="The bet from each count up, and the first bet below them all. 0 sits out.",
)
@click.option("--bankroll", metavar="X", help="For Kelly bets and ruin. [100 times the top bet]")
@table_options("optimal, or basic with --indices")
@plot_option
@game_options(*SHOE, *SYSTEM)
@output_options
def ramp(plot: Path | None, setup: Setup, out: Output, **given: Any) -> None:
    """The advantage at each count, and what a spread wins.

    Counts are floored true counts, or running counts for KO, REKO and Red 7. The strategy optimal
    plays as is best for each count; basic keeps to the full shoe's chart but for the indices.

    \b
    Examples:
      odds count ramp --spread 1:1,2:4,3:8 --penetration 75% --indices i18
      odds count ramp --decks 1 --spread -9:0,1:10,3:40 --bankroll 5000
    """
    report = RampQuestion(setup=setup, **opened_play(given)).answer()
    if plot:
        counts = report.data["counts"].items()
        advantages = {n: at["advantage"] for n, at in counts if at["frequency"] > SHOWN_ABOVE}
        count, title = report.data["count_name"].capitalize(), "The player's advantage by count"
        picture = plotter(plot, report, f"{count}, floored", "Advantage (estimated)", title)
        picture.lines({"": advantages}, 0, percent=True)
    out.send(report)

"""`odds count indices`."""

from pathlib import Path
from typing import Any

import click

from odds.answers.count.indices import IndicesQuestion
from odds.cli import options
from odds.cli.count.table import penetration
from odds.cli.options import DEPTH, SHOE, SYSTEM
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options, opened_play


@click.command()
@click.argument("question", nargs=-1, metavar="[HAND vs UPCARD]")
@options.indices
@penetration(default=None)
@click.option("--strategy", metavar="S", help="The chart to amend: basic or a file. [basic]")
@options.deck_estimate
@plot_option
@game_options(*SHOE, *DEPTH, *SYSTEM)
@output_options
def indices(
    question: tuple[str, ...], plot: Path | None, setup: Setup, out: Output, **given: Any
) -> None:
    """The counts at which plays change.

    They are whole numbers for the whole dealt shoe, or exact at a depth if you give one. Name one
    decision, or insurance, to list only its indices; --plot draws that decision's EVs, or else
    those of the most valuable one, at the depth or at half the shoe.

    \b
    Examples:
      odds count indices --indices i18+fab4 --rules "6D H17 LS" --output mine.csv
      odds count indices --decks-left 3
      odds count indices 16 vs 10 --decks 2 --plot sixteen.png
    """
    report = IndicesQuestion(
        setup=setup,
        decision=" ".join(question) or None,
        half_shoe=out.form == "json",
        evs=bool(plot),
        **opened_play(given),
    ).answer()
    if plot:
        ((drawn, evs),) = report.data["evs"].items()
        title = f"{drawn}: each play's EV by count, with {report.data['cards_left']} cards left"
        plotter(plot, report, "True count", "EV (computed in floats)", title).lines(evs)
    out.send(report)

"""`odds outcomes`."""

from pathlib import Path

import click

from odds.answers.outcomes import OutcomesQuestion, signed
from odds.cli import options
from odds.cli.options import FLOAT, SHOE
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options, opened_strategy


@click.command()
@options.strategy
@click.option(
    "--exact-variance", is_flag=True, help="Make the variance exact despite resplits (slow)."
)
@plot_option
@game_options(*SHOE, *FLOAT)
@output_options
def outcomes(
    strategy: str, exact_variance: bool, plot: Path | None, setup: Setup, out: Output
) -> None:
    """The chance of every net result of a round, and the variance.

    \b
    Examples:
      odds outcomes --decks inf
      odds outcomes --strategy mimic --plot round.png
    """
    report = OutcomesQuestion(
        setup=setup, strategy=opened_strategy(strategy), exact_variance=exact_variance
    ).answer()
    if plot:
        label = "Chance (log scale" + ("; resplits estimated)" if report.data["estimated"] else ")")
        plotter(plot, report, "Net result", label).bars(
            {"": {signed(net): p for net, p in report.data["net"].items()}}, logarithmic=True
        )
    out.send(report)

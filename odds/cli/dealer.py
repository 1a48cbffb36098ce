"""`odds dealer`."""

from pathlib import Path

import click

from odds.answers.dealer import DEALER_RULES, DealerQuestion
from odds.cli import options
from odds.cli.options import COUNT, FLOAT, SHOE
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options


@click.command()
@click.option("--upcard", metavar="CARD", help="One upcard in detail. Default: all ten.")
@options.no_blackjack
@plot_option
@game_options(*SHOE, *COUNT, *FLOAT, rules=DEALER_RULES)
@output_options
def dealer(
    upcard: str | None, no_blackjack: bool, plot: Path | None, setup: Setup, out: Output
) -> None:
    """The chance of each final dealer total.

    \b
    Examples:
      odds dealer --upcard 9
      odds dealer --decks 1 --h17 --no-blackjack
    """
    report = DealerQuestion(
        setup=setup, upcard=upcard, no_blackjack=no_blackjack, fractions=not out.style.exact
    ).answer()
    if plot and upcard:
        [(card, chances)] = report.data["upcards"].items()
        peeked = report.data["after_peek"].get(card)
        series = {"before the peek" if peeked else "": chances}
        plotter(plot, report, "Final total", "Chance").bars(
            series | ({"after the peek": peeked} if peeked else {})
        )
    elif plot:
        single = {card: each for card, each in report.data["upcards"].items() if len(card) == 1}
        plotter(plot, report, "Upcard", "Chance").stacks(single)
    out.send(report)

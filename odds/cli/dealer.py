"""`odds dealer`."""

from pathlib import Path

import click

from odds.answers.dealer import DEALER_RULES, DealerQuestion
from odds.cli import options
from odds.cli.options import COUNT, FLOAT, SHOE
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options
from odds.support.errors import OddsError


@click.command()
@click.argument("card", required=False, metavar="[UPCARD]")
@click.option("--upcard", metavar="CARD", help="One upcard in detail. Default: all ten.")
@options.no_blackjack
@plot_option
@game_options(*SHOE, *COUNT, *FLOAT, rules=DEALER_RULES)
@output_options
def dealer(
    card: str | None,
    upcard: str | None,
    no_blackjack: bool,
    plot: Path | None,
    setup: Setup,
    out: Output,
) -> None:
    """The chance of each final dealer total.

    \b
    Examples:
      odds dealer --upcard 9
      odds dealer --decks 1 --h17 --no-blackjack
    """
    if card is not None and upcard is not None:
        raise OddsError("The upcard is given twice: keep one.")
    upcard = upcard if card is None else card
    report = DealerQuestion(
        setup=setup, upcard=upcard, no_blackjack=no_blackjack, fractions=not out.style.exact
    ).answer()
    if plot and upcard:
        [(name, chances)] = report.data["upcards"].items()
        peeked = report.data["after_peek"].get(name)
        series = {"before the peek" if peeked else "": chances}
        plotter(plot, report, "Final total", "Chance").bars(
            series | ({"after the peek": peeked} if peeked else {})
        )
    elif plot:
        single = {name: each for name, each in report.data["upcards"].items() if len(name) == 1}
        plotter(plot, report, "Upcard", "Chance").stacks(single)
    out.send(report)

"""`odds chart`."""

import click

from odds.answers.chart import ChartQuestion
from odds.cli.options import COUNT, SHOE
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options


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
      odds chart --rules "Spanish 21" --output card.html
    """
    question = ChartQuestion(setup=setup, exceptions=exceptions)
    report = question.answer()
    if out.form == "html":
        out.write(question.written(report, out.form, out.style))
    else:
        out.send(report)

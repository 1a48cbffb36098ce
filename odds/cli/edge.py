"""`odds edge`."""

import click

from odds.answers.edge import EdgeQuestion
from odds.cli import options
from odds.cli.options import COUNT, FLOAT, SHOE
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options, opened_strategy


@click.command()
@options.strategy
@game_options(*SHOE, *COUNT, *FLOAT)
@output_options
def edge(strategy: str, setup: Setup, out: Output) -> None:
    """The house edge, and the mistakes in your own chart.

    \b
    Examples:
      odds edge --rules "8D H17 DAS LS"
      odds edge --strategy mimic --exact
      odds edge --decks 1 --seen 5,5,4,6
    """
    out.send(EdgeQuestion(setup=setup, strategy=opened_strategy(strategy)).answer())

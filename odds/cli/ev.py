"""`odds ev`."""

import click

from odds.answers.ev import CHOICES, EVQuestion
from odds.cli.options import COUNT, FLOAT, SHOE, choice
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options


@click.command()
@click.option("--action", type=choice(*CHOICES), default="best", help="[best]")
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
    out.send(EVQuestion(setup=setup, action=action).answer())

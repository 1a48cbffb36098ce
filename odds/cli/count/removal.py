"""`odds count removal`."""

import click

from odds.answers.count.removal import RemovalQuestion
from odds.cli.options import FLOAT, SHOE, SYSTEM
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options


@click.command()
@click.argument("question", nargs=-1, metavar="[HAND vs UPCARD]")
@game_options(*SHOE, *SYSTEM, *FLOAT)
@output_options
def removal(question: tuple[str, ...], setup: Setup, out: Output) -> None:
    """What removing one card does to the round, or to one decision.

    \b
    Examples:
      odds count removal --decks 1
      odds count removal 16 vs 10
    """
    out.send(RemovalQuestion(setup=setup, decision=" ".join(question) or None).answer())

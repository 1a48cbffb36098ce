"""`odds advise`."""

from typing import Any

import click

from odds.answers.advise import AdviceQuestion
from odds.cli.options import COUNT, FLOAT, SHOE, Whole
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options
from odds.support.errors import OddsError


@click.command()
@click.argument("question", nargs=-1, metavar="HAND vs UPCARD")
@click.option(
    "--after-split", metavar="CARD", help="The hand comes from splitting a pair of these."
)
@click.option(
    "--doubled", type=Whole(), default=0, help="The hand has doubled so often: give all its cards."
)
@click.option("--free", is_flag=True, help="The hand rides a free bet, after a free split.")
@click.option("--explain", is_flag=True, help="Show the working behind each EV.")
@game_options(*SHOE, *COUNT, *FLOAT)
@output_options
def advise(question: tuple[str, ...], setup: Setup, out: Output, **more: Any) -> None:
    """The best play for a hand, and what every play is worth.

    Give the cards (T,6 or A7 or 8,8) or a total (16, soft 18).

    \b
    Examples:
      odds advise 16 vs 10
      odds advise A,7 vs 9 --explain
      odds advise 12 vs 3 --true-count 2 --decks-left 3
      odds advise 6s,8s vs 6 --rules spanish-21
      odds advise T,9 vs T,8 --rules double-exposure
      odds advise T,6 and 5,T vs 7 --rules switch
    """
    if not question:
        raise OddsError("Give your hand and the dealer's upcard, as in `odds advise 16 vs 10`.")
    out.send(AdviceQuestion(setup=setup, hand=" ".join(question), **more).answer())

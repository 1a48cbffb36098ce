"""`odds advise`."""

import click

from odds.answers.advise import AdviceQuestion
from odds.cli.options import COUNT, FLOAT, SHOE
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options


@click.command()
@click.argument("question", nargs=-1, metavar="HAND vs UPCARD")
@click.option(
    "--after-split", metavar="CARD", help="The hand comes from splitting a pair of these."
)
@click.option("--explain", is_flag=True, help="Show the working behind each EV.")
@game_options(*SHOE, *COUNT, *FLOAT)
@output_options
def advise(
    question: tuple[str, ...], after_split: str | None, explain: bool, setup: Setup, out: Output
) -> None:
    """The best play for a hand, and what every play is worth.

    Give the cards (T,6 or A7 or 8,8) or a total (16, soft 18).

    \b
    Examples:
      odds advise 16 vs 10
      odds advise A,7 vs 9 --explain
      odds advise 12 vs 3 --true-count 2 --decks-left 3
    """
    asked = AdviceQuestion(
        setup=setup, hand=" ".join(question), after_split=after_split, explain=explain
    )
    out.send(asked.answer())

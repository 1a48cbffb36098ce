"""`odds chart`."""

from typing import Any

import click

from odds.answers.chart import ChartQuestion
from odds.cli import options
from odds.cli.options import COUNT, SHOE
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options, opened_play
from odds.support.errors import OddsError


@click.command()
@click.option("--exceptions", is_flag=True, help="List the hands whose cards overrule their total.")
@options.indices
@click.option("--penetration", metavar="SHARE", help="For --indices: how much is dealt. [75%]")
@click.option("--strategy", metavar="FILE", help="For --indices: your own chart. [basic]")
@options.deck_estimate
@game_options(*SHOE, *COUNT)
@output_options
def chart(exceptions: bool, setup: Setup, out: Output, **card: Any) -> None:
    """Basic strategy, derived for your rules and shoe.

    \b
    Examples:
      odds chart --rules "2D H17 LS"
      odds chart --decks 1 --exceptions
      odds chart --indices i18 --system KO
      odds chart --rules "Spanish 21" --output card.html
    """
    question = ChartQuestion(setup=setup, exceptions=exceptions)
    if card["indices"]:
        from odds.answers.count.card import IndexCardQuestion

        given = {key: value for key, value in opened_play(card).items() if value is not None}
        question = IndexCardQuestion(setup=setup, exceptions=exceptions, **given)
    elif any(value not in (None, "exact") for value in card.values()):
        raise OddsError("--penetration, --strategy and --deck-estimate need --indices: add it.")
    report = question.answer()
    if out.form == "html":
        out.write(question.written(report, out.form, out.style))
    else:
        out.send(report)

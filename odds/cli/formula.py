"""`odds formula`."""

import click

from odds.answers.formula import (
    DEALER_FORMULA_RULES,
    VARIABLES,
    DealerFormulas,
    HandFormulas,
    InsuranceFormulas,
)
from odds.cli import options
from odds.cli.options import choice
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options

in_option = click.option(
    "--in",
    "variable",
    type=choice(*VARIABLES),
    default="decks",
    help="The variable: d or p. [decks]",
)


@click.group()
def formula() -> None:
    """Closed formulas in the number of decks or the density of tens.

    \b
    Examples:
      odds formula dealer --upcard 9
      odds formula hand T,2 vs 4
      odds formula insurance --in ten-density
    """


@formula.command()
@click.option("--upcard", required=True, metavar="CARD", help="The dealer's card.")
@options.no_blackjack
@in_option
@game_options(rules=DEALER_FORMULA_RULES)
@output_options
def dealer(upcard: str, no_blackjack: bool, variable: str, setup: Setup, out: Output) -> None:
    """The chance of each final dealer total.

    \b
    Examples:
      odds formula dealer --upcard T --format latex
    """
    asked = DealerFormulas(setup=setup, upcard=upcard, no_blackjack=no_blackjack, variable=variable)
    out.send(asked.answer())


@formula.command()
@click.argument("question", nargs=-1, metavar="HAND vs UPCARD")
@in_option
@game_options()
@output_options
def hand(question: tuple[str, ...], variable: str, setup: Setup, out: Output) -> None:
    """Each play's EV, and where the best play changes.

    \b
    Examples:
      odds formula hand T,6 vs T --in ten-density
    """
    out.send(HandFormulas(setup=setup, hand=" ".join(question), variable=variable).answer())


@formula.command()
@in_option
@output_options
def insurance(variable: str, out: Output) -> None:
    """The EV of insurance, and where it breaks even.

    \b
    Examples:
      odds formula insurance
    """
    out.send(InsuranceFormulas(variable=variable).answer())

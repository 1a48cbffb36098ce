"""`odds sidebet`."""

import click

from odds.answers.sidebet import SIDE_BET_RULES, SideBetQuestion
from odds.cli.options import COUNT, SHOE, with_options
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options
from odds.support.errors import OddsError
from odds.support.files import open_document


@click.command()
@click.argument("name", nargs=-1, metavar="NAME")
@click.option("--pays", metavar="TABLE", help="Pays to 1 in the order shown, or by name: mixed=5.")
@click.option("--by-count", is_flag=True, help="List the EV at each running count.")
@click.option("--definition", is_flag=True, help="Print the bet's file, to start your own from.")
# As one option, since here a depth or a system needs no count: they set the search for one.
@game_options(*SHOE, with_options(*COUNT), rules=SIDE_BET_RULES)
@output_options
def sidebet(
    name: tuple[str, ...],
    pays: str | None,
    by_count: bool,
    definition: bool,
    setup: Setup,
    out: Output,
) -> None:
    """A side bet's exact edge, and the counts that beat it.

    NAME is perfect-pairs, 21+3, lucky-ladies, buster, insurance, or a TOML file of your own.

    \b
    Examples:
      odds sidebet perfect-pairs --decks 8
      odds sidebet 21+3 --pays 100,40,30,10,5
      odds sidebet lucky-ladies --true-count 8 --decks-left 3
      odds sidebet lucky-ladies --definition --output mine.toml
    """
    from odds.sidebets.definition import BUILT_IN, names_file

    if not name:
        raise OddsError(f"Name a side bet: {', '.join(BUILT_IN)}, or a file of your own.")
    typed = " ".join(name)
    bet = open_document(typed) if names_file(typed) else typed
    question = SideBetQuestion(setup=setup, bet=bet, pays=pays, by_count=by_count)
    if not definition:
        out.send(question.answer())
    elif pays or by_count or out.chosen or not setup.is_default:
        raise OddsError("--definition prints the bet's file as it is: give only --output with it.")
    else:
        out.write(question.document.text)

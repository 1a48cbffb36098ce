"""`odds rules`."""

from dataclasses import replace

import click

from odds.answers.rules import PresetsQuestion, RulesQuestion
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options, opened_rules
from odds.errors import OddsError


@click.command()
@click.argument("game", nargs=-1)
@click.option("--all-edges", is_flag=True, help="In the list, value the casino variants too.")
@game_options()
@output_options
def rules(game: tuple[str, ...], all_edges: bool, setup: Setup, out: Output) -> None:
    """List the presets, or print a game as TOML.

    \b
    Examples:
      odds rules
      odds rules "6D H17 DAS LS" --output casino.toml
    """
    if game and setup.named:
        raise OddsError("The game is named twice, with and without --rules: keep one.")
    setup = replace(setup, named=opened_rules(" ".join(game)) or setup.named)
    listing = setup.is_default and not (out.path and out.path.suffix.lower() == ".toml")
    if listing:
        out.answer(PresetsQuestion(setup=setup, all_edges=all_edges))
    elif all_edges:
        raise OddsError("--all-edges is for the list of presets: leave the game out.")
    else:
        out.answer(RulesQuestion(setup=setup))


for option in rules.params:
    if isinstance(option, click.Option):
        option.hidden = False

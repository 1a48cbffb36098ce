"""`odds rules`."""

from dataclasses import replace

import click

from odds.answers.rules import PresetsQuestion, RulesQuestion
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options, opened_rules
from odds.support.errors import OddsError


@click.command()
@click.argument("game", nargs=-1)
@game_options()
@output_options
def rules(game: tuple[str, ...], setup: Setup, out: Output) -> None:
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
        # A program that reads the list expects every figure, and can wait for it.
        out.answer(PresetsQuestion(setup=setup, all_edges=out.form in ("json", "csv")))
    else:
        out.answer(RulesQuestion(setup=setup))


for option in rules.params:
    if isinstance(option, click.Option):
        option.hidden = False

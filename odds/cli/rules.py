"""`odds rules`."""

from dataclasses import replace

import click

from odds.cli.output import Output, output_options, progress_bar
from odds.cli.setup import Setup, game_options, opened_rules
from odds.errors import OddsError
from odds.game.presets import PRESETS
from odds.game.rules import Rules
from odds.game.settings import show_toml
from odds.progress import tracked
from odds.report.model import Cell, Report, Table, percent


def _presets() -> Report:
    from odds.api import Game

    games = {name: Game(Rules.parse(name)) for name in PRESETS}
    edges = {name: games[name].edge() for name in tracked(list(games), progress_bar())}
    rows: list[list[Cell]] = [
        [name, percent(edges[name], 4), str(game.rules)] for name, game in games.items()
    ]
    presets = {
        name: {"rules": game.rules.settings(), "house_edge": edges[name]}
        for name, game in games.items()
    }
    blocks = [Table(["Preset", "House edge", "Rules"], rows)]
    data = {"rules": Rules().settings(), "presets": presets}
    sheet = Table(["preset", "house_edge", "rules"], rows)
    return Report("The presets", "optimal play; no cut card", blocks, data, sheet)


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
    if setup.is_default and not (out.path and out.path.suffix.lower() == ".toml"):
        out.send(_presets())
    elif out.form == "text":
        out.write(f"# {setup.rules}\n{show_toml(setup.rules.settings())}")
    else:
        rows = [
            [rule, "off" if value is None else str(value).lower()]
            for rule, value in setup.rules.settings().items()
        ]
        out.send(
            setup.report(
                "The rules", [Table(["Rule", "Value"], rows)], {}, Table(["rule", "value"], rows)
            )
        )

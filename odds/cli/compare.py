"""`odds compare`."""

from functools import cache
from typing import Any

import click

from odds.answers.compare import CompareQuestion
from odds.cli import options
from odds.cli.options import RULES, with_options
from odds.cli.output import Output, note, output_options, progress_bar
from odds.cli.setup import Setup, changed_rules, opened_rules, opened_strategy


@click.command()
@click.argument("games", nargs=-1, metavar="GAME GAME...")
@options.strategy
@with_options(*RULES.values())
@output_options
def compare(games: tuple[str, ...], strategy: str, out: Output, **given: Any) -> None:
    """Set games side by side: edges, rule costs, chart changes.

    Each GAME is a preset, a TOML file or quoted shorthand. Rule options apply to them all.

    \b
    Examples:
      odds compare "6D S17" "6D H17 6:5" european
    """
    question = CompareQuestion(
        setup=Setup(changes=changed_rules(given), progress=progress_bar(), note=cache(note)),
        games=list(map(opened_rules, games)),
        strategy=opened_strategy(strategy),
    )
    out.send(question.answer())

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
@click.option("--edges-only", is_flag=True, help="Skip the rule costs and charts: much quicker.")
@options.strategy
@with_options(*RULES.values())
@output_options
def compare(
    games: tuple[str, ...], edges_only: bool, strategy: str, out: Output, **given: Any
) -> None:
    """Set games side by side: edges, rule costs, chart changes.

    Each GAME is a preset, a TOML file or quoted shorthand. Rule options apply to them all.

    \b
    Examples:
      odds compare "6D S17" "6D H17 6:5" european
      odds compare spanish-21 free-bet switch --edges-only
    """
    question = CompareQuestion(
        setup=Setup(changes=changed_rules(given), progress=progress_bar(), note=cache(note)),
        games=list(map(opened_rules, games)),
        strategy=opened_strategy(strategy),
        edges_only=edges_only,
    )
    out.send(question.answer())

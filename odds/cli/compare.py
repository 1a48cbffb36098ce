"""`odds compare`."""

from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase
from typing import Any

import click

from odds.cli import options
from odds.cli.options import RULES, with_options
from odds.cli.output import Output, note, output_options, progress_bar
from odds.cli.setup import Setup, changed_rules, opened_rules
from odds.compare import INTERPLAY, changed_cells, rule_costs
from odds.errors import OddsError
from odds.game.rules import Rules
from odds.progress import tracked
from odds.report.model import Block, Cell, Report, Table, percent

MAX_GAMES = 12


def _change(rules: str, first: Rules, second: Rules) -> str:
    if rules == INTERPLAY:
        return "their interplay"

    def value(game: Rules, rule: str) -> str:
        setting = game.settings()[rule]
        return (
            ("off", "on")[bool(setting)]
            if setting is None or isinstance(setting, bool)
            else str(setting)
        )

    return "; ".join(
        f"{r.replace('_', '-')} {value(first, r)} to {value(second, r)}" for r in rules.split(", ")
    )


def _differences(
    letter: str, first: Rules, second: Rules, found: dict[str, Any]
) -> Iterator[Block]:
    from odds.report.charts import tinted

    costs: list[list[Cell]] = [
        [_change(r, first, second), percent(cost, 4, signed=True)]
        for r, cost in found["rule_costs"].items()
    ]
    cells: list[list[Cell]] = [
        [c["hand"], c["upcard"], tinted(c["first"]), tinted(c["cell"])]
        for c in found["chart_changes"]
    ]
    yield (
        Table(["Rule", "Adds to the edge"], costs, f"From A to {letter}")
        if costs
        else f"{letter} has the rules of A."
    )
    yield (
        Table(["Hand", "Upcard", "A", letter], cells) if cells else f"{letter} has the chart of A."
    )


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
    if not 2 <= len(games) <= MAX_GAMES:
        raise OddsError(
            f'Give 2 to {MAX_GAMES} games, each in quotes: odds compare "6D S17" "6D H17".'
        )
    changes = changed_rules(given)
    first, *_ = every = [Setup(opened_rules(game), changes, note=note).rules for game in games]
    from odds.api import Game

    edge, chart = (
        cache(lambda rules: Game(rules).edge(strategy)),
        cache(lambda rules: Game(rules).chart()),
    )
    found: list[dict[str, Any]] = [
        {
            "name": name,
            "rules": rules.settings(),
            "house_edge": edge(rules),
            "rule_costs": rule_costs(first, rules, edge),
            "chart_changes": [
                dict(zip(("hand", "upcard", "first", "cell"), each, strict=True))
                for each in changed_cells(chart(first), chart(rules))
            ],
        }
        for name, rules in tracked(list(zip(games, every, strict=True)), progress_bar())
    ]
    rows: list[list[Cell]] = [
        [
            letter,
            percent(edge(rules), 4),
            percent(edge(rules) - edge(first), 4, signed=True),
            str(rules),
        ]
        for letter, rules in zip(ascii_uppercase, every, strict=False)
    ]
    blocks: list[Block] = [Table(["Game", "House edge", "Against A", "Rules"], rows)]
    for letter, rules, each in list(zip(ascii_uppercase, every, found, strict=False))[1:]:
        blocks += _differences(letter, first, rules, each)
    data = {"rules": first.settings(), "strategy": strategy, "games": found}
    sheet = Table(
        ["game", "house_edge", "difference", "rules"],
        [[name, *row[1:]] for name, row in zip(games, rows, strict=True)],
    )
    out.send(Report("The games compared", f"strategy {strategy}; no cut card", blocks, data, sheet))

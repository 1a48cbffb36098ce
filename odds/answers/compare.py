"""Games side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from odds.answers import options
from odds.answers.options import argument, switch
from odds.answers.question import Question, question
from odds.answers.setup import REFUND_ESTIMATED, require_strategy
from odds.answers.views import shows
from odds.game.cards import Number
from odds.game.rules import Rules
from odds.game.settings import is_file
from odds.report.model import Block, Cell, Report, Table, percent
from odds.support.documents import Document
from odds.support.progress import tracked

if TYPE_CHECKING:
    from odds.api.comparing import ComparedGame, Comparison

LONGEST_NAME = 16
MOST_CELLS = 60
"""A longer list of changes is harder to read than the two charts. JSON has them all."""


def _setting(game: Rules, rule: str) -> str:
    setting = game.settings(every=True)[rule]
    if isinstance(setting, list):
        return f"a list of {len(setting)}"
    if setting is None or isinstance(setting, bool):
        return "on" if setting else "off"
    return str(setting)


def _change(rules: Sequence[str], first: Rules, second: Rules) -> str:
    return "; ".join(
        f"{rule.replace('_', '-')} {_setting(first, rule)} to {_setting(second, rule)}"
        for rule in rules
    )


def _has_interplay(game: "ComparedGame") -> bool:
    return len(game.rule_costs) > 1 or game.interplay != 0


def _differences(letter: str, first: Rules, game: "ComparedGame") -> Iterator[Block]:
    from odds.report.charts import tinted

    costs = {_change(rules, first, game.rules): cost for rules, cost in game.rule_costs.items()}
    if _has_interplay(game):
        costs["their interplay"] = game.interplay
    rows: list[list[Cell]] = [[said, percent(cost, 4, signed=True)] for said, cost in costs.items()]
    cells: list[list[Cell]] = [
        [each.hand, each.upcard, tinted(each.first), tinted(each.cell)]
        for each in game.chart_changes
    ]
    same = f"{letter} has the {{}} of A.".format
    yield (
        Table(["Rule", "Adds to the edge"], rows, f"From A to {letter}") if rows else same("rules")
    )
    if len(cells) > MOST_CELLS:
        yield f"The charts of A and {letter} differ in {len(cells)} cells: learn each as its own."
        return
    if cells or game.same_layout:
        yield Table(["Hand", "Upcard", "A", letter], cells) if cells else same("chart")
    if not game.same_layout:
        yield (
            f"The charts of A and {letter} differ in their rows or columns. A row that one lacks "
            "is taken as that chart would play it, and a column is left out: `odds chart` prints "
            "each in full."
        )


def _document(game: "ComparedGame") -> dict[str, Any]:
    costs = {", ".join(rules): cost for rules, cost in game.rule_costs.items()}
    return {
        "rule_costs": costs | ({"interplay": game.interplay} if _has_interplay(game) else {}),
        "chart_changes": game.chart_changes,
        "same_layout": game.same_layout,
    }


def _label(letter: str, name: str) -> str:
    return f"{letter}: {name}" if name != letter and len(name) <= LONGEST_NAME else letter


def _edges_view(every: Sequence[Rules], edges: Sequence[Number], names: Sequence[str]) -> Report:
    figures: list[list[Cell]] = [
        [percent(edge, 4), percent(edge - edges[0], 4, signed=True)] for edge in edges
    ]
    labels = map(_label, ascii_uppercase, names)
    rows = [[n, *row, rules.title()] for n, row, rules in zip(labels, figures, every, strict=False)]
    named = [[n, *row, str(rules)] for n, row, rules in zip(names, figures, every, strict=False)]
    games = [
        {"name": name, "rules": rules.settings(), "house_edge": edge}
        for name, rules, edge in zip(names, every, edges, strict=False)
    ]
    per_hand = "; Switch per one hand's bet" if any(rules.switch for rules in every) else ""
    return Report(
        "The games compared",
        f"no cut card{per_hand}",
        [Table(["Game", "House edge", "Against A", "Rules"], rows)],
        {"rules": every[0].settings(), "games": games},
        Table(["game", "house_edge", "difference", "rules"], named),
        REFUND_ESTIMATED,
    )


@shows("Comparison")
def comparison_view(found: "Comparison", names: Sequence[str] = ascii_uppercase) -> Report:
    every = [game.rules for game in found.games]
    view = _edges_view(every, [game.house_edge for game in found.games], names)
    blocks = list(view.blocks)
    for letter, game in zip(ascii_uppercase[1:], found.games[1:], strict=False):
        blocks += _differences(letter, every[0], game)
    games = [
        edge | _document(game) for edge, game in zip(view.data["games"], found.games, strict=True)
    ]
    return view._replace(blocks=blocks, data={**view.data, "games": games})


@question
class CompareQuestion(Question, name="compare", takes=()):
    """Set games side by side: edges, rule costs, chart changes.

    Each GAME is a preset, a TOML file or quoted shorthand. Rule options apply to them all;
    `odds rules --help` adds the flags of house rules.

    Examples:
      odds compare "6D S17" "6D H17 6:5" european
      odds compare spanish-21 free-bet switch --edges-only
    """

    games: Sequence[str | Document] = argument("GAME GAME...", is_file=is_file)
    edges_only: bool = switch("Skip the rule costs and charts: much quicker.")
    strategy: str | Document = options.strategy()

    def answer(self) -> Report:
        from odds.api import Game
        from odds.api.comparing import compare, read_games

        setups = [replace(self.setup, named=game) for game in self.games]
        every = read_games([setup.rules for setup in setups])
        for setup in setups:
            setup.check_shuffling(has_cut_card=False)
        strategy = require_strategy(self.strategy)
        names, progress = list(map(str, self.games)), self.setup.progress
        if self.edges_only:
            edges = [Game(rules).edge(strategy) for rules in tracked(every, progress)]
            view = _edges_view(every, edges, names)
        else:
            view = comparison_view(compare(*every, strategy=strategy, progress=progress), names)
        return view._replace(
            context=f"strategy {strategy}; {view.context}",
            data={"strategy": str(strategy), **view.data},
        )

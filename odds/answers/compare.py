"""Games side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from odds.answers.question import Question
from odds.answers.setup import require_strategy
from odds.answers.views import shows
from odds.documents import Document
from odds.errors import OddsError
from odds.game.rules import Rules
from odds.report.model import Block, Cell, Report, Table, percent

if TYPE_CHECKING:
    from odds.api.comparing import ComparedGame, Comparison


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
    if cells or game.same_layout:
        yield Table(["Hand", "Upcard", "A", letter], cells) if cells else same("chart")
    if not game.same_layout:
        yield (
            f"The charts of A and {letter} differ in their rows or columns. A row that one lacks "
            "is taken as that chart would play it, and a column is left out: `odds chart` prints "
            "each in full."
        )


def _document(name: str, game: "ComparedGame") -> dict[str, Any]:
    costs = {", ".join(rules): cost for rules, cost in game.rule_costs.items()}
    return {
        "name": name,
        "rules": game.rules.settings(),
        "house_edge": game.house_edge,
        "rule_costs": costs | ({"interplay": game.interplay} if _has_interplay(game) else {}),
        "chart_changes": game.chart_changes,
        "same_layout": game.same_layout,
    }


@shows("Comparison")
def comparison_view(found: "Comparison", names: Sequence[str] = ascii_uppercase) -> Report:
    first, lettered = found.games[0], dict(zip(ascii_uppercase, found.games, strict=False))
    rows: list[list[Cell]] = [
        [
            letter,
            percent(game.house_edge, 4),
            percent(game.house_edge - first.house_edge, 4, signed=True),
            str(game.rules),
        ]
        for letter, game in lettered.items()
    ]
    blocks: list[Block] = [Table(["Game", "House edge", "Against A", "Rules"], rows)]
    for letter, game in list(lettered.items())[1:]:
        blocks += _differences(letter, first.rules, game)
    data = {"rules": first.rules.settings(), "games": list(map(_document, names, found.games))}
    named = [[name, *row[1:]] for name, row in zip(names, rows, strict=False)]
    sheet = Table(["game", "house_edge", "difference", "rules"], named)
    per_hand = "; Switch per one hand's bet" * any(game.rules.switch for game in found.games)
    return Report("The games compared", f"no cut card{per_hand}", blocks, data, sheet)


@dataclass(frozen=True, kw_only=True)
class CompareQuestion(Question, name="compare"):
    """Single rules in the setup apply to every game."""

    games: Sequence[str | Document]
    strategy: str | Document = "optimal"

    def answer(self) -> Report:
        from odds.api.comparing import compare

        if not replace(self.setup, changes={}).is_default:
            raise OddsError("Games are compared from full shoes: give only games and single rules.")
        every = [replace(self.setup, named=game).rules for game in self.games]
        strategy = require_strategy(self.strategy)
        found = compare(*every, strategy=strategy, progress=self.setup.progress)
        view = comparison_view(found, list(map(str, self.games)))
        return view._replace(
            context=f"strategy {strategy}; {view.context}",
            data={"strategy": str(strategy), **view.data},
        )

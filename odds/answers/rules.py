"""A game's rules, and the list of presets."""

from dataclasses import dataclass

from odds.answers.question import Question
from odds.answers.setup import NO_SUPER_BONUS, Setup
from odds.game.bonuses import read_bonuses
from odds.game.presets import PRESETS
from odds.game.rules import Rules
from odds.game.settings import show_toml
from odds.report.model import Block, Cell, Report, Style, Table, percent
from odds.support.errors import OddsError
from odds.support.progress import tracked

SLOW_EDGE = "The edge of Switch takes longer than all these: ask `odds edge --rules switch`."


def _said(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, read_bonuses(value)))
    return "off" if value is None else str(value).lower()


@dataclass(frozen=True, kw_only=True)
class RulesQuestion(Question, name="rules"):
    def answer(self) -> Report:
        rules = self.setup.rules
        rows = [[rule, _said(value)] for rule, value in rules.settings().items()]
        blocks, sheet = [Table(["Rule", "Value"], rows)], Table(["rule", "value"], rows)
        return self.setup.report("The rules", blocks, {"shorthand": str(rules)}, sheet)

    def written(self, report: Report, form: str, style: Style) -> str:
        """As text, the rules are a file that `--rules` reads back."""
        if form != "text":
            return super().written(report, form, style)
        return f"# {self.setup.rules}\n{show_toml(self.setup.rules.settings())}"


@dataclass(frozen=True, kw_only=True)
class PresetsQuestion(Question, name="presets"):
    all_edges: bool = False
    """Whether to work out the edge of Switch too, which takes much longer."""

    def answer(self) -> Report:
        if not self.setup.is_default:
            raise OddsError("The list of presets takes no game: ask for its rules.")
        games = {name: Setup(name) for name in PRESETS}
        valued = [name for name in games if self.all_edges or not games[name].rules.switch]
        edges = {name: Setup(name).game.edge() for name in tracked(valued, self.setup.progress)}
        rows: list[list[Cell]] = [
            [name, percent(edges[name], 4) if name in edges else None, str(game.rules)]
            for name, game in games.items()
        ]
        presets = {
            name: {"rules": game.rules.settings(), "house_edge": edges.get(name)}
            for name, game in games.items()
        }
        table = Table(["Preset", "House edge", "Rules"], rows)
        blocks: list[Block] = [table, NO_SUPER_BONUS, *([] if self.all_edges else [SLOW_EDGE])]
        data = {"rules": Rules().settings(), "presets": presets}
        sheet = Table(["preset", "house_edge", "rules"], rows)
        return Report("The presets", "optimal play; no cut card", blocks, data, sheet)

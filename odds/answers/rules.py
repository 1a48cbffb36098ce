"""A game's rules, and the list of presets."""

from dataclasses import dataclass

from odds.answers.question import Question
from odds.answers.setup import Setup
from odds.errors import OddsError
from odds.game.bonuses import read_bonuses
from odds.game.presets import PRESETS
from odds.game.rules import Rules
from odds.game.settings import show_toml
from odds.progress import tracked
from odds.report.model import Cell, Report, Style, Table, percent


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
    def answer(self) -> Report:
        if not self.setup.is_default:
            raise OddsError("The list of presets takes no game: ask for its rules.")
        games = {name: Setup(name).game for name in PRESETS}
        edges = {name: games[name].edge() for name in tracked(list(games), self.setup.progress)}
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

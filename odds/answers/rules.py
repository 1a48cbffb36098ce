"""A game's rules, and the list of presets."""

from odds.answers.question import Question, question
from odds.answers.setup import NO_SUPER_BONUS, RULES, Setup
from odds.game.bonuses import read_bonuses
from odds.game.presets import PRESETS, PURPOSES
from odds.game.rules import Rules
from odds.game.settings import show_toml
from odds.report.model import Block, Cell, Report, Style, Table, percent
from odds.support.progress import tracked

SLOW_EDGE = "The edge of Switch is left out, as it is slow: ask `odds edge --rules switch`."


def _said(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, read_bonuses(value)))
    return "off" if value is None else str(value).lower()


@question
class RulesQuestion(Question, name="rules", takes=RULES):
    """One game's rules."""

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


@question
class PresetsQuestion(Question, name="presets", rules=(), takes=()):
    """Every preset, with its edge."""

    all_edges: bool = False
    """Whether to work out the edge of Switch too, which takes much longer."""

    def answer(self) -> Report:
        # A program that reads the list expects every figure, and can wait for it.
        all_edges = self.all_edges or self.writing.format in ("json", "csv")
        games = {name: Setup(name) for name in PRESETS}
        valued = [name for name in games if all_edges or not games[name].rules.switch]
        edges = {name: Setup(name).game.edge() for name in tracked(valued, self.setup.progress)}
        rows: list[list[Cell]] = [
            [
                name,
                percent(edges[name], 4) if name in edges else None,
                str(game.rules),
                PURPOSES[name],
            ]
            for name, game in games.items()
        ]
        presets = {
            name: {
                "rules": game.rules.settings(),
                "house_edge": edges.get(name),
                "purpose": PURPOSES[name],
            }
            for name, game in games.items()
        }
        blocks: list[Block] = [
            Table(["Preset", "House edge", "What it is"], [[*row[:2], row[3]] for row in rows]),
            Table(["Preset", "Rules"], [[row[0], row[2]] for row in rows]),
            NO_SUPER_BONUS,
            *([] if all_edges else [SLOW_EDGE]),
        ]
        data = {"rules": Rules().settings(), "presets": presets}
        sheet = Table(["preset", "house_edge", "rules", "purpose"], rows)
        return Report("The presets", "optimal play; no cut card", blocks, data, sheet)

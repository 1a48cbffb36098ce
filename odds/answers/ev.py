"""The EV of every total against every upcard."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from odds.answers.grids import grid_option, in_grid
from odds.answers.options import option
from odds.answers.question import Question, question
from odds.answers.setup import Setup, by_total
from odds.answers.views import shows
from odds.game.cards import UPCARDS
from odds.game.hand import DOUBLE, HIT, OPENING_HANDS, SPLIT, STAND, SURRENDER, Action, upcard_name
from odds.game.rulebook import rulebook
from odds.game.strategy.rows import ROWS
from odds.report import model
from odds.report.model import Block, Cell, Figure, Play, Report, Table
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.report.charts import EVTable

LETTERS = {STAND: "S", HIT: "H", DOUBLE: "D", SPLIT: "P", SURRENDER: "R"}
"""The plays of a first decision."""
CHOICES = ("best", *map(str, LETTERS))
COLUMNS = [upcard_name(upcard) for upcard in by_total([*UPCARDS, *OPENING_HANDS])]
Key = tuple[str, str]


def _chosen(evs: "EVTable", action: str) -> dict[Key, Action]:
    """The play to show in each cell where it is legal. Pairs appear only where they may split."""
    from odds.analysis.totals import best_of

    order = [(str(row), upcard) for row in ROWS for upcard in COLUMNS]
    places = [
        p
        for p in order
        if p in evs
        and (not p[0].startswith("pair") or (action in ("best", SPLIT) and SPLIT in evs[p]))
    ]
    if action == "best":
        return {place: best_of(dict(evs[place])) for place in places}
    return {place: Action(action) for place in places if action in evs[place]}


def _grid(chosen: dict[Key, Action], cell: Callable[[Key], Cell], title: str) -> Table:
    dealt = {upcard for _, upcard in chosen}
    exposed = [upcard for upcard in COLUMNS[len(UPCARDS) :] if upcard in dealt]
    upcards = exposed or COLUMNS[: len(UPCARDS)]
    rows: list[list[Cell]] = [
        [row, *(cell((row, upcard)) if (row, upcard) in chosen else None for upcard in upcards)]
        for row in dict.fromkeys(row for row, _ in chosen)
    ]
    return Table(["Hand", *upcards], rows, title)


def by_section(cells: dict[Key, Any]) -> dict[str, dict[str, dict[str, Any]]]:
    """Nested as a chart's JSON is: section, row, upcard."""
    sections: dict[str, Any] = {section: defaultdict(dict) for section in ("hard", "soft", "pairs")}
    for (row, upcard), value in cells.items():
        section, label = row.replace("pair", "pairs").split()
        sections[section][label][upcard] = value
    return sections


def action_view(evs: "EVTable", action: str) -> Report:
    chosen = _chosen(evs, action)
    values = {place: evs[place][play] for place, play in chosen.items()}
    places = 2 if any(isinstance(value, float) for value in values.values()) else 3
    blocks: list[Block] = [_grid(chosen, lambda place: model.ev(values[place], places), "")]
    if action == "best":
        blocks.append(
            _grid(chosen, lambda place: Play(LETTERS[chosen[place]], chosen[place]), "The play")
        )
        blocks.append("; ".join(f"{LETTERS[a]} {a}" for a in LETTERS if a in chosen.values()) + ".")
    cells = {place: {"action": play, "ev": values[place]} for place, play in chosen.items()}
    rows: list[list[Cell]] = [
        [*place, play, Figure(values[place])] for place, play in chosen.items()
    ]
    title = "The EV of the best play" if action == "best" else f"The EV of the play: {action}"
    sheet = Table(["hand", "upcard", "action", "ev"], rows)
    return Report(title, "first decision", blocks, {"action": action, **by_section(cells)}, sheet)


def ev_report(setup: Setup, evs: "EVTable", action: str) -> Report:
    rules, early = setup.rules, rulebook(setup.rules).surrenders_early
    peek = "conditioned as in advise" if early else "after the peek"
    given = [
        "" if rules.peek == "none" or rules.exposed else peek,
        "one hand after the switch, with the other's cards unknown" if rules.switch else "",
    ]
    return setup.about(action_view(evs, action), *given)


def every_play(evs: "EVTable") -> Table:
    rows: list[list[Cell]] = [
        [*place, play, Figure(value)]
        for place, plays in evs.items()
        for play, value in plays.items()
    ]
    return Table(["hand", "upcard", "action", "ev"], rows)


@shows("EVGrid")
def evs_view(evs: "EVTable") -> Report:
    return action_view(evs, "best")._replace(sheet=every_play(evs))


@question
class EVQuestion(Question, name="ev"):
    """The EV of every total against every upcard.

    Each cell is what `odds advise` gives for that total or pair.

    Examples:
      odds ev
      odds ev --action stand --decks inf --format csv --grid
    """

    action: str = option("The play to show.", default="best", choices=CHOICES)
    grid: bool = grid_option()

    def answer(self) -> Report:
        evs = self.setup.game.evs(pairs=self.action in ("best", SPLIT))
        report = ev_report(self.setup, evs, self.action)
        if not report.sheet.rows:
            raise OddsError(
                f"No hand may {self.action} under these rules: change the rules or the action."
            )
        return in_grid(report, self.writing) if self.grid else report

"""The working behind each play's EV."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from odds.answers.views import shows
from odds.game.hand import KEEP, SWITCH, Action
from odds.report.model import Cell, Figure, Report, Table, ev, percent

if TYPE_CHECKING:
    from odds.analysis.explain import Step


def _two_hands(action: Action, steps: Sequence["Step"]) -> Table:
    rows: list[list[Cell]] = [[step.event, step.then, ev(step.ev, 6)] for step in steps]
    rows.append(["in all", None, ev(sum(step.ev for step in steps), 6)])
    return Table(["Hand", "Then", "Adds"], rows, f"The working for {action}")


def _working(action: Action, steps: Sequence["Step"]) -> Table:
    rows: list[list[Cell]] = [
        [
            s.event,
            percent(s.chance, 4),
            ", ".join(filter(None, (s.makes, s.then))),
            ev(s.ev),
            ev(s.contribution, 6),
        ]
        for s in steps
    ]
    certain, total = sum(s.chance for s in steps), sum(s.contribution for s in steps)
    rows.append(["in all", percent(certain, 4), None, None, ev(total, 6)])
    first = "Next card" if any(step.makes for step in steps) else "If"
    return Table([first, "Chance", "Then", "EV", "Adds"], rows, f"The working for {action}")


def _working_sheet(working: Mapping[Action, Sequence["Step"]]) -> Table:
    rows: list[list[Cell]] = [
        [action, s.event, s.makes, s.then, Figure(s.chance), Figure(s.ev), Figure(s.contribution)]
        for action, steps in working.items()
        for s in steps
    ]
    return Table(["action", "event", "makes", "then", "probability", "ev", "contribution"], rows)


@shows("Working")
def working_view(working: Mapping[Action, Sequence["Step"]]) -> Report:
    draw = _two_hands if {KEEP, SWITCH} & working.keys() else _working
    tables = [draw(action, steps) for action, steps in working.items()]
    explanation = {
        action: [vars(step) | {"contribution": step.contribution} for step in steps]
        for action, steps in working.items()
    }
    return Report("The working", "", tables, {"explanation": explanation}, _working_sheet(working))

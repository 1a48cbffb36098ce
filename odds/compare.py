"""How two games differ: what each rule costs, and which cells of the chart change."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any

from odds.cards import UPCARDS, Number, name
from odds.game.rules import Rules
from odds.strategy.chart import ROWS, Chart

INTERPLAY = "interplay"


def _single_changes(first: Rules, second: Rules) -> Iterator[dict[str, Any]]:
    differing = {
        f.name: getattr(second, f.name)
        for f in fields(Rules)
        if getattr(first, f.name) != getattr(second, f.name)
    }
    if {"naturals", "peek"} <= differing.keys():  # Neither can change without the other.
        yield {rule: differing.pop(rule) for rule in ("naturals", "peek")}
    yield from ({rule: value} for rule, value in differing.items())


def rule_costs(first: Rules, second: Rules, edge: Callable[[Rules], Number]) -> dict[str, Number]:
    """What each differing rule alone adds to the first game's edge, and then what is left over."""
    costs = {
        ", ".join(change): edge(replace(first, **change)) - edge(first)
        for change in _single_changes(first, second)
    }
    if len(costs) > 1:
        costs[INTERPLAY] = edge(second) - edge(first) - sum(costs.values())
    return costs


def changed_cells(first: Chart, second: Chart) -> list[tuple[str, str, str, str]]:
    """Row, upcard, and the cell in each chart."""
    places = ((row, upcard) for row in ROWS for upcard in UPCARDS)
    return [(str(p[0]), name(p[1]), first[p], second[p]) for p in places if first[p] != second[p]]

"""How games differ: their edges, what each rule costs, and which cells of the chart change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from odds.api import Game
from odds.game.cards import Number
from odds.game.rules import GivenRules, Rules, as_rules
from odds.game.strategy import StrategyName
from odds.game.strategy.chart import Chart
from odds.support.checking import checked
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result

MAX_GAMES = 12


@dataclass(frozen=True)
class CellChange(Result):
    """A cell of basic strategy that differs from the first game's."""

    hand: str
    upcard: str
    first: str
    cell: str


@dataclass(frozen=True)
class ComparedGame(Result):
    """One game, set against the first."""

    rules: Rules
    house_edge: Number
    rule_costs: Mapping[tuple[str, ...], Number]
    """What each differing rule adds to the first game's edge, alone or with those it needs.

    It is priced in this game, by taking it away, if the first game cannot take it or if that
    saves evaluating another game of Switch.
    """
    interplay: Number
    """What the changes add together, beyond their separate costs."""
    chart_changes: tuple[CellChange, ...]
    """Among the cells that both charts have."""
    same_layout: bool
    """Whether neither chart has a row or column that the other lacks."""


@dataclass(frozen=True)
class Comparison(Result):
    """Games side by side, in the order given."""

    games: tuple[ComparedGame, ...]


def _changed(rules: Rules, change: Mapping[str, Any]) -> Rules | None:
    """None if there is no such game."""
    try:
        return replace(rules, **change)
    except OddsError:
        return None


def _single_changes(first: Rules, second: Rules) -> Iterator[dict[str, Any]]:
    """Each differing rule alone."""
    differing = {
        rule.name: getattr(second, rule.name)
        for rule in fields(Rules)
        if getattr(first, rule.name) != getattr(second, rule.name)
    }
    if {"naturals", "peek"} <= differing.keys():  # Neither can change without the other.
        yield {rule: differing.pop(rule) for rule in ("naturals", "peek")}
    yield from ({rule: value} for rule, value in differing.items())


def _rule_costs(
    first: Rules, second: Rules, edge: Callable[[Rules], Number]
) -> Iterator[tuple[tuple[str, ...], Number]]:
    """A rule that neither game can change alone is left to the interplay."""
    for change in _single_changes(first, second):
        added = _changed(first, change)
        removed = _changed(second, {rule: getattr(first, rule) for rule in change})
        # A game of Switch is 55 times the work, so it is avoided where the other way serves.
        if removed and (not added or (added.switch and not removed.switch)):
            yield tuple(change), edge(second) - edge(removed)
        elif added:
            yield tuple(change), edge(added) - edge(first)


def _against(
    first: Rules, rules: Rules, edge: Callable[[Rules], Number], chart: Callable[[Rules], Chart]
) -> ComparedGame:
    costs = dict(_rule_costs(first, rules, edge))
    interplay = edge(rules) - edge(first) - sum(costs.values())
    cells = tuple(CellChange(*each) for each in chart(first).differences(chart(rules)))
    same_layout = set(chart(first)) == set(chart(rules))
    return ComparedGame(rules, edge(rules), costs, interplay, cells, same_layout)


def read_games(games: Sequence[GivenRules]) -> list[Rules]:
    if not 2 <= len(games) <= MAX_GAMES:
        raise OddsError(f'Give 2 to {MAX_GAMES} games, each in quotes, such as "6D S17" "6D H17".')
    return [as_rules(game) for game in games]


@checked
def compare(
    *games: GivenRules, strategy: StrategyName = "optimal", progress: Progress | None = None
) -> Comparison:
    """Set 2 to 12 games side by side. Each is `Rules`, a preset, shorthand or a rules file.

    >>> second = compare("infinite deck S17", "infinite deck H17").games[1]
    >>> print(f"{float(second.rule_costs['h17',]):.2%}")
    0.22%
    """
    every = read_games(games)
    edge = cache(lambda rules: Game(rules).edge(strategy))
    chart = cache(lambda rules: Game(rules).chart())
    return Comparison(
        tuple(_against(every[0], rules, edge, chart) for rules in tracked(every, progress))
    )

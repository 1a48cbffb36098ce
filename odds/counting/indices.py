"""The counts at which plays change, at one depth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from odds.counting.scan import DECISIONS, CountScan, Curve
from odds.exact import SURRENDERS
from odds.game.cards import CARDS
from odds.game.count import Count, CountedShoe
from odds.game.hand import Total
from odds.game.rules import Rules
from odds.game.strategy.indices import NO_SUCH_DECISION, no_indices
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.support.results import Result


@dataclass(frozen=True)
class Index:
    """From this count up, a decision's best play is `play`; just below, it is `below`."""

    decision: str
    running_count: Count
    true_count: Fraction
    below: str
    play: str
    worth: float
    """What using it gains per round at this depth, at a flat bet of one."""
    without_surrender: bool = False
    """Whether it is for the hands that may not surrender, where the first two cards would."""


@dataclass(frozen=True)
class Indices(Result):
    """The counts at which first plays change, at one depth."""

    indices: list[Index]
    """The most valuable first."""
    evs: Mapping[str, Mapping[str, Mapping[Fraction, float]]]
    """By decision, play and true count."""
    reach: int
    """The true counts searched run this far on either side of 0."""
    cut_short: tuple[str, ...] = ()
    """The pairs that were searched less far, or not at all, as a split could empty the shoe."""


class EVsByCount(Mapping[str, Mapping[str, Mapping[Fraction, float]]]):
    """Each decision's EVs, worked out when they are asked for."""

    def __init__(self, scan: CountScan, decisions: list[str]) -> None:
        self._scan, self._decisions = scan, decisions

    def __iter__(self) -> Iterator[str]:
        return iter(self._decisions)

    def __len__(self) -> int:
        return len(self._decisions)

    def __contains__(self, decision: object) -> bool:
        return decision in self._decisions

    def __getitem__(self, decision: str) -> dict[str, dict[Fraction, float]]:
        if decision not in self:
            raise KeyError(decision)
        curve = self._scan.curve(decision)
        possible = np.flatnonzero(curve.weights > 0)
        counts = [self._scan.true_counts[at] for at in possible]
        evs = curve.paybacks[:, possible] / curve.weights[possible] - 1
        return {
            str(play): dict(zip(counts, values.tolist(), strict=True))
            for play, values in zip(curve.plays, evs, strict=True)
            if np.isfinite(values).all()
        }


def _worth(curve: Curve, at: int, below: int, play: int) -> float:
    """The gain on the rarer side of the change, over making the other side's play there."""
    upper = np.arange(len(curve.weights)) >= at
    lead = curve.paybacks[play] - curve.paybacks[below]
    if curve.weights[upper].sum() < curve.weights[~upper].sum():
        return float(np.maximum(lead[upper], 0).sum())
    return float(np.maximum(-lead[~upper], 0).sum())


def _changes(scan: CountScan, decision: str, curve: Curve) -> Iterator[Index]:
    possible = np.flatnonzero(curve.weights > 0)
    best = zip(possible.tolist(), scan.best(curve)[possible].tolist(), strict=True)
    for (_, below), (at, play) in pairwise(best):
        if below != play and abs(true := scan.true_counts[at]) <= scan.reach:
            count, worth = scan.running(scan.counts[at]), _worth(curve, at, below, play)
            yield Index(decision, count, true, curve.plays[below], curve.plays[play], worth)


def changes(scan: CountScan, decision: str, curve: Curve) -> list[Index]:
    """A decision's indices, with those that surrender would hide from longer hands."""
    found = list(_changes(scan, decision, curve))
    is_total = isinstance(DECISIONS[decision][0], Total)
    if not is_total or SURRENDERS not in curve.paybacks.argmax(axis=0):
        return found
    paybacks = curve.paybacks.copy()
    paybacks[SURRENDERS] = -np.inf
    known = {(index.running_count, index.below, index.play) for index in found}
    return found + [
        replace(index, without_surrender=True)
        for index in _changes(scan, decision, curve._replace(paybacks=paybacks))
        if (index.running_count, index.below, index.play) not in known
    ]


def indices(
    rules: Rules, counted: CountedShoe, only: str | None, progress: Progress | None
) -> Indices:
    """For every decision, or `only` the one of that name."""
    if rules.exposed or rules.switch:
        raise no_indices(rules)
    scan, counts = CountScan(rules, counted), counted.full.counts
    names = [n for n, (_, upcard) in DECISIONS.items() if counts[upcard - 1] and only in (None, n)]
    if only:
        curves = {name: scan.curve(name) for name in names}
    else:
        columns = map(scan.against, tracked([c for c in CARDS if counts[c - 1]], progress))
        curves = {name: curve for column in columns for name, curve in column.items()}
    cut_short = tuple(name for name, curve in curves.items() if curve.cut_short)
    if not any(curve.weights.any() for curve in curves.values()):
        short = f"The split of {only} could run the shoe out: leave more cards in it."
        raise OddsError(short if cut_short else NO_SUCH_DECISION)
    found = [index for name, curve in curves.items() for index in changes(scan, name, curve)]
    found.sort(key=lambda index: -index.worth)
    return Indices(found, EVsByCount(scan, names), scan.reach, cut_short)

"""The hands of a total that are better played otherwise than the total itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from odds.analysis.totals import EVs, Worth, average, best_of
from odds.exact import Evaluator, Solver, size_of
from odds.game.cards import Number, name
from odds.game.hand import ACTIONS, HIT, Action, Hand, Total, Upcard
from odds.game.strategy import optimal
from odds.support.errors import OddsError
from odds.support.results import Result


@dataclass(frozen=True)
class Overruling(Result):
    """Cards that are better played otherwise than their total, and the EV that gains."""

    hand: str
    play: Action
    instead_of: Action
    gain: Number
    cards: tuple[str, ...] = ()


Weighed = tuple[Any, Overruling]


def _overruling(hand: Hand, play: Action, instead_of: Action, gain: Number) -> Overruling:
    return Overruling(str(hand), play, instead_of, gain, tuple(map(name, hand.cards)))


def _usual(evs: EVs, legal: tuple[Action, ...]) -> Action:
    return best_of({play: ev for play, ev in evs.items() if play in legal})


def _own_hands(solver: Solver, evs: EVs, worths: dict[Hand, Worth]) -> Iterator[Weighed]:
    for hand, worth in worths.items():
        own = average(solver, [worth])
        best, usual = best_of(own), _usual(evs, tuple(own))
        if best != usual and own[best] > own[usual]:
            yield worth.weight, _overruling(hand, best, usual, own[best] - own[usual])


def _longer_hands(solver: Solver, total: Total, upcard: Upcard, evs: EVs) -> Iterator[Weighed]:
    try:
        spot = solver.spot(upcard)
    except OddsError:  # Some other hand could run the shoe out, so there is no telling.
        return
    graph, evaluator = spot.graph, Evaluator(spot, optimal)
    same = (graph.total == total.total) & ((graph.hard < graph.total) == total.soft)
    rows = np.flatnonzero(same & (size_of(graph.keys) > 2))
    choices, lives = evaluator.choices(None)[rows], spot.live(graph.keys[rows])
    samples, kind = spot.kinds()
    legal = {at: solver.book.plays(samples[at], upcard) for at in set(kind[rows].tolist())}
    usuals = {at: ACTIONS.index(_usual(evs, plays)) for at, plays in legal.items()}
    for row, best, live in zip(rows.tolist(), choices.tolist(), lives, strict=True):
        usual = usuals[kind[row]]
        if (
            best != usual
            and (gain := evaluator.paybacks[best, row] - evaluator.paybacks[usual, row]) > 0
        ):
            hand, plays = graph.hand(row), (ACTIONS[best], ACTIONS[usual])
            weight = hand.orders * int(graph.shares([hand])[0]) * live
            yield weight, _overruling(hand, *plays, solver.ratio(gain, live))


def overrulings(
    solver: Solver, total: Total, upcard: Upcard, evs: EVs, worths: dict[Hand, Worth]
) -> tuple[Overruling, ...]:
    """The likeliest first. At a count each size of hand is another shoe, so only two-card ones."""
    found = list(_own_hands(solver, evs, worths))
    if not solver.is_counted and HIT in evs and total.total < 21:
        found += _longer_hands(solver, total, upcard, evs)
    return tuple(each for _, each in sorted(found, key=lambda pair: -pair[0]))

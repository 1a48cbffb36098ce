"""The round's EV for a stream of shoes, on any executor."""

import os
from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from odds.analysis.basic import basic_chart
from odds.analysis.edge import value_round
from odds.batch import lanes
from odds.batch.groups import grouped, paced
from odds.exact import Solver
from odds.game.cards import Number
from odds.game.rulebook import rulebook
from odds.game.rules import GivenRules, Rules, as_rules
from odds.game.shoe import GivenShoe, Shoe, as_shoe
from odds.game.strategy import Strategy, StrategyName
from odds.game.strategy.chart import Chart
from odds.reading.strategies import read_strategy
from odds.support import fast
from odds.support.checking import checked
from odds.support.errors import OddsError, quoted, require_range
from odds.support.workers import Idle, in_order
from odds.support.workers.blas import one_blas_thread

ShoeOrError = GivenShoe | OddsError
Value = Number | OddsError
LONG = 16
"""From so many shoes on, the lanes save more time than loading Numba takes."""
TASKS_AHEAD = 4
"""Tasks handed out in advance, for each worker."""
MAX_AHEAD = 10**9


class Inexact(float):
    """An EV that is off by more than rounding, since split hands could empty its shoe."""


class Task(NamedTuple):
    shoes: list[Shoe | OddsError]
    in_lanes: bool


class Valuer(NamedTuple):
    """How each shoe is to be valued."""

    rules: Rules
    strategy: Strategy
    exact: bool

    @classmethod
    def of(cls, rules: Rules, strategy: Strategy, exact: bool) -> "Valuer":
        """A chart that does not fit the rules is refused here, and not on every row."""
        if isinstance(strategy, Chart):
            strategy.require_fit(rules)
        return cls(rules, strategy, exact)

    @property
    def suits_lanes(self) -> bool:
        return lanes.covers(self.rules, self.strategy)

    def values(
        self,
        shoes: Iterable[ShoeOrError | Idle],
        executor: Executor | None,
        ahead: int,
        width: int = lanes.WIDTH,
        done: int = 0,
    ) -> Iterator[Value]:
        """Each shoe's value in order, with `ahead` tasks of `width` shoes on the executor.

        A job that has `done` some shoes already is as long as if it had not stopped.
        """
        read = (each if isinstance(each, Idle) else self._shoe(each) for each in shoes)
        tasks = self._tasks(grouped(read, width), done)
        return chain.from_iterable(in_order(partial(_work, self), tasks, executor, ahead))

    def _shoe(self, given: ShoeOrError) -> Shoe | OddsError:
        if isinstance(given, OddsError):
            return given
        try:
            shoe, book = as_shoe(given), rulebook(self.rules)
            if book.suits.matter and shoe != book.shoe:
                _require_part(shoe, book.shoe)
            return shoe
        except OddsError as error:
            return error.with_traceback(None)

    def _tasks(
        self, groups: Iterable[list[Shoe | OddsError] | Idle], seen: int
    ) -> Iterator[Task | Idle]:
        for group in groups:
            if isinstance(group, Idle):
                yield group
            elif (seen := seen + len(group)) >= LONG and self.suits_lanes and fast.available():
                yield Task(group, in_lanes=True)
            else:
                yield from (Task([shoe], in_lanes=False) for shoe in group)

    def value(self, shoe: Shoe | OddsError) -> Value:
        """One shoe's value, from the evaluator."""
        if isinstance(shoe, OddsError):
            return shoe
        # Only a fraction shows that no split can empty a small shoe.
        exact = self.exact or not (shoe.infinite or lanes.is_ample(shoe, self.rules))
        try:
            with one_blas_thread():
                ev = value_round(Solver(self.rules, shoe, exact), self.strategy).ev
        except OddsError as error:
            return error.with_traceback(None)
        if exact and isinstance(ev, float):
            return Inexact(ev)
        return ev if self.exact else float(ev)


def _require_part(shoe: Shoe, full: Shoe) -> None:
    """Counts have no suits, so those of a suited bonus are averaged as in whole decks."""
    if full.infinite or shoe.infinite or any(map(int.__gt__, shoe.counts, full.counts)):
        raise OddsError(
            "With suited bonuses a shoe must be a part of the game's decks, which hold "
            f"{','.join(map(str, full.counts))}: check the counts and the number of decks."
        )


def _work(valuer: Valuer, task: Task) -> list[Value]:
    quick = {}
    if task.in_lanes and fast.available():  # A cluster's worker may lack Numba.
        shoes = [shoe for shoe in task.shoes if isinstance(shoe, Shoe)]
        quick = lanes.evs(valuer.rules, valuer.strategy, shoes, valuer.exact)
    return [quick[shoe] if shoe in quick else valuer.value(shoe) for shoe in task.shoes]


@checked
def evaluate_shoes(
    shoes: Iterable[Any],
    rules: GivenRules = "standard",
    *,
    strategy: StrategyName = "optimal",
    exact: bool = True,
    executor: Executor | None = None,
    ahead: int | None = None,
) -> Iterator[Value]:
    """Yield the player's EV for each shoe, in order; a bad shoe yields its error instead.

    Shoes and rules are given as to `Game`. The strategy `basic` is the chart for the rules' full
    shoe. About `ahead` shoes are read beyond the results: 64 for each local core unless told.

    >>> [round(ev, 4) for ev in evaluate_shoes([[4] * 9 + [16]], exact=False)]
    [0.0018]
    """
    if isinstance(shoes, str):
        raise OddsError(f"The shoes must be a list or a stream of shoes, not {quoted(shoes)}.")
    ahead = ahead or TASKS_AHEAD * lanes.WIDTH * (os.cpu_count() or 1)
    require_range("ahead", ahead, 1, MAX_AHEAD)
    game = as_rules(rules)
    play = read_strategy(strategy, lambda: basic_chart(Solver(game, rulebook(game).shoe)))
    width = min(max(ahead // TASKS_AHEAD, 1), lanes.WIDTH)
    # A stream may be waiting on our answers, so it must prove long before we read ahead in it.
    stream = shoes if isinstance(shoes, Sized) else paced(shoes, singly=LONG - 1)
    return Valuer.of(game, play, exact).values(stream, executor, ahead // width, width)

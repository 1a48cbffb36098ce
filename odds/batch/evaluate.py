"""The round's EV for a stream of shoes, on any executor."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial

from odds.analysis.basic import basic_chart
from odds.analysis.edge import value_round
from odds.cards import Number
from odds.errors import OddsError
from odds.exact import Solver
from odds.game.rules import GivenRules, Rules, as_rules
from odds.game.shoe import GivenShoe, Shoe, as_shoe
from odds.strategy import Strategy, StrategyName, read_strategy
from odds.workers import in_order
from odds.workers.blas import one_blas_thread

Given = GivenShoe | OddsError


def _evaluate(rules: Rules, strategy: Strategy, exact: bool, shoe: Given) -> Number | OddsError:
    if isinstance(shoe, OddsError):
        return shoe
    try:
        solver = Solver(rules, as_shoe(shoe), exact)
        with one_blas_thread():
            return value_round(solver, strategy).ev
    except OddsError as error:
        return error.with_traceback(None)


def evaluate_shoes(
    shoes: Iterable[Given],
    rules: GivenRules = "standard",
    *,
    strategy: StrategyName = "optimal",
    exact: bool = True,
    executor: Executor | None = None,
    ahead: int | None = None,
) -> Iterator[Number | OddsError]:
    """Yield the player's EV for each shoe, in order; a bad shoe yields its error instead.

    Shoes and rules are given as to `Game`. The strategy `basic` is the chart for the rules' full
    shoe. At most `ahead` shoes wait on the executor: four for each local core unless told.
    """
    game = as_rules(rules)
    play = read_strategy(strategy, lambda: basic_chart(Solver(game, Shoe.of(game.decks))))
    work = partial(_evaluate, game, play, exact)
    return in_order(work, shoes, executor, ahead or 4 * (os.cpu_count() or 1))

"""Seeded simulation in fixed blocks, so that the result does not depend on who deals which."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from odds.dealing.cards import MAX_SEED
from odds.simulation.blocks import BLOCK, Lowered, deal_block, tally_blocks
from odds.simulation.summary import Simulation, summarise
from odds.support import fast
from odds.support.errors import require_range
from odds.support.progress import Progress
from odds.support.workers import in_order, require_one_place, workers_for

MAX_ROUNDS = 10**10
WORTH_COMPILING = 100_000
"""Plain Python deals this many rounds in about the time that Numba takes to load."""
BLOCKS_IN_A_TASK = 20
"""For the compiled kernel: a fraction of a second, so that Ctrl-C is felt at once."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `simulation` holds the rounds that were dealt by then."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(f"after {simulation.rounds:,} rounds")
        self.simulation = simulation


@dataclass(frozen=True)
class Schedule:
    rounds: int
    seed: int
    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        require_range("The number of rounds", self.rounds, 2, MAX_ROUNDS)
        require_range("The seed", self.seed, 0, MAX_SEED)
        require_one_place(self.jobs, self.scheduler)

    def _tasks(self, blocks: int) -> Iterator[list[tuple[int, int]]]:
        for start in range(0, self.rounds, blocks * BLOCK):
            starts = range(start, min(start + blocks * BLOCK, self.rounds), BLOCK)
            yield [(at // BLOCK, min(BLOCK, self.rounds - at)) for at in starts]

    def deal(self, game: Lowered, progress: Progress | None = None) -> Simulation:
        compiled = self.rounds > WORTH_COMPILING and fast.available()
        if compiled and self.jobs > 1:  # Compile once, and where Ctrl-C can stop it.
            deal_block(game, self.seed, 0, 1, compiled)
        work = partial(tally_blocks, game, self.seed, compiled)
        tasks = self._tasks(BLOCKS_IN_A_TASK if compiled else 1)
        so_far = Counter[tuple[int, int]](), np.zeros(5)  # One value, so Ctrl-C cannot split it.
        try:
            with workers_for(self.jobs, self.scheduler) as (executor, jobs):
                for tally in in_order(work, tasks, executor, 2 * jobs):
                    so_far = so_far[0] + tally.rounds, sum(np.array(tally.shoes), so_far[1])
                    if progress:
                        progress(so_far[0].total() / self.rounds)
        except KeyboardInterrupt:
            if not so_far[0]:
                raise
            raise Interrupted(summarise(game, self.seed, *so_far)) from None
        return summarise(game, self.seed, *so_far)

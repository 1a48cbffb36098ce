"""Seeded simulation in fixed blocks, so that the result does not depend on who deals which."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from odds.dealing.cards import MAX_SEED
from odds.simulation import kernel
from odds.simulation.kernel import CardStream, Dealing
from odds.simulation.summary import Simulation, summarise
from odds.simulation.tables import Lowered, Record
from odds.support import fast
from odds.support.arrays import Values
from odds.support.errors import OddsError, require_range
from odds.support.progress import Progress
from odds.support.workers import in_order, require_one_place, workers_for

MAX_ROUNDS = 10**10
WORTH_COMPILING = 100_000
"""Plain Python deals this many rounds in about the time that Numba takes to load."""
BLOCKS_IN_A_TASK = 20
"""For the compiled kernel: a fraction of a second, so that Ctrl-C is felt at once."""
BLOCK = 100_000
"""Rounds. Each block starts on a fresh shoe, so a change here changes every seeded result."""
WORDS_AT_ONCE = 2**17
SPARE_WORDS = 2**13
"""More than any one round can use."""
SMALL_RANGE = 2**10


class BlockSums(NamedTuple):
    rounds: Counter[tuple[int, int]]
    """By step and net result."""
    shoes: list[list[float]]
    """For each block, sums over its shoes: of 1, win, win², win times rounds and rounds²."""


@cache
def _compiled() -> Callable[..., Any]:
    return fast.kernel_with(kernel.deal, kernel.HELPERS)


def _viewed(given: Any) -> Any:
    if isinstance(given, np.ndarray):
        return given.data
    return given._make(map(_viewed, given)) if hasattr(given, "_make") else given


def _cards(game: Lowered) -> CardStream:
    room = WORDS_AT_ONCE + SPARE_WORDS + 3 * len(game.shoe)  # For the shoe that is begun last.
    return CardStream(
        game.shoe.copy(),
        game.betting.tables.tags,
        game.infinite,
        words=np.empty(room, np.uint16),
        drawn=np.empty(room, np.uint8),
        unseen=np.empty(room, np.uint16),
        running=np.empty(room, np.int16),
        now=np.zeros(len(kernel.REGISTERS), np.uint32),
    )


def deal_block(game: Lowered, seed: int, number: int, rounds: int, compiled: bool) -> Dealing:
    """Deal one block. The cards of a short one are all still in `drawn` afterwards."""
    source = np.random.PCG64DXSM(np.random.SeedSequence(seed, spawn_key=(number,)))
    record = Record(*(np.empty(rounds, kind) for kind in (np.int64, np.uint16, bool)))
    felt = np.zeros((len(kernel.FELT_ROWS), kernel.MOST_HANDS), np.uint32)
    dealing = Dealing(
        game.dealer, game.hands, game.betting.tables, game.layout, record, _cards(game), felt
    )
    compiled = compiled and fast.available()
    deal, given = (_compiled(), dealing) if compiled else (kernel.deal, _viewed(dealing))
    words, done = dealing.cards.words, 0
    while done < rounds:
        words[:] = source.random_raw(len(words) // 4 + 1).view(np.uint16)[: len(words)]
        if (done := deal(given, done, WORDS_AT_ONCE)) == kernel.RAN_OUT:
            raise OddsError(
                "The shoe ran out of cards during a round: use more cards, or fewer players."
            )
    return dealing


def tally_blocks(
    game: Lowered, seed: int, compiled: bool, blocks: list[tuple[int, int]]
) -> BlockSums:
    """Deal some blocks, each given by its number and its rounds."""
    tally, bets = BlockSums(Counter(), []), np.array(game.betting.bets, float) / game.parts
    for number, rounds in blocks:
        record = deal_block(game, seed, number, rounds, compiled).record
        tally.rounds.update(_by_step_and_net(record))
        tally.shoes.append(_shoe_sums(record, bets))
    return tally


def _by_step_and_net(record: Record) -> dict[tuple[int, int], int]:
    low, high = int(record.nets.min()), int(record.nets.max())
    if high - low < SMALL_RANGE:
        nets, places = np.arange(low, high + 1), record.nets - low
    else:  # An odd payout makes the parts of a bet tiny, so sort instead.
        nets, places = np.unique(record.nets, return_inverse=True)
    times = np.bincount(record.steps * np.int64(len(nets)) + places)
    steps, places = np.divmod(seen := np.flatnonzero(times), len(nets))
    keys = zip(steps.tolist(), nets[places].tolist(), strict=True)
    return dict(zip(keys, times[seen].tolist(), strict=True))


def _shoe_sums(record: Record, bets: Values) -> list[float]:
    """Rounds of one shoe depend on each other, so the error is reckoned by whole shoes."""
    wins, lengths = bets.take(record.steps) * record.nets, np.ones(1)
    if not record.shuffled.all():
        starts = np.append(0, np.flatnonzero(record.shuffled[:-1]) + 1)
        wins, lengths = np.add.reduceat(wins, starts), np.diff(starts, append=len(wins))
    lengths = np.broadcast_to(lengths, wins.shape)
    sums = (wins, wins * wins, wins * lengths, lengths * lengths)
    return [len(wins), *(float(each.sum()) for each in sums)]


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

"""Dealing one block of rounds, from a random stream of its own, and adding it up."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from odds.simulation import kernel
from odds.simulation.counts import Betting
from odds.simulation.kernel import CardStream, Dealing
from odds.simulation.tables import DealerTables, HandTables, Record, TableLayout
from odds.support import fast
from odds.support.arrays import Values
from odds.support.errors import OddsError

BLOCK = 100_000
"""Rounds. Each block starts on a fresh shoe, so a change here changes every seeded result."""
WORDS_AT_ONCE = 2**17
SPARE_WORDS = 2**13
"""More than any one round can use."""
SMALL_RANGE = 2**10


class Lowered(NamedTuple):
    """All that a worker needs. It holds only arrays and numbers, whatever the strategy was."""

    dealer: DealerTables
    hands: HandTables
    betting: Betting
    layout: TableLayout
    shoe: Values
    infinite: bool
    parts: int
    """How many of the kernel's units of money make a bet."""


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

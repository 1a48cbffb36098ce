"""Seeded simulation in fixed blocks, so that the result does not depend on who deals which."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import sqrt
from random import Random

import numpy as np

from odds.dealing.cards import MAX_SEED, DealingShoe
from odds.dealing.engine import Amount, Round
from odds.dealing.table import table_for
from odds.errors import require_range
from odds.progress import Progress
from odds.simulation.players import Player
from odds.workers import in_order, processes, require_jobs

MAX_ROUNDS = 10**10
BLOCK = 50_000
FEWEST_SHOES = 30


@dataclass(frozen=True)
class Simulation:
    rounds: int
    seed: int
    ev: float
    """The mean result per round dealt."""
    standard_error: float | None
    """None if too few shoes were dealt to estimate it."""
    standard_deviation: float
    net: Mapping[Fraction, float]
    """How often each net result came, in units of that round's bet."""


def _block(
    player: Player, cut: int, seed: int, block: tuple[int, int]
) -> tuple[Counter[Amount], list[float]]:
    """Deal one block. Rounds of one shoe depend on each other, so errors are reckoned by shoe."""
    number, rounds = block
    table = table_for(player.rules)
    shoe = DealingShoe(player.shoe, Random(f"{seed} {number}"), cut)
    nets: Counter[Amount] = Counter()
    shoes: list[tuple[float, int]] = []
    count, won, played, squares = player.first_count, 0.0, 0, 0.0
    for _ in range(rounds):
        bet, page = player.prepare(count, shoe.left)
        round_ = Round(table, shoe.draw)
        player.playbook.play(round_, page)
        nets[net := round_.net()] += 1
        result = bet * float(net)
        won, played, squares = won + result, played + 1, squares + result * result
        if player.tags:
            count += sum([player.tags[card.value - 1] for card in shoe.on_table])
        if shoe.clear_table():
            shoes.append((won, played))
            count, won, played = player.first_count, 0.0, 0
    wins, lengths = np.array([*shoes, (won, played)]).T
    products = (lengths > 0, wins, wins * wins, wins * lengths, lengths * lengths)
    return nets, [squares, *(float(each.sum()) for each in products)]


@dataclass(frozen=True)
class Run:
    rounds: int
    seed: int
    jobs: int
    cut: int
    """The cards dealt before a shuffle; 0 shuffles after every round."""

    def __post_init__(self) -> None:
        require_range("The number of rounds", self.rounds, 2, MAX_ROUNDS)
        require_range("The seed", self.seed, 0, MAX_SEED)
        require_jobs(self.jobs)

    def deal(self, player: Player, progress: Progress | None) -> Simulation:
        nets: Counter[Amount] = Counter()
        sums = np.zeros(6)
        blocks = ((at, min(BLOCK, self.rounds - at)) for at in range(0, self.rounds, BLOCK))
        with processes(self.jobs) as (executor, jobs):
            work = partial(_block, player, self.cut, self.seed)
            for block_nets, block_sums in in_order(work, blocks, executor, 2 * jobs):
                nets += block_nets
                sums += block_sums
                if progress:
                    progress(nets.total() / self.rounds)
        return self._summary(nets, sums.tolist())

    def _summary(self, nets: Counter[Amount], sums: list[float]) -> Simulation:
        squares, shoes, won, won2, cross, length2 = sums
        ev = won / self.rounds
        scatter = sqrt(max(won2 - 2 * ev * cross + ev * ev * length2, 0))
        error = scatter / self.rounds if shoes >= FEWEST_SHOES else None
        deviation = sqrt(max(squares / self.rounds - ev * ev, 0))
        shares = {Fraction(net): times / self.rounds for net, times in sorted(nets.items())}
        return Simulation(self.rounds, self.seed, ev, error, deviation, shares)

"""A way of staking as a Markov chain on (step of the progression, money)."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil, gcd, lcm
from typing import Any

import numpy as np

from odds.game.cards import Number
from odds.risk.matrix import Transitions
from odds.risk.staking import Staking
from odds.support.arrays import Values
from odds.support.errors import OddsError

MAX_MOVES = 10**7
"""The most transitions in a chain, which holds its memory to about half a gigabyte."""
MAX_BAND, MAX_ELIMINATION = 5 * 10**7, 10**10
"""The most entries, and the most arithmetic, for solving directly. That cannot be interrupted."""


class TooLargeError(OddsError):
    def __init__(self) -> None:
        super().__init__(
            "That is past the limit on work: lower the rounds, the bankroll, the goal or the "
            "table maximum, or use a simpler payout."
        )


class Chain:
    """Money moves in whole `unit`s. It is followed `span` bets either way from the start."""

    def __init__(self, net: Mapping[Fraction, Number], staking: Staking, span: float) -> None:
        self._net, self.staking = net, staking
        moves = [step * result for step in staking.steps for result in net]
        common = lcm(*(move.denominator for move in moves))
        self.unit = staking.bet * Fraction(gcd(*(int(m * common) for m in moves)) or 1, common)
        reach = ceil(Fraction(span) * staking.bet / self.unit)
        self.solvent = self._units_to(staking.bet)
        self.goal = self._units_to(staking.goal) if staking.goal else None
        self.low, self.high = max(self.solvent, -reach), min(self.goal or reach, reach)
        self.jump = int(max(map(abs, moves)) * staking.bet / self.unit)
        if (self.high - self.low + 2 * self.jump) * len(moves) > MAX_MOVES:
            raise TooLargeError
        self.gains = np.arange(self.low - self.jump, self.high + self.jump)
        """The units won so far, in each state of one step."""
        self.playing = (self.low <= self.gains) & (self.gains < self.high)

    def _units_to(self, money: Fraction) -> int:
        return ceil((money - self.staking.bankroll) / self.unit)

    def _state(self, step: Any, gain: Any) -> Any:
        return (gain - self.gains[0]) * len(self.staking.steps) + step

    def _moves(self) -> Iterator[tuple[Values, Values, Values]]:
        staking, gains = self.staking, self.gains[self.playing]
        # A player who cannot cover a step's bet goes down to the highest step they can.
        needs = [self._units_to(step * staking.bet) for step in staking.steps]
        covered = np.maximum(
            np.searchsorted(needs, np.arange(self.gains[0], self.gains[-1] + 1), "right") - 1, 0
        )
        for step, multiple in enumerate(staking.steps):
            for result, chance in self._net.items():
                after = gains + int(multiple * result * staking.bet / self.unit)
                onward = np.minimum(staking.next_step(step, result), covered[after - self.gains[0]])
                yield (
                    np.full(len(gains), float(chance)),
                    self._state(onward, after),
                    self._state(step, gains),
                )

    def transitions(self) -> Transitions:
        """The moves from the states in which play goes on."""
        chances, to, origin = map(np.concatenate, zip(*self._moves(), strict=True))
        return Transitions(chances, to, origin, len(self.gains) * len(self.staking.steps))

    def start(self) -> Values:
        chances = np.zeros(len(self.gains) * len(self.staking.steps))
        chances[self._state(0, 0)] = 1
        return chances

    def by_gain(self, states: Values) -> Values:
        chances: Values = states.reshape(len(self.gains), -1).sum(axis=1)
        return chances

    @property
    def is_narrow(self) -> bool:
        """Whether the transitions lie in a band narrow enough to solve the long run directly."""
        gains, steps = self.high - self.low, len(self.staking.steps)
        states, width = gains * steps, min(gains, 2 * self.jump) * steps
        return states * width <= MAX_BAND and states * width**2 <= MAX_ELIMINATION

    @property
    def beyond_span(self) -> Values:
        """The gains at which following stopped although play would not have."""
        stopped = (self.gains < self.solvent) | (self.gains >= (self.goal or np.inf))
        beyond: Values = ~self.playing & ~stopped
        return beyond

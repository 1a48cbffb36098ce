"""A way of staking as a Markov chain on (step of the progression, money)."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from odds.game.cards import Number
from odds.risk.staking import Staking
from odds.support.arrays import Values
from odds.support.errors import OddsError

MAX_STATES = 10**6
"""The most states in which play goes on, and the most gains on either side at which it stops."""
CACHED_FLOATS = 2**16
"""A round is played on so many at a time, which stay in the processor's cache."""


class TooLargeError(OddsError):
    def __init__(self) -> None:
        super().__init__(
            "That is past the limit on work: lower the rounds, the bankroll, the goal or the "
            "table maximum, or use a simpler payout."
        )


class Move(NamedTuple):
    """One result of a round at one step of the progression."""

    step: int
    next_step: int
    gain: int
    chance: float


class Chain:
    """Money moves in whole `unit`s. Play is followed `span` bets either way from the start.

    `states[step, gain - low]` is the chance of playing on, for gains from `low` up to `high`.
    In a `capped` chain, whoever wins past those plays on from the highest, and otherwise stops.
    """

    def __init__(self, net: Mapping[Fraction, Number], staking: Staking, span: float) -> None:
        self.staking = staking
        wins = [multiple * result for multiple in staking.steps for result in net]
        parts = lcm(*(win.denominator for win in wins))
        self.unit = staking.bet * Fraction(gcd(*(int(win * parts) for win in wins)) or 1, parts)
        self.moves = [
            Move(step, staking.next_step(step, result), self.units(multiple * result), float(p))
            for step, multiple in enumerate(staking.steps)
            for result, p in net.items()
        ]
        self.solvent, reach = self._gain_at(staking.bet), self.units(span)
        self.goal = self._gain_at(staking.goal) if staking.goal else None
        self.low, self.high = max(self.solvent, -reach), min(self.goal or reach, reach)
        self.capped = bool(staking.rounds) and self.high != self.goal
        self.shape = steps, length = len(staking.steps), self.high - self.low
        loss = max(0, *(-move.gain for move in self.moves))
        if max(steps * length, loss) > MAX_STATES:
            raise TooLargeError
        win = max(move.gain for move in self.moves) if self.high == self.goal else 0
        self.gains = np.arange(self.low - loss, self.high + min(max(win, 0), MAX_STATES) + 1)
        """Where play may stand or stop. The last stands for itself and all above it."""
        self.playing = slice(loss, loss + length)
        """The part of `gains` that the states cover."""
        self.needs = [self._gain_at(each * staking.bet) - self.low for each in staking.steps]
        """For each step, the first state whose money covers its bet."""
        inner = [move for move in self.moves if abs(move.gain) < length]
        self.inner_moves = inner or [Move(0, 0, 0, 0.0)]
        """The moves that can lead from one state to another."""
        self.jump = max(abs(move.gain) for move in self.inner_moves)
        self._prepare_rounds()

    def units(self, bets: Number) -> int:
        return ceil(Fraction(bets) * self.staking.bet / self.unit)

    def _gain_at(self, money: Fraction) -> int:
        return ceil((money - self.staking.bankroll) / self.unit)

    def _prepare_rounds(self) -> None:
        """A move shifts one step's states along, so a round is a sum of windows on them."""
        steps, length = self.shape
        padded = np.zeros((steps, length + 2 * self.jump))
        self._before = padded[:, self.jump : self.jump + length]
        self._windows = sliding_window_view(padded.ravel(), length)
        self._arrivals = []
        for step in range(steps):
            if moves := [move for move in self.inner_moves if move.next_step == step]:
                starts = [move.step * padded.shape[1] + self.jump - move.gain for move in moves]
                chances = [move.chance for move in moves]
                self._arrivals.append((step, np.array(starts), np.array(chances)))
        self._wins_past = np.zeros(self.shape)
        for move in self.moves:
            self._wins_past[move.step, max(length - move.gain, 0) :] += move.chance
        self._after_win = [self.staking.next_step(step, Fraction(1)) for step in range(steps)]

    def start(self) -> Values:
        states = np.zeros(self.shape)
        states[0, -self.low] = 1
        return states

    def play_round(self, states: Values) -> Values:
        """The states after one more round, without those who stop."""
        steps, length = self.shape
        self._before[:], after = states, np.zeros(self.shape)
        for step, starts, chances in self._arrivals:
            width = CACHED_FLOATS // len(starts) + 1
            for first in range(0, length, width):
                some = slice(first, first + width)
                np.dot(chances, self._windows[starts, some], out=after[step, some])
        if self.capped:
            after[:, -1] += np.bincount(self._after_win, np.vecdot(self._wins_past, states), steps)
        # A player who cannot cover a step's bet goes down to the highest step they can.
        for step in range(steps - 1, 0, -1):
            if (need := self.needs[step]) > 0:
                after[step - 1, :need] += after[step, :need]
                after[step, :need] = 0
        return after

    def exits(self, visits: Values) -> Values:
        """How often play leaves the states for each of `gains`, given the visits to each state."""
        landed = np.zeros(len(self.gains))
        for move in self.moves:
            first = self.playing.start + move.gain
            room = landed[first : first + self.shape[1]]
            room += move.chance * visits[move.step, : len(room)]
            if len(room) < self.shape[1]:
                landed[-1] += move.chance * visits[move.step, len(room) :].sum()
        landed[self.playing] = 0
        return landed

"""How a player means to bet, and when they stop."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from odds.game.notation.numbers import read_number, read_whole, show_amount
from odds.support.errors import OddsError, require_choice, require_range

PROGRESSIONS = ("flat", "martingale", "fibonacci")
MAX_ROUNDS = 100_000
MAX_BETS = 100_000
"""The largest bankroll or goal, in bets."""
MAX_TABLE_BETS = 10_000
USUAL_TABLE_BETS = 100


@dataclass(frozen=True)
class Staking:
    bankroll: Fraction
    bet: Fraction
    rounds: int | None = None
    goal: Fraction | None = None
    progression: str = "flat"
    table_max: Fraction | None = None

    def __post_init__(self) -> None:
        require_choice("The progression", self.progression, PROGRESSIONS)
        require_stake(self.bankroll, self.bet)
        if self.rounds is not None:
            require_range("The number of rounds", self.rounds, 1, MAX_ROUNDS)
        if self.goal is not None and self.goal <= self.bankroll:
            raise OddsError("The goal is the bankroll at which you stop: set it above the start.")
        if max(self.bankroll, self.goal or 0) > MAX_BETS * self.bet:
            raise OddsError(f"The bankroll and the goal are limited to {MAX_BETS:,} bets each.")
        if self.table_max is not None and not 1 <= self.table_max / self.bet <= MAX_TABLE_BETS:
            raise OddsError(
                f"The table maximum must be from 1 to {MAX_TABLE_BETS:,} times the bet."
            )

    @classmethod
    def read(
        cls,
        bankroll: object,
        bet: object,
        rounds: int | None,
        goal: object,
        progression: str,
        table_max: object,
    ) -> "Staking":
        """From amounts as people type them."""
        return cls(
            read_number(bankroll, "The bankroll"),
            read_number(bet, "The bet"),
            None if rounds is None else read_whole(rounds, "The rounds"),
            None if goal is None else read_number(goal, "The goal"),
            progression,
            None if table_max is None else read_number(table_max, "The table maximum"),
        )

    @property
    def largest_bet(self) -> Fraction:
        return self.table_max or USUAL_TABLE_BETS * self.bet

    @cached_property
    def steps(self) -> list[Fraction]:
        """The progression's bets, as multiples of the first, up to the table maximum."""
        most = self.largest_bet / self.bet
        steps = [Fraction(1)] * (2 if self.progression == "fibonacci" else 1)
        while self.progression != "flat" and steps[-1] < most:
            steps.append(
                min(steps[-1] + steps[-2 if self.progression == "fibonacci" else -1], most)
            )
        return [step for step in steps if not self.goal or step * self.bet < self.goal]

    def next_step(self, step: int, net: Fraction) -> int:
        """Up one after a loss. After a win, back two (Fibonacci) or to the start."""
        if net <= 0:
            return min(step + 1, len(self.steps) - 1) if net < 0 else step
        return max(step - 2, 0) if self.progression == "fibonacci" else 0


def require_stake(bankroll: Fraction, bet: Fraction) -> None:
    if bet <= 0:
        raise OddsError(f"The bet must be above 0, not {show_amount(bet)}.")
    if bankroll < bet:
        raise OddsError(
            f"A bankroll of {show_amount(bankroll)} cannot cover a bet of {show_amount(bet)}: "
            "lower the bet or raise the bankroll."
        )

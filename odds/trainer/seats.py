"""The players at the table: their money, their records, and how the computer's ones play."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from odds.cards import Number
from odds.dealing.engine import DECLINE, INSURE, PLAY_ON, Box, Round
from odds.hand import SURRENDER, Action
from odds.strategy import Strategy

BOTS = ("basic", "mimic", "counter")
TALLIES = ("rounds", "won", "lost", "pushed", "blackjacks", "busts")
MAX_SEATS = 7
COUNTER_TOP_BET = 8
COUNTER_INSURES_AT = 3


@dataclass
class Seat:
    name: str
    coins: Fraction
    bet: Fraction
    strategy: Strategy | None = None
    """How a computer player plays."""
    counts: bool = False
    tally: Counter[str] = field(default_factory=Counter)
    staked: Fraction = Fraction(0)
    """The sum of its first bets."""
    mistakes: Number = Fraction(0)
    """The EV given up by its decisions, in coins."""
    history: list[Fraction] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.history.append(self.coins)

    @property
    def result(self) -> Fraction:
        return self.coins - self.history[0]

    def record(self, round_ev: Number) -> dict[str, Number | int | None]:
        """A person's result is the house edge on their bets, plus mistakes, plus luck."""
        decisions, edge = self.tally["decisions"], self.staked * round_ev
        coached: dict[str, Number | int | None] = {
            "decisions": decisions,
            "right_decisions": Fraction(self.tally["right"], decisions) if decisions else None,
            "house_edge": edge,
            "mistakes": -self.mistakes,
            "luck": self.result - edge + self.mistakes,
        }
        money: dict[str, Number | int | None] = {"coins": self.coins, "result": self.result}
        tallies = {key: self.tally[key] for key in TALLIES}
        return money | tallies | (dict.fromkeys(coached) if self.strategy else coached)

    def bot_bet(self, unit: Fraction, true_count: Fraction) -> Fraction:
        """The counter bets 2, 4 and then 8 units from a true count of +2."""
        units = min(2 ** max(floor(true_count) - 1, 0), COUNTER_TOP_BET) if self.counts else 1
        return min(Fraction(unit * units), self.coins)

    def bot_choice(self, round_: Round, box: Box, true_count: Fraction) -> str:
        if INSURE in round_.choices:
            return INSURE if self.counts and true_count >= COUNTER_INSURES_AT else DECLINE
        early = PLAY_ON in round_.choices
        legal = (
            round_.rules.plays(box.hand, round_.upcard)
            if early
            else tuple(map(Action, round_.choices))
        )
        (play,) = (
            self.strategy(round_.rules, box.hand, round_.upcard, legal) if self.strategy else ()
        )
        return PLAY_ON if early and play != SURRENDER else play

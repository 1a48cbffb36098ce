"""What a bet for each count wins, and at what risk."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import exp, sqrt

from odds.counting.counter import Seating
from odds.counting.model.shoe import Outlook
from odds.counting.spread import Spread
from odds.game.count import Count, System
from odds.game.strategy.indices import IndexPlays
from odds.support.errors import OddsError
from odds.support.results import Result


@dataclass(frozen=True)
class AtCount:
    """Estimates for the rounds that start at one count. Results are for one hand's bet of one."""

    frequency: float
    """Their share of the rounds that the counter watches or plays."""
    advantage: float
    bet: Fraction
    """On each hand."""
    variance: float
    covariance: float
    """Between two hands of one round."""
    seated: float
    """The part of `frequency` at which the counter has entered the game."""

    @property
    def played(self) -> float:
        return self.seated if self.bet else 0.0

    def variance_among(self, hands: int) -> float:
        """One hand's share of the variance of so many."""
        return self.variance + (hands - 1) * self.covariance


@dataclass(frozen=True)
class Conditions:
    """All that the figures assume, but for the game and the bets."""

    system: System
    first_count: Count
    cut: int
    """The cards dealt before the shuffle."""
    seating: Seating
    indices: IndexPlays
    insures: bool
    """Whether insurance is taken whenever it is a good bet, with no index."""


@dataclass(frozen=True)
class Ramp(Result):
    """Estimates per round dealt, in the units of the spread's bets. Sitting out is a round."""

    counts: Mapping[int, AtCount]
    """By the floored count that the system goes by."""
    round_variance: float
    """The variance of one bet off the top of the shoe."""
    round_covariance: float
    """The covariance of two hands, likewise."""
    fewest_cards: int | None
    """If the shoe is dealt so deep that a round may run it out: the cards that are enough."""
    spread: Spread
    conditions: Conditions = field(repr=False)

    def _mean(self, value: Callable[[AtCount], float]) -> float:
        return sum(at.played * value(at) for at in self.counts.values())

    @property
    def hands(self) -> int:
        """The hands played in each round."""
        return self.conditions.seating.hands

    @cached_property
    def win_rate(self) -> float:
        """The mean win."""
        return self.hands * self._mean(lambda at: at.advantage * float(at.bet))

    @property
    def flat_bet_ev(self) -> float:
        """The EV of one unit on one hand in every round."""
        return sum(at.frequency * at.advantage for at in self.counts.values())

    @property
    def share_played(self) -> float:
        """The share of the rounds that are not sat out."""
        return self._mean(lambda at: 1)

    @property
    def average_bet(self) -> float:
        """On all hands together, with each round sat out as 0."""
        return self.hands * self._mean(lambda at: float(at.bet))

    @property
    def average_bet_played(self) -> float:
        """On all hands together, in the rounds that are played."""
        return self.average_bet / self.share_played

    @cached_property
    def standard_deviation(self) -> float:
        """Of one round's result."""
        hands = self.hands
        square = self._mean(
            lambda at: float(at.bet) ** 2 * (at.variance_among(hands) + hands * at.advantage**2)
        )
        return sqrt(hands * square - self.win_rate**2)

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win equals one standard deviation."""
        return (self.standard_deviation / self.win_rate) ** 2 if self.win_rate > 0 else None

    @property
    def score(self) -> float | None:
        """The win per 100 rounds on a bankroll of 10,000, with the spread scaled by Kelly."""
        return 1e6 / self.n0 if self.n0 else None

    def kelly_scale(self, bankroll: float) -> float:
        """What to multiply the whole spread by, to make this bankroll grow fastest."""
        return float(bankroll) * self.win_rate / self.standard_deviation**2 if self.n0 else 0.0

    def kelly_bet(self, advantage: float, bankroll: float, variance: float | None = None) -> float:
        """The bet that makes a bankroll grow fastest, by default at `round_variance`."""
        return max(float(bankroll) * advantage / (variance or self.round_variance), 0.0)

    def risk_of_ruin(self, bankroll: float) -> float:
        """The chance of ever losing the bankroll, by the diffusion approximation."""
        return exp(-2 * max(self.kelly_scale(bankroll), 0))


def ramp(outlook: Outlook, spread: Spread, conditions: Conditions) -> Ramp:
    counts = {
        count: AtCount(bet=spread.bet(count) if rounds.seated else Fraction(0), **rounds._asdict())
        for count, rounds in outlook.counts.items()
    }
    if not any(at.played for at in counts.values()):
        raise OddsError(
            f"No round is ever played: the {conditions.system.count_name} runs from "
            f"{min(counts):+} to {max(counts):+}. Bet, or enter, at a count that comes up."
        )
    top = outlook.top
    return Ramp(counts, top.variance, top.covariance, outlook.fewest_cards, spread, conditions)

"""The best bet for each count within a table's limits, and what a trip with them is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import log, sqrt

import numpy as np

from odds.counting.goals import Goals
from odds.counting.model.shoe import Outlook
from odds.counting.ramp import Conditions, Ramp, ramp
from odds.counting.spread import Spread
from odds.counting.trip import Trip, Walk
from odds.support.arrays import Values
from odds.support.results import Result

SCALES = 2000
"""How many multiples of the Kelly bets are tried."""
RARE = 1e-5
"""Counts that come in a smaller share of the rounds get no bet of their own."""


@dataclass(frozen=True)
class Plan(Result):
    """A counter's bets, and estimates of what they win. Money is in the bankroll's units."""

    ramp: Ramp
    """The figures for one round."""
    goals: Goals
    bankroll_needed: float | None
    """Where the bankroll is too small to win, or for the risk of ruin: one that is enough."""

    @property
    def spread(self) -> Spread:
        """The bets, as `Game.ramp` and `Game.simulate` take them."""
        return self.ramp.spread

    @property
    def bets(self) -> dict[int, Fraction]:
        """The bet on each hand, by count."""
        return {count: at.bet for count, at in self.ramp.counts.items()}

    @property
    def beats_the_game(self) -> bool:
        """Whether these bets win in the long run."""
        return self.ramp.win_rate > 0

    @property
    def win_per_hour(self) -> float:
        """The mean win in an hour, with rounds that are sat out taking time too."""
        return self.ramp.win_rate * float(self.goals.rounds_per_hour)

    @property
    def standard_deviation_per_hour(self) -> float:
        """Of an hour's result."""
        return self.ramp.standard_deviation * sqrt(self.goals.rounds_per_hour)

    @property
    def score(self) -> float | None:
        """As `Ramp.score`."""
        return self.ramp.score

    @property
    def n0(self) -> float | None:
        """As `Ramp.n0`."""
        return self.ramp.n0

    @property
    def risk_of_ruin(self) -> float:
        """The chance of ever losing the bankroll, if the bets never change."""
        return self.ramp.risk_of_ruin(float(self.goals.bankroll))

    @property
    def _walk(self) -> Walk:
        return Walk(float(self.goals.bankroll), self.win_per_hour, self.standard_deviation_per_hour)

    @property
    def trip(self) -> Trip:
        """The chances after the hours of the trip."""
        return self._walk.trip(float(self.goals.hours))

    def history(self) -> dict[float, Mapping[int, float]]:
        """The percentiles of the result after various numbers of hours."""
        return self._walk.history(float(self.goals.hours))


def _rising(values: Values, weights: Values) -> Values:
    """The nearest values that never fall: neighbours that are out of order share their mean."""
    runs: list[tuple[float, float, int]] = []
    for mean, weight in zip(values.tolist(), weights.tolist(), strict=True):
        length = 1
        while runs and runs[-1][0] > mean:
            before, more, longer = runs.pop()
            mean = (before * more + mean * weight) / (more + weight)
            weight, length = weight + more, length + longer
        runs.append((mean, weight, length))
    return np.repeat([mean for mean, _, _ in runs], [length for _, _, length in runs])


class Candidates:
    """Bets in proportion to advantage over variance: at any scale, none win more for their risk."""

    def __init__(self, outlook: Outlook, goals: Goals, hands: int) -> None:
        most = max(rounds.seated for rounds in outlook.counts.values())
        usual = {n: rounds for n, rounds in outlook.counts.items() if rounds.seated > RARE * most}
        self.goals, self.hands, self.counts = goals, hands, list(usual)
        self._never = [count for count, rounds in outlook.counts.items() if not rounds.seated]
        _, self._often, self._advantage, variance, covariance = np.array(list(usual.values())).T
        self._variance = np.maximum(variance + (hands - 1) * covariance, 1e-9)
        kelly, weights = self._advantage / self._variance, self._often * self._variance
        rising = _rising(kelly, weights), -_rising(-kelly, weights)  # Some tags run backwards.
        self.kelly = min(rising, key=lambda bets: float(weights @ (bets - kelly) ** 2))
        """The Kelly bets on a bankroll of one, evened out so that they never turn back."""

    def chips(self, scales: Values) -> Values:
        """`[scale, count]`: the Kelly bets on bankrolls of these sizes, within the limits."""
        goals = self.goals
        wanted = np.round(np.outer(scales, self.kelly) / float(goals.chip))
        chips: Values = np.clip(wanted, goals.fewest_chips, goals.most_chips)
        return chips

    def scales(self) -> Values:
        """From one that bets the least at every count to one that bets the most where it wins."""
        good = self.kelly[self.kelly > 0]
        if not len(good):
            return np.ones(1)
        least, most = float(self.goals.min_bet) / good.max(), float(self.goals.max_bet) / good.min()
        return np.geomspace(least / 2, most * 2, SCALES)

    def safety(self, chips: Values) -> Values:
        """The win over the variance. Ruin is the exponential of -2 bankrolls times this."""
        bets, hands = chips * float(self.goals.chip), self.hands
        win = hands * bets @ (self._often * self._advantage)
        square = hands * bets**2 @ (self._often * (self._variance + hands * self._advantage**2))
        safety: Values = win / (square - win**2)
        return safety

    def spread(self, chips: Values) -> Spread:
        bets = {n: int(each) * self.goals.chip for n, each in zip(self.counts, chips, strict=True)}
        return Spread.of(bets | {n: Fraction(0) for n in self._never if n < self.counts[0]})


def _choose(candidates: Candidates) -> tuple[Values, float | None]:
    """The chips to bet at each count, and a bankroll that is enough if this one is not."""
    goals, scales = candidates.goals, candidates.scales()
    safety, bankroll = candidates.safety(chips := candidates.chips(scales)), float(goals.bankroll)
    if safety.max() <= 0:
        return chips[-1], None  # The bets that lose least.
    if goals.ruin is not None:
        wanted = -log(goals.ruin) / 2
        if len(safe := np.flatnonzero(bankroll * safety >= wanted)):
            return chips[safe[-1]], None
        return chips[safety.argmax()], wanted / float(safety.max())
    share = float(goals.kelly or 1)
    (own,) = candidates.chips(np.array([share * bankroll]))
    if candidates.safety(own) > 0:
        return own, None
    return own, 1 / float(safety.max()) / share


def plan(outlook: Outlook, goals: Goals, conditions: Conditions, own: Spread | None) -> Plan:
    if own:
        return Plan(ramp(outlook, own, conditions), goals, None)
    ramp(outlook, Spread((0,), (goals.min_bet,)), conditions)  # Refuses a counter who never plays.
    candidates = Candidates(outlook, goals, conditions.seating.hands)
    chips, needed = _choose(candidates)
    return Plan(ramp(outlook, candidates.spread(chips), conditions), goals, needed)

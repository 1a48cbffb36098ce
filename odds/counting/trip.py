"""A bankroll over some hours, as a Brownian motion that stops when the money is gone."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple

PERCENTILES = (5, 25, 50, 75, 95)
STEPS = 40


@dataclass(frozen=True)
class Trip:
    """Estimates for a trip that ends early if the bankroll is lost."""

    hours: float
    ahead: float
    broke: float
    percentiles: Mapping[int, float]
    """Of the result."""


def _log_below(z: float) -> float:
    """The logarithm of the normal distribution function, which underflows far below 0."""
    if z < -30:
        return -z * z / 2 - log(-z * sqrt(2 * pi)) - 1 / (z * z)
    return log(erfc(-z / sqrt(2)) / 2)


class Walk(NamedTuple):
    bankroll: float
    win: float
    """An hour's mean, and below its standard deviation."""
    deviation: float

    def above(self, result: float, hours: float) -> float:
        """The chance of lasting so long with more than this result, by the reflection principle."""
        mean, spread = self.win * hours, self.deviation * sqrt(hours)
        tilt = -2 * self.win * self.bankroll / self.deviation**2
        mirrored = tilt + _log_below((mean - 2 * self.bankroll - result) / spread)
        return max(exp(_log_below((mean - result) / spread)) - exp(min(mirrored, 0)), 0)

    def percentile(self, percent: int, hours: float) -> float:
        low, high = -self.bankroll, max(self.win * hours, 0) + 3 * self.deviation * sqrt(hours)
        if self.above(low, hours) <= 1 - percent / 100:
            return low
        low = max(low, min(self.win * hours, 0) - 9 * self.deviation * sqrt(hours))
        for _ in range(30):
            middle = (low + high) / 2
            too_low = self.above(middle, hours) > 1 - percent / 100
            low, high = (middle, high) if too_low else (low, middle)
        return high

    def trip(self, hours: float) -> Trip:
        results = {percent: self.percentile(percent, hours) for percent in PERCENTILES}
        return Trip(hours, self.above(0, hours), 1 - self.above(-self.bankroll, hours), results)

    def history(self, hours: float) -> dict[float, Mapping[int, float]]:
        """The percentiles along the way, closer together at the start, where they bend most."""
        times = (hours * (step / STEPS) ** 2 for step in range(1, STEPS + 1))
        start: dict[float, Mapping[int, float]] = {0.0: dict.fromkeys(PERCENTILES, 0.0)}
        return start | {time: self.trip(time).percentiles for time in times}

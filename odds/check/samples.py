"""How rarely a fair sample is as far from its chances as this one. In floats."""

from collections.abc import Sequence
from math import erfc, exp, inf, lgamma, log, sqrt
from typing import NamedTuple

from odds.game.notation.numbers import read_within

MAX_ROUNDS = 10**9
RARE = 1 / 1000
ENOUGH = 5
"""The chi-square test pools counts whose mean is less."""


def read_rounds(given: object, name: str = "--rounds", least: int = 1) -> int:
    return read_within(given, name, least, MAX_ROUNDS)


class Count(NamedTuple):
    seen: float
    trials: float
    chance: float
    slack: float = 0
    """How much of its distance from the mean may be put down to rounding."""

    @property
    def mean(self) -> float:
        return self.trials * self.chance

    def _nearer(self, by: float) -> float:
        return min(max(self.mean, self.seen - by), self.seen + by)

    @property
    def deviations(self) -> float:
        """Its standard deviations from the mean, by the likelihood ratio, which suits rare ones."""
        seen = self._nearer(self.slack + 0.5)
        parts = ((seen, self.mean), (self.trials - seen, self.trials - self.mean))
        ratio = sum(n * log(n / mean) if mean > 0 else inf for n, mean in parts if n > 1e-9)
        return sqrt(max(2 * ratio, 0))


def _chi_square_tail(statistic: float, freedom: int) -> float:
    if (half := statistic / 2) <= 0 or freedom < 1:
        return 1
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return terms + (erfc(sqrt(half)) if freedom % 2 else 0)


def _together(samples: Sequence[Sequence[Count]]) -> float:
    statistic, freedom = 0.0, 0
    for sample in samples:
        counts = [count for count in sample if count.mean >= ENOUGH]
        trials = sample[0].trials
        seen, chance = trials - sum(c.seen for c in counts), 1 - sum(c.chance for c in counts)
        if (rest := Count(seen, trials, chance, sum(c.slack for c in counts))).mean >= ENOUGH:
            counts.append(rest)
        statistic += sum((c._nearer(c.slack) - c.mean) ** 2 / c.mean for c in counts)
        freedom += max(len(counts) - 1, 0)
    return _chi_square_tail(statistic, freedom)


def alone(count: Count, among: int) -> float:
    """The rarity that one count, out of so many, gives its table."""
    return 2 * among * erfc(count.deviations / sqrt(2))


def rarity(samples: Sequence[Sequence[Count]]) -> float:
    """The worse of two tests, of the furthest count and of all together, allowing for both."""
    counts = [count for sample in samples for count in sample]
    return min(1.0, 2 * _together(samples), *(alone(count, len(counts)) for count in counts))


def one_in(chance: float, what: str, does: str, do: str) -> str:
    """As in `About 1 fair session in 23 goes`. `do` is the verb's plural."""
    if chance < 1e-6:
        return f"Fewer than 1 {what} in a million {does}"
    if chance > 0.6:
        return f"Most {what}s {do}"
    return f"About 1 {what} in {1 / chance:,.0f} {does}"

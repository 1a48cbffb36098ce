"""What a simulation found."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from odds.simulation.tables import Lowered
from odds.support.arrays import Values
from odds.support.results import Result

FEWEST_SHOES = 30


@dataclass(frozen=True)
class SimulatedCount(Result):
    """The rounds that began at one floored count."""

    frequency: float
    bet: Fraction
    advantage: float | None
    """The mean result on a bet of one. None where the round was sat out among other players."""
    variance: float | None


@dataclass(frozen=True)
class Simulation(Result):
    """Estimates for each round dealt, in the units of the bets. A round sat out is a round.

    At Switch a round's result is halved, so that it is for one hand's bet, as the edge is.
    """

    rounds: int
    seed: int
    ev: float
    """The mean result."""
    standard_error: float | None
    """None if too few shoes were dealt to estimate it."""
    standard_deviation: float
    net: Mapping[Fraction, float]
    """How often each net result came among the rounds played, in units of that round's bet."""
    counts: Mapping[int, SimulatedCount]
    """By the floored count before the deal. Empty if nobody counts."""


def _moments(results: Counter[Fraction]) -> tuple[float, float]:
    """The mean and the variance."""
    mean = sum(result * times for result, times in results.items()) / Fraction(results.total())
    squares = sum(result * result * times for result, times in results.items())
    return float(mean), float(squares / Fraction(results.total()) - mean * mean)


def _standard_error(ev: float, rounds: int, shoe_sums: Values) -> float | None:
    """That of a ratio of two sums over independent shoes."""
    shoes, _, squares, cross, length_squares = shoe_sums.tolist()
    scatter = sqrt(max(squares - 2 * ev * cross + ev * ev * length_squares, 0))
    return scatter / rounds if shoes >= FEWEST_SHOES else None


def summarise(
    game: Lowered, seed: int, rounds: Counter[tuple[int, int]], shoe_sums: Values
) -> Simulation:
    betting, total = game.betting, rounds.total()
    by_step: dict[int, Counter[Fraction]] = defaultdict(Counter)
    won, played = Counter[Fraction](), Counter[Fraction]()
    for (step, parts), times in sorted(rounds.items()):
        net, bet = Fraction(parts, game.parts), betting.bets[step]
        by_step[step][net] = times
        won[net * bet] += times
        played[net] += times if bet else 0
    counts = {}
    for step, nets in by_step.items() if len(betting.counts) > 1 else ():
        bet = betting.bets[step]
        moments = _moments(nets) if bet or not game.layout.others else (None, None)
        counts[betting.counts[step]] = SimulatedCount(nets.total() / total, bet, *moments)
    ev, variance = _moments(won)
    shares = {net: times / played.total() for net, times in sorted(played.items()) if times}
    error = _standard_error(ev, total, shoe_sums)
    return Simulation(total, seed, ev, error, sqrt(variance), shares, counts)

"""A second plan for one game, with other bets or another bankroll, against the first.

    python -m tests.benchmarks.plans

Fails unless each later plan takes under a twentieth of the first one's time.
"""

import sys
import time

from tabulate import tabulate
from threadpoolctl import threadpool_limits

from odds import Game

BUDGET = 1 / 20
PLANS = [(10_000, 15, 180), (10_000, 25, 300), (40_000, 15, 180)]


def seconds_for(game, plan):
    start = time.perf_counter()
    game.plan(*plan, indices="i18")
    return time.perf_counter() - start


def main():
    game = Game("6D S17 DAS LS")
    with threadpool_limits(1):
        times = [seconds_for(game, plan) for plan in PLANS]
    rows = [[*plan, each, each / times[0]] for plan, each in zip(PLANS, times, strict=True)]
    headers = ["Bankroll", "Least bet", "Greatest bet", "Seconds", "Against the first"]
    print(tabulate(rows, headers, "pipe", floatfmt=".3f"))
    return "over budget" if max(times[1:]) >= BUDGET * times[0] else 0


if __name__ == "__main__":
    sys.exit(main())

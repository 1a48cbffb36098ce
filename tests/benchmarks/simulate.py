"""The simulator's rounds a second, start-up included.

python -m tests.benchmarks.simulate [ROUNDS]
"""

import sys

from tabulate import tabulate

from tests.benchmarks.measure import ODDS, run

COUNTER = "--strategy basic --penetration 75% --spread 1:1,2:4,3:8"
PRESETS = ("spanish-21", "free-bet", "super-fun-21", "double-exposure", "switch")
JOBS = (
    COUNTER,
    f"{COUNTER} --indices i18",
    "--strategy optimal",
    *(f"--rules {preset}" for preset in PRESETS),
    f"{COUNTER} --jobs 2",
)
SLOW_ROUNDS = 10**6
"""For plain Python."""


def speed(options, rounds, numba=True):
    """Rounds a second, and peak megabytes."""
    command = [*ODDS, "simulate", "--seed", "1", "--rounds", str(rounds), *options.split()]
    seconds, peak = run(command, numba=numba)
    return rounds / seconds, peak


def main(rounds=10**8):
    speed("", SLOW_ROUNDS)  # Compiles, the first time.
    rows = [[f"`{options}`", *speed(options, int(rounds))] for options in JOBS]
    rows.append(["The counter, without Numba", *speed(COUNTER, SLOW_ROUNDS, numba=False)])
    print(tabulate(rows, ["Run", "Rounds a second", "MB"], "pipe", floatfmt=("", ",.0f", ".0f")))


if __name__ == "__main__":
    main(*sys.argv[1:])

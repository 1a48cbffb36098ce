"""The simulator's rounds a second, start-up included, beside those of an earlier release.

python -m tests.benchmarks.simulate PATH/TO/THAT/RELEASES/odds [ROUNDS]
"""

import sys
import tempfile

from tabulate import tabulate

from tests.benchmarks.measure import ODDS, run

COUNTER = "--strategy basic --penetration 75% --spread 1:1,2:4,3:8"
PRESETS = ("spanish-21", "free-bet", "super-fun-21", "double-exposure", "switch")
SLOW_ROUNDS = 10**6
"""For the release, and for plain Python."""


def speed(odds, options, rounds, **how):
    """Rounds a second, and peak megabytes."""
    command = [*odds, "simulate", "--seed", "1", "--rounds", str(rounds), *options.split()]
    seconds, peak = run(command, **how)
    return rounds / seconds, peak


def main(release, rounds=2 * 10**8):
    with tempfile.TemporaryDirectory() as elsewhere:  # So that it cannot import this tree.
        old = ["env", "-u", "PYTHONPATH", release]
        counter, plain = (speed(old, each, SLOW_ROUNDS, folder=elsewhere) for each in (COUNTER, ""))
    speed(ODDS, "", SLOW_ROUNDS)  # Compiles, the first time.
    jobs = [
        (COUNTER, counter, 100),
        (f"{COUNTER} --indices i18", counter, None),
        ("--strategy optimal", plain, 30),
        *((f"--rules {preset}", plain, 30) for preset in PRESETS),
        (f"{COUNTER} --jobs 2", counter, None),
    ]
    rows = [["The release, the counter", *counter, 1], ["The release, optimal", *plain, 1]]
    for options, (before, _), target in jobs:
        now, peak = speed(ODDS, options, int(rounds))
        rows.append([f"`{options}`", now, peak, now / before, target])
    now, peak = speed(ODDS, COUNTER, SLOW_ROUNDS, numba=False)
    rows.append(["The counter, without Numba", now, peak, now / counter[0]])
    headers = ["Run", "Rounds a second", "MB", "Times the release", "Target"]
    print(tabulate(rows, headers, "pipe", floatfmt=("", ",.0f", ".0f", ".1f")))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        raise SystemExit(__doc__)
    main(*sys.argv[1:])

"""Speed and memory of the two commands that run for as long as they are asked to.

python -m tests.benchmarks.streams
"""

import tempfile
from pathlib import Path

from tabulate import tabulate

from tests.benchmarks.measure import ODDS, depleted_shoes, run, write_sheet


def batch(shoes, *options):
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(Path(folder, "in.csv"), depleted_shoes(6, shoes))
        seconds, peak = run([*ODDS, "batch", "in.csv", "--output", "out.csv", *options], folder)
    return [
        f"`{' '.join(['batch', *options])}`",
        f"{shoes:,} shoes",
        seconds,
        shoes / seconds,
        peak,
    ]


def simulate(rounds, *options):
    seconds, peak = run([*ODDS, "simulate", "--rounds", str(rounds), "--seed", "1", *options])
    return [
        f"`{' '.join(['simulate', *options])}`",
        f"{rounds:,} rounds",
        seconds,
        rounds / seconds,
        peak,
    ]


def main():
    rows = [
        batch(2000),
        batch(2000, "--jobs", "2"),
        batch(2000, "--float"),
        batch(20_000, "--float", "--jobs", "2"),
        simulate(10**6),
        simulate(10**7, "--jobs", "2"),
        simulate(4 * 10**6, "--spread", "1:1,2:4,3:8"),
    ]
    headers = ["Command", "Size", "Seconds", "A second", "MB"]
    print(tabulate(rows, headers, "pipe", floatfmt=("", "", ".1f", ",.1f", ".0f")))


if __name__ == "__main__":
    main()

"""Speed and memory of long batches, in one process and in two.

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


def main():
    rows = [
        batch(1000),
        batch(1000, "--jobs", "2"),
        batch(10_000, "--float"),
        batch(10_000, "--float", "--jobs", "2"),
    ]
    headers = ["Command", "Size", "Seconds", "A second", "MB"]
    print(tabulate(rows, headers, "pipe", floatfmt=("", "", ".1f", ",.1f", ".0f")))


if __name__ == "__main__":
    main()

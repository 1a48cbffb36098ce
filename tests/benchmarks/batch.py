"""`odds batch` over 200 depleted 6-deck shoes, side by side with another program, on one core.

    python -m tests.benchmarks.batch COMMAND...

COMMAND is as for `tests.benchmarks.peer`. Whole processes are timed in turn, start-up included,
after one run that leaves the compiled code in its cache. Fails if a ratio is over its budget.
"""

import csv
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from statistics import median

from tabulate import tabulate

from tests.benchmarks.measure import ODDS, ONE_THREAD, depleted_shoes, run, write_sheet

SHOES, ROUNDS, MEGABYTES, TOLERANCE = 200, 3, 400, 1e-12
BUDGETS = {"batch --float": 0.1, "batch": 0.4}


def theirs(command, shoes):
    lines = "".join(f"{' '.join(map(str, shoe.counts))}\n" for shoe in shoes)
    start = time.perf_counter()
    printed = subprocess.check_output([*command, "s17"], input=lines, text=True, env=ONE_THREAD)
    return time.perf_counter() - start, [float(line.split()[0]) for line in printed.splitlines()]


def ours(command, folder):
    options = ["in.csv", "--digits", "20", "--output", "out.csv"]
    seconds, peak = run([*ODDS, *command.split(), *options], folder)
    with Path(folder, "out.csv").open() as file:
        return (
            seconds,
            [Fraction(row["ev_exact"] or row["ev"]) for row in csv.DictReader(file)],
            peak,
        )


def main(command):
    shoes, runs = depleted_shoes(6, SHOES), {name: [] for name in ("the peer", *BUDGETS)}
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(Path(folder, "in.csv"), shoes)
        ours("batch --float", folder)
        for _ in range(ROUNDS):
            runs["the peer"].append((*theirs(command, shoes), None))
            for name in BUDGETS:
                runs[name].append(ours(name, folder))
    seconds = {name: median(run[0] for run in each) for name, each in runs.items()}
    rows = []
    for name, ((_, evs, peak), *_) in runs.items():
        gap = max(abs(float(a - b)) for a, b in zip(evs, runs["batch"][0][1], strict=True))
        ratio, budget = seconds[name] / seconds["the peer"], BUDGETS.get(name)
        over = gap > TOLERANCE or (budget and (ratio > budget or peak > MEGABYTES))
        verdict = "over budget" if over else ""
        rows.append([name, 1000 * seconds[name] / SHOES, ratio, budget, gap, peak, verdict])
    headers = ["Program", "ms a shoe", "Ratio", "Budget", "From exact", "MB", ""]
    print(tabulate(rows, headers, "pipe", floatfmt=("", ".1f", ".3f", "g", ".0e", ".0f")))
    return any(row[-1] for row in rows)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)

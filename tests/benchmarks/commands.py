"""Each command's time in start-ups, and its memory, against its budget.

    python -m tests.benchmarks.commands [TEXT...]

A start-up is the time of `python -c "import numpy, click, tabulate"`. Both are medians of
alternating runs. With TEXT, only the groups of that name and the commands that hold it are run.
The groups are core, chances, variants, counting, check and formulas.
"""

import compileall
import shlex
import sys
import tempfile
from pathlib import Path
from statistics import median

from tabulate import tabulate

import odds
from tests.benchmarks.measure import ODDS, run

ROOT = Path(__file__).parents[2]
START_UP = [sys.executable, "-c", "import numpy, click, tabulate"]
PLAN = "count plan --bankroll 10000 --min-bet 15 --max-bet 180 --indices i18"
WITHOUT_NUMBA = {PLAN}
BUDGETS = {  # The command, its start-ups and its megabytes.
    "core": [
        ("advise 16 vs 10", 1.5, 300),
        ("tables", 14, 300),
        ("edge", 3, 300),
        ("chart", 8, 300),
        ("coupon match", 12, 300),
        ("coupon free", 12, 300),
        ("outcomes", 8, 300),
        ("outcomes --max-hands 2", 80, 1000),
        ("outcomes --max-hands 2 --float", 20, 1000),
        ("risk --bankroll 100 --bet 2 --rounds 1000", 7, 300),
        ("risk --bankroll 1000 --bet 1 --rounds 10000", 20, 1000),
    ],
    "chances": [
        ("chance dealer_bust --by upcard", 2, 300),
        ("chance --by dealer_total,dealer_cards", 2, 300),
        ("chance pair --by first,second", 2, 300),
        ("chance --by total", 8, 300),
        ('chance lose --given "total == 20"', 8, 300),
        ("chance --mean net --by first", 8, 300),
        ("chance win", 8, 300),
        ("chance --by total,dealer_total", 20, 300),
        ("chance win --by dealer_total", 20, 300),
    ],
    "variants": [
        ("edge --rules spanish-21", 5, 300),
        ("edge --rules free-bet", 5, 300),
        ("edge --rules super-fun-21", 5, 300),
        ("edge --rules australian-pontoon", 8, 300),
        ("edge --rules double-exposure", 10, 300),
        ("edge --rules switch", 36, 300),
        ("compare standard free-bet spanish-21", 30, 300),
        ("advise 16 vs 10 --rules spanish-21", 2, 300),
        ("advise 2,2 vs 3 --rules spanish-21", 2, 300),
        ("advise 16 vs 10 --rules free-bet", 2, 300),
        ("advise 16 vs 10 --rules super-fun-21", 2, 300),
        ("advise T,6 vs T,5 --rules double-exposure", 2, 300),
        ("advise T,6 and 5,T vs 7 --rules switch", 4, 300),
    ],
    "counting": [
        ("advise 16 vs 10 --true-count 2 --decks-left 3", 4, 500),
        ("count removal", 20, 500),
        ("count indices", 10, 500),
        ("count indices --decks-left 3", 10, 500),
        ("count ramp --spread 1:1,2:4,3:8", 20, 500),
        (PLAN, 40, 300),
    ],
    "check": [  # In the second and the fourth no game fits, so the search runs to its end.
        ("check tables/infinite-deck-h17/dealer.csv", 4, 300),
        ("check tests/benchmarks/mistyped.csv", 4, 300),
        ("check tables/infinite-deck-h17/best.csv", 25, 300),
        ("check tables/6-decks-s17/best.csv --charlie 5", 25, 300),
    ],
    "formulas": [
        ("formula dealer --upcard 2", 40, 300),
        ("formula hand T,2 vs 4", 40, 300),
        ("formula hand A,2 vs 5", 40, 300),
        ("formula hand A,4 vs 4", 40, 300),
    ],
}


def measure(command, runs):
    start_ups, times, peaks = [], [], []
    words, numba = [*ODDS, *shlex.split(command)], command not in WITHOUT_NUMBA
    differs = command.startswith("check")
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            start_ups.append(run(START_UP)[0])
            seconds, megabytes = run(words, ROOT if differs else folder, numba, differs)
        times.append(seconds)
        peaks.append(megabytes)
    return median(times), median(times) / median(start_ups), max(peaks)


def chosen(texts):
    for group, budgets in BUDGETS.items():
        for budget in budgets:
            if not texts or any(text == group or text in budget[0] for text in texts):
                yield budget


def main(*texts):
    if not (budgets := list(chosen(texts))):
        return f"No group or command is named so. The groups are {', '.join(BUDGETS)}."
    compileall.compile_dir(Path(odds.__file__).parent, quiet=1)  # As installing a wheel does.
    rows = []
    for command, budget, memory in budgets:
        seconds, ratio, peak = measure(command, 21 if budget < 5 else 5)
        verdict = "" if ratio <= budget and peak <= memory else "over budget"
        name = f"`{command}`" + ", without Numba" * (command in WITHOUT_NUMBA)
        rows.append([name, seconds, ratio, budget, peak, verdict])
    headers = ["Command", "Seconds", "Start-ups", "Budget", "MB", ""]
    print(tabulate(rows, headers, "pipe", floatfmt=("", ".2f", ".1f", "g", ".0f")))
    return any(row[-1] for row in rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

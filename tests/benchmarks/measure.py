"""Whole-process time and peak memory, on one BLAS thread. Needs a Unix."""

import os
import random
import subprocess
import sys
import time

from odds import Shoe
from odds.support import fast

ONE_THREAD = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
ODDS = [sys.executable, "-m", "odds"]


def run(command, folder=None, numba=True, exit_status=0):
    """Seconds, and the peak megabytes of the largest process."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = ONE_THREAD if numba else ONE_THREAD | {fast.SWITCH: "1"}
    process = subprocess.Popen(command, cwd=folder, env=env, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if os.waitstatus_to_exitcode(status) != exit_status:
        raise SystemExit(f"{' '.join(command)} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * bytes_per_unit / 1e6


def depleted_shoes(decks, count, seed=1):
    """Shoes dealt to a random depth of up to three quarters."""
    full, chance = Shoe.of(decks), random.Random(seed)
    cards = [card for card, copies in enumerate(full.counts, 1) for _ in range(copies)]
    return [
        full.without(chance.sample(cards, chance.randint(1, 3 * len(cards) // 4)))
        for _ in range(count)
    ]


def write_sheet(path, shoes):
    lines = [",".join(map(str, shoe.counts)) for shoe in shoes]
    path.write_text("\n".join(["A,2,3,4,5,6,7,8,9,T", *lines]))

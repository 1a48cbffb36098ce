"""Whole-game EVs, side by side with another program, on one thread.

    python -m tests.benchmarks.peer COMMAND...

COMMAND is run with `s17` or `h17` added. For each line of ten counts (A, 2 ... 9, T) on its
standard input it must print one line that starts with the EV of the default rules. Both
programs stay running, and each is timed on a shoe in turn after one shoe to warm up.
"""

import subprocess
import sys
import time
from functools import partial
from statistics import mean, median

from tabulate import tabulate
from threadpoolctl import threadpool_limits

from odds import Game, Rules
from tests.benchmarks.measure import ONE_THREAD, depleted_shoes

SHOES = 20
GAMES = ("6D S17", "6D H17", "8D S17")


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def ask(peer, shoe):
    print(*shoe.counts, file=peer.stdin, flush=True)
    return float(peer.stdout.readline().split()[0])


def our_ev(rules, shoe, exact):
    return -Game(rules, shoe, exact=exact).edge()


def side_by_side(command, rules):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": ONE_THREAD}
    with subprocess.Popen([*command, "h17" if rules.h17 else "s17"], **pipes) as peer:
        runs = [
            (
                timed(partial(ask, peer, shoe)),
                timed(partial(our_ev, rules, shoe, True)),
                timed(partial(our_ev, rules, shoe, False)),
            )
            for shoe in depleted_shoes(rules.decks, SHOES + 1)
        ][1:]
    theirs, exact, rough = (
        mean(seconds for _, seconds in column) for column in zip(*runs, strict=True)
    )
    gaps = [max(abs(float(run[at][0] - run[1][0])) for run in runs) for at in (2, 0)]
    return [theirs, exact, exact / theirs, rough, rough / theirs, *gaps]


def by_decks():
    for decks in (1, 2, 4, 6, 8, 16, 100, 1000):
        rules = Rules(decks=decks)
        times = (
            [timed(partial(our_ev, rules, None, exact))[1] for _ in range(5)]
            for exact in (True, False)
        )
        yield [decks, *map(median, times)]


def main(command):
    with threadpool_limits(1):
        if command:
            rows = [[game, *side_by_side(command, Rules.parse(game))] for game in GAMES]
            headers = [
                "Game",
                "Peer, s",
                "Exact, s",
                "Ratio",
                "Float, s",
                "Ratio",
                "Float gap",
                "Peer's gap",
            ]
            print(
                tabulate(
                    rows,
                    headers,
                    "pipe",
                    floatfmt=("", ".3f", ".3f", ".2f", ".3f", ".2f", ".0e", ".0e"),
                ),
                "\n",
            )
        print(tabulate(by_decks(), ["Decks", "Exact, s", "Float, s"], "pipe", floatfmt=".3f"))


if __name__ == "__main__":
    main(sys.argv[1:])

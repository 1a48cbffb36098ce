"""The payoff table, as the *lines* that a showdown pays by: one whole number for each outcome.

A bet that wins `won` and loses `risked` pays back `risked` times a score's `BACK` line, plus the
free part of the bet times its `WINS` line. Bonuses and giving up do not wait for the dealer's
draw, so they are multiples of the `STAKE` and `DEALT_NATURAL` lines.
"""

from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from odds.game.hand import CHARLIE, STIFF
from odds.game.rulebook import NATURAL, Rulebook
from odds.support.arrays import Counts

WAITING_SCORES = range(STIFF, CHARLIE + 1)
"""The scores whose result waits for the dealer."""
GAIN = len(WAITING_SCORES)
"""Added to a rank's line: only what it pays beyond a stiff hand."""
BACK, WINS = -STIFF, 2 * GAIN - STIFF
"""Added to a rank, each gives one of its lines."""
STAKE = 4 * GAIN
"""Pays one whenever a bet gets to be made."""
DEALT_NATURAL = STAKE + 1


class Lines(NamedTuple):
    table: Counts
    """`[line, outcome]`"""
    most: int
    """The largest entry, which bounds every sum in a showdown."""
    unit: int
    """The denominator of whatever is paid at once in the course of a hand."""


@lru_cache(maxsize=64)
def lines_of(book: Rulebook, peeks: bool) -> Lines:
    numerators, denominator = book.payoffs
    nets, remainders = np.divmod(
        np.array([numerators[rank] for rank in WAITING_SCORES]), denominator
    )
    if remainders.any():
        raise AssertionError("A score that waits for the dealer must pay a whole number.")
    back, wins = 1 + nets, np.maximum(nets, 0)
    natural = np.arange(len(book.outcomes)) == NATURAL
    table = np.vstack([back, back - back[0], wins, wins - wins[0], ~(natural & peeks), natural])
    halves = book.rules.rescue or book.rules.surrender_any_cards
    unit = lcm(1 + halves, *(bonus.pays.denominator for bonus in book.bonuses.values()))
    return Lines(table.astype(np.int64), int(table.max()), unit)

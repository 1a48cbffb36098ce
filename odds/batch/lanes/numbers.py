"""Floats and fractions from the lanes.

Floats choose every play. For a fraction, those plays are then valued modulo several primes, and
the Chinese remainder theorem joins the residues.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import isqrt, perm, prod

import numpy as np

from odds.batch.lanes.outline import outline
from odds.batch.lanes.passes import Passes, Tables
from odds.batch.lanes.tables import SPAN, WIDTH, DealerSums, lanes
from odds.game.cards import CARDS, ROUNDING, Number
from odds.game.rulebook import UnfollowedError
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import Strategy
from odds.support.arrays import Values

PRIMES_BELOW = 2**23
"""Residues nearest to zero then multiply to about 2^44, and a double holds a sum of 500 such."""
MOST_ADDED = 500


@cache
def _primes() -> list[list[int]]:
    """A prime for each lane, for as many passes as the deepest round in the largest shoe needs."""
    tried = np.arange(PRIMES_BELOW - 1, PRIMES_BELOW - 1400, -2)
    divisors = np.arange(3, isqrt(PRIMES_BELOW) + 1, 2)
    found = tried[(tried[:, None] % divisors).all(axis=1)]
    return found[: 4 * WIDTH].reshape(-1, WIDTH).tolist()


def _stays_whole(plan: DealerSums) -> bool:
    """Whether each of its sums of residues stays among the integers that a double holds."""
    longest = max(np.diff(plan.runs).max(), np.diff(plan.groups).max())
    largest = np.add.reduceat(abs(plan.factor), plan.entries[:-1]).max()
    return bool(longest <= MOST_ADDED and largest * PRIMES_BELOW < 2**53)


@lru_cache(maxsize=4)
def _game(rules: Rules, strategy: Strategy) -> tuple[Tables, list[Passes]] | None:
    """The tables and any spare working memory, unless the lanes cannot hold this game."""
    try:
        tables = Tables(outline(rules, strategy))
    except UnfollowedError:
        return None
    plans = (plan for upcard in tables.upcards for plan in upcard.plans.values())
    return (tables, []) if all(map(_stays_whole, plans)) else None


def _left(counts: Values) -> Values:
    """`[card - 1, how many are out, lane]` from `[lane, card - 1]`."""
    return np.asarray(np.maximum(counts.T[:, None] - np.arange(SPAN)[:, None], 0))


def _floats(passes: Passes, shoes: Sequence[Shoe]) -> list[float | None]:
    """Each shoe's EV, unless a play is in doubt."""
    counts = np.resize([shoe.counts for shoe in shoes], (WIDTH, len(CARDS)))
    size = counts.sum(axis=1)
    scale = 2.0 ** -np.frexp(size)[1]  # Keeps long products in range, and rounds nothing.
    places = np.maximum(size + 1 - np.arange(SPAN)[:, None], 1) * scale
    places[0] = 1
    passes.load(_left(counts) * scale, 1 / places.cumprod(axis=0), lanes(0))
    evs = (passes.best_payback() / passes.tables.outline.unit - 1).tolist()
    return [None if doubt else ev for ev, doubt in zip(evs, passes.doubts[0], strict=True)]


def _residues(passes: Passes, shoe: Shoe, lane: int, primes: list[int]) -> dict[int, int]:
    """The payback of a lane's plays, modulo each prime. Dividing is multiplying by an inverse."""
    moduli, tail = np.array(primes, np.int64), np.empty((SPAN, WIDTH), np.int64)
    deals = perm(shoe.size, min(shoe.size, SPAN - 1))
    tail[-1] = [pow(deals, -1, prime) for prime in primes]
    for cards in range(SPAN - 1, 0, -1):
        tail[cards - 1] = tail[cards] * max(shoe.size + 1 - cards, 1) % moduli
    tail -= moduli * (tail > moduli // 2)
    passes.load(_left(np.array([shoe.counts])), tail, np.stack([moduli, 1 / moduli]))
    return dict(zip(primes, map(int, passes.payback_as_in(lane)), strict=True))


def _fraction(passes: Passes, shoe: Shoe, lane: int, rough: float) -> Fraction | None:
    residues: dict[int, int] = {}
    for primes in _primes():
        residues |= _residues(passes, shoe, lane, primes)
        modulus, unit = prod(residues), passes.tables.outline.unit
        # No term draws more cards than this, so the EV times `whole` is an integer.
        deals = perm(shoe.size, min(shoe.size, passes.most_cards))
        if modulus > 2 * (whole := deals * unit) * (int(abs(rough)) + 2):
            others = {prime: modulus // prime for prime in residues}
            payback = sum(residues[p] * rest * pow(rest, -1, p) for p, rest in others.items())
            net = (payback * deals - whole + modulus // 2) % modulus - modulus // 2
            exact = Fraction(net, whole)
            return exact if abs(exact - Fraction(rough)) < ROUNDING else None
    return None


def lane_evs(
    rules: Rules, strategy: Strategy, shoes: Sequence[Shoe], exact: bool
) -> list[tuple[Shoe, Number]]:
    """The shoes that the lanes can vouch for, with their EVs."""
    if not (game := _game(rules, strategy)):
        return []
    tables, spare = game
    try:
        passes = spare.pop()
    except IndexError:
        passes = Passes(tables)
    found = list(_evs(passes, rules, shoes, exact))
    spare.append(passes)  # Only now: memory that an interrupt has spoilt is never used again.
    return found


def _cancels(rules: Rules, shoe: Shoe) -> bool:
    """Whether the terms of many resplits are so large and so opposed that floats lose digits."""
    return rules.max_hands > 4 and 2 * max(shoe.counts) > shoe.size


def _evs(
    passes: Passes, rules: Rules, shoes: Sequence[Shoe], exact: bool
) -> Iterator[tuple[Shoe, Number]]:
    for lane, (shoe, rough) in enumerate(zip(shoes, _floats(passes, shoes), strict=False)):
        if rough is None:
            continue
        if not (exact or _cancels(rules, shoe)):
            yield shoe, rough
        elif (ev := _fraction(passes, shoe, lane, rough)) is not None:
            yield shoe, ev if exact else float(ev)

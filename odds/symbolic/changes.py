"""Where the best play changes, as the number of decks or the density of tens grows."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise

from sympy import Integer, Poly, Rational

from odds.analysis.position import Position
from odds.analysis.totals import best_of
from odds.exact import Solver
from odds.game.cards import MAX_DECKS, ROUNDING, Card
from odds.game.hand import Action, Hand, Total, Upcard
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.support.errors import OddsError
from odds.support.progress import Progress, tracked
from odds.symbolic.formulas import Change, play_ratio
from odds.symbolic.variables import TEN_DENSITY, Expr, Ratio

DENSITIES = 5000
"""Densities are tried in steps of `STRIDE` / `DENSITIES`, and bisected down to one part."""
STRIDE = 25

Ask = Callable[[Shoe, bool], Position]


def asker(rules: Rules, hand: Hand | Total, upcard: Upcard) -> Ask:
    return lambda shoe, exact: Position(Solver(rules, shoe, exact), hand, upcard)


def _best(ask: Ask, shoe: Shoe) -> Action:
    """By floats, unless they are too close to tell."""
    evs = ask(shoe, False).evs
    lead = sorted(evs.values(), reverse=True)[:2]
    return best_of(ask(shoe, True).evs if lead[0] - lead[-1] < ROUNDING else evs)


def by_decks(
    ask: Ask, rules: Rules, cards: tuple[Card, ...], progress: Progress | None
) -> Iterator[Change]:
    shoe = partial(Shoe.of, spanish_deck=rules.spanish_deck)
    sizes = [decks for decks in range(1, MAX_DECKS + 1) if not shoe(decks).shortage(cards)]
    best = [(decks, _best(ask, shoe(decks))) for decks in tracked(sizes, progress)]
    for (fewer, below), (decks, play) in pairwise(best):
        if below != play:
            confirmed = (best_of(ask(shoe(each), True).evs) for each in (fewer, decks))
            yield Change(Integer(decks), *confirmed)


def density_shoe(parts: int, of: int = DENSITIES) -> Shoe:
    """The infinite deck in which tens have the chance `parts / of`."""
    return Shoe((of - parts,) * 9 + (9 * parts,), infinite=True)


def roots(gap: Ratio, low: Expr, high: Expr) -> list[Expr]:
    """The densities from `low` to `high` at which the gap closes, as exact algebraic numbers."""
    top, _ = gap.top.cancel(gap.bottom)
    factors = (Poly(f.as_expr(), TEN_DENSITY.symbol.as_expr()) for f, _ in top.factor_list()[1])
    return [
        root
        for each in factors
        if each.count_roots(low, high)
        for root in each.real_roots(radicals=False)
        if low <= root.evalf(30) <= high or low <= root <= high
    ]


def _break_even(ask: Ask, parts: int, below: Action, play: Action) -> Expr:
    """The root between two neighbouring densities, under the later play that is best beside it."""
    for side in (parts - 1, parts):
        position = ask(density_shoe(side), True)
        gap = play_ratio(TEN_DENSITY, position, play) - play_ratio(TEN_DENSITY, position, below)
        if found := roots(gap, Rational(parts - 1, DENSITIES), Rational(parts, DENSITIES)):
            return found[0]
    raise OddsError(
        f"The change from {below} to {play} is a jump near p = {parts / DENSITIES}, not a root."
    )


def by_density(ask: Ask, progress: Progress | None) -> Iterator[Change]:
    best = cache(lambda parts: _best(ask, density_shoe(parts)))

    def between(low: int, high: int) -> Iterator[Change]:
        if best(low) == best(high):
            return
        if high - low == 1:
            yield Change(_break_even(ask, high, best(low), best(high)), best(low), best(high))
            return
        yield from between(low, (low + high) // 2)
        yield from between((low + high) // 2, high)

    for low, high in tracked(
        list(pairwise([1, *range(STRIDE, DENSITIES, STRIDE), DENSITIES - 1])), progress
    ):
        yield from between(low, high)

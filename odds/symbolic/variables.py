"""Weights as polynomials: in the number of decks d, or in the density of tens p."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from sympy import QQ, factor, ring

from odds.exact import UNITS, merge, unpack
from odds.game.shoe import Shoe
from odds.support.arrays import Keys, Values

Poly = Any
Expr = Any


class Ratio(NamedTuple):
    """A rational function, not yet in lowest terms."""

    top: Poly
    bottom: Poly

    def __truediv__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.bottom, self.bottom * other.top)

    def __sub__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.bottom - other.top * self.bottom, self.bottom * other.bottom)

    def expression(self) -> Expr:
        top, bottom = self.top.cancel(self.bottom)
        return factor(top.as_expr() / bottom.as_expr())

    def at_infinity(self) -> tuple[Expr, Expr]:
        """The limit, and the coefficient of the first correction to it."""
        x, degree = self.bottom.ring.gens[0], self.bottom.degree()
        (a, b), (c, d) = (
            [p.coeff(x**n) if n >= 0 else 0 for n in (degree, degree - 1)] for p in self
        )
        return QQ.to_sympy(a / c), QQ.to_sympy((b - a / c * d) / c)


class Variable:
    """A family of shoes in which only the tens differ from the other cards."""

    def __init__(
        self, name: str, shoe: Callable[[Poly], tuple[Poly, Poly, Poly]], used_up: int
    ) -> None:
        """`shoe` gives the copies of a small card, of the ten and of all, less `used_up` a draw."""
        self.ring, self.symbol = ring(name, QQ)
        self._small, self._ten, self._all = shoe(self.symbol)
        self._used_up, self.in_decks = used_up, bool(used_up)
        self._picks = cache(self._pick)

    def _pick(self, copies: Poly, cards: int) -> Poly:
        if not cards:
            return self.ring.one
        return self._picks(copies, cards - 1) * (copies - self._used_up * (cards - 1))

    def chance(self, keys: Keys, times: Values) -> Ratio:
        """The sum of `times` the chance of drawing each multiset in one given order."""
        keys, times = merge(keys, times)
        counts = unpack(keys)
        counts[:-1].sort(axis=0)  # The small cards are alike, so only their pattern matters.
        patterns, times = merge(UNITS @ counts, times)
        by_size: dict[int, Poly] = defaultdict(lambda: self.ring.zero)
        for (*small, tens), how_many in zip(
            unpack(patterns).T.tolist(), times.tolist(), strict=True
        ):
            ways = self._small_ways(tuple(small)) * self._picks(self._ten, tens)
            by_size[sum(small) + tens] += how_many * ways
        top, deepest = self.ring.zero, max(by_size)
        for size in range(deepest + 1):
            top = top * (self._all - self._used_up * (size - 1)) + by_size[size]
        return Ratio(top, self._picks(self._all, deepest))

    def _small_ways(self, pattern: tuple[int, ...]) -> Poly:
        if not self._used_up:
            return self._picks(self._small, sum(pattern))
        ways = self.ring.one
        for cards in filter(None, pattern):
            ways *= self._picks(self._small, cards)
        return ways


@cache
def decks(spanish_deck: bool) -> Variable:
    small, *_, tens = (deck := Shoe.of(1, spanish_deck=spanish_deck)).counts
    return Variable("d", lambda d: (small * d, tens * d, deck.size * d), used_up=1)


TEN_DENSITY = Variable("p", lambda p: ((1 - p) / 9, p, p.ring.one), used_up=0)
VARIABLES = ("decks", "ten-density")

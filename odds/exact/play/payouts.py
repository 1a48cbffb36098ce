"""What the rulebook pays against one kind of upcard, in the form that the hot loop can weigh.

A *line* pays 0, 1 or 2 on each of the dealer's outcomes: a loss, a push and a win on a bet of one
pay back just that. Whatever else a bet nets is peeled into a few multiples of lines, so doubling
costs the dealer no more work, and a free bet one more pass.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from odds.exact.dealer.showdown import BASE, MOST_PAID, Line, paid_by
from odds.game.hand import BUST, Bet, Score
from odds.game.rulebook import Net, Rulebook
from odds.support.arrays import Counts, Rows

ByOutcome = tuple[Net, ...]


class Layer(NamedTuple):
    """One of the multiples that add up to some payouts: a line for each of them."""

    factor: Net
    lines: tuple[Line, ...]


def line_of(paid: Sequence[int]) -> Line:
    return sum(each * BASE**place for place, each in enumerate(paid))


def _peeled(payouts: list[list[Net]], places: list[int]) -> Iterator[Layer]:
    """The layers of the payouts on the outcomes in these places. Each takes off a level of them."""
    outcomes = range(len(payouts[0]))
    if (least := min(each[at] for each in payouts for at in places)) < 0:
        yield Layer(least, (line_of([at in places for at in outcomes]),) * len(payouts))
    left = [
        [each[at] - min(least, 0) if at in places else 0 for at in outcomes] for each in payouts
    ]
    while len(levels := sorted({0}.union(*left))) > 1:
        factor = min(high - low for low, high in pairwise(levels[:BASE]))
        paid = {level: min(place, MOST_PAID) for place, level in enumerate(levels)}
        yield Layer(factor, tuple(line_of([paid[level] for level in each]) for each in left))
        left = [[level - factor * paid[level] for level in each] for each in left]


class Payouts:
    """Where the dealer `peeks`, no hand is played against a natural. Get it from `payouts_of`."""

    def __init__(self, book: Rulebook, peeks: bool, can_be_natural: bool) -> None:
        self.book, self.peeks, self._natural_at = book, peeks, book.dealer.natural_at
        self.meets_naturals = can_be_natural and not peeks
        drawn = [at for at in range(len(book.outcomes)) if at != self._natural_at]
        # A natural goes apart from the rest: what it takes need not be in step with the stake.
        self._parts = [drawn, [self._natural_at]] if self.meets_naturals else [drawn]
        self.nothing = (0,) * len(book.outcomes)
        self.nets, self.paybacks = cache(self._nets), cache(self._paybacks)
        self.layers, self.standing = cache(self._layers), cache(self._standing)

    def _nets(self, bet: Bet, score: Score) -> ByOutcome:
        """What a hand nets in play."""
        nets = [self.book.net(bet, score, dealer) for dealer in self.book.outcomes]
        if self.peeks:
            nets[self._natural_at] = 0
        return tuple(nets)

    def _paybacks(self, bet: Bet, score: Score) -> ByOutcome:
        """How much more it nets than a bust would."""
        return less(self.nets(bet, score), self.nets(bet, BUST))

    def in_a_round(self, nets: ByOutcome, score: Score = BUST) -> ByOutcome:
        """One more than a round nets: these nets in play, or else what the peek leaves a score."""
        whole = [1 + net for net in nets]
        if self.peeks:
            whole[self._natural_at] = 1 + self.book.net_after_peek(score)
        return tuple(whole)

    def _layers(self, *payouts: ByOutcome) -> list[Layer]:
        return [layer for part in self._parts for layer in _peeled([*map(list, payouts)], part)]

    def _standing(self, bet: Bet) -> list[Layer]:
        """The paybacks of standing on this bet, with a line for each of the rulebook's ranks."""
        return self.layers(*(self.paybacks(bet, rank) for rank in self.book.ranks))

    def paid(self, lines: Rows) -> Counts:
        """`[line, outcome]`"""
        return paid_by(lines, self.book.dealer)


def less(one: ByOutcome, other: ByOutcome) -> ByOutcome:
    return tuple(a - b for a, b in zip(one, other, strict=True))


payouts_of = lru_cache(maxsize=64)(Payouts)

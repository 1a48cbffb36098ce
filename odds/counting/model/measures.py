"""What is worked out for each hand: its EV in every cell, or its spread in a sample of them.

Values are `[quantity, cell]`, and the first quantity is the EV.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Protocol

import numpy as np

from odds.counting.model.holdings import Line
from odds.counting.model.lattice import FLOAT, Lattice
from odds.game.cards import ACE, Card
from odds.game.hand import Upcard, best_total, shown
from odds.game.rulebook import DealerRule
from odds.support.arrays import Values

NextCard = Callable[[Iterable[tuple[Card, Values]]], Values]


class Measure(Protocol):
    lattice: Lattice

    @property
    def floored(self) -> Values: ...

    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values: ...

    def better(self, one: Values, other: Values) -> Values:
        """The values of whichever of two plays the player prefers."""

    def dealer(self, upcard: Upcard) -> Values:
        """`[outcome, cell]`: how the dealer finishes."""

    def ending(self, line: Line, dealer: Values) -> Values:
        """The values of a result that depends only on the dealer."""

    def together(self, one: Values, other: Values, dealer: Values, cards: list[Card]) -> Values:
        """The values of two results added. Each may be the part in which one of `cards` came."""


class DealerDraws:
    """`[outcome, cell]`: how the dealer finishes from each hand, when cards come by `draw`."""

    def __init__(self, rule: DealerRule, cards: Iterable[Card], draw: NextCard, cells: int) -> None:
        self.rule, self.cards, self.draw = rule, cards, draw
        sure = np.eye(len(rule.outcomes), dtype=FLOAT)[..., None]
        self._finished = [np.broadcast_to(each, (len(sure), cells)) for each in sure]
        self._known: dict[tuple[int, bool, bool], Values] = {}

    def holding(self, hard: int, ace: bool, size: int) -> Values:
        total = best_total(hard, ace)
        if size > 1 and not self.rule.draws(total, total > hard):
            return self._finished[self.rule.outcomes.index(self.rule.score(total, size))]
        if (key := (hard, total > hard, size > 1)) not in self._known:
            after = [(c, self.holding(hard + c, ace or c == ACE, size + 1)) for c in self.cards]
            self._known[key] = self.draw(after)
        return self._known[key]

    def showing(self, upcards: Iterable[Upcard]) -> dict[Upcard, Values]:
        shows = {upcard: shown(upcard) for upcard in upcards}
        return {up: self.holding(sum(own), ACE in own, len(own)) for up, own in shows.items()}


class Means:
    """EVs alone, with each card that is drawn moving the count."""

    def __init__(self, lattice: Lattice, rule: DealerRule, upcards: Iterable[Upcard]) -> None:
        self.lattice, self.floored = lattice, lattice.floored
        self._dealers = DealerDraws(rule, lattice.cards, lattice.draw, lattice.size).showing(
            upcards
        )

    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values:
        return self.lattice.draw(after)

    def better(self, one: Values, other: Values) -> Values:
        best: Values = np.maximum(one, other)
        return best

    def dealer(self, upcard: Upcard) -> Values:
        return self._dealers[upcard]

    def ending(self, line: Line, dealer: Values) -> Values:
        return np.array([line.nets], FLOAT) @ dealer

    def together(self, one: Values, other: Values, dealer: Values, cards: list[Card]) -> Values:
        return one + other


class Uncounted(Means):
    """The same for a player who ignores the count, and so wins alike at every depth."""

    def better(self, one: Values, other: Values) -> Values:
        return one if (one - other)[0, : len(self._chances)] @ self._chances >= 0 else other

    @cached_property
    def _chances(self) -> Values:
        return self.lattice.chances[: self.lattice.starts].ravel().astype(FLOAT)


SQUARE, PRIZE_SQUARE, PRIZE_RETURN, BY_OUTCOME = 1, 2, 3, slice(4, None)
"""After the EV: the mean square; the part of that which comes of prizes; what the prizes return,
each times its rate; and the mean against each outcome."""


class Moments:
    """What a variance is made of, in a sample of the cells, with the count held still."""

    def __init__(
        self, lattice: Lattice, rule: DealerRule, upcards: Iterable[Upcard], cells: Values
    ) -> None:
        self.lattice, self.cells, self.floored = lattice, cells, lattice.floored[cells]
        self.next_is = {card: lattice.next_is((card,))[cells] for card in lattice.cards}
        self._dealers = DealerDraws(rule, lattice.cards, self.draw, len(cells)).showing(upcards)

    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values:
        (card, values), *rest = after
        mean = self.next_is[card] * values
        for card, values in rest:
            mean += self.next_is[card] * values
        return mean

    def better(self, one: Values, other: Values) -> Values:
        return np.where(one[0] >= other[0], one, other)

    def dealer(self, upcard: Upcard) -> Values:
        return self._dealers[upcard]

    def ending(self, line: Line, dealer: Values) -> Values:
        nets = np.array(line.nets, FLOAT)
        prize = np.maximum(nets, 0) if line.prize else np.zeros_like(nets)
        means = np.stack([nets, nets**2, prize**2, prize * line.prize]) @ dealer
        return np.vstack([means, np.broadcast_to(nets[:, None], dealer.shape)])

    def together(self, one: Values, other: Values, dealer: Values, cards: list[Card]) -> Values:
        both = one + other
        product = (dealer * one[BY_OUTCOME] * other[BY_OUTCOME]).sum(axis=0)
        share = np.maximum(sum(self.next_is[card] for card in cards), 1e-9) if cards else 1
        both[SQUARE] += 2 * product / share
        return both

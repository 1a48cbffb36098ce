"""What is worked out for each hand: its EV in every cell, or its spread in a sample of them.

Values are `[quantity, cell]`, and the first quantity is the EV.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from odds.counting.model.holdings import Ending
from odds.counting.model.lattice import FLOAT, Lattice
from odds.game.cards import ACE, Card
from odds.game.hand import Upcard, best_total, shown
from odds.game.rulebook import Rulebook
from odds.support.arrays import Values


class Measure(ABC):
    def __init__(self, lattice: Lattice, book: Rulebook, floored: Values) -> None:
        """`floored` is the count that the player goes by in each cell that is measured."""
        self.lattice, self.book, self.floored = lattice, book, floored
        self.dealers = self._dealers()
        """By upcard, `[outcome, cell]`: how the dealer's hand ends."""

    def _dealers(self) -> dict[Upcard, Values]:
        rule, shoe, cards = self.book.dealer, self.lattice.shoe, self.lattice.cards
        sure = np.eye(len(rule.outcomes), dtype=FLOAT)[..., None]
        ended = [np.broadcast_to(each, (len(sure), len(self.floored))) for each in sure]
        known: dict[tuple[int, bool, bool], Values] = {}

        def holding(hard: int, ace: bool, size: int) -> Values:
            total = best_total(hard, ace)
            if size > 1 and not rule.draws(total, total > hard):
                return ended[rule.outcomes.index(rule.score(total, size))]
            if (key := (hard, total > hard, size > 1)) not in known:
                after = [(c, holding(hard + c, ace or c == ACE, size + 1)) for c in cards]
                known[key] = self.draw(after)
            return known[key]

        shows = {up: shown(up) for up in self.book.upcards if not shoe.shortage(shown(up))}
        dealers = {up: holding(sum(own), ACE in own, len(own)) for up, own in shows.items()}
        known.clear()  # The function refers to itself, so its arrays would wait for the collector.
        return dealers

    @abstractmethod
    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values:
        """The mean of what each card leads to. Cards that are not given add nothing."""

    @abstractmethod
    def better(self, one: Values, other: Values) -> Values:
        """The values of whichever of two plays the player prefers."""

    @abstractmethod
    def settled(self, ending: Ending, dealer: Values) -> Values:
        """The values of a result that depends only on the dealer."""

    @abstractmethod
    def together(self, one: Values, other: Values, dealer: Values, cards: list[Card]) -> Values:
        """The values of two results added. Each may be the part in which one of `cards` came."""


class Means(Measure):
    """EVs alone, with each card that is drawn moving the count."""

    def __init__(self, lattice: Lattice, book: Rulebook) -> None:
        super().__init__(lattice, book, lattice.floored)

    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values:
        return self.lattice.draw(after)

    def better(self, one: Values, other: Values) -> Values:
        best: Values = np.maximum(one, other)
        return best

    def settled(self, ending: Ending, dealer: Values) -> Values:
        return np.array([ending.nets], FLOAT) @ dealer

    def together(self, one: Values, other: Values, dealer: Values, cards: list[Card]) -> Values:
        return one + other


class Uncounted(Means):
    """The EVs of a player who ignores the count, and so wins alike at every depth."""

    def better(self, one: Values, other: Values) -> Values:
        return one if (one - other)[0, : len(self._chances)] @ self._chances >= 0 else other

    @cached_property
    def _chances(self) -> Values:
        return self.lattice.chances[: self.lattice.starts].ravel().astype(FLOAT)


SQUARE, PRIZE_SQUARE, PRIZE_RETURN, BY_OUTCOME = 1, 2, 3, slice(4, None)
"""After the EV: the mean square; the part of that which comes of prizes; what the prizes return,
each times its rate; and the mean against each outcome."""


class Moments(Measure):
    """What a variance is made of, in a sample of the cells, with the count held still."""

    def __init__(self, lattice: Lattice, book: Rulebook, cells: Values) -> None:
        self.next_is = {card: lattice.next_is((card,))[cells] for card in lattice.cards}
        super().__init__(lattice, book, lattice.floored[cells])

    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values:
        (card, values), *rest = after
        mean = self.next_is[card] * values
        for card, values in rest:
            mean += self.next_is[card] * values
        return mean

    def better(self, one: Values, other: Values) -> Values:
        return np.where(one[0] >= other[0], one, other)

    def settled(self, ending: Ending, dealer: Values) -> Values:
        nets = np.array(ending.nets, FLOAT)
        prize = np.maximum(nets, 0) if ending.prize else np.zeros_like(nets)
        means = np.stack([nets, nets**2, prize**2, prize * ending.prize]) @ dealer
        return np.vstack([means, np.broadcast_to(nets[:, None], dealer.shape)])

    def together(self, one: Values, other: Values, dealer: Values, cards: list[Card]) -> Values:
        both = one + other
        product = (dealer * one[BY_OUTCOME] * other[BY_OUTCOME]).sum(axis=0)
        share = np.maximum(sum(self.next_is[card] for card in cards), 1e-9) if cards else 1
        both[SQUARE] += 2 * product / share
        return both

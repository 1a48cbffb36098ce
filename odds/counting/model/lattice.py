"""The depths and running counts that a shoe goes through, and the next card at each."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import ceil, floor, sqrt

import numpy as np

from odds.game.cards import CARDS, Card
from odds.game.count import System
from odds.game.shoe import Shoe
from odds.support.arrays import Values
from odds.support.errors import OddsError

REACH = 5
"""Counts more standard deviations than this from the expected one are left out."""
ROUND = 18
"""Cards beyond the last start that a hand and the dealer may draw."""
MAX_CELLS = 300_000
FLOAT = np.float32
CardsOut = tuple[Card, ...]


def _band(shoe: Shoe, points: Sequence[int], rows: int) -> range:
    tags = np.repeat(points, shoe.counts)
    dealt = min(rows, shoe.size // 2)
    spread = REACH * tags.std() * sqrt(dealt * (1 - dealt / shoe.size)) + 3 * abs(tags).max()
    drift = tags.mean() * rows
    return range(floor(min(drift, 0) - spread), ceil(max(drift, 0) + spread) + 1)


def _with_card(piles: Values, tag: int) -> Values:
    """`[size, count]`: the piles once one more card may join them."""
    grown, width = piles.copy(), piles.shape[1]
    joined, source = (slice(max(t, 0), width + min(t, 0)) for t in (tag, -tag))
    grown[1:, joined] += piles[:-1, source]
    return grown


class Lattice:
    """A *cell* is a number of cards seen and the sum of their tags, in `System.points`.

    Arrays run over the cells, depth by depth, so that drawing a card is a fixed step along them.
    """

    def __init__(self, shoe: Shoe, system: System, starts: int) -> None:
        """Rounds start with fewer than `starts` cards seen."""
        self.shoe, self.system, self.rows = shoe, system, starts + ROUND
        self.starts = starts
        self.cards = tuple(card for card in CARDS if shoe.counts[card - 1])
        self.band = _band(shoe, system.points, self.rows)
        self.width = len(self.band)
        self.size = self.rows * self.width
        if self.size > MAX_CELLS:
            raise OddsError(
                f"These tags and this shoe make {self.size:,} pairs of a depth and a count, and "
                f"the limit is {MAX_CELLS:,}: use smaller tags or fewer decks."
            )
        self.top = -self.band.start
        """The cell of a fresh shoe."""
        self._steps = {card: self.width + self.tag(card) for card in CARDS}
        self.copies = dict.fromkeys(map(self.tag, self.cards), 0)
        for card in self.cards:
            self.copies[self.tag(card)] += shoe.counts[card - 1]
        self.chances, self._next_tag = self._count_piles()
        """`[depth, count]`: the chance of each count at each depth."""
        self._next: dict[CardsOut, Values] = {}

    def tag(self, card: Card) -> int:
        return self.system.points[card - 1]

    def _count_piles(self) -> tuple[Values, dict[int, Values]]:
        """A card is next as often as the piles of discards leave it out."""
        piles = np.zeros((self.rows, self.width))
        piles[0, self.top] = 1
        # Mixing the tags keeps every partial sum within the band.
        for _, tag in sorted(
            (n / of, tag) for tag, of in self.copies.items() for n in range(1, of)
        ):
            piles = _with_card(piles, tag)
        ways = {}
        for tag, copies in self.copies.items():
            lacking = piles
            for other in self.copies.keys() - {tag}:
                lacking = _with_card(lacking, other)
            ways[tag] = copies * lacking
        total = np.sum(list(ways.values()), axis=0)
        next_tag = {}
        for tag, own in ways.items():
            fresh = np.full(total.shape, self.copies[tag] / self.shoe.size)  # Once none is left.
            next_tag[tag] = np.divide(own, total, out=fresh, where=total > 0).ravel()
        return total / np.maximum(total.sum(axis=1, keepdims=True), 1), next_tag

    def next_is(self, cards: CardsOut) -> Values:
        """The chance that the next card is one of these, which share a tag."""
        if cards not in self._next:
            tag, copies = self.tag(cards[0]), sum(self.shoe.counts[card - 1] for card in cards)
            self._next[cards] = (self._next_tag[tag] * (copies / self.copies[tag])).astype(FLOAT)
        return self._next[cards]

    def among_its_tag(self, card: Card, out: CardsOut) -> float:
        """How much likelier a card is than `next_is` says, once these very cards are out."""
        copies, alike = self.shoe.counts[card - 1], self.copies[self.tag(card)]
        left = alike - sum(self.tag(each) == self.tag(card) for each in out)
        return (
            max(copies - out.count(card), 0) / left * alike / copies if left > 0 and copies else 0
        )

    @cached_property
    def floored(self) -> Values:
        """The count that the player goes by in each cell."""
        first = int(self.system.first_count(self.shoe) * self.system.scale)
        terms = [self.system.flooring(self.shoe.size - dealt) for dealt in range(self.rows)]
        a, b, c = np.array(terms, np.int64).T[..., None]
        counts: Values = (a * (np.array(self.band, np.int64) + first) + b) // c
        return counts.ravel().astype(np.int32)

    @property
    def richness(self) -> Values:
        """The mean tag of the cards left in each cell, with its sign turned."""
        left = np.maximum(self.shoe.size - np.arange(self.rows), 1)
        total = sum(tag * copies for tag, copies in self.copies.items())
        return np.ravel((np.array(self.band) - total) / left[:, None])

    def draw(self, after: Iterable[tuple[Card, Values]]) -> Values:
        """The mean of what each card leads to. Cards that are not given add nothing."""
        alike: dict[tuple[int, int], tuple[Values, list[Card]]] = {}
        for card, values in after:
            alike.setdefault((id(values), self._steps[card]), (values, []))[1].append(card)
        mean, term = np.zeros(values.shape, FLOAT), np.empty(values.shape, FLOAT)
        for (_, step), (values, cards) in alike.items():
            chances, part = self.next_is(tuple(cards))[:-step], term[..., :-step]
            mean[..., :-step] += np.multiply(chances, values[..., step:], out=part)
        return mean

    def push(self, chances: Values, card: Card) -> Values:
        """The chance of each cell once this card has been drawn."""
        step, moved = self._steps[card], np.zeros(len(chances), FLOAT)
        np.multiply(chances[:-step], self.next_is((card,))[:-step], out=moved[step:])
        return moved

    def one_deeper(self, chances: Values, depth: int) -> Values:
        """`[..., count]`: the chances at one depth, after one more card."""
        moved = np.zeros_like(chances)
        for tag, likely in self._next_tag.items():
            moved += np.roll(chances * likely.reshape(self.rows, -1)[depth], tag, axis=-1)
        return moved

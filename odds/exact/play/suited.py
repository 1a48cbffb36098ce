"""The graph of a game with suited bonuses: the hands that are still in one suit get rows too.

Every plain row then stands for mixed suits. A mixed hand never becomes suited, so nothing about
the plain rows changes. A suited row's payback is given that suit, and weighs as its cards do.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from odds.exact.play.graph import HARD_TOTALS, Draw, HandGraph
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import Multisets, key_of
from odds.game.cards import CARDS, SUITS, Card
from odds.game.hand import Hand
from odds.game.suits import NO_SUITS, Suits
from odds.support.arrays import Counts, Mask, Rows, Values

_SUITS = tuple(SUITS)
NARROW_SCALE = 2**16
"""Up to this scale, the orders of any hand fit in 64 bits with room to spare."""


class SuitedGraph(HandGraph):
    """Each multiset in reach of a suited bonus is one more level, of a row for each suit."""

    def __init__(self, plain: HandGraph, suits: Suits) -> None:
        self._plain, self._suits, self.scale = plain, suits, suits.scale
        in_graph = set(plain.keys.tolist())
        held = sorted(
            (c for c in suits.in_reach if key_of(c) in in_graph), key=lambda c: (len(c), c)
        )
        self._levels = {cards: level for level, cards in enumerate(held, HARD_TOTALS.stop)}
        twins = plain.find(map(Hand.of, held)).repeat(len(SUITS))
        self._twins = np.concatenate([np.arange(len(plain)), twins])
        self.keys, self.hard = plain.keys[self._twins], plain.hard[self._twins]
        self.total, self.multisets = plain.total[self._twins], Multisets(self.keys)
        self.after = np.where(plain.after < len(plain), plain.after, len(self))[self._twins]
        starts = zip(self._levels.values(), range(len(plain), len(self), len(SUITS)), strict=True)
        self.rows = plain.rows | {level: slice(at, at + len(SUITS)) for level, at in starts}
        self.draws = plain.draws | {self._levels[cards]: [*self._draws(cards)] for cards in held}
        self._kinds = {}

    def _draws(self, cards: tuple[Card, ...]) -> Iterator[Draw]:
        for card in (card for card in CARDS if sum(cards) + card <= 21):
            made, total = Hand.of((*cards, card)), sum(cards) + card
            follows = self._suits.follows(cards, card) if made.cards in self._levels else 0
            mixed = self._plain.find([made]) - self.rows[total].start
            yield Draw(total, mixed.repeat(len(SUITS)), 1 - follows)
            if follows:
                yield Draw(self._levels[made.cards], np.arange(len(SUITS)), follows)

    def _row(self, hand: Hand) -> int:
        if hand.suit and hand.cards in self._levels:
            return int(self.rows[self._levels[hand.cards]].start + _SUITS.index(hand.suit))
        return int(self._plain.find([hand])[0])

    def find(self, hands: Iterable[Hand]) -> Rows:
        return np.array(list(map(self._row, hands)), np.intp)

    def hand(self, row: int) -> Hand:
        beyond = row - len(self._plain)
        return super().hand(row)._replace(suit=_SUITS[beyond % 4] if beyond >= 0 else None)

    def shares(self, hands: Iterable[Hand]) -> Counts:
        parts = [int(self._suits.share(hand) * self.scale) for hand in hands]
        return np.array(parts, self.orders_type)

    @property
    def orders_type(self) -> Any:
        return np.int64 if self.scale <= NARROW_SCALE else object

    def landings(self, row: int, card: Card) -> Iterator[tuple[int, Fraction | int]]:
        hand = self.hand(row)
        made = self._suits.noted(hand.plus(card, hand.suit))
        follows = self._suits.follows(hand.cards, card) if made.suit else 0
        yield self.after[row, card - 1], 1 - follows
        if follows:
            yield self._row(made), follows

    def one_card(self, weights: Weights, paybacks: Values, rows: Rows) -> Values:
        summed = np.zeros_like(paybacks)
        summed[..., rows] = super().one_card(weights, paybacks, rows)
        for level in self._levels.values():
            summed[..., self.rows[level]] = sum(
                weights.times(paybacks[..., self.rows[to].start + landing], chance)
                for to, landing, chance in self.draws[level]
            )
        return summed[..., rows]

    def _spill(self, level: int, drawing: Counts, into: Counts) -> None:
        """Add the hands that so many orders of a suited level make with one card."""
        for to, landing, chance in self.draws[level]:
            moved = drawing // chance.denominator * chance.numerator
            for suit, row in enumerate(self.rows[to].start + landing):
                into[..., row] += moved[..., suit]

    def reach(self, starts: Counts, hits: Mask) -> Counts:
        reached = np.broadcast_to(starts, np.broadcast_shapes(starts.shape, hits.shape)).copy()
        for level in self._levels.values():
            self._spill(
                level, reached[..., self.rows[level]] * hits[..., self.rows[level]], reached
            )
        plain = slice(len(self._plain))
        reached[..., plain] = self._plain.reach(reached[..., plain], hits[..., plain])
        return reached

    def draw_one(self, orders: Counts) -> Counts:
        drawn, plain = np.zeros_like(orders), slice(len(self._plain))
        drawn[..., plain] = self._plain.draw_one(orders[..., plain])
        for level in self._levels.values():
            self._spill(level, orders[..., self.rows[level]], drawn)
        return drawn


_plain_graph = lru_cache(maxsize=128)(HandGraph)
_suited_graph = lru_cache(maxsize=32)(SuitedGraph)


def graph_from(roots: tuple[Hand, ...], suits: Suits = NO_SUITS) -> HandGraph:
    """Every hand that can grow from these."""
    return _suited_graph(_plain_graph(roots), suits) if suits.matter else _plain_graph(roots)

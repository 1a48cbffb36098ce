"""A round as a network of sums and choices, which is all that the kernels know of the game.

Each value has a *slot*. First come the *terms*: the payback of one line once a hand's cards are
gone. Then come the net winnings of each split, and then the *nodes*. A node is worth the best of
its open plays, and a play is a sum of earlier slots, each times a whole number.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from odds.batch.lanes.outline import DEALT_21, GIVEN_UP, STAKE, WEIGHT, Outline
from odds.batch.lanes.tables import INDEX, highs, kinds, lows, starts
from odds.exact import DOUBLES, HITS, SPLITS, STANDS, SURRENDERS
from odds.game.cards import CARDS
from odds.support.arrays import Values

PLAYS = SURRENDERS + 1


class TermTable(NamedTuple):
    """In order of high half and then of line, since neighbours that agree in those share work."""

    cards: Values
    high: Values
    line: Values
    low: Values


class Nodes(NamedTuple):
    first: int
    """The slot of the first node."""
    weight: Values
    """The term that is each node's weight."""
    parts: Values
    """Where the parts of `node * PLAYS + play` start."""
    slot: Values
    times: Values


class Network:
    """The nodes are the hands, last row first; the opening hands; the round; the split hands."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        rows, self._lines = len(outline.cards), len(outline.upcards[0].factors)
        self.openings = range(rows, rows + len(outline.openings))
        self.round = self.openings.stop
        self.size = self.split_hand(CARDS[-1], True) + 1
        # Until the terms in use are known, each row and line has a slot.
        self._splits = rows * self._lines
        self._first = self._splits + len(CARDS)
        parts = [np.broadcast_arrays(*map(np.atleast_1d, part)) for part in self._parts()]
        node, play, slot, times = map(np.concatenate, zip(*parts, strict=True))
        rows_held = np.concatenate([np.arange(rows)[::-1], outline.openings])
        weight = self._term(np.resize(rows_held, self.size), WEIGHT)
        moved = self._keep_terms(np.concatenate([weight, slot[slot < self._splits]]))
        order = np.argsort(node * PLAYS + play, kind="stable")
        self.first_split = len(self.terms.line)
        self.nodes = Nodes(
            first=self.first_split + len(CARDS),
            weight=moved[weight],
            parts=starts((node * PLAYS + play)[order], self.size * PLAYS),
            slot=moved[slot[order]],
            times=times[order].astype(float),
        )
        self.slots = self.nodes.first + self.size
        self.kinds = {pair: kinds(self.terms.cards, pair) for pair in (None, *CARDS)}

    def split_hand(self, card: int, paired: bool) -> int:
        """The node for one hand's net winnings, if its second card is a pair card or is not."""
        return self.round + 1 + 2 * (card - 1) + paired

    def open_plays(self, later: Values, opening: Values) -> Values:
        """A bit for each open play of each node, from `[play, row]` and `[play, opening]`."""
        bits = [(1 << np.arange(len(each))) @ each for each in (later[:, ::-1], opening)]
        return np.concatenate([*bits, np.ones(self.size - self.round)]).astype(np.uint8)

    def _term(self, rows: Any, line: Any) -> Any:
        return rows * self._lines + line

    def _node(self, rows: Any) -> Any:
        return len(self._outline.cards) - 1 - rows

    def _keep_terms(self, used: Values) -> Values:
        """List the terms in use, and say where each slot moves to."""
        row, line = np.divmod(np.flatnonzero(np.bincount(used)), self._lines)
        _, high = np.unique(highs(self._outline.cards), return_inverse=True)
        order = np.lexsort((line, high[row]))
        row, line = row[order], line[order]
        cards = self._outline.cards[row].astype(INDEX)
        self.terms = TermTable(cards, high[row].astype(INDEX), line.astype(INDEX), lows(cards))
        moved = np.arange(self._first + self.size) - self._splits + len(row)
        moved[self._term(row, line)] = np.arange(len(row))
        return moved.astype(INDEX)

    def _draws(self, node: Values, rows: Values, lines: Values) -> Iterator[tuple[Any, ...]]:
        """Standing, hitting and doubling. A card that busts pays nothing back."""
        outline = self._outline
        yield node, STANDS, self._term(rows, lines), 1
        drawer, card = np.nonzero(outline.after[rows] < len(outline.cards))
        made = outline.after[rows[drawer], card]
        yield node[drawer], HITS, self._first + self._node(made), 1
        may = outline.doubling[rows]
        doubled = made[may[drawer]]
        yield node[drawer[may[drawer]]], DOUBLES, self._term(doubled, outline.line[doubled]), 2
        yield node[may], DOUBLES, self._term(rows[may], STAKE), -1

    def _parts(self) -> Iterator[tuple[Any, ...]]:
        """Nodes, their play, the slots that it adds, and how many times."""
        outline, opening = self._outline, np.array(self.openings)
        rows, dealt = np.arange(len(outline.cards)), outline.openings
        yield from self._draws(self._node(rows), rows, outline.line)
        lines = np.where(outline.naturals, DEALT_21, outline.line[dealt])
        yield from self._draws(opening, dealt, lines)
        yield opening, SURRENDERS, self._term(dealt, GIVEN_UP), 1
        yield self.round, STANDS, self._first + opening, outline.orders
        for card, hands in zip(CARDS, outline.split_hands, strict=True):
            pair = opening[dealt == hands[card - 1]]
            yield pair, SPLITS, [self._splits + card - 1, self._term(hands[card - 1], STAKE)], 1
            node = self.split_hand(card, False) + np.equal(CARDS, card)
            yield node, STANDS, self._first + self._node(hands), 1
            yield node, STANDS, self._term(hands, STAKE), -1

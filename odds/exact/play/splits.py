"""The payback of splitting: follow the policy to the hands it ends on, and weigh only those."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from odds.arrays import Values
from odds.cards import ACE, CARDS, TEN, Card
from odds.exact.dealer.showdown import MAX_PAYOFF
from odds.exact.play.endings import Endings, Terms, follow, terms_of
from odds.exact.play.evaluator import FORBIDDEN, HITS, STANDS, Evaluator
from odds.exact.play.graph import HandGraph
from odds.exact.play.resplits import coefficients
from odds.exact.play.spot import Spot
from odds.exact.weights.multisets import Multisets, anywhere, key_of
from odds.hand import Hand

CLOSE = 0.02
"""A split that looks less far behind than this is valued in full."""
UNLIKELY = 0.01
"""A hand is given its best case if its chance is below this share of its split's deficit."""
MARGIN = 1e-9
"""How far behind a split must be in floats to be ruled out. Rounding stays below 1e-12."""


def hands_from(card: Card) -> tuple[Hand, ...]:
    return tuple(Hand.of((card, second)) for second in CARDS)


@lru_cache(maxsize=64)
def _starts(graph: HandGraph, cards: tuple[Card, ...]) -> tuple[Values, Values]:
    """The rows on which each split's hands start, and `[pair, second card is a pair card, row]`."""
    rows = np.stack([graph.find(hands_from(card)) for card in cards])
    starts = np.zeros((len(cards), 2, len(graph)), np.int32)
    starts[np.arange(len(cards))[:, None], np.equal.outer(cards, CARDS) * 1, rows] = 1
    return rows, starts


class Splits:
    """Splitting some pairs, named by their cards, in an evaluator's spot."""

    def __init__(self, evaluator: Evaluator, cards: Sequence[Card]) -> None:
        self.evaluator, self.spot, self.cards = evaluator, evaluator.spot, tuple(cards)
        self._singles = np.array([key_of([card]) for card in cards])

    def limit(self, card: Card) -> int:
        """The most hands this pair can become. An earlier split has used up one."""
        return self.spot.rules.most_hands(card) - bool(self.spot.split_card)

    @cached_property
    def choices(self) -> Values:
        """`[..., pair, row]`: how each hand is played after each split."""
        spot, strategy = self.spot, self.evaluator.strategy
        if spot.rules.split_play == "informed" and not spot.split_card:
            spots = (Spot(spot.weights, spot.rules, spot.upcard, spot.graph, c) for c in self.cards)
            return np.stack([Evaluator(s, strategy).choices(s.split_card) for s in spots], axis=-2)
        alike = [ACE if card == ACE else TEN for card in self.cards]  # Only aces have own rules.
        choices = {card: self.evaluator.choices(card) for card in set(alike)}
        return np.stack([choices[card] for card in alike], axis=-2)

    @cached_property
    def endings(self) -> Endings:
        """`[..., pair, second card is a pair card, row]`: how one hand of each split ends."""
        _, starts = _starts(self.spot.graph, self.cards)
        return follow(self.spot.graph, starts, self.choices[..., None, :])

    def terms(self, hands: int | None) -> tuple[Values, Terms]:
        """Each term's pair, and the terms: one hand's, for each number of pair cards out."""
        keys, lines, orders = terms_of(self.spot, self.endings)
        most = 2 * max(map(self.limit, self.cards)) - 3
        by_others = np.stack([coefficients(self.limit(card), most, hands) for card in self.cards])
        unpaired, paired = orders[..., 0, :], orders[..., 1, :]
        pair, term = np.nonzero(anywhere(unpaired | paired, axes=2))
        times = unpaired[..., pair, term, None] * by_others[pair, 0]
        times += paired[..., pair, term, None] * by_others[pair, 1]
        entry, others = np.nonzero(anywhere(times, axes=2))
        pair, term = pair[entry], term[entry]
        keys = keys[term] + (others + 1) * self._singles[pair]
        return pair, Terms(keys, lines[term], times[..., entry, others])

    def _add_up(self, pair: Values, values: Values) -> Values:
        """The sum of each pair's values."""
        parts = np.split(values, np.searchsorted(pair, range(1, len(self.cards))), axis=-1)
        return np.concatenate([part.sum(axis=-1, keepdims=True) for part in parts], axis=-1)

    def _winnings(self, spot: Spot, pair: Values, terms: Terms, chosen: Values) -> Values:
        keys, lines, times = (column[..., chosen] for column in terms)
        return self._add_up(pair[chosen], spot.showdown(Multisets(keys), lines, times))

    def winnings(self, hands: int | None = None) -> Values:
        """The net winnings of each split, or of the part of it that ends in so many hands."""
        pair, terms = self.terms(hands)
        return self._winnings(self.spot, pair, terms, pair >= 0)

    def paybacks(self, to_beat: Values) -> Values:
        """Each split's payback, or `FORBIDDEN` where it is proved to be below `to_beat`."""
        first_bet = self.spot.live(2 * self._singles)
        pair, terms = self.terms(None)
        hopeful = ~self._hopeless(pair, terms, to_beat)
        winnings = self._winnings(self.spot, pair, terms, hopeful[pair])
        return np.where(hopeful, first_bet + winnings, FORBIDDEN)

    def _hopeless(self, pair: Values, terms: Terms, to_beat: Values) -> Values:
        """Which splits fall short, in floats, even if each unlikely hand goes their way."""
        rough = self.spot.rough
        to_beat = self.spot.weights.roughly(to_beat) - rough.live(2 * self._singles)
        whole = rough.weight(2 * self._singles)
        deficit = to_beat - whole * 2 * self._unsplit_evs()
        suspect = ~anywhere(deficit < CLOSE * whole)
        if not suspect.any():
            return suspect
        tried = np.flatnonzero(suspect[pair])
        most = MAX_PAYOFF * terms.times[..., tried] * rough.weight(terms.keys[tried])
        likely = anywhere(abs(most) > UNLIKELY * deficit[..., pair[tried]])
        best_case = self._add_up(pair[tried], np.maximum(most, 0) * ~likely)
        at_most = self._winnings(rough, pair, terms, tried[likely]) + best_case
        hopeless: Values = suspect & ~anywhere(at_most + MARGIN * whole > to_beat)
        return hopeless

    def _unsplit_evs(self) -> Values:
        """One hand's EV with no other pair card out: a guess that only steers the proof."""
        rough, (rows, _) = self.spot.rough, _starts(self.spot.graph, self.cards)
        choices = self.choices[..., np.arange(len(rows))[:, None], rows]
        paybacks = np.choose(choices, self.evaluator.paybacks[..., rows]).sum(axis=-1)
        net = self.spot.weights.roughly(paybacks) - rough.live(self._singles)
        evs: Values = net / np.maximum(rough.weight(self._singles), np.finfo(float).tiny)
        return evs

    def most_pips(self, card: Card) -> int:
        """The highest hard total that one hand of this split can draw to."""
        graph, place = self.spot.graph, self.cards.index(card)
        choices, starts = self.choices[..., place, :], _starts(graph, self.cards)[1][place]
        reached = graph.reach(starts.sum(axis=0), choices == HITS) > 0
        reached &= self.spot.weights.rough.ways(graph.keys) > 0
        return int(((graph.hard + TEN * (choices != STANDS)) * reached).max())

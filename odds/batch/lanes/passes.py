"""The passes over a round: weigh the terms, choose the plays, follow them, and add up."""

from typing import NamedTuple

import numpy as np

from odds.batch.lanes import kernels
from odds.batch.lanes.network import Network
from odds.batch.lanes.outline import Against, Outline
from odds.batch.lanes.tables import SPAN, WIDTH, DealerSums, HighHalves, draws, lanes, plan
from odds.exact import SPLITS
from odds.game.cards import CARDS, Card
from odds.support.arrays import Values


class UpcardTables(NamedTuple):
    draws: HighHalves
    plans: dict[Card | None, DealerSums]
    """For unsplit hands, and for each pair that may split."""
    plays: Values
    """`[setting, node]`: the open plays. The first setting is that of unsplit hands."""
    settings: list[int]
    """The setting after splitting each card, by the card."""
    most_cards: int

    @property
    def pairs(self) -> list[Card]:
        return [pair for pair in self.plans if pair]


class Tables:
    """A game under one strategy, ready for any shoes."""

    def __init__(self, outline: Outline) -> None:
        self.outline, self.network = outline, Network(outline)
        self.upcards = list(map(self._upcard, outline.upcards))
        self.resplits = [times.astype(float) for times in outline.resplits]
        self.sizes = self.network.terms.cards.sum(axis=1)

    def _upcard(self, against: Against) -> UpcardTables:
        outline, (steps, high) = self.outline, draws(against.cards)
        splitting = outline.openings[against.opening[SPLITS]]
        pairs = [card for card in CARDS if outline.split_hands[card - 1, card - 1] in splitting]
        plans = {pair: plan(against.cards, high, against.factors, pair) for pair in (None, *pairs)}
        plays = [self.network.open_plays(each, against.opening).tobytes() for each in against.later]
        distinct = list(dict.fromkeys(plays))
        rows = np.array([np.frombuffer(each, np.uint8) for each in distinct])
        most_cards = int(against.cards.sum(axis=1).max())
        return UpcardTables(steps, plans, rows, list(map(distinct.index, plays)), most_cards)


class Passes:
    """The working memory for some tables. It serves one thread, and an interrupt spoils it."""

    def __init__(self, tables: Tables) -> None:
        self.tables, self._network, outline = tables, tables.network, tables.outline
        slots, terms = self._network.slots, self._network.first_split
        dealers = np.concatenate([each.cards for each in outline.upcards]).max(axis=0)
        held = outline.cards.max(axis=0) + dealers + 1
        self._left, self._ways = lanes(2, len(CARDS) * SPAN)
        self._lows, self._tail, self._moduli = lanes(held[0] * SPAN), lanes(SPAN), lanes(0)
        self._folded = [tuple(lanes(2, most * SPAN)) for most in held]
        longest = max(
            max(len(up.draws.card) for up in tables.upcards),
            *(len(up.cards) for up in outline.upcards),
        )
        self._scratch = tuple(lanes(2, longest))
        self._values, self._split_values = lanes(slots), tuple(lanes(2, terms))
        self._times, self._split_times = lanes(slots), tuple(lanes(2, slots))
        self._reached, self._split_reached = np.zeros((2, slots), bool)
        self._every_term = np.ones(terms, bool)
        self._choices = [
            lanes(len(each.plays), self._network.size, dtype=np.int8) for each in tables.upcards
        ]
        self.doubts = lanes(1)
        """Not zero in the lanes whose play has met a choice that was too close to call."""
        self.most_cards = 0
        """In any term that has been weighed since the shoes were loaded."""

    def load(self, left: Values, tail: Values, moduli: Values) -> None:
        """Take the cards `left[card - 1, how many are out, lane]`, and `tail[cards, lane]`."""
        own = self._left.reshape(len(CARDS), SPAN, WIDTH)
        own[:], self._tail[:], self._moduli = left, tail, moduli
        self.doubts[:] = self.most_cards = 0
        kernels.count_ways(self._left, moduli, self._ways, self._lows)
        for pairs, resplits, folded in zip(own, self.tables.resplits, self._folded, strict=True):
            for times, tails in zip(resplits, folded, strict=True):
                kernels.fold(pairs, self._tail, times, moduli, tails)

    def best_payback(self) -> Values:
        """The round's payback in each lane, when the best open plays are made. They are kept."""
        network, total = self._network, lanes(1)
        for upcard, choices in zip(self.tables.upcards, self._choices, strict=True):
            among = upcard.plays, self._values, choices
            self._weigh(upcard, None, self._every_term)
            kernels.choose(network.nodes, 0, network.openings.start, *among)
            for pair in upcard.pairs:
                self._split(upcard, pair, choices)
            kernels.choose(network.nodes, network.openings.start, network.round + 1, *among)
            self._follow_round(choices)
            self._add_round(total)
        return total[0]  # type: ignore[no-any-return]

    def payback_as_in(self, lane: int) -> Values:
        """The round's payback in each lane, when the plays kept for one lane are made in all."""
        total = lanes(1)
        for upcard, chosen in zip(self.tables.upcards, self._choices, strict=True):
            choices = chosen[..., lane, None].repeat(WIDTH, axis=-1)
            self._follow_round(choices)
            self._weigh(upcard, None, self._reached)
            for pair in upcard.pairs:
                if self._reached[self._network.first_split + pair - 1]:
                    self._split(upcard, pair, choices)
            self._add_round(total)
        return total[0]  # type: ignore[no-any-return]

    def _weigh(self, upcard: UpcardTables, pair: Card | None, wanted: Values) -> None:
        terms = self._network.terms, self._network.kinds[pair], wanted
        shoes = self._left, self._ways, self._lows, self._moduli
        tails = self._folded[pair - 1] if pair else (self._tail, self._tail)
        values = self._split_values if pair else (self._values, self._values)
        kernels.weigh(*terms, upcard.draws, upcard.plans[pair], shoes, tails, self._scratch, values)
        if len(self._moduli):
            held = self.tables.sizes[wanted[: len(self.tables.sizes)]].max()
            others = self.tables.resplits[pair - 1].shape[1] if pair else 0
            self.most_cards = max(self.most_cards, int(held) + others + upcard.most_cards)

    def _split(self, upcard: UpcardTables, pair: Card, choices: Values) -> None:
        """Put the net winnings of splitting a pair in their slot."""
        network, reached = self._network, self._split_reached
        for paired, times in enumerate(self._split_times):
            root, chosen = network.split_hand(pair, bool(paired)), choices[upcard.settings[pair]]
            kernels.follow(network.nodes, root, chosen, times, reached, self.doubts)
        self._weigh(upcard, pair, reached)
        winnings = self._values[network.first_split + pair - 1 :][:1]
        winnings[:] = 0
        for times, values in zip(self._split_times, self._split_values, strict=True):
            kernels.add_up(reached[: len(values)], times, values, self._moduli, winnings)
        reached[:] = False

    def _follow_round(self, choices: Values) -> None:
        nodes, root = self._network.nodes, self._network.round
        kernels.follow(nodes, root, choices[0], self._times, self._reached, self.doubts)

    def _add_round(self, total: Values) -> None:
        kernels.add_up(self._reached, self._times, self._values, self._moduli, total)
        self._reached[:] = False

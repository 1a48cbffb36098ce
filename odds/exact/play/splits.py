"""The payback of splitting: follow the policy to the hands it ends on, and weigh only those."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from odds.exact.dealer.showdown import MOST_PAID
from odds.exact.play.endings import Endings, follow
from odds.exact.play.evaluator import FORBIDDEN, Choices, Evaluator
from odds.exact.play.graph import HandGraph
from odds.exact.play.refunds import pooled, refund
from odds.exact.play.resplits import coefficients, shapes
from odds.exact.play.spot import Spot
from odds.exact.play.terms import Terms, joined, terms_of
from odds.exact.play.traits import require_like_tens
from odds.exact.weights.multisets import UNITS, Multisets, anywhere, count_of
from odds.game.cards import ACE, CARDS, ROUNDING, TEN, Card
from odds.game.hand import BUST, Bet, Hand
from odds.game.strategy import card_counts
from odds.game.suits import Suits
from odds.support.arrays import Counts, Mask, Rows, Values

CLOSE = 0.02
"""A split that looks less far behind than this is valued in full."""
UNLIKELY = 0.01
"""A hand is given its best case if its chance is below this share of its split's deficit."""
WORTH_A_PROOF = 1000
"""Fewer terms than this are quicker to value than to rule out."""


def hands_from(card: Card) -> tuple[Hand, ...]:
    return tuple(Hand.of((card, second)) for second in CARDS)


@lru_cache(maxsize=64)
def _starts(graph: HandGraph, suits: Suits, cards: tuple[Card, ...]) -> tuple[Rows, Counts]:
    """The rows on which each split's hands start, and `[pair, second card is a pair card, row]`."""
    starts = np.zeros((len(cards), 2, len(graph)), graph.orders_type)
    for place, card in enumerate(cards):
        hands = suits.spread(hands_from(card))
        starts[place, [hand.is_pair * 1 for hand in hands], graph.find(hands)] = graph.shares(hands)
    return np.stack([graph.find(hands_from(card)) for card in cards]), starts


@cache
def _any_pair(bet: Bet) -> Bet:
    """The rules tell split hands apart only by whether they come from aces."""
    return bet._replace(split_card=TEN)


def _stake(bet: Bet) -> Bet:
    return bet._replace(split_card=None)


class Followed:
    """A policy for some splits, and where it leads, for each bet that a hand can start on."""

    def __init__(self, policy: dict[Bet, Choices], endings: dict[Bet, Endings]) -> None:
        self._policy, self.endings = policy, endings
        """`[..., pair, second card is a pair card, row]`"""
        self.terms: dict[Hashable, tuple[Rows, Terms]] = {}

    @cached_property
    def _reached(self) -> list[tuple[Bet, Bet, Any]]:
        return [
            (bet, held, self.endings[bet][held].reached.any(axis=-2, keepdims=True))
            for bet, choices in self._policy.items()
            for held in choices.keys() & self.endings[bet].keys()
        ]

    def is_where(self, policy: dict[Bet, Choices]) -> bool:
        """Whether another policy leads here too: it makes the same plays on every hand reached."""
        return not any(
            ((policy[bet][held] != self._policy[bet][held]) & reached).any()
            for bet, held, reached in self._reached
        )


class Splits:
    """Splitting some pairs, named by their cards, in an evaluator's spot."""

    def __init__(self, evaluator: Evaluator, cards: Sequence[Card]) -> None:
        self.evaluator, self.spot, self.cards = evaluator, evaluator.spot, tuple(cards)
        for card in cards:
            require_like_tens(self.spot.book, card)
        self.bets = [self.spot.book.split_bets(card, evaluator.bet) for card in cards]
        """For each pair, the bet on its first hand and that on each further one."""
        self.scale = self.spot.graph.scale * self.spot.book.unit
        """What the terms of the winnings are multiplied by."""
        self._singles = UNITS[np.array(cards, np.intp) - 1]
        self._choices: dict[Bet, Choices] = {}
        self._other_stakes: dict[Bet, Evaluator] = {}

    def apart(self) -> list["Splits"]:
        """These splits a pair at a time. They share their choices."""
        each = [Splits(self.evaluator, [card]) for card in self.cards]
        for splits in each:
            splits._choices, splits._other_stakes = self._choices, self._other_stakes
        return each

    def limit(self, card: Card) -> int:
        """The most hands this pair can become. An earlier split has used up one."""
        return self.spot.book.most_hands(card) - bool(self.spot.split_card)

    def most_hands(self, card: Card) -> int:
        """The most hands that the rules allow and the shoe has pair cards for."""
        shoe, limit = self.spot.weights.shoe, self.limit(card)
        held = shoe.counts[card - 1] - count_of(card, self.spot.out)
        return limit if shoe.infinite else min(limit, held)

    def choices(self, bet: Bet) -> Choices:
        """How a split hand is played that starts on this bet."""
        spot, own, card = self.spot, self.evaluator, bet.split_card or TEN
        informed = spot.rules.split_play == "informed" and not spot.split_card
        if card != ACE and not informed and card_counts(own.strategy) is not None:
            bet, card = _any_pair(bet), TEN
        if bet not in self._choices:
            as_unsplit = bool(spot.split_card) or not spot.book.split_changes_bonuses
            valued = spot.book.played_as(bet)
            if informed or not as_unsplit or _stake(valued) != _stake(own.bet):
                own = Evaluator(spot.after_split(card) if informed else spot, own.strategy, valued)
                if not informed and _stake(valued) != _stake(self.evaluator.bet):
                    self._other_stakes[_stake(bet)] = own
            self._choices[bet] = {
                _any_pair(held)._replace(extra=bet.extra): choices
                for held, choices in own.all_choices(card).items()
            }
        return self._choices[bet]

    def _stacked(self, bet: Bet) -> Choices:
        """`[..., pair, 1, row]`: how a hand of each pair is played that starts on this bet."""
        by_pair = [self.choices(bet._replace(split_card=card)) for card in self.cards]
        stands = np.zeros_like(by_pair[0][bet])  # For a doubled bet that some pair never makes.
        return {
            held: np.stack([each.get(held, stands) for each in by_pair], axis=-2)[..., None, :]
            for held in sorted(set().union(*by_pair))
        }

    @cached_property
    def _followed(self) -> Followed:
        """Where the policy leads. Beside another hand it is often one that has been followed."""
        spot, bets = self.spot, dict.fromkeys(_any_pair(bet) for both in self.bets for bet in both)
        policy = {bet: self._stacked(bet) for bet in bets}
        known: list[Followed] = (spot.followed or {}).get(self.cards, [])
        for followed in known:
            if followed.is_where(policy):
                return followed
        _, starts = _starts(spot.graph, spot.book.suits, self.cards)
        followed = Followed(policy, {bet: follow(spot, bet, starts, policy[bet]) for bet in bets})
        if spot.followed is not None:
            spot.followed[self.cards] = [followed, *known]
        return followed

    def endings(self, bet: Bet, paired: bool) -> Endings:
        """How a hand ends that starts on this bet, with a second pair card or another card."""
        index = (..., self.cards.index(bet.split_card), int(paired), slice(None))
        return {
            held: stage.part(*index)
            for held, stage in self._followed.endings[_any_pair(bet)].items()
        }

    def terms(
        self, hands: int | None = None, of: Callable[[Spot, Endings], Terms] = terms_of
    ) -> tuple[Rows, Terms]:
        """Each term's pair, and the terms: one hand's, for each number of pair cards out."""
        known = self._followed.terms
        if (hands, of) not in known:
            known[hands, of] = self._terms(hands, of)
        return known[hands, of]

    def _terms(self, hands: int | None, of: Callable[[Spot, Endings], Terms]) -> tuple[Rows, Terms]:
        endings = self._followed.endings.items()
        by_bet = [self._spread(bet, of(self.spot, ends), hands) for bet, ends in endings]
        if len(by_bet) == 1:
            return by_bet[0]
        pair = np.concatenate([pair for pair, _ in by_bet])
        order = np.argsort(pair, kind="stable")
        return pair[order], joined(terms for _, terms in by_bet).only(order)

    def _spread(self, bet: Bet, one_hand: Terms, hands: int | None) -> tuple[Rows, Terms]:
        keys, lines, orders = one_hand
        most = 2 * max(map(self.limit, self.cards)) - 3
        by_others = np.stack(
            [
                coefficients(self.limit(card), most, hands, *(_any_pair(b) == bet for b in both))
                for card, both in zip(self.cards, self.bets, strict=True)
            ]
        )
        pair, term = np.nonzero(anywhere(orders[..., 0, :] | orders[..., 1, :], axes=2))
        by_others = by_others.take(pair, axis=0)
        times = orders[..., pair, 0, term, None] * by_others[:, 0]
        times += orders[..., pair, 1, term, None] * by_others[:, 1]
        times = times.reshape(*times.shape[:-2], -1)
        counted = np.flatnonzero(anywhere(times))
        entry = counted // most
        pair, term, others = pair.take(entry), term.take(entry), counted - entry * most + 1
        keys = keys.take(term) + others * self._singles.take(pair)
        return pair, Terms(keys, lines.take(term), times.take(counted, axis=-1))

    def _add_up(self, pair: Rows, values: Values) -> Values:
        """The sum of each pair's values."""
        ends = pair.searchsorted(range(len(self.cards) + 1))
        any_at_all = ends[:-1] < ends[1:]
        sums = np.zeros((*values.shape[:-1], len(self.cards)), values.dtype)
        sums[..., any_at_all] = np.add.reduceat(values, ends[:-1][any_at_all], axis=-1)
        return sums

    def _winnings(self, spot: Spot, pair: Rows, terms: Terms, chosen: Rows) -> Values:
        keys, lines, times = terms.only(chosen)
        summed = self._add_up(
            pair[chosen], spot.showdown(Multisets(keys), lines) * times.astype(spot.weights.dtype)
        )
        winnings: Values = spot.weights.times(summed, Fraction(1, self.scale))
        return winnings

    def winnings(self, hands: int | None = None) -> Values:
        """The net winnings of each split, or of the part of it that ends in so many hands."""
        pair, terms = self.terms(hands)
        winnings = self._winnings(self.spot, pair, terms, np.arange(len(pair)))
        return self._refunded(winnings, np.ones(len(self.cards), bool), hands)

    @property
    def refunds(self) -> bool:
        """Whether a natural can meet these splits, and let their hands share one loss."""
        return self.spot.book.refunds and self.spot.payouts.meets_naturals

    def _pooled(self, card: Card, further: bool, unpaired: bool) -> Terms:
        bet = self.bets[self.cards.index(card)][further]
        return pooled(self.spot, [self.endings(bet, paired) for paired in {False, not unpaired}])

    def _refunded(self, winnings: Values, chosen: Mask, hands: int | None = None) -> Values:
        for at in np.flatnonzero(chosen) if self.refunds else ():
            card = self.cards[at]
            for shape in (s for s in shapes(self.limit(card)) if hands in (None, s.hands)):
                each = [self._pooled(card, n > 0, n < shape.unpaired) for n in range(shape.hands)]
                winnings[..., at] += refund(self.spot, card, shape, each)
        return winnings

    def _refunds_at_most(self) -> Values:
        """In floats. Of two hands, the first must share its loss for anything to come back."""
        rough, most = self.spot.rough, []
        for card, single in zip(self.cards, self._singles, strict=True):
            keys, _, orders = self._pooled(card, False, False)
            first = (rough.natural(keys + single) * orders.astype(float)).sum(axis=-1)
            any_way = rough.natural(np.array([2 * single]))[..., 0]
            limit = self.limit(card)
            weight = first / rough.graph.scale if limit == 2 else any_way
            most.append(weight * float(rough.book.refund(limit)))
        return np.stack(most, axis=-1)

    def paybacks(self, to_beat: Values) -> Values:
        """Each split's payback, or `FORBIDDEN` where it is proved to be below `to_beat`."""
        payouts = self.spot.payouts
        first_bet = self.spot.settled(payouts.in_a_round(payouts.nothing), 2 * self._singles)
        pair, terms = self.terms()
        hopeful = ~self._hopeless(pair, terms, to_beat, first_bet)
        winnings = self._winnings(self.spot, pair, terms, np.flatnonzero(hopeful[pair]))
        return np.where(hopeful, first_bet + self._refunded(winnings, hopeful), FORBIDDEN)

    def _hopeless(self, pair: Rows, terms: Terms, to_beat: Values, first_bet: Values) -> Mask:
        """Which splits fall short, in floats, even if each unlikely hand goes their way."""
        rough, roughly = self.spot.rough, self.spot.weights.roughly
        to_beat = roughly(to_beat) - roughly(first_bet)
        if self.refunds:
            to_beat = to_beat - self._refunds_at_most()
        whole = rough.weight(2 * self._singles)
        deficit = to_beat - whole * 2 * self.unsplit_evs()
        suspect: Mask = ~anywhere(deficit < CLOSE * whole)
        if len(tried := np.flatnonzero(suspect[pair])) < WORTH_A_PROOF:
            return np.zeros_like(suspect)
        keys, _, times = terms.only(tried)
        most = rough.weight(keys) * (MOST_PAID / self.scale) * times.astype(float)
        likely = anywhere(abs(most) > UNLIKELY * deficit[..., pair[tried]])
        best_case = self._add_up(pair[tried], np.maximum(most, 0) * ~likely)
        at_most = self._winnings(rough, pair, terms, tried[likely]) + best_case
        hopeless: Mask = suspect & ~anywhere(at_most + ROUNDING * whole > to_beat)
        return hopeless

    def unsplit_evs(self) -> Values:
        """A hand's mean EV with no other pair card out: a guess that only steers the proof."""
        firsts_and_further = dict.fromkeys(zip(*self.bets, strict=True))
        evs: Values = np.mean([self._unsplit_evs(bets) for bets in firsts_and_further], axis=0)
        return evs

    def _unsplit_evs(self, bets: Sequence[Bet]) -> Values:
        rough = self.spot.rough
        rows, _ = _starts(rough.graph, rough.book.suits, self.cards)
        choices = [
            self.choices(bet)[_any_pair(bet)][..., own] for bet, own in zip(bets, rows, strict=True)
        ]
        valued = self._other_stakes.get(_stake(bets[0]), self.evaluator)
        paybacks = np.choose(np.stack(choices, axis=-2), valued.paybacks[..., rows])
        at_a_bust = float(rough.payouts.nets(valued.bet, BUST)[-1]) * rough.live(self._singles)
        net = self.spot.weights.roughly(paybacks.sum(axis=-1)) + at_a_bust
        evs: Values = net / np.maximum(rough.weight(self._singles), np.finfo(float).tiny)
        return evs

    def most_pips(self, card: Card) -> int:
        """The highest hard total that one hand of this split can draw to."""
        graph, most = self.spot.graph, 0
        possible = self.spot.weights.rough.ways(graph.keys) > 0
        for bet in self.bets[self.cards.index(card)]:
            for stage in (*self.endings(bet, False).values(), *self.endings(bet, True).values()):
                draws = [(TEN, stage.hits), (TEN, stage.doubles), (0, stage.reached)]
                for more, orders in draws:
                    if orders is not None:
                        most = max(most, int(((graph.hard + more) * (orders > 0) * possible).max()))
        return most

"""Playing one bet out, through all its draws and splits."""

from fractions import Fraction
from typing import NamedTuple

from tests.oracle.cards import ONE, add, is_ace_and_ten, mix, product, remember, tally
from tests.oracle.house import BLACKJACK, BUST, NOT_DRAWN, Finished, Hand


class Result(NamedTuple):
    net: Fraction
    busted: bool
    wagered: int
    bonuses: tuple
    """The places in the list of the bonuses that were paid."""


class Table(NamedTuple):
    """A split in progress."""

    seen: tuple
    done: tuple
    waiting: int
    resplits: int


def mean(results):
    return sum(result.net * p for result, p in results.items())


class Player:
    """One bet against `up`, with the cards `beside` it in view.

    `informed` says whether a split hand is played knowing that one other pair card is out.
    """

    def __init__(self, house, shoe, strategy, up, beside=()):
        self.house, self.shoe, self.strategy = house, shoe, strategy
        self.up, self.beside, self.peeked = up, beside, house.peeks(up)
        remember(self, "_with _draws _result _settle _choose _finish after_peek opening")

    def opening(self, hand):
        """The results of a round that starts with this hand."""
        return self.before_peek(hand, self.first_play(hand))

    def first_play(self, hand):
        # A peek that finds a natural costs every play but early surrender the same, so values
        # from before it rank the other plays as values from after it do.
        legal = self.house.legal(hand, self.up)
        return self._best(hand, legal, lambda action: self.before_peek(hand, action))

    def best_after_peek(self, hand):
        legal = self.house.legal(hand, self.up)
        return self.after_peek(hand, self._best(hand, legal, lambda a: self.after_peek(hand, a)))

    def before_peek(self, hand, action):
        """The results of a first play that is not made if the peek finds a natural."""
        found = self.peeked and self.shoe.natural_chance(self.up, self._seen(hand, False), False)
        branches = [(found, self.against_natural(hand, action))] if found else []
        if found < 1:
            branches.append((1 - found, self.after_peek(hand, action)))
        return mix(branches)

    def against_natural(self, hand, action="stand"):
        """The results where the peek finds a natural."""
        if action == "surrender" and not isinstance(self.up, tuple):
            done = self.house.finish(hand, self.up, action)
        else:
            done = self.house.finish(hand, self.up, "stand") if hand.is_natural else Finished(4)
        return {self._result((done,), BLACKJACK): ONE}

    def after_peek(self, hand, action, informed=True):
        """The results of a play, once any peek has found nothing."""
        seen = self._seen(hand, informed)
        if action == "split":
            return self._split(hand, seen, bool(hand.pair) or self.house.split_play == "informed")
        ends = self._finish(hand, seen, informed, action)
        return mix((p, self._settle(after, (done,))) for (after, done), p in ends.items())

    def _seen(self, hand, informed):
        other = (hand.pair,) if hand.pair and informed else ()
        return self.shoe.see(self.beside, *hand.cards, *other)

    def _result(self, hands, dealer):
        return Result(
            self.house.collect(hands, dealer),
            any(done.score == BUST for done in hands),
            sum(done.risked for done in hands),
            add(
                done.bonus for done in hands if done.bonus >= 0 and self.house.pay(done, dealer) > 0
            ),
        )

    def _settle(self, seen, hands):
        """The dealer draws only if some hand depends on it."""
        if any(map(self.house.waits_for_dealer, hands)):
            ends = self.shoe.dealer_ends(self.up, seen, self.peeked)
        else:
            natural = self.shoe.natural_chance(self.up, seen, self.peeked)
            ends = {BLACKJACK: natural, NOT_DRAWN: ONE - natural}
        return tally((self._result(hands, end), p) for end, p in ends.items() if p)

    def _wanted(self, hand, legal):
        asks = self.strategy and len(legal) > 1
        wanted = self.strategy(hand.cards, self.up, list(legal)) if asks else legal
        return [action for action in legal if action in wanted]

    def _best(self, hand, legal, results):
        legal = self._wanted(hand, legal)
        # max() keeps the first of equals, which is the order ties are to break in.
        return legal[0] if len(legal) == 1 else max(legal, key=lambda a: mean(results(a)))

    def _choose(self, hand, informed, as_unsplit):
        """The play for a hand that has drawn or been split."""
        legal = [action for action in self.house.legal(hand, self.up) if action != "split"]
        like_a_natural = hand.pair and not informed and is_ace_and_ten(hand.cards)
        if like_a_natural and "stand" in self._wanted(hand, legal):
            return "stand"
        valued = hand._replace(pair=None) if as_unsplit else hand
        return self._best(hand, legal, lambda action: self._worth(hand, valued, action, informed))

    def _worth(self, hand, valued, action, informed):
        if action == "surrender":  # A split hand's surrender is late, whatever an unsplit one's is.
            valued = hand
        return self.after_peek(valued, action, informed)

    def _draws(self, hand, seen):
        """(the hand with one more card, what is then seen, probability)."""
        return [
            (drawn, self.shoe.see(seen, card), product(p, q))
            for card, p in self.shoe.draws(self.up, seen).items()
            for drawn, q in self._with(hand, card)
        ]

    def _with(self, hand, card):
        suits = self.house.suits_with(hand, card).items()
        return [(hand._replace(cards=add(hand.cards, card), suit=suit), p) for suit, p in suits]

    def _finish(self, hand, seen, informed, action=None, as_unsplit=False):
        """Play one hand out: {(seen afterwards, finished hand): probability}."""
        action = action or self._choose(hand, informed, as_unsplit)
        if action not in ("hit", "double"):
            return {(seen, self.house.finish(hand, self.up, action)): ONE}
        draws = self._draws(self.house.doubled(hand) if action == "double" else hand, seen)
        return mix((p, self._finish(h, after, informed, None, as_unsplit)) for h, after, p in draws)

    def _split(self, hand, seen, informed):
        """Deal the split hands in turn from one shoe, then settle them against one dealer."""
        resplits = self.house.resplits(hand.cards[0], 3 if hand.pair else 2)
        tables, over = {Table(seen, (), 2, resplits): ONE}, []
        while tables:
            moves = ((p, self._next_hand(hand, informed, table)) for table, p in tables.items())
            tables = tally((table, product(p, q)) for p, move in moves for table, q in move)
            over += [
                ((table.seen, table.done), p) for table, p in tables.items() if not table.waiting
            ]
            tables = {table: p for table, p in tables.items() if table.waiting}
        return mix((p, self._settle(after, done)) for (after, done), p in tally(over).items())

    def _next_hand(self, parent, informed, table):
        """Give the next one-card hand its second card, then resplit it or play it out."""
        pair, (seen, done, waiting, resplits) = parent.cards[0], table
        free = self.house.free_splits and pair != 10
        empty = Hand((), pair=pair, risked=int(not free) if done else parent.risked)
        as_unsplit = not informed and self.house.plays_as_unsplit(empty)
        for single, p in self._with(empty, pair):
            for hand, now, q in self._draws(single, seen):
                if hand.cards == (pair, pair) and resplits:
                    yield Table(now, done, waiting + 1, resplits - 1), product(p, q)
                    continue
                for (after, end), r in self._finish(hand, now, informed, None, as_unsplit).items():
                    extra = bool(done) and self.house.natural_takes == "original"
                    yield (
                        Table(after, add(done, end._replace(extra=extra)), waiting - 1, resplits),
                        product(product(p, q), r),
                    )

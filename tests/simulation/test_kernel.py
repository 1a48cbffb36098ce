"""The kernel against the plain dealer, round for round, on the cards that the kernel drew."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random
from zlib import crc32

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from odds import Game, OddsError, Rules, Shoe
from odds.counting.counter import CardCounter, Seating
from odds.counting.spread import read_spread
from odds.dealing.cards import DECK
from odds.dealing.choose import choice_of
from odds.dealing.round import Round
from odds.exact import Solver
from odds.game.count import System
from odds.game.hand import HIT, SPLIT, STAND, Total
from odds.game.rulebook import rulebook
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import INSURE, IndexPlay, IndexPlays
from odds.game.strategy.rows import Pair
from odds.simulation.lowering import lower, sort_of, sorts
from odds.simulation.run import deal_block
from odds.support import fast
from tests.samples import any_rules, house_rules, switch_rules

ROUNDS = 200
WAYS = (False, True) if fast.available() else (False,)
INDICES = IndexPlays(
    (
        IndexPlay(None, 1, INSURE, 0),
        *(IndexPlay(Total(total), 10, "stand", total - 14) for total in range(12, 17)),
        *(IndexPlay(Total(total), 10, "surrender", 15 - total) for total in range(13, 18)),
        *(IndexPlay(Pair(10), upcard, "split", upcard - 5) for upcard in range(2, 8)),
    )
)
FACES = [{"cards": "A,J", "pays": "2:1"}, {"cards": "A,K", "suits": "same", "pays": "5:1"}]


class Whimsical(Chart):
    """A chart that makes every legal play somewhere, so that every path is dealt."""

    card_counts = 4

    def __init__(self):
        super().__init__({})

    def __call__(self, rules, hand, upcard, legal):
        named = hand.cards if len(hand.cards) == 2 else min(len(hand.cards), 4)
        dealer = upcard if isinstance(upcard, int) else upcard.total
        whim = hash((hand.total, named, dealer, hand.bet.won, hand.bet.risked)) // 7
        keen = [play for play in legal if play in (HIT, SPLIT)] * 2
        plays = [*legal, *keen] if hand.total < 17 or SPLIT in legal else [STAND, legal[-1]]
        return (plays[whim % len(plays)],)

    def value(self, hand, upcard):
        return crc32(bytes([*sorted(hand.cards), upcard, hand.bet.switched])) % 20

    def require_fit(self, rules):
        pass


class Replay:
    """A person's view of the kernel's cards: what has been seen, and the count of it."""

    def __init__(self, rules, shoe, drawn, counter):
        real = {sort_of(rulebook(rules), card): card for card in DECK}
        self.cards = map([real[sort] for sort in sorts(rulebook(rules))].__getitem__, drawn)
        self.rules, self.shoe, self.counter, self.out = rules, shoe, counter, []

    def draw(self):
        if len(self.out) == self.shoe.size:  # The discards go back.
            self.out, self.refilled = self.out[self.discards :], True
        self.out.append(next(self.cards))
        assert not self.shoe.shortage(tuple(card.value for card in self.out))
        return self.out[-1]

    def count(self, hidden=()):
        seen = Counter(card.value for card in self.out) - Counter(card.value for card in hidden)
        system = self.counter.system
        running = system.first_count(self.shoe) + system.count(seen.elements())
        return system.floored(running, self.shoe.size - seen.total())

    def round(self, seating, cut):
        """The floored count, the net result, and whether the shoe is then shuffled."""
        before, self.discards, self.refilled = self.count(), len(self.out), False
        sits_out = seating.others and not self.counter.spread.bet(before)
        round_ = Round(self.rules, self.draw, seating.others + (0 if sits_out else seating.hands))
        chart, indices = self.counter.chart, self.counter.indices
        while round_.turn:
            now = self.count(round_.dealer.cards[len(round_.shown) :])
            strategy = indices.at(now, chart) if indices else chart
            insures = INSURE in round_.choices and indices.insures(now)
            round_.act(INSURE if insures else choice_of(strategy, round_))
        if shuffles := self.refilled or len(self.out) >= cut:
            self.out = []
        net = sum(map(round_.net, range(seating.others, len(round_.seats))))
        floored = max(-100, min(before, 100))
        return floored, Fraction(net, 1 + self.rules.switch), shuffles


def assert_deals_alike(rules, system, seating, share):
    book = rulebook(rules)
    indices = IndexPlays() if rules.switch or rules.exposed else INDICES
    counter = CardCounter(
        System.parse(system).begun_on(book.shoe), Whimsical(), read_spread("-3:0,-2:1"), indices
    )
    cut = int(share * book.shoe.size)
    game = lower(Solver(rules, book.shoe), counter.chart, cut, seating, counter)
    for compiled in WAYS:
        dealing = deal_block(game, Random(str(rules)).randrange(99), 0, ROUNDS, compiled)
        replay = Replay(rules, book.shoe, dealing.cards.drawn, counter)
        for net, step, shuffled in zip(*(each.tolist() for each in dealing.record), strict=True):
            found = game.betting.counts[step], Fraction(net, game.parts), shuffled
            assert found == replay.round(seating, cut)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 6)
@given(
    any_rules | house_rules | switch_rules,
    st.sampled_from(["Hi-Lo", "KO", "Wong Halves"]),
    st.builds(Seating, st.integers(1, 2), st.integers(0, 1)),
    st.sampled_from([0.75, 0, 0.99]),
)
@example(Rules.parse("spanish-21", decks=2, doubles=2), "Hi-Lo", Seating(3), 0.75)
@example(Rules.parse("free-bet", decks=2, surrender="early"), "KO", Seating(1, 2), 0.99)
@example(Rules(decks=1, bonuses=FACES), "Hi-Lo", Seating(7), 0.5)
@example(Rules(decks=1, bonuses=FACES[:1]), "Hi-Lo", Seating(7), 0.5)
@example(Rules.parse("australian-pontoon", decks=2, max_hands=4), "KO", Seating(5, 2), 0.75)
@example(Rules.parse("DD OBO ES", dealer_stands_on=15, never_split="5"), "KO", Seating(7), 0.75)
@example(Rules.parse("switch", decks=2), "Hi-Lo", Seating(1, 1), 0.75)
@example(Rules.parse("double-exposure", max_hands=1), "Hi-Lo", Seating(), 0.5)
def test_the_kernel_deals_as_the_plain_dealer_does(rules, system, seating, share):
    assert_deals_alike(rules, system, seating, share)


def shuffles(counts, rounds):
    """The kernel's cards when nobody draws, so that each round takes exactly four."""
    rules = Rules(max_hands=1)
    solver = Solver(rules, Shoe(counts))
    game = lower(solver, Stands(), 0, Seating(), None)
    game = game._replace(dealer=game.dealer._replace(draws=np.zeros_like(game.dealer.draws)))
    return deal_block(game, 1, 0, rounds, WAYS[-1]).cards.drawn[: 4 * rounds].reshape(-1, 4)


class Stands(Whimsical):
    def __call__(self, rules, hand, upcard, legal):
        return (STAND,)


def test_every_order_of_the_cards_is_as_likely():
    orders = Counter(map(tuple, shuffles((0, 1, 1, 1, 1, 1, 0, 0, 0, 0), 12_000).tolist()))
    assert set(orders) == set(permutations(range(1, 6), 4))
    assert chisquare(list(orders.values())).pvalue > 0.001


def test_the_pick_is_unbiased_where_the_shoe_does_not_divide_a_random_word():
    """Were no word refused, every second place of 43,690 would be picked twice as often."""
    game = lower(Solver(Rules(), Shoe.of(1)), Stands(), 0, Seating(), None)
    size = 2**17 // 3
    zeros = np.zeros((size + 2, 1), np.uint16)
    tables = game.betting.tables._replace(step=zeros, page=zeros, insures=zeros > 0)
    game = game._replace(
        shoe=8 + np.arange(size, dtype=np.uint8) % 2,
        infinite=True,
        betting=game.betting._replace(tables=tables),
    )
    drawn = deal_block(game, 1, 0, 2000, WAYS[-1]).cards.drawn[:8000]
    assert chisquare(np.bincount(drawn)[8:]).pvalue > 0.001


def test_the_infinite_deck_stays_within_the_tables():
    """Python checks every index, where compiled code would read on past the end."""
    rules = Rules.parse("infinite deck")
    game = lower(Solver(rules, rulebook(rules).shoe), Stands(), 0, Seating(), None)
    nets = [deal_block(game, 1, 0, ROUNDS, way).record.nets.tolist() for way in WAYS]
    assert nets[0] == nets[-1]
    assert {Fraction(net, game.parts) for net in nets[0]} == {-1, 0, 1, Fraction(3, 2)}


def test_a_round_that_needs_more_cards_than_there_are_is_refused():
    with pytest.raises(OddsError, match="ran out of cards"):
        Game("SD", shoe="0,0,0,0,0,0,0,0,0,14").simulate(10, strategy=Stands(), others=6)

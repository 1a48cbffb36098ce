"""House rules, in random mixes, against dealing small shoes card by card."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from odds import Game
from tests.oracle import is_soft, total
from tests.samples import (
    cards_in,
    deals,
    evs_of,
    game_for,
    house_rules,
    oracle_for,
    small_shoes,
    switch_rules,
)

HALF = settings(max_examples=settings().max_examples // 2)
FEW = settings(max_examples=max(settings().max_examples // 5, 8), phases=[Phase.generate])
"""For whole rounds, which are too slow to shrink."""
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "": None}


def typed(cards, suit=""):
    return ",".join("A23456789T"[card - 1] + suit for card in cards)


@st.composite
def situations(draw, shoe, rules, size):
    """A hand, and what the dealer shows as the oracle takes it and as it is typed."""
    hand, up = draw(deals(shoe, size + rules.exposed))
    if not rules.exposed:
        return hand, up, typed([up])
    both = tuple(sorted((up, hand.pop())))
    assume(both != (1, 10) or rules.naturals != "both")
    return hand, both, typed(both)


@given(small_shoes(), st.booleans(), st.booleans(), st.data())
def test_the_dealers_22(shoe, h17, no_blackjack, data):
    game = Game("22 pushes H17" if h17 else "22 pushes", shoe)
    up = data.draw(st.sampled_from(cards_in(shoe)))
    expected = oracle_for(game.rules, shoe).dealer(up, no_blackjack)
    assert game.dealer(up, no_blackjack=no_blackjack) == expected


@given(small_shoes(), house_rules, st.integers(2, 4), st.sampled_from(list(SUITS)), st.data())
def test_every_play_of_a_hand(shoe, rules, size, suit, data):
    hand, up, shown = data.draw(situations(shoe, rules, size))
    suit = suit if max(map(hand.count, hand)) <= rules.decks else ""
    oracle = oracle_for(rules, shoe)
    expected = oracle.evs(hand, up, suit=SUITS[suit])
    advice = game_for(rules, shoe).advise(typed(hand, suit), shown)
    assert evs_of(advice) == expected
    for action in expected.keys() - {"split"}:
        results = oracle.results(hand, up, action, suit=SUITS[suit])
        play = advice.actions[action]
        assert play.win == sum(p for net, p in results.items() if net > 0)


@given(small_shoes(3, 3), house_rules, st.data())
def test_a_pair(shoe, rules, data):
    card = data.draw(st.sampled_from([card for card in range(1, 11) if shoe[card - 1] > 1]))
    left = tuple(n - 2 * (place == card) for place, n in enumerate(shoe, 1))
    _, up, shown = data.draw(situations(left, rules, 0))
    expected = oracle_for(rules, shoe).evs([card, card], up)
    assert evs_of(game_for(rules, shoe).advise([card, card], shown)) == expected


@HALF
@given(small_shoes(3, 3), house_rules, st.data())
def test_one_hand_of_a_split(shoe, rules, data):
    (card, second, other), up, shown = data.draw(situations(shoe, rules, 3))
    assume(rules.max_hands > 1 and shoe[card - 1] >= 2 + [second, *cards_shown(up)].count(card))
    free = rules.free_splits and card != 10 and other % 2 == 0
    expected = oracle_for(rules, shoe).evs([card, second], up, card, free=free)
    advice = game_for(rules, shoe).advise([card, second], shown, after_split=card, free=free)
    assert evs_of(advice) == expected


@HALF
@given(small_shoes(), house_rules, st.integers(1, 2), st.data())
def test_a_doubled_hand(shoe, rules, doubled, data):
    rules = replace(rules, double="any", doubles=3, free_doubles=False, free_splits=False)
    hand, up, shown = data.draw(situations(shoe, rules, 2 + doubled))
    assume(sorted(hand[:2]) != [1, 10])
    advice = game_for(rules, shoe).advise(hand, shown, doubled=doubled)
    assert evs_of(advice) == oracle_for(rules, shoe).evs(hand, up, doubled=doubled)


def cards_shown(up):
    return up if isinstance(up, tuple) else (up,)


@FEW
@given(small_shoes(2, 3), house_rules)
def test_whole_round(shoe, rules):
    oracle, found = oracle_for(rules, shoe), game_for(rules, shoe).round()
    assert found.ev == oracle.ev()
    assert found.wager == oracle.wager()
    rates = map(oracle.bonus_rate, range(len(rules.bonuses)))
    assert sorted(bonus.frequency for bonus in found.bonuses) == sorted(rates)


@FEW
@given(small_shoes(2, 3), house_rules)
def test_the_distribution_of_a_round(shoe, rules):
    expected = oracle_for(rules, shoe).outcomes()
    found = game_for(rules, shoe).outcomes(exact_variance=True)
    assert found.ev == sum(net * p for net, p in expected.items())
    assert found.variance == sum((net - found.ev) ** 2 * p for net, p in expected.items())


def counts_cards(cards, up, legal):
    """It tells apart hands that the rules do not."""
    if len(cards) >= 3 and cards.count(1) == 1:
        return ["stand"]
    return legal[-2:] if total(cards) < 13 + len(cards) or is_soft(cards) else legal[:1]


@FEW
@given(small_shoes(2, 3), house_rules)
def test_a_callable_is_asked_about_every_hand(shoe, rules):
    def strategy(rules, hand, upcard, legal):
        return tuple(counts_cards(hand.cards, upcard, legal))

    expected = oracle_for(rules, shoe, strategy=counts_cards).ev()
    assert game_for(rules, shoe).round(strategy).ev == expected


@FEW
@given(small_shoes(2, 3), switch_rules, st.data())
def test_keeping_or_switching(shoe, rules, data):
    shoe = (*shoe[:-1], shoe[-1] + 13)  # Enough for eight hands.
    up, hole, *cards = data.draw(st.permutations(cards_in(shoe)))[:6]
    assume({up, hole} != {1, 10})
    expected = oracle_for(rules, shoe).switch_evs(cards[:2], cards[2:], up)
    advice = Game(rules, shoe).advise(f"{typed(cards[:2])} and {typed(cards[2:])}", up)
    assert evs_of(advice) == expected


@settings(FEW, max_examples=FEW.max_examples // 3)
@given(st.sampled_from([5, 6, 9]), switch_rules)
def test_a_round_of_switch(card, rules):
    shoe = tuple({1: 2, card: 2, 10: 26}.get(each, 0) for each in range(1, 11))
    ev = Game(rules, shoe).round().ev
    assert isinstance(ev, Fraction)
    assert ev == oracle_for(rules, shoe).ev()

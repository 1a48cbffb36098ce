"""The package against dealing small shoes card by card."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odds import Game, Rules
from tests.oracle import is_soft, total
from tests.samples import (
    ACES_AND_EIGHTS,
    TEN_RICH,
    WITH_LOW_CARDS,
    any_rules,
    cards_in,
    deals,
    evs_of,
    oracle_for,
    small_shoes,
)


@given(small_shoes(), st.booleans(), st.booleans(), st.data())
def test_dealer(shoe, h17, no_blackjack, data):
    upcard, rules = data.draw(st.sampled_from(cards_in(shoe))), Rules(h17=h17)
    ours = Game(rules, shoe).dealer(upcard, no_blackjack=no_blackjack)
    assert ours == oracle_for(rules, shoe).dealer(upcard, no_blackjack)


@given(small_shoes(), any_rules, st.integers(2, 4), st.data())
def test_every_play_of_a_hand(shoe, rules, size, data):
    hand, upcard = data.draw(deals(shoe, size))
    advice, oracle = Game(rules, shoe).advise(hand, upcard), oracle_for(rules, shoe)
    assert evs_of(advice) == oracle.evs(hand, upcard)
    for action, play in advice.actions.items():
        results = oracle.results(hand, upcard, action)
        win, lose = (sum(p for net, p in results.items() if net * sign > 0) for sign in (1, -1))
        assert action == "split" or (play.win, play.push, play.lose) == (
            win,
            results.get(0, 0),
            lose,
        )


@given(small_shoes(2), any_rules)
def test_whole_round(shoe, rules):
    assert Game(rules, shoe).round().ev == oracle_for(rules, shoe).ev()


SPLIT_RULES = [
    "",
    "ENHC RSA",
    "SP3 5CC nDAS",
    "RSA DSA",
    "HSA DAN nDAS H17",
    "SP2 informed splits",
    "RSA DSA informed splits",
]


@pytest.mark.parametrize("shorthand", SPLIT_RULES)
@pytest.mark.parametrize("shoe", [ACES_AND_EIGHTS, WITH_LOW_CARDS, TEN_RICH])
def test_splits_and_resplits(shoe, shorthand):
    rules = Rules.parse(shorthand)
    game, oracle = Game(rules, shoe), oracle_for(rules, shoe)
    for card, upcard in product(set(cards_in(shoe)), repeat=2):
        if shoe[card - 1] >= 2 + (card == upcard):
            assert evs_of(game.advise([card, card], upcard)) == oracle.evs([card, card], upcard)


@pytest.mark.parametrize("shorthand", ["5CC ENHC", "6CC DAN"])
def test_charlies_among_low_cards(shorthand):
    rules, shoe = Rules.parse(f"{shorthand} SP2"), (3, 5, 3, 0, 0, 0, 0, 0, 0, 10)
    for hand in ([2, 2], [1, 2, 2, 3]):
        assert evs_of(Game(rules, shoe).advise(hand, 10)) == oracle_for(rules, shoe).evs(hand, 10)


@pytest.mark.parametrize("hands", [5, 6, 7, 8])
def test_resplitting_to_many_hands(hands):
    rules, shoe = Rules(max_hands=hands), (0, 0, 0, 0, 0, 0, 0, 10, 0, 24)
    assert evs_of(Game(rules, shoe).advise("8,8", "T")) == oracle_for(rules, shoe).evs([8, 8], 10)


@pytest.mark.parametrize("shorthand", ["", "SP2 nDAS", "SP3 RSA HSA LS"])
@pytest.mark.parametrize(
    ("hand", "card"), [((8, 1), 8), ((8, 8), 8), ((1, 1), 1), ((1, 10), 10), ((1, 10), 1)]
)
def test_one_hand_of_a_split(shorthand, hand, card):
    rules = Rules.parse(shorthand)
    advice = Game(rules, ACES_AND_EIGHTS).advise(hand, 10, after_split=card)
    assert evs_of(advice) == oracle_for(rules, ACES_AND_EIGHTS).evs(hand, 10, card)


def mimic(cards, upcard, legal):
    return ["hit" if total(cards) < 17 or (total(cards) == 17 and is_soft(cards)) else "stand"]


def never_bust(cards, upcard, legal):
    risky = total(cards) >= 12 and not is_soft(cards)
    return [action for action in legal if not (risky and action in ("hit", "double"))]


@pytest.mark.parametrize(("name", "strategy"), [("mimic", mimic), ("never-bust", never_bust)])
@pytest.mark.parametrize("shoe", [WITH_LOW_CARDS, TEN_RICH])
def test_named_strategies(name, strategy, shoe):
    rules = Rules.parse("H17 LS")
    assert Game(rules, shoe).round(name).ev == oracle_for(rules, shoe, strategy=strategy).ev()


def test_a_bare_total_weighs_its_hands_after_the_peek():
    shoe = (3, 0, 0, 0, 0, 2, 3, 0, 2, 9)
    oracle = oracle_for(Rules(), shoe)
    # Ways to deal the hand beside an ace, times the hole cards left that are no ten.
    weights = {(10, 6): 9 * 2 * 8, (9, 7): 2 * 3 * 7}
    hit = sum(weight * oracle.evs(hand, 1)["hit"] for hand, weight in weights.items())
    assert Game(Rules(), shoe).advise(16, "A").actions["hit"].ev == hit / sum(weights.values())


@pytest.mark.parametrize("decks", [1, 6, 8, 40, 1000])
def test_large_shoes_stay_exact(decks):
    """From six decks on, the longest dealer hands overflow first floats and then int64."""
    rules = Rules(decks=decks, h17=True)
    game = Game(rules)
    oracle = oracle_for(rules, game.shoe.counts)
    assert game.dealer(2) == oracle.dealer(2)
    assert evs_of(game.advise("T,8", 2)) == oracle.evs([10, 8], 2)


def test_a_lopsided_shoe_stays_exact():
    rules, shoe = Rules(h17=True), (3001, 2003, 1, 0, 0, 1, 0, 0, 0, 5)
    assert evs_of(Game(rules, shoe).advise("T,6", 2)) == oracle_for(rules, shoe).evs([10, 6], 2)

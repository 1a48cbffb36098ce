"""Stacked shoes. Cards come as: each player, the upcard, each player, the hole card, the rest."""

import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from odds import OddsError, Rules, Shoe
from odds.dealing.cards import DECK, DealingShoe
from odds.dealing.choose import choice_of
from odds.dealing.round import Round
from odds.game.strategy import mimic, optimal

HALF = Fraction(1, 2)


def dealt(rules, cards, seats=1):
    """Cards without a suit take clubs, hearts and spades in turn."""
    by_name = {card.rank + card.suit: card for card in DECK}
    names = enumerate(re.findall(r"\S[shdc]?", cards))
    stack = [by_name[(name + "chs"[at % 3])[:2]] for at, name in names]
    rules = Rules(**rules) if isinstance(rules, dict) else Rules.parse(rules)
    return Round(rules, lambda: stack.pop(0), seats), stack


@pytest.mark.parametrize(
    ("rules", "cards", "choices", "net"),
    [
        pytest.param("", "T7 TT", "stand", 1, id="a higher total"),
        pytest.param("", "TT 88", "stand", 0, id="a push"),
        pytest.param("", "T6 6T T", "hit", -1, id="a bust, and the dealer does not draw"),
        pytest.param("", "T6 2T K", "stand", 1, id="the dealer busts"),
        pytest.param("", "T6 8A", "stand", 1, id="the dealer stands on soft 17"),
        pytest.param("H17", "T6 8A 4", "stand", -1, id="the dealer hits soft 17"),
        pytest.param("6:5", "A6 KT", "", Fraction(6, 5), id="a natural"),
        pytest.param("", "AT KA", "", 0, id="two naturals"),
        pytest.param("classroom", "AT KA", "", Fraction(3, 2), id="the tie wins"),
        pytest.param("simple", "A6 K5 T", "", 0, id="a drawn 21 ties a two-card 21"),
        pytest.param("", "6T 5A", "", -1, id="the peek ends the round"),
        pytest.param("ENHC", "6T 5A T", "double", -2, id="no peek loses a double"),
        pytest.param("ENHC", "8T 8A TT", "split stand stand", -2, id="no peek loses a split"),
        pytest.param("", "TA 9K", "insure", 0, id="insurance against a natural"),
        pytest.param("", "TA T8", "insure stand", HALF, id="insurance lost"),
        pytest.param("", "AA KK", "insure", 1, id="even money"),
        pytest.param("", "AT AT K9", "split", 1, id="21 after a split is no natural"),
        pytest.param("", "A6 A5 K9 T", "split", -1, id="21 after a split ties a drawn 21"),
        pytest.param("RSA", "AT A7 A 999", "split split", 3, id="resplit aces"),
        pytest.param("", "8T 87 3T T", "split double stand", 3, id="a double after a split"),
        pytest.param("", "AT 47 6A", "hit hit stand", -1, id="soft 21 draws an ace"),
        pytest.param("LS", "TT 69", "surrender", -HALF, id="late surrender"),
        pytest.param("LS ENHC", "TT 6A", "surrender", -1, id="late surrender to a natural"),
        pytest.param("ES", "TT 6A", "surrender", -HALF, id="early surrender"),
        pytest.param("5CC", "2T 3T 234", "hit hit hit", 1, id="a Charlie"),
        pytest.param("5CC ENHC", "2T 3A 234", "hit hit hit", -1, id="a Charlie meets a natural"),
        pytest.param({"ties": "lose"}, "TT 88", "stand", -1, id="ties lose"),
        pytest.param("free-bet", "T6 TT 6", "stand", 0, id="22 pushes"),
        pytest.param("free-bet", "6T 58 9", "double", 2, id="a free double wins two"),
        pytest.param("free-bet", "6T 58 2", "double", -1, id="a free double loses one"),
        pytest.param("free-bet", "8T 8T 99", "split stand stand", -1, id="a free split loses one"),
        pytest.param("free-bet", "8T 8T 9A9", "split stand double", -2, id="a paid double"),
        pytest.param("spanish-21", "6sK 7sK 8s", "hit stand", 3, id="6,7,8 of spades"),
        pytest.param("spanish-21", "6hK 7hK 8h", "hit stand", 2, id="6,7,8 of one suit"),
        pytest.param("spanish-21", "6hK 7hK 8s", "hit stand", 3 * HALF, id="mixed 6,7,8"),
        pytest.param("spanish-21", "6sK 7s5 8s", "double stand", 2, id="no bonus once doubled"),
        pytest.param("spanish-21", "6K 55 2", "double rescue", -1, id="a rescue"),
        pytest.param({"doubles": 2}, "2T 37 6T", "double double", 4, id="a redouble"),
        pytest.param("super-fun-21", "Ad6 KdT", "", 2, id="a natural in diamonds"),
        pytest.param("super-fun-21", "TT 29 4", "hit surrender", -HALF, id="surrender on three"),
        pytest.param("double-exposure", "TA 9K", "", -1, id="an exposed natural"),
        pytest.param("switch", "T67 5TT 9", "switch stand double", 3, id="a switch"),
        pytest.param("switch", "AT6 9KT 6", "switch stand", 0, id="a switched 21 meets 22"),
        pytest.param("switch", "T6A 5TK", "insure", 0, id="insuring both hands"),
        pytest.param(
            {"bonuses": [{"cards": "7,7", "pays": 5}]}, "7T 7A", "", -1, id="a bonus and the peek"
        ),
    ],
)
def test_settlement(rules, cards, choices, net):
    round_, stack = dealt(rules, cards)
    for choice in choices.split():
        round_.act(choice)
    assert (round_.turn, stack, round_.net()) == (None, [], net)


def test_a_soft_21_that_draws_an_ace_is_a_hard_12():
    round_, _ = dealt("", "AT 47 6A")
    round_.act("hit")
    round_.act("hit")
    assert (round_.turn.hand.total, round_.turn.hand.soft) == (12, False)


def test_a_refused_choice_changes_nothing():
    round_, stack = dealt("", "T7 6T 5")
    with pytest.raises(OddsError, match="stand, hit, double"):
        round_.act("split")
    assert (round_.choices, len(stack)) == (("stand", "hit", "double"), 1)


@pytest.mark.parametrize(
    ("rules", "cards", "choice", "price"),
    [
        ("", "8A 87", "insure", HALF),
        ("", "87 87", "split", 1),
        ("", "67 57", "double", 1),
        ("", "67 57", "hit", 0),
        ("free-bet", "87 87", "split", 0),
        ("free-bet", "67 57", "double", 0),
        ("free-bet", "T7 T7", "split", 1),
        ("switch", "T6A 5T7", "insure", 1),
    ],
)
def test_a_choice_adds_its_price_to_the_stake(rules, cards, choice, price):
    round_, _ = dealt(rules, cards + "2222")
    before = round_.staked(0)
    assert round_.price(choice) == price
    round_.act(choice)
    assert round_.staked(0) == before + price


def test_each_hand_of_a_switch_has_its_own_limit_on_splits():
    round_, _ = dealt({"switch": True, "max_hands": 2}, "897 89T 8T")
    for choice in ("keep", "split"):
        round_.act(choice)
    assert "split" not in round_.choices
    round_.act("stand")
    round_.act("stand")
    assert "split" in round_.choices


def test_the_hole_card_is_shown_only_at_the_end_or_where_it_is_exposed():
    round_, _ = dealt("", "T7 TT")
    assert len(round_.shown) == 1
    round_.act("stand")
    assert len(round_.shown) == len(dealt("double-exposure", "T7 TT")[0].shown) == 2


def test_a_spanish_deck_has_pictures_but_no_tens():
    shoe = DealingShoe(Shoe.of(2, spanish_deck=True), Random(0), spanish_deck=True)
    assert Counter(shoe.cards) == {card: 2 for card in DECK if card.rank != "T"}


def test_a_strategy_must_name_one_legal_play():
    round_, _ = dealt("", "T7 6T")
    assert choice_of(mimic, round_) == "hit"
    for strategy in (optimal, lambda *_: ("split",)):
        with pytest.raises(OddsError, match="must give one of stand, hit, double"):
            choice_of(strategy, round_)


def test_surrender_closes_once_the_early_chance_is_passed():
    round_, _ = dealt("ES", "TT 69")
    round_.act("play on")
    assert "surrender" not in round_.choices

"""Count-only shoes against every discard pile of a small shoe."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import numpy as np
import pytest

from odds import Game, OddsError, Rules, Shoe
from odds.exact import CountWeights, key_of
from odds.exact.weights.piles import Piles
from odds.game.count import CountedShoe
from tests.samples import evs_of, oracle_for

FULL = (3, 0, 0, 0, 4, 0, 0, 4, 0, 14)
HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
ZEN = (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)
RULES = Rules.parse("SP3 LS")


def shoes_at(tags, count, discards):
    """Each shoe that can be left at this count, with the number of piles that leave it."""
    piles = (p for p in product(*(range(n + 1) for n in FULL)) if sum(p) == discards)
    return Counter(
        {
            tuple(n - gone for n, gone in zip(FULL, pile, strict=True)): prod(map(comb, FULL, pile))
            for pile in piles
            if sum(tag * gone for tag, gone in zip(tags, pile, strict=True)) == count
        }
    )


@pytest.mark.parametrize(
    ("system", "tags", "count"),
    [
        ("Hi-Lo", HI_LO, -1),
        ("Zen", ZEN, -2),
        ("3,0,0,0,1,0,0,-2,0,1", (3, 0, 0, 0, 1, 0, 0, -2, 0, 1), 2),
    ],
)
class TestEveryDiscardPile:
    def test_the_round(self, system, tags, count):
        shoes = shoes_at(tags, count, 5)
        game = Game(RULES, FULL, running_count=count, cards_left=20, system=system)
        assert len(shoes) > 1
        assert game.round().ev == oracle_for(RULES, shoes).ev()

    @pytest.mark.parametrize(("hand", "upcard"), [((8, 8), 10), ((10, 5), 1), ((1, 5, 5), 8)])
    def test_a_hand_whose_cards_are_in_the_count(self, system, tags, count, hand, upcard):
        shown = (*hand, upcard)
        at_table = count + sum(tags[card - 1] for card in shown)
        game = Game(RULES, FULL, running_count=at_table, cards_left=20 - len(shown), system=system)
        oracle = oracle_for(RULES, shoes_at(tags, count, 5))
        assert evs_of(game.advise(hand, upcard)) == oracle.evs(hand, upcard)

    def test_the_dealer(self, system, tags, count):
        game = Game(RULES, FULL, running_count=count + tags[4], cards_left=19, system=system)
        assert game.dealer(5) == oracle_for(RULES, shoes_at(tags, count, 5)).dealer(5)


def test_a_total_weighs_each_hand_jointly_with_the_count():
    """From an independent exact evaluator."""
    advice = Game(running_count=1, cards_left=156).advise(16, "T")
    assert advice.actions["stand"].ev == Fraction(
        -34727042336036945735301564143093580979507402319173138739,
        64200039316987304307741810808545947064683348832241381806,
    )


def test_ko_starts_at_its_usual_count():
    assert Game("DD", running_count=-4, cards_left=104, system="KO").edge() == Game("DD").edge()


def test_seen_cards_are_part_of_the_count():
    counted = Game("SD", seen="5,5,K", running_count=2, cards_left=48)
    assert counted.dealer(6) == Game("SD", seen="5,5,K").dealer(6)


def test_insurance_at_a_count_that_counts_only_tens():
    game = Game("SD", running_count=6, cards_left=40, system="1,1,1,1,1,1,1,1,1,-2")
    assert game.advise("T,6", "A").insurance == 3 * Fraction(14, 40) - 1


@pytest.mark.parametrize(
    ("rules", "count", "left", "words"),
    [
        ("6D", 200, 156, "No shoe has a running count"),
        ("6D", 0, 311, "at most 309"),
        ("inf", 2, 156, "infinite"),
        ("100D", 2, 156, "limited"),
        ("6D", 0, 8, "run out"),
        ("6D", 0, 0, "cards left"),
    ],
)
def test_impossible_counts_are_refused(rules, count, left, words):
    with pytest.raises(OddsError, match=words):
        Game(rules, running_count=count, cards_left=left).advise(16, "T")


def _asked(weights, cards):
    return weights.weight(np.array([key_of(cards)], np.int64))[0]


HANDS = [(10,), (2,) * 8, (7,) * 9, (1,) * 12, (5, 5, 9), (3,) * 16]


@pytest.mark.parametrize("step", ["_start", "_settle"])
def test_weights_that_are_interrupted_or_shared_stay_whole(monkeypatch, step):
    """Another thread may ask, or Ctrl-C may come, while any step is under way."""
    counted, work = CountedShoe(Shoe.of(4), 3, 100), getattr(Piles, step)
    right = [_asked(CountWeights(counted, True), cards) for cards in HANDS]
    weights = CountWeights(counted, True)

    def interrupted(*arguments):
        monkeypatch.undo()
        assert _asked(weights, HANDS[2]) == right[2]
        raise KeyboardInterrupt

    def overtaken(*arguments):
        monkeypatch.undo()
        assert _asked(weights, HANDS[5]) == right[5]
        return work(*arguments)

    monkeypatch.setattr(Piles, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        _asked(weights, HANDS[1])
    monkeypatch.setattr(Piles, step, overtaken)
    assert _asked(weights, HANDS[3]) == right[3]
    assert [_asked(weights, cards) for cards in HANDS] == right


def test_ten_tags_on_sixteen_decks_are_refused_at_once():
    with pytest.raises(OddsError, match="limit is 100,000"):
        Game("16D", running_count=0, cards_left=400, system="-4,1,2,3,5,4,0,-1,-2,-3").edge()

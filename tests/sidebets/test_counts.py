"""Side bets where only the count is known."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from odds import Game

SHOE = (2, 0, 0, 0, 3, 2, 0, 2, 0, 5)
HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


def shoes_at(count, cards_left, full=SHOE):
    """{what can be left: ways}."""
    found = Counter()
    for left in product(*(range(n + 1) for n in full)):
        gone = sum(tag * (n - k) for tag, n, k in zip(HI_LO, full, left, strict=True))
        if (sum(left), gone) == (cards_left, count):
            found[left] = prod(map(comb, full, left))
    return found


@pytest.mark.parametrize("count", [-2, 1])
def test_a_count_averages_every_shoe_that_has_it(count):
    shoes = shoes_at(count, 9)
    evs = sum(ways * Game(shoe=shoe).sidebet("buster").ev for shoe, ways in shoes.items())
    game = Game(shoe=SHOE, running_count=count, cards_left=9)
    assert game.sidebet("buster").ev == evs / shoes.total()


def test_the_count_for_insurance_includes_the_ace():
    shoes = shoes_at(2 + 1, 9, (1, *SHOE[1:]))
    tens = Fraction(sum(ways * shoe[-1] for shoe, ways in shoes.items()), 9 * shoes.total())
    assert Game(shoe=SHOE, running_count=2, cards_left=9).sidebet("insurance").ev == 3 * tens - 1


def test_lucky_ladies_by_an_independent_exact_evaluation():
    bet = Game("DD", running_count=6, cards_left=52).sidebet("lucky-ladies")
    assert bet.ev == Fraction(-1761672865110135833, 19415993997688646904)


@pytest.mark.parametrize(
    ("name", "system"), [("lucky-ladies", "Hi-Lo"), ("insurance", "KO"), ("insurance", "halves")]
)
def test_the_index_is_the_first_count_that_favours_the_player(name, system):
    found = Game("DD", system=system).sidebet_counts(name, 52)
    ((first, last),) = found.favourable
    below = found.counts[found.counts.index(first) - 1]
    for at in (below, first):
        game = Game("DD", running_count=at.running_count, cards_left=52, system=system)
        assert game.sidebet(name).ev == at.ev
    assert below.ev <= 0 < first.ev
    assert (found.index, last) == (first.true_count, found.counts[-1])


def test_the_verdict_in_words(odds):
    def verdict(line):
        return " ".join(odds(f"sidebet {line} --decks 2").split())

    assert "from a true count of +3.00 (running count +3) up" in verdict("insurance")
    assert "at no true count from -26.00" in verdict("insurance --pays 0")
    assert "at every true count" in verdict("insurance --pays 1000 --cards-left 90")
    low = "buster --pays 0,0,0,100,1000,1000"
    assert "or less." in verdict(low)
    assert odds.json(f"sidebet {low} --decks 2")["counting"]["index"] is None

from fractions import Fraction

import pytest

from odds import Bonus, Game, OddsError, Rules, Shoe
from tests.oracle import total
from tests.samples import ACES_AND_EIGHTS, TEN_RICH, WITH_LOW_CARDS, oracle_for

SHOES = [ACES_AND_EIGHTS, WITH_LOW_CARDS, TEN_RICH]
RESPLIT_ERROR = 0.012
"""The most that the estimate moves any chance on these shoes; docs/risk.md quotes it."""


def variance(net):
    return sum(x * x * p for x, p in net.items()) - sum(x * p for x, p in net.items()) ** 2


@pytest.mark.parametrize("shoe", SHOES)
@pytest.mark.parametrize(
    "rules", ["SP2", "SP2 ENHC LS DSA 6:5", "SP2 ES 5CC DAN", "SP2 no naturals LS"]
)
def test_two_hands_are_exact(shoe, rules):
    found, oracle = Game(rules, shoe).outcomes(), oracle_for(Rules.parse(rules), shoe)
    assert found.net == oracle.outcomes()
    assert (found.bust, found.variance) == (oracle.bust_rate(), variance(oracle.outcomes()))
    assert found.win + found.push + found.lose == 1
    assert not found.estimated


@pytest.mark.parametrize("rules", ["", "ENHC RSA DSA SP3"])
def test_resplits_are_exact_on_an_infinite_deck(rules):
    shoe = (1, 0, 0, 0, 0, 2, 0, 2, 0, 5)
    found = Game(rules, Shoe(shoe, infinite=True)).outcomes()
    oracle = oracle_for(Rules.parse(rules), shoe, infinite=True)
    assert (found.net, found.bust) == (oracle.outcomes(), oracle.bust_rate())


@pytest.mark.parametrize("shoe", SHOES)
def test_estimated_resplits_keep_the_mean_and_stay_close(shoe):
    game = Game("RSA", shoe)
    found, dealt = game.outcomes(exact_variance=True), oracle_for(game.rules, shoe).outcomes()
    assert found.estimated
    assert isinstance(found.net[1], float)
    assert isinstance(found.net[Fraction(3, 2)], Fraction)
    assert (found.ev, found.variance) == (-game.edge(), variance(dealt))
    assert sum(x * p for x, p in found.net.items()) == pytest.approx(found.ev, abs=1e-12)
    assert (
        max(abs(found.net.get(x, 0) - dealt.get(x, 0)) for x in {*dealt, *found.net})
        < RESPLIT_ERROR
    )


def test_a_strategy_that_never_splits_is_exact_under_any_rules():
    def mimic(cards, upcard, legal):
        return ["hit" if total(cards) < 17 else "stand"]

    found = Game(shoe=WITH_LOW_CARDS).outcomes("mimic")
    assert found.net == oracle_for(Rules(), WITH_LOW_CARDS, strategy=mimic).outcomes()
    assert found.blackjack == Fraction(2 * 2 * 12, 19 * 18)


def test_too_many_different_results_are_refused():
    bonuses = [Bonus(cards=f"2,3,{n}", pays=f"{1000 + n**4}:1000") for n in range(2, 10)]
    with pytest.raises(OddsError, match="over 10,000 different results"):
        Game(Rules(max_hands=8, doubles=3, bonuses=bonuses)).outcomes()

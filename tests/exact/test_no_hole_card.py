"""What a natural takes where nobody has peeked."""

import pytest

from odds import Game, Rules
from tests.oracle import Oracle
from tests.samples import ACES_AND_EIGHTS, evs_of, oracle_for

KINDEST_FIRST = ("original", "busted-plus-one", "one-a-hand", "all")


def no_peek(takes, **more):
    return Rules(peek="none", natural_takes=takes, **more)


def test_original_bets_only_has_the_edge_of_a_peek():
    more = {"decks": 1, "surrender": "late", "doubles": 2, "max_hands": 3}
    assert Game(no_peek("original", **more)).edge() == Game(Rules(**more)).edge()


def test_each_rule_takes_more_than_the_last():
    edges = [Game(no_peek(takes, decks=1, max_hands=2)).edge() for takes in KINDEST_FIRST]
    assert edges == sorted(set(edges))


@pytest.mark.slow
@pytest.mark.parametrize("takes", KINDEST_FIRST[:3])
def test_a_rounds_distribution(takes):
    rules = no_peek(takes, max_hands=2, bonuses="21-wins", split_aces="hit")

    def always_split(*asked):
        return ["split"] if "split" in asked[-1] else asked[-1]

    found = Game(rules, ACES_AND_EIGHTS).outcomes(always_split)
    oracle = oracle_for(rules, ACES_AND_EIGHTS, strategy=always_split)
    assert (dict(found.net), found.ev) == (oracle.outcomes(), oracle.ev())


@pytest.mark.slow
def test_resplits_share_one_loss_exactly_on_the_infinite_deck():
    rules = no_peek("busted-plus-one", decks=None, das=False)
    oracle = Oracle(
        (1,) * 9 + (4,), infinite=True, peek="none", natural_takes="busted-plus-one", das=False
    )
    assert evs_of(Game(rules).advise("9,9", "T")) == oracle.evs((9, 9), 10)
    found = Game(rules).outcomes()
    assert sum(net * chance for net, chance in found.net.items()) == found.ev


def test_resplits_on_a_finite_shoe_are_marked_and_close():
    rules = no_peek("busted-plus-one", split_aces="hit", rsa=True)
    for card, upcard in ((8, 1), (8, 10), (1, 10)):
        ev = Game(rules, ACES_AND_EIGHTS).advise([card, card], upcard).actions["split"].ev
        truth = oracle_for(rules, ACES_AND_EIGHTS).evs((card, card), upcard)["split"]
        assert isinstance(ev, float)
        assert ev == pytest.approx(truth, abs=0.002)

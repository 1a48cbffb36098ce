"""Shoes that a split can empty: an answer is refused, or near to dealing with such rounds void."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from odds import Game, Hand, OddsError, Rules, Shoe, evaluate_shoes
from odds.exact import SPLITS, Solver, split_error
from odds.game.count import CountedShoe
from tests.samples import cards_in, evs_of, oracle_for, rules_with
from tests.sidebets.test_counts import shoes_at

TOLERANCE = 0.01
RARELY_SHORT = (2, 0, 1, 1, 0, 0, 0, 0, 4, 5)
TWO_HANDS = Rules(max_hands=2)
SPLIT_SETTINGS = [
    ("max_hands", 2),
    ("max_hands", 3),
    ("rsa", True),
    ("split_aces", "double"),
    ("das", False),
    ("peek", "none"),
    ("h17", True),
    ("free_splits", True),
    ("exposed", True),
    ("bonuses", "21-wins"),
    ("surrender_any_cards", True),
]
split_rules = st.lists(st.sampled_from(SPLIT_SETTINGS), max_size=3).map(rules_with)
short_shoes = st.dictionaries(
    st.sampled_from([1, 4, 6, 7, 8, 9]), st.integers(1, 4), min_size=1, max_size=2
).flatmap(
    lambda low: st.integers(3, 8).map(lambda tens: (*(low.get(c, 0) for c in range(1, 10)), tens))
)


def agree(figure, dealt):
    return figure == dealt if isinstance(figure, Fraction) else abs(figure - dealt) <= TOLERANCE


def answer(question):
    with suppress(OddsError):
        return question()


@settings(max_examples=settings().max_examples // 2)
@given(short_shoes, split_rules)
@example(RARELY_SHORT, Rules())
def test_every_command_refuses_or_agrees_with_dealing_card_by_card(shoe, rules):
    game, oracle = Game(rules, shoe), oracle_for(rules, shoe, void=True)
    (batch,) = evaluate_shoes([shoe], rules)
    found = answer(game.outcomes)
    if (edge := answer(game.edge)) is None:
        assert isinstance(batch, OddsError)
        assert (found, answer(lambda: game.risk(10, 1, 5))) == (None, None)
        return
    assert agree(-edge, oracle.ev())
    assert batch == -edge
    assert Game(rules, shoe, exact=False).edge() == pytest.approx(edge, abs=1e-12)
    if found:
        dealt = oracle.outcomes()
        assert found.ev == pytest.approx(-edge, abs=1e-12)
        if not found.estimated:
            assert all(agree(found.net.get(net, 0.0), chance) for net, chance in dealt.items())


def split_and_bound(rules, shoe, card, upcard):
    """What the sum of single hands makes of a split, and how far off that is said to be at most."""
    (decisions,) = Solver(rules, shoe).facing([Hand.of([card, card])], upcard)
    ev = Fraction(decisions.paybacks[SPLITS][0], decisions.spot.live(decisions.keys)[0]) - 1
    return ev, split_error(decisions.splits, card)


@given(short_shoes, split_rules.filter(lambda rules: not rules.exposed), st.data())
def test_the_bound_holds_and_advice_keeps_the_other_plays(shoe, rules, data):
    card, upcard = (data.draw(st.sampled_from(cards_in(shoe))) for _ in range(2))
    if not (advice := answer(lambda: Game(rules, shoe).advise([card, card], upcard))):
        return
    dealt = oracle_for(rules, shoe, void=True).evs([card, card], upcard)
    ev, bound = split_and_bound(rules, Shoe(shoe), card, upcard)
    assert abs(ev - dealt["split"]) <= bound * (1 + 1e-9)
    assert (advice.not_valued == "split") == (bound > TOLERANCE)
    assert advice.actions.keys() == dealt.keys() - {advice.not_valued}
    assert all(agree(given, dealt[action]) for action, given in evs_of(advice).items())


@pytest.mark.parametrize(
    ("shoe", "card", "upcard", "stake"),
    [
        ((0, 0, 4, 0, 0, 0, 0, 3, 0, 2), 3, 10, 1),
        ((0, 0, 0, 0, 0, 0, 2, 2, 0, 2), 10, 8, 1),
        ((0, 0, 0, 4, 0, 0, 2, 0, 0, 3), 7, 4, 2),
        ((0, 0, 4, 0, 0, 0, 2, 0, 0, 3), 10, 10, 2),
    ],
)
def test_the_bound_is_both_stakes_of_every_void_round(shoe, card, upcard, stake):
    void = oracle_for(TWO_HANDS, shoe, void=True).void_rate(card, upcard)
    _, bound = split_and_bound(TWO_HANDS, Shoe(shoe), card, upcard)
    assert 0 < bound == pytest.approx(2 * stake * void)


def test_the_bound_is_more_where_one_hand_may_not_fit():
    """Every round is void and no hand doubles, so the stakes alone would make it 2."""
    _, bound = split_and_bound(TWO_HANDS, Shoe((0, 0, 4, 0, 3, 0, 0, 0, 0, 2)), 5, 3)
    assert bound > 2.1


@pytest.mark.parametrize(("count", "left"), [(0, 7), (-1, 7), (0, 6)])
def test_the_bound_holds_at_a_count(count, left):
    full = (0, 0, 0, 0, 0, 4, 0, 5, 0, 7)
    oracle = oracle_for(Rules(), dict(shoes_at(count + 1, left + 3, full)), void=True)
    ev, bound = split_and_bound(Rules(), CountedShoe(Shoe(full), count, left), 8, 10)
    assert 0 < abs(ev - oracle.evs([8, 8], 10)["split"]) <= bound


def test_a_split_that_seldom_empties_the_shoe_is_given_as_inexact():
    game, oracle = Game(shoe=RARELY_SHORT), oracle_for(Rules(), RARELY_SHORT, void=True)
    split = game.advise("9,9", "T").actions["split"].ev
    assert isinstance(split, float)
    assert 1e-4 < abs(split - oracle.evs([9, 9], 10)["split"]) <= TOLERANCE
    assert isinstance(game.edge(), float)


@pytest.mark.parametrize(
    "line",
    [
        "edge --shoe 0,0,0,0,0,0,0,0,0,6",
        "edge --shoe 0,0,0,0,0,0,0,0,0,6 --float",
        "edge --shoe 0,0,0,0,0,0,10,0,0,0 --rules free-bet",
        "edge --decks 1 --running-count 0 --cards-left 14",
        "chart --shoe 0,0,0,0,0,0,10,0,0,0",
        "ev --shoe 0,0,0,0,0,0,10,0,0,0",
        "outcomes --shoe 0,0,0,0,0,0,10,0,0,0",
        "risk --shoe 0,0,0,0,0,0,0,0,0,8 --bankroll 10 --bet 1 --rounds 10",
        "count removal --shoe 0,0,0,0,0,0,10,0,0,0",
        "count indices 2,2 vs 7 --decks 1 --cards-left 14",
    ],
)
def test_refusals(odds, line):
    assert "run the shoe out" in " ".join(odds.refusal(line).split())


def test_indices_say_which_pairs_were_cut_short():
    found = Game("SD").indices(18, "2,2 vs 6")
    assert found.cut_short == ("2,2 vs 6",)
    assert Game("SD").indices(26, "2,2 vs 6").cut_short == ()


def test_advice_says_that_the_split_is_left_out(odds):
    line = "advise 7,7 vs 7 --shoe 0,0,0,0,0,0,10,0,0,0"
    assert "Splitting is left out" in odds(f"{line} --explain")
    assert list(odds.json(line)["actions"]) == ["stand", "hit", "double"]


def test_half_a_deck_at_a_count_is_still_valued():
    assert Game("SD", running_count=0, cards_left=26, exact=False).edge() == pytest.approx(
        0, abs=0.02
    )

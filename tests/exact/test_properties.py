"""What must hold whatever the shoe and the rules."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import inf, perm, prod

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from odds import Game, OddsError, Rules, Shoe
from odds.exact.dealer.showdown import Dealer
from odds.exact.play.decisions import Decisions
from odds.exact.play.evaluator import Evaluator
from odds.exact.play.resplits import coefficients
from odds.exact.solver import Solver, opening
from odds.exact.weights.known import Weights
from odds.exact.weights.multisets import cards_of
from odds.game.hand import OPENING_HANDS
from odds.game.rulebook import DealerRule
from odds.game.strategy import optimal
from odds.game.strategy.cells import CELLS
from odds.game.strategy.rows import Pair
from tests.oracle import RanOut
from tests.samples import any_rules, deals, evs_of, oracle_for, small_shoes

FEW = settings(max_examples=max(settings().max_examples // 5, 8))
cards = st.integers(1, 10)
shoes = st.tuples(*[st.integers(0, 30)] * 9, st.integers(10, 120))


@given(shoes, cards, st.booleans())
def test_the_dealers_chances_sum_to_one(shoe, upcard, h17):
    assume(shoe[upcard - 1])
    chances = Game(Rules(h17=h17), shoe).dealer(upcard)
    assert sum(chances.values()) == 1
    assert min(chances.values()) >= 0


@given(shoes, cards)
def test_an_unseen_card_changes_nothing(shoe, upcard):
    assume(shoe[upcard - 1])
    left = Shoe(shoe).without([upcard])
    average = sum(
        Fraction(copies, left.size) * Game(shoe=shoe, seen=[card]).dealer(upcard)["bust"]
        for card, copies in enumerate(left.counts, 1)
        if copies
    )
    assert Game(shoe=shoe).dealer(upcard)["bust"] == average


@FEW
@given(shoes, any_rules)
def test_floats_agree_with_fractions(shoe, rules):
    rough = Game(rules, shoe, exact=False).edge()
    assert isinstance(rough, float)
    assert rough == pytest.approx(Game(rules, shoe).edge(), abs=1e-12)


@given(shoes, any_rules, cards)
def test_ruling_out_hopeless_splits_changes_nothing(shoe, rules, upcard):
    assume(shoe[upcard - 1])
    spot = Solver(rules, Shoe(shoe)).spot(upcard)
    in_full = Decisions(Evaluator(spot, optimal), OPENING_HANDS)
    assert list(opening(spot, optimal).best) == list(in_full.best)


def test_a_split_is_only_ruled_out_by_proof(monkeypatch):
    """With the guess made useless, the best case of the unlikely hands must carry the proof."""
    from odds.exact.play.splits import Splits

    expected = Game("SD").edge()
    monkeypatch.setattr(Splits, "unsplit_evs", lambda self: np.full(len(self.cards), -5.0))
    assert Game("SD").edge() == expected


@FEW
@given(small_shoes(), any_rules, st.sampled_from(["late", "early", "early-ten"]))
def test_surrender_never_lowers_the_optimal_ev(shoe, rules, surrender):
    without, offered = (Game(replace(rules, surrender=s), shoe) for s in ("none", surrender))
    assert offered.edge() <= without.edge()


@FEW
@given(small_shoes(), any_rules, st.randoms(use_true_random=True))
def test_without_splits_no_chart_beats_optimal(shoe, rules, random):
    game = Game(replace(rules, max_hands=1), shoe)
    basic = game.chart()
    cells = [cell for cell in CELLS if "p" not in cell.lower()]
    changed = basic | {place: random.choice(cells) for place in random.sample(list(basic), 40)}
    assert game.edge() <= game.edge(basic) <= game.edge(changed)


@pytest.mark.parametrize(("rules", "upcard"), [("SD H17 LS", 10), ("SD DSA RSA", 6), ("DD", 2)])
def test_no_single_cell_improves_basic_strategy(rules, upcard):
    game = Game(rules, exact=False)
    basic, spot = game.chart(), Solver(game.rules, game.shoe, exact=False).spot(upcard)

    def value(chart):
        decisions = opening(spot, chart)
        return decisions.best @ decisions.orders

    best = value(basic)
    for row, column in basic:
        if column == upcard and (isinstance(row, Pair) or 8 <= row.total <= 19):
            for cell in (
                ("S", "H", "Dh", "P")
                if isinstance(row, Pair)
                else ("S", "H", "Dh", "Ds", "Rh", "Rs")
            ):
                assert value(basic | {(row, upcard): cell}) <= best + 1e-15, (row, cell)


@pytest.mark.parametrize("decks", [1, 6, 7, 8, 11, 16, 25, 40, 100, 300, 1000])
def test_every_sum_fits_its_number_type(decks):
    """Trailing zero bits hide a guard that is a little too loose from any check of answers."""
    limits = {np.float64: 2 ** (np.finfo(float).nmant + 1), np.int64: np.iinfo(np.int64).max}
    shoe = Shoe.of(decks)
    for tier in Dealer(Weights(shoe, exact=True), 2, DealerRule(h17=True)).tiers:
        sums = Counter()
        for key, orders in zip(tier.hands.keys.tolist(), tier.hands.orders.tolist(), strict=True):
            drawn = Counter(cards_of(key))
            ways = prod(perm(shoe.counts[card - 1], copies) for card, copies in drawn.items())
            sums[drawn.total()] += 2 * orders * ways
        assert max(sums.values()) <= limits.get(tier.dtype, inf)


def test_the_coefficients_of_four_hands():
    unpaired, paired = coefficients(4, 5)
    assert list(unpaired) == [2, 4, 8, -12, 4]
    assert list(paired - unpaired) == [-2, -4, 6, -2, 0]


@given(st.lists(cards, min_size=3, max_size=9), st.booleans())
def test_tiny_shoes_are_refused_exactly_when_they_can_run_out(dealt, h17):
    shoe, rules = tuple(map(dealt.count, range(1, 11))), Rules(h17=h17, max_hands=1)
    upcard, *hand = dealt[:3]
    assume(sorted(hand) != [1, 10])
    try:
        expected = oracle_for(rules, shoe).evs(hand, upcard)
    except (RanOut, ValueError):
        with pytest.raises(OddsError, match="shoe"):
            Game(rules, shoe).advise(hand, upcard)
    else:
        assert evs_of(Game(rules, shoe).advise(hand, upcard)) == expected


@given(small_shoes(), any_rules, st.data())
def test_the_working_adds_up_to_the_ev(shoe, rules, data):
    hand, upcard = data.draw(deals(shoe, 2))
    game = Game(rules, shoe)
    evs = evs_of(game.advise(hand, upcard))
    for action, steps in game.explain(hand, upcard).items():
        if isinstance(evs[action], Fraction):
            assert sum(step.chance for step in steps) == 1
            assert sum(step.contribution for step in steps) == evs[action]

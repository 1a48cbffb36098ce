from fractions import Fraction

import pytest

from odds import Game, OddsError
from odds.counting.spread import read_spread
from odds.game.strategy.indices import read_decision
from tests.samples import evs_of

ILLUSTRIOUS_18 = {  # docs/published.md gives the source.
    "insurance": 3, "16 vs T": 0, "15 vs T": 4, "T,T vs 5": 5, "T,T vs 6": 5, "10 vs T": 4,
    "12 vs 3": 2, "12 vs 2": 4, "11 vs A": 1, "9 vs 2": 1, "10 vs A": 4, "9 vs 7": 4,
    "16 vs 9": 5, "13 vs 2": -1, "12 vs 4": 0, "12 vs 5": -1, "12 vs 6": -1, "13 vs 3": -2,
}  # fmt: skip


@pytest.fixture(scope="module")
def indices():
    return Game().indices(156).indices


def test_the_illustrious_18_appear(indices):
    found = {index.decision: float(index.true_count) for index in indices}
    assert {key: found[key] for key in ILLUSTRIOUS_18} == pytest.approx(ILLUSTRIOUS_18, abs=1)
    assert {index.decision for index in indices[:2]} == {"insurance", "16 vs T"}


def test_the_exact_evaluator_confirms_the_indices(indices):
    for index in indices[1:16]:
        games = (Game(running_count=index.running_count - step, cards_left=156) for step in (1, 0))
        assert [game.advise(*index.decision.split(" vs ")).best for game in games] == [
            index.below,
            index.play,
        ]


def test_the_insurance_index_is_where_a_third_of_the_cards_are_tens():
    (index,) = Game("DD", system="1,1,1,1,1,1,1,1,1,-2").indices(60, "insurance").indices
    # With 44 cards seen, a count of 11 leaves 21 tens in 60; one of 8 leaves 20, an exact tie.
    assert (index.running_count, index.below, index.play) == (11, "decline", "insure")


def test_effects_of_removal():
    game = Game("SD nDAS SP2")
    removal = game.removal()
    assert removal.effects["5"] == Fraction(10623073522060276, 1433188892295785625)
    assert removal.correlations["Hi-Lo"] == pytest.approx(0.97, abs=0.01)
    assert removal.insurance_correlations["Hi-Lo"] == pytest.approx(0.76, abs=0.001)


def test_effects_of_removal_on_a_decision():
    removal, less = Game().removal("T,6", "T"), evs_of(Game(seen="5").advise("T,6", "T"))
    assert removal.plays == ("hit", "stand")
    assert removal.value + removal.effects["5"] == less["hit"] - less["stand"]


def test_true_counts_are_floored_and_the_first_bet_covers_the_rest():
    spread = read_spread("3:8, 1:1; 2=4")
    assert [spread.bet(count) for count in (-5, 1, 2, 3, 9)] == [1, 1, 4, 8, 8]


def test_surrender_does_not_hide_the_index_of_longer_hands():
    found = Game("LS").indices(156, "16 vs T").indices
    assert {(each.running_count, each.play, each.without_surrender) for each in found} == {
        (-9, "surrender", False),
        (2, "stand", True),
    }


@pytest.mark.slow
@pytest.mark.parametrize("takes", ["OBO H17", "BB+1"])
def test_a_split_that_a_natural_spares_is_not_skipped(takes):
    game = Game(f"SP2 {takes}")
    (index,) = game.indices(156, "8,8 vs A").indices
    found = {(each.decision, each.running_count, each.play) for each in game.indices(156).indices}
    assert ("8,8 vs A", index.running_count, "split") in found


def test_the_splits_that_are_skipped_hold_no_index(indices):
    for decision in ("A,A vs A", "8,8 vs 7", "T,T vs 8", "4,4 vs 4", "7,7 vs 8"):
        in_full = Game().indices(156, decision).indices
        assert {(each.running_count, each.play) for each in in_full} == {
            (each.running_count, each.play) for each in indices if each.decision == decision
        }


def test_an_unbalanced_or_fractional_count_is_searched_around_its_own_zero():
    (ko,) = Game(system="KO").indices(208, "insurance").indices
    (halves,) = Game("SD", system="halves").indices(26, "12 vs 4").indices
    assert (ko.running_count, ko.true_count) == (1, Fraction(13, 4))
    for count, play in ((halves.running_count - 0.5, "hit"), (halves.running_count, "stand")):
        game = Game("SD", running_count=count, cards_left=26, system="halves")
        assert game.advise(12, 4).best == play


@pytest.mark.parametrize("spread", ["", "1", "1:1,1:2", "1:-1", "1:0", "0.5:1", "1:1e999999999"])
def test_bad_spreads_are_refused(spread):
    with pytest.raises(OddsError, match="spread"):
        read_spread(spread)


def test_two_cards_name_the_index_of_their_total():
    typed = ["A7 vs 2", "T,6 v K", "20 vs 6", "88 vs A"]
    assert list(map(read_decision, typed)) == ["soft 18 vs 2", "16 vs T", "T,T vs 6", "8,8 vs A"]

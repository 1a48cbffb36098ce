"""Strategies that users write as functions."""

from fractions import Fraction

import pytest

from odds import Game, OddsError, Rules

SHOE = "0,4,3,2,0,0,0,0,0,8"
HIT_OR_STAND = Rules(max_hands=1, double="none")


def stand_on_long_sixteens(rules, hand, upcard, legal):
    stands = hand.total >= 17 or (hand.total == 16 and len(hand.cards) >= 4)
    return ("stand",) if stands else ("hit",)


def test_a_function_is_asked_about_every_hand():
    """The figure is from dealing this shoe card by card."""
    assert Game(HIT_OR_STAND, SHOE).edge(stand_on_long_sixteens) == Fraction(11498, 58905)


def test_one_play_is_as_good_as_a_tuple():
    game = Game(HIT_OR_STAND, SHOE)
    assert game.edge(lambda r, hand, u, legal: "hit" if hand.total < 17 else "stand") == game.edge(
        "mimic"
    )


@pytest.mark.parametrize("answer", ["double", ("hit", "split"), (), None, "fold", 3])
def test_an_illegal_answer_is_refused(answer):
    with pytest.raises(OddsError, match="legal plays are stand, hit"):
        Game(HIT_OR_STAND, SHOE).edge(lambda *_: answer)


def test_a_function_may_change_its_mind_between_questions():
    game, limit = Game(HIT_OR_STAND, SHOE), [17]

    def draw_to_the_limit(rules, hand, upcard, legal):
        return "hit" if hand.total < limit[0] else "stand"

    before, limit[0] = game.edge(draw_to_the_limit), 12
    assert before == game.edge("mimic") != game.edge(draw_to_the_limit)


def test_a_first_play_is_never_asked_for_without_its_legal_plays():
    def surrender_fourteen(rules, hand, upcard, legal):
        return "surrender" if (hand.total, len(hand.cards)) == (14, 2) else legal

    game = Game(Rules(max_hands=1, surrender="late"), SHOE)
    assert game.edge(surrender_fourteen) > game.edge()

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from odds import Game, Rules
from odds.game.count import HI_LO
from odds.game.hand import Total
from odds.game.strategy.indices import IndexPlay, IndexPlays
from odds.trainer.drills import Practice
from odds.trainer.drills.counts import Countdown, TrueCounts
from odds.trainer.drills.decisions import FirstDecisions
from odds.trainer.drills.indices import IndexDrill
from tests.samples import evs_of


def test_close_and_missed_decisions_come_more_often():
    practice, random = Practice(FirstDecisions(Rules(decks=None))), Random(1)
    dealt = Counter(practice.deal(random).name for _ in range(4000))
    assert dealt["T,6 vs T"] > 5 * dealt["T,9 vs 7"]
    missed = practice.drill.deal(random, "T,9 vs 7")
    assert practice.answer(missed, "hit").verdict.cost > 0
    assert [practice.deal(random).name for _ in range(100)].count(missed.name) > 15
    assert practice.answer(missed, "stand").mark.right
    assert practice.missed
    practice.answer(missed, "stand")
    assert not practice.missed


@pytest.mark.parametrize("rules", ["spanish-21", "switch"])
def test_a_variant_is_marked_as_it_is_advised_for_the_cards_shown(rules):
    drill, random = FirstDecisions(Rules.parse(rules)), Random(2)
    for exercise in (drill.deal(random, None) for _ in range(5)):
        typed = " and ".join(",".join(c.rank + c.suit for c in hand) for hand in exercise.hands)
        advice = Game(rules).advise(typed, exercise.dealer[0].rank)
        assert exercise.situation.values == evs_of(advice)
        assert drill.mark(exercise, advice.best).mark.right


def test_surrender_does_not_hide_an_index_from_the_drill():
    plays = IndexPlays((IndexPlay(Total(16), 10, "stand", 0),))
    drill, random = IndexDrill(Rules.parse("6D LS"), HI_LO, plays), Random(0)
    for exercise in (drill.deal(random, None) for _ in range(20)):
        assert len(exercise.hands[0]) == 3
        assert exercise.right == ("stand" if int(exercise.facts["True count"]) >= 0 else "hit")


def test_the_counts_that_the_drills_want():
    random = Random(0)
    for _ in range(20):
        deck = (drill := Countdown(Rules(), HI_LO)).deal(random, None)
        count = sum((card.rank in "23456") - (card.rank in "TJQKA") for card in deck.stream)
        assert [drill.mark(deck, str(count + off)).mark.right for off in (0, 1)] == [True, False]
        asked = (drill := TrueCounts(Rules(), HI_LO)).deal(random, None)
        running, decks = map(Fraction, asked.facts.values())
        assert drill.mark(asked, f" {running // decks:+} ").mark.right
        assert not drill.mark(asked, "").mark.right


def test_drills_in_the_terminal(odds):
    found = odds.json("drill true-count --seed 1 --rounds 3", "x\n99\n99\n99\n")
    assert (found["counts"], found["right"]) == (3, 0)
    assert "cards in" in odds("drill countdown --rounds 1", "0\n")
    assert "does not balance" in odds.refusal("drill true-count --system KO")
    assert "index plays" in odds.refusal("drill countdown --indices i18")


@pytest.mark.parametrize("rules", ["infinite deck, ES", "infinite deck, ES, surrender any cards"])
def test_an_early_surrender_is_marked_before_the_peek(rules):
    exercise = FirstDecisions(Rules.parse(rules)).deal(Random(0), "T,4 vs A")
    assert exercise.situation.values == evs_of(Game(rules).advise("T,4", "A"))

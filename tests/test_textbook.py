"""The plain recursion, through the games that run on it."""

import doctest
from fractions import Fraction

import pytest

from odds import Game, OddsError, Rules, recursion, textbook
from odds.textbook import Textbook
from tests.altered import Definition
from tests.oracle import Oracle
from tests.samples import WITH_LOW_CARDS, evs_of

SNACKJACK = {"deck": {1: 2, 2: 2, 3: 4}, "target": 7, "ace": 4, "dealer_stands_on": 6}


class Plain(Textbook):
    """A subclass is always worked out by the recursion."""


@pytest.mark.parametrize("module", [recursion, textbook])
def test_the_examples_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    ("decks", "ev"), [(1, "27/140"), (2, "12248/75075"), (39, "220204549189/1580689046285")]
)
def test_snackjack(decks, ev):
    """The game is from Ethier and Lee, arXiv:1906.01220."""
    assert Textbook(**SNACKJACK, decks=decks, split=True).ev() == Fraction(ev)


def test_snackjacks_dealer():
    """By hand: under a 3, two of the seven cards make a natural, and three make 6 at once."""
    chances = Textbook(**SNACKJACK).dealer(3)
    assert list(chances) == ["6", "7", "blackjack", "bust"]
    assert (chances["blackjack"], sum(chances.values())) == (Fraction(2, 7), 1)
    assert chances[6] == chances["6"] == Fraction(3, 7) + Fraction(2, 7) * Fraction(2, 6)


def test_the_recursion_equals_dealing_card_by_card():
    game = Plain(dict(enumerate(WITH_LOW_CARDS, 1)), blackjack_pays="6:5")
    oracle = Oracle(WITH_LOW_CARDS, max_hands=1, blackjack_pays=Fraction(6, 5))
    assert game.ev() == oracle.ev()
    assert game.evs((3, 5), 10) == oracle.evs((3, 5), 10)
    assert game.dealer(1) == oracle.dealer(1)


@pytest.mark.parametrize("decks", [1, 6, None])
def test_the_evaluator_equals_the_recursion_on_whole_decks(decks):
    game = Game(Rules(decks=decks, max_hands=1))
    evs = evs_of(game.advise("T,6", "T"))
    assert Plain(decks=decks).evs("T,6", "T") == Textbook(decks=decks).evs((6, 10), 10) == evs
    assert Definition(game.rules, game.shoe.counts, decks is None).evs((6, 10), 10) == evs


def test_the_default_game_is_answered():
    assert Textbook().ev() == -Game("SD, no split").edge()


def test_a_subclass_changes_one_rule():
    class TiesLose(Textbook):
        def showdown(self, total, dealer_total):
            return 1 if total > dealer_total else -1

    game = TiesLose(dict(enumerate(WITH_LOW_CARDS, 1)))
    assert game.ev() == Oracle(WITH_LOW_CARDS, max_hands=1, ties="lose").ev()


def test_nothing_is_kept_after_a_question():
    recursion.forget()
    Textbook(**SNACKJACK).ev()
    assert recursion.dealer.cache_info().currsize == recursion.best.cache_info().currsize == 0


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: Plain().ev(), "too large"),
        (lambda: Textbook(target=100, dealer_stands_on=90, decks=None).ev(), "too large"),
        (lambda: Textbook({1: 2, 2: 3}, target=7, ace=4, dealer_stands_on=6).ev(), "run out"),
        (lambda: Textbook(**SNACKJACK).evs((1, 1), 1), "the shoe has 2"),
        (lambda: Textbook(**SNACKJACK).evs((3, 3, 3), 1), "bust"),
        (lambda: Textbook(**SNACKJACK).dealer(9), "the shoe has 0"),
        (lambda: Textbook(target=7), "ace must be"),
        (lambda: Textbook(deck=[1, 2]), "how many"),
        (lambda: Textbook(decks=0), "decks"),
    ],
)
def test_refusals(ask, words):
    with pytest.raises(OddsError, match=words):
        ask()

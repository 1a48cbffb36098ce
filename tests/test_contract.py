"""Under an altered rulebook, each engine equals the definition or refuses."""

from fractions import Fraction
from functools import cache

import pytest

from odds import Game, Rules
from odds.dealing.cards import DECK
from odds.dealing.choose import choice_of
from odds.dealing.round import Round
from odds.game.declarations import DECLARATIONS
from odds.game.hand import HIT, STAND, outcome_name
from odds.game.rulebook import Rulebook, UnfollowedError
from odds.game.strategy import mimic
from tests.altered import ALTERED, Definition
from tests.samples import HOUSE_OPTIONS, OPTIONS, evs_of

SHOE = (2, 0, 0, 0, 2, 3, 0, 0, 0, 12)
TINY = (2, 0, 0, 0, 0, 3, 0, 0, 0, 12)
SETTINGS = {"peek": {}, "no peek": {"peek": "none", "double_any_cards": True, "doubles": 2}}
every_book = pytest.mark.parametrize("book", ALTERED)
with_and_without_peek = pytest.mark.parametrize("settings", SETTINGS)


@cache
def altered(book, settings="peek"):
    """The rules, and their definition on the small shoe."""
    rules = ALTERED[book](max_hands=1, **SETTINGS[settings])
    return rules, Definition(rules, SHOE)


def test_each_alteration_changes_the_game():
    for book in ALTERED:
        assert any(
            altered(book, name)[1].ev() != Definition(Rules(max_hands=1, **own), SHOE).ev()
            for name, own in SETTINGS.items()
        ), book


@every_book
@with_and_without_peek
def test_the_evaluator(book, settings):
    rules, definition = altered(book, settings)
    game = Game(rules, SHOE)
    assert -game.edge() == definition.ev() == game.outcomes().ev
    assert sum(net * chance for net, chance in game.outcomes().net.items()) == definition.ev()
    for upcard in (1, 6, 10):
        chances = {outcome_name(score): p for score, p in definition.dealer(upcard).items()}
        assert {name: p for name, p in game.dealer(upcard).items() if p} == chances
        for hand in ((5, 6), (6, 10), (1, 6), (1, 6, 6), (10, 10), (1, 10)):
            evs = definition.evs(hand, upcard)
            assert evs_of(game.advise(hand, upcard)) == evs
            working = game.explain(hand, upcard)
            assert {p: sum(step.contribution for step in working[p]) for p in working} == evs


class OutOfCards(Exception):
    pass


def dealt_out(rules, strategy, drawn=()):
    """The EV of a round of real cards, over every order in which the tiny shoe can deal them."""
    waiting = [next(card for card in DECK if card.value == value) for value in reversed(drawn)]

    def draw():
        if not waiting:
            raise OutOfCards
        return waiting.pop()

    try:
        round_ = Round(rules, draw)
        while round_.turn:
            round_.act(choice_of(strategy, round_))
        return round_.net()
    except OutOfCards:
        left = {card: n - drawn.count(card) for card, n in enumerate(TINY, 1)}
        return sum(
            Fraction(n, sum(left.values())) * dealt_out(rules, strategy, (*drawn, card))
            for card, n in left.items()
            if n
        )


def bold(rules, hand, upcard, legal):
    """Splits and doubles freely, so that every kind of bet meets every outcome."""
    wanted = ["split", *(["double"] if hand.total < 13 else []), STAND, HIT]
    return (next(play for play in wanted if play in legal),)


@every_book
@pytest.mark.parametrize("peek", ["all", "none"])
def test_real_cards_and_the_evaluator_agree_on_splits(book, peek):
    rules = ALTERED[book](max_hands=2, peek=peek, split_aces="hit")
    assert dealt_out(rules, bold) == -Game(rules, TINY).edge(bold)


@every_book
def test_charts_and_named_strategies_keep_to_the_legal_plays(book):
    rules = altered(book)[0]
    game, definition = Game(rules, TINY), Definition(rules, TINY)
    assert -game.edge(game.chart()) == -game.edge("basic") <= definition.ev()
    assert -game.edge("never-bust") <= definition.ev()
    assert -game.edge("mimic") == dealt_out(rules, mimic)
    assert -game.edge("basic") == dealt_out(rules, game.chart())


class HitsAfterDoubling(Rulebook):
    def plays(self, hand, upcard, hands=1):
        return (STAND, HIT) if hand.bet.doubles else super().plays(hand, upcard, hands)


class SplitSixesStand(Rulebook):
    def plays(self, hand, upcard, hands=1):
        return (STAND,) if hand.bet.split_card == 6 else super().plays(hand, upcard, hands)


@pytest.mark.parametrize("book", [HitsAfterDoubling, SplitSixesStand])
def test_the_evaluator_refuses_what_it_cannot_follow(book):
    with pytest.raises(UnfollowedError):
        Game(type("Odd", (Rules,), {"book": book})(), SHOE).edge()


def test_every_declared_rule_is_in_the_samples():
    """Decks come with the shoe, and Switch has a sampler of its own."""
    sampled = OPTIONS | HOUSE_OPTIONS
    assert {*sampled, "decks", "switch"} == set(DECLARATIONS)
    for name, values in sampled.items():
        rule = DECLARATIONS[name]
        assert set(rule.choices[1:]) <= set(map(str, values)), name

"""Under an altered rulebook, each engine equals the definition or refuses."""

from fractions import Fraction
from functools import cache

import pytest

from odds import Game, Rules, Shoe, evaluate_shoes
from odds.analysis.position import Position
from odds.batch import lanes
from odds.batch.evaluate import LONG
from odds.counting.counter import Seating
from odds.counting.model.facing import Habits, facings
from odds.counting.model.lattice import Lattice
from odds.counting.model.measures import Means
from odds.dealing.cards import DECK
from odds.dealing.choose import choice_of
from odds.dealing.round import Round
from odds.exact import Solver
from odds.game.count import HI_LO
from odds.game.declarations import DECLARATIONS
from odds.game.hand import BUST, HIT, STAND, Hand, outcome_name
from odds.game.rulebook import Rulebook, UnfollowedError, rulebook
from odds.game.strategy import mimic, optimal
from odds.support import fast
from odds.symbolic.formulas import play_ratio
from odds.symbolic.variables import TEN_DENSITY
from tests.altered import ALTERED, Definition
from tests.samples import HOUSE_OPTIONS, OPTIONS, evs_of
from tests.simulation.test_kernel import assert_deals_alike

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


@every_book
@with_and_without_peek
def test_chances(book, settings):
    rules, definition = altered(book, settings)
    game = Game(rules, SHOE)
    assert game.chance(mean="net", by="total,dealer_total").mean == definition.ev()
    busts = game.chance("dealer_bust", given="upcard == 6").chance
    assert busts == definition.dealer(6)[BUST]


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
    game, ev = Game(rules, TINY), dealt_out(rules, bold)
    assert ev == -game.edge(bold) == game.chance(mean="net", by="net", strategy=bold).mean


@every_book
def test_charts_and_named_strategies_keep_to_the_legal_plays(book):
    rules = altered(book)[0]
    game, definition = Game(rules, TINY), Definition(rules, TINY)
    assert -game.edge(game.chart()) == -game.edge("basic") <= definition.ev()
    assert -game.edge("never-bust") <= definition.ev()
    assert -game.edge("mimic") == dealt_out(rules, mimic)
    assert -game.edge("basic") == dealt_out(rules, game.chart())


@pytest.mark.skipif(not fast.available(), reason="the extra 'fast' is not installed")
@pytest.mark.slow
@every_book
def test_the_lanes_follow_or_leave_the_shoe_to_the_evaluator(book):
    """They leave a shoe in which two plays tie, so they are given two."""
    shoes = [Shoe((1, 0, 0, 0, 7, 9, 0, 0, 0, 23)), Shoe((3, 0, 0, 0, 0, 9, 0, 0, 5, 23))]
    evs = lanes.evs(rules := altered(book)[0], optimal, shoes, exact=True)
    assert bool(evs) == (book not in ("SparesDoubles", "BustsTie", "PeekTakesHalf"))
    assert evs == {shoe: Definition(rules, shoe.counts).ev() for shoe in evs}
    splitting = ALTERED[book](max_hands=2, peek="none")
    assert set(evaluate_shoes([TINY] * LONG, splitting)) == {-Game(splitting, TINY).edge()}


@every_book
@with_and_without_peek
def test_the_formulas(book, settings):
    rules, shoe = altered(book, settings)[0], Shoe.of(None)
    position = Position(Solver(rules, shoe), Hand.of((10, 4)), 10)
    evs = Definition(rules, shoe.counts, infinite=True).evs((10, 4), 10)
    for play in {*evs, *position.evs}:
        formula = play_ratio(TEN_DENSITY, position, play).expression()
        assert formula.subs("p", Fraction(4, 13)) == evs[play]


@every_book
@with_and_without_peek
def test_the_counting_model(book, settings):
    """In a large shoe it forgets little, so it is near the definition before any anchoring."""
    rules = altered(book, settings)[0]
    shoe = Shoe(tuple(500 * copies for copies in SHOE))
    lattice = Lattice(shoe, HI_LO.begun_on(shoe), 1)
    played = facings(Means(lattice, rulebook(rules)), Habits(), {})
    modelled = sum(facing.round()[0, lattice.top] for facing in played)
    assert modelled == pytest.approx(Definition(rules, SHOE, infinite=True).ev(), abs=5e-4)


@pytest.mark.slow
@every_book
def test_the_simulator_deals_as_real_cards_are_dealt(book):
    """A peek under the ace alone lets some naturals end the round, and others meet played hands."""
    assert_deals_alike(ALTERED[book](decks=1, peek="ace"), "Hi-Lo", Seating(3), 0.5)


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

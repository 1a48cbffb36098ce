from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from odds import Game, OddsError, Rules, Shoe
from odds.dealing.cards import DECK
from odds.dealing.table import Table
from odds.exact.solver import Solver
from odds.game.count import HI_LO
from odds.trainer.drill import Drill
from odds.trainer.seats import Seat
from odds.trainer.session import Session
from tests.samples import any_rules, evs_of, oracle_for

CHOICES = ["stand", "hit", "double", "split", "surrender", "insure", "decline", "play on", "fold"]


def session_of(rules, seed, seats=1, cut=39):
    players = [Seat(str(at), Fraction(9), Fraction(3)) for at in range(seats)]
    return Session(rules, players, seed, cut, HI_LO)


def owed(round_, place):
    """A seat's result in bets, settled by the oracle's rules and not by the package's."""
    oracle = oracle_for(round_.rules, (1,) * 10)
    dealer = [card.value for card in round_.dealer.cards]
    net = (1 if sorted(dealer) == [1, 10] else Fraction(-1, 2)) if place in round_.insured else 0
    for box in round_.seats[place]:
        cards = [card.value for card in box.cards]
        pair = cards[0] if len(round_.seats[place]) > 1 else None
        action = "surrender" if box.surrendered else "stand"
        net += box.stake * oracle.settle(cards, dealer, action, pair)
    return net


class AnyInput(RuleBasedStateMachine):
    """Random legal and illegal input makes and loses no card and no coin."""

    @initialize(
        rules=any_rules, seed=st.integers(0, 999), seats=st.integers(1, 3), cut=st.integers(1, 51)
    )
    def sit_down(self, rules, seed, seats, cut):
        self.session = session_of(Rules(**rules.settings() | {"decks": 1}), seed, seats, cut)
        self.round, self.house, self.total = None, 0, 9 * seats

    @precondition(lambda self: not self.round and self.session.solvent)
    @rule(bet=st.fractions(-2, 12, max_denominator=4))
    def bet_and_deal(self, bet):
        for seat in self.session.solvent:
            if 1 <= bet <= seat.coins:
                self.session.place_bet(seat, bet)
            else:
                with pytest.raises(OddsError):
                    self.session.place_bet(seat, bet)
                self.session.place_bet(seat, Fraction(1))
        self.round = self.session.deal()

    @precondition(lambda self: self.round and self.round.turn)
    @rule(choice=st.sampled_from(CHOICES), legal=st.integers(0, 4))
    def act(self, choice, legal):
        if choice not in self.round.choices:
            with pytest.raises(OddsError):
                self.round.act(choice)
            choice = self.round.choices[legal % len(self.round.choices)]
        self.session.act(self.round, self.round.turn, choice, {})

    @precondition(lambda self: self.round and not self.round.turn)
    @rule()
    def settle(self):
        self.house -= sum(s.bet * owed(self.round, at) for at, s in enumerate(self.session.playing))
        self.session.settle(self.round)
        self.round = None

    @precondition(lambda self: not self.round and not self.session.solvent)
    @rule()
    def buy_in(self):
        self.session.seats[0].coins += 9
        self.total += 9

    @invariant()
    def every_card_is_in_one_place(self):
        boxes = (
            [self.round.dealer, *(b for seat in self.round.seats for b in seat)]
            if self.round
            else []
        )
        assert Counter(self.session.shoe.cards) == Counter(DECK)
        assert Counter(card for box in boxes for card in box.cards) == Counter(
            self.session.shoe.on_table
        )

    @invariant()
    def every_coin_is_in_one_place(self):
        assert sum(seat.coins for seat in self.session.seats) + self.house == self.total
        assert min(seat.coins for seat in self.session.seats) >= 0


TestAnyInput = AnyInput.TestCase
TestAnyInput.settings = settings(stateful_step_count=120)


def first_decision(seed):
    session = session_of(Rules.parse("SD"), seed)
    return session, session.deal()


def test_the_coach_values_the_cards_really_left():
    session, round_ = first_decision(2)
    seen = []
    while round_.turn:
        round_.act("stand")
    seen += [card.value for card in session.shoe.on_table]
    session.settle(round_)
    round_ = session.deal()
    advice = Game("SD", seen=seen).advise(round_.turn.hand.cards, round_.upcard)
    assert session.values(round_, round_.turn) == evs_of(advice)


def test_the_coach_and_the_count_never_look_at_the_hole_card():
    session, round_ = first_decision(3)
    before = session.values(round_, round_.turn), session.count(round_)
    hole, cards = round_.dealer.cards[1], session.shoe.cards
    other = next(card for card in cards if HI_LO.count([card.value]) != HI_LO.count([hole.value]))
    first, second = cards.index(hole), cards.index(other)
    cards[first], cards[second], round_.dealer.cards[1] = other, hole, other
    round_.dealer.held = Table(session.rules).no_cards.plus(round_.upcard).plus(other.value)
    assert (session.values(round_, round_.turn), session.count(round_)) == before


def test_the_drill_favours_close_and_missed_decisions():
    drill = Drill(Solver(Rules(decks=None), Shoe.of(None)), seed=1)
    dealt = Counter((str(hand), upcard) for hand, upcard in (drill.deal() for _ in range(20_000)))
    assert dealt["T,6", 10] > 5 * dealt["T,9", 7]
    missed = next(d for d in drill.values if (str(d.hand), d.upcard) == ("T,9", 7))
    assert drill.answer(missed, "hit") > 0
    assert [drill.deal() for _ in range(100)].count(missed) > 15
    assert drill.answer(missed, "stand") == drill.answer(missed, "stand") == 0
    assert not drill.missed

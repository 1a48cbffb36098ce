from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from odds import Game, OddsError, Rules
from odds.dealing.cards import cards_of
from odds.game.count import HI_LO
from odds.trainer.felt import felt
from odds.trainer.session import Session, TableTerms
from odds.trainer.situation import Situation
from tests.samples import any_rules, evs_of, oracle_for

CHOICES = ["stand", "hit", "double", "split", "surrender", "insure", "rescue", "switch", "fold"]
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
VARIANTS = ["spanish-21", "free-bet", "double-exposure", "switch", "super-fun-21"]


def session_of(rules, seed, players=1, cut=39, coins=9, bet=3):
    terms = TableTerms(rules, Fraction(coins), Fraction(bet), cut)
    return Session(terms, [terms.player(str(at)) for at in range(players)], Random(seed))


def owed(round_, seat):
    """A seat's result in bets, settled by the oracle's rules and not by the package's."""
    oracle = oracle_for(round_.rules, (4,) * 9 + (12 if round_.rules.spanish_deck else 16,))
    dealer = [card.value for card in round_.dealer.cards]
    insurance = (1 if sorted(dealer) == [1, 10] else Fraction(-1, 2)) * (1 + round_.rules.switch)
    net = insurance if seat in round_.insured else 0
    for box in round_.seats[seat]:
        bet, suits = box.hand.bet, {card.suit for card in box.cards}
        net += oracle.settle(
            [card.value for card in box.cards],
            dealer,
            "surrender" if box.surrendered else "rescue" if box.rescued else "stand",
            bet.split_card,
            suit=SUITS[suits.pop()] if len(suits) == 1 else None,
            doubled=bet.doubles,
            free=bet.won - bet.risked,
            switched=bet.switched,
        )
    return net


class AnyInput(RuleBasedStateMachine):
    """Random legal and illegal input makes and loses no card and no coin."""

    @initialize(
        rules=any_rules | st.sampled_from(VARIANTS).map(Rules.parse),
        seed=st.integers(0, 999),
        players=st.integers(1, 2),
        cut=st.integers(1, 47),
    )
    def sit_down(self, rules, seed, players, cut):
        self.session = session_of(Rules(**rules.settings() | {"decks": 1}), seed, players, cut)
        self.house, self.total = 0, 9 * players

    def _book_if_over(self):
        session = self.session
        if session.round and not session.turn:
            self.house -= sum(s.bet * owed(session.round, at) for at, s in enumerate(session.seats))

    @precondition(lambda self: not self.session.turn and self.session.solvent)
    @rule(bet=st.fractions(-2, 12, max_denominator=4), hands=st.integers(0, 4))
    def bet_and_deal(self, bet, hands):
        for player in self.session.solvent:
            bets = hands * (1 + self.session.rules.switch)
            if 1 <= hands <= 3 and bet >= 1 and bet * bets <= player.coins:
                self.session.place_bet(player, bet, hands)
            else:
                with pytest.raises(OddsError):
                    self.session.place_bet(player, bet, hands)
                self.session.place_bet(player, Fraction(1))
        self.session.deal()
        self._book_if_over()

    @precondition(lambda self: self.session.turn)
    @rule(choice=st.sampled_from(CHOICES), legal=st.integers(0, 4))
    def act(self, choice, legal):
        if choice not in (choices := self.session.choices):
            with pytest.raises(OddsError):
                self.session.act(choice)
            choice = choices[legal % len(choices)]
        self.session.act(choice)
        self._book_if_over()

    @precondition(lambda self: not self.session.turn and not self.session.solvent)
    @rule()
    def buy_in(self):
        self.session.players[0].coins += 9
        self.total += 9

    @invariant()
    def every_card_is_in_one_place(self):
        session, round_ = self.session, self.session.round
        boxes = [round_.dealer, *round_.boxes] if session.turn else []
        deck = cards_of(session.terms.shoe, session.rules.spanish_deck)
        assert Counter(session.shoe.cards) == Counter(deck)
        assert Counter(c for box in boxes for c in box.cards) == Counter(session.shoe.on_table)

    @invariant()
    def every_coin_is_in_one_place(self):
        players = self.session.players
        assert sum(player.coins for player in players) + self.house == self.total
        assert all(player.coins >= self.session.at_stake(player) >= 0 for player in players)


TestAnyInput = AnyInput.TestCase
TestAnyInput.settings = settings(stateful_step_count=80)


def test_the_coach_values_the_cards_really_left():
    session = session_of(Rules.parse("SD"), 2)
    session.deal()
    while session.turn:
        session.stand()
    seen = [
        card.value for box in (session.round.dealer, *session.round.boxes) for card in box.cards
    ]
    session.deal()
    round_, box = session.asked
    advice = Game("SD", seen=seen).advise(box.hand.cards, round_.upcard)
    assert Situation.at(session).values == evs_of(advice)
    assert Situation.at(session).seen == sorted(seen)


def test_nothing_shown_or_advised_depends_on_the_hole_card():
    def known():
        return Situation.at(session), session.tally(), felt(session, session.players[0])

    session = session_of(Rules.parse("SD"), 3)
    session.deal()
    before, dealer, cards = known(), session.round.dealer, session.shoe.cards
    upcard, hole = dealer.cards
    other = next(card for card in cards if HI_LO.count([card.value]) != HI_LO.count([hole.value]))
    first, second = cards.index(hole), cards.index(other)
    cards[first], cards[second] = other, hole
    dealer.restart(dealer.hand.bet, upcard, other)
    assert known() == before


def test_a_round_that_empties_the_shoe_is_void():
    session = session_of(Rules.parse("switch 1D"), 1, players=7, coins=100)
    session.deal()
    while session.turn:
        session.act("hit" if "hit" in session.choices else session.choices[-1])
    assert (session.round, session.shuffled) == (None, True)
    assert {player.coins for player in session.players} == {100}

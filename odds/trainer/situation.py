"""One decision as its player sees it, and what each choice is worth."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from odds.analysis.position import Position, insurance_ev
from odds.analysis.switch_advice import TwoHands
from odds.dealing.procedure import INSURANCE_BET
from odds.dealing.round import DECLINE, INSURE, PLAY_ON
from odds.exact import Solver
from odds.game.cards import CARDS, Card, Number, zero_like
from odds.game.hand import FIRST_BET, SURRENDER, SWITCH, Hand, Upcard, shown
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.support.errors import OddsError
from odds.trainer.session import Session


def shoe_of(rules: Rules, cards: list[Card]) -> Shoe:
    """These cards as a shoe, unless the game's is infinite."""
    full, counts = rulebook(rules).shoe, Counter(cards)
    return full if full.infinite else Shoe(tuple(counts[card] for card in CARDS))


@dataclass(frozen=True)
class Situation:
    """It holds no card that the player has not seen, so no advice can depend on one."""

    rules: Rules
    shoe: Shoe
    """The unseen cards, with those of the question put back."""
    hand: Hand
    upcard: Upcard
    choices: tuple[str, ...]
    bet: Fraction = Fraction(1)
    split_hands: int = 1
    """How many hands have come of this one's first bet."""
    dealt: tuple[Card, ...] = ()
    """Both hands' cards in the order they lie, where the question is whether to switch."""
    just_dealt: bool = False
    """Whether nothing has happened yet, so that an early surrender is one of the plays."""
    which: str = ""
    """Where the player holds several hands, the one that is meant, such as `hand 2 of 3`."""

    @staticmethod
    def at(session: Session) -> "Situation":
        (round_, box), choices = session.asked, session.choices
        both = round_.seats[box.seat] if SWITCH in choices else []
        dealt = tuple(card.value for each in both for card in each.cards)
        asked = [*(dealt or box.hand.cards), *shown(round_.upcard)]
        asked += [box.split_card] if box.split_card else []
        shoe, bet = shoe_of(session.rules, session.unseen() + asked), session.seats[box.seat].bet
        own = [
            each
            for seat, boxes in zip(session.seats, round_.seats, strict=True)
            for each in boxes
            if seat.player is session.turn
        ]
        place = next(at for at, each in enumerate(own, 1) if each is box)
        meant = f"hands {place} and {place + 1}" if both else f"hand {place}"
        which = f"{meant} of {len(own)}" if len(own) > max(len(both), 1) else ""
        return Situation(
            session.rules,
            shoe,
            box.hand,
            round_.upcard,
            choices,
            bet,
            round_.split_hands,
            dealt,
            which=which,
        )

    @property
    def seen(self) -> list[Card]:
        """The cards that are gone from the shoe, besides those of the question."""
        full = rulebook(self.rules).shoe
        gone = (was - left for was, left in zip(full.counts, self.shoe.counts, strict=True))
        return [card for card, copies in zip(CARDS, gone, strict=True) for _ in range(copies)]

    @cached_property
    def values(self) -> dict[str, Number]:
        """The EV of each choice in bets, or nothing if too few cards are left to tell."""
        try:
            evs = self._evs()
        except OddsError:
            return {}
        return {choice: evs[choice] for choice in self.choices}

    def _rules_now(self) -> Rules:
        rules, book = self.rules, rulebook(self.rules)
        if self.hand.bet.split_card:  # The evaluator allows for one other split hand.
            rules = replace(rules, max_hands=rules.max_hands + 2 - self.split_hands)
        before_peek = self.just_dealt or PLAY_ON in self.choices
        if book.surrenders_early and book.peeks(self.upcard) and not before_peek:
            rules = replace(rules, surrender="none")  # The peek is over.
        return rules

    def _evs(self) -> dict[str, Number]:
        solver, hand = Solver(self._rules_now(), self.shoe), self.hand.on(FIRST_BET)
        if INSURE in self.choices:
            each = INSURANCE_BET * insurance_ev(solver.facing([Hand.of(hand.cards)], self.upcard))
            return {DECLINE: zero_like(each), INSURE: each * (2 if self.rules.switch else 1)}
        if self.dealt:
            one, two, three, four = self.dealt
            evs = TwoHands(solver, (one, two, three, four), self.upcard).evs
        else:
            evs = Position(solver, hand, self.upcard, self.hand.bet._replace(switched=False)).evs
        played_on = max(ev for play, ev in evs.items() if play != SURRENDER)
        return {str(play): ev for play, ev in evs.items()} | {PLAY_ON: played_on}

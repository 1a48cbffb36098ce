"""One decision as its player sees it, and what each choice is worth."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from odds.cards import CARDS, Card, Number
from odds.dealing.procedure import INSURANCE_BET
from odds.dealing.round import DECLINE, INSURE, PLAY_ON
from odds.errors import OddsError
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.hand import SURRENDER, SWITCH, Hand, Upcard, shown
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
    other: Hand | None = None
    """The second hand, where the question is whether to switch."""
    split_hands: int = 1
    """How many hands have come of this one's first bet."""
    dealt: tuple[Card, ...] = ()
    """Both hands' cards in the order they lie, where the question is whether to switch."""

    @staticmethod
    def at(session: Session) -> "Situation":
        (round_, box), choices = session.asked, session.choices
        other = round_.seats[box.seat][1].hand if SWITCH in choices else None
        asked = [*box.hand.cards, *shown(round_.upcard), *(other.cards if other else ())]
        asked += [box.split_card] if box.split_card else []
        return Situation(
            session.rules,
            shoe_of(session.rules, session.unseen() + asked),
            box.hand,
            round_.upcard,
            choices,
            session.seats[box.seat].bet,
            other,
            round_.split_hands,
            tuple(card.value for each in round_.seats[box.seat] for card in each.cards if other),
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
        rules = self.rules
        if self.hand.bet.split_card:  # The evaluator allows for one other split hand.
            rules = replace(rules, max_hands=rules.max_hands + 2 - self.split_hands)
        if rulebook(rules).surrenders_early and SURRENDER not in self.choices:  # The peek is over.
            rules = replace(rules, surrender="none")
        return replace(rules, switch=False) if rules.switch and not self.other else rules

    def _evs(self) -> dict[str, Number]:
        from odds.analysis.advice import Question, insurance_ev
        from odds.exact import Solver

        solver = Solver(self._rules_now(), self.shoe)
        if INSURE in self.choices:
            insured = INSURANCE_BET * insurance_ev(solver.facing([self.hand], self.upcard))
            return {DECLINE: 0 * insured, INSURE: insured * (2 if self.rules.switch else 1)}
        found = Question(
            solver, self.hand.on(type(self.hand.bet)()), self.upcard, self.hand.bet.split_card
        ).evs
        evs = {str(play): ev for play, ev in found.items()}
        return evs | {PLAY_ON: max(ev for play, ev in evs.items() if play != SURRENDER)}

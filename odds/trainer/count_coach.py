"""Asking a counter for the count, and holding their bets against a plan."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import floor
from random import Random

from odds.counting.spread import Spread
from odds.game.count import System
from odds.game.notation.numbers import show_amount
from odds.trainer.counts import USUAL_SPREAD, Mark
from odds.trainer.players import Player
from odds.trainer.session import Session


@dataclass(frozen=True)
class CountCoach:
    unit: Fraction
    spread: Spread | None
    """In units, by the system's own count. With none, the usual spread is the plan."""
    every: int
    """It asks about once in so many rounds, and never if this is 0."""
    seed: int

    def asks(self, session: Session) -> bool:
        """Whether to ask before the next bet. A fresh shoe has nothing to count."""
        if session.shuffled or not (session.rounds and self.every):
            return False
        return Random(f"{self.seed} {session.rounds}").randrange(self.every) == 0

    def _count_name(self, system: System) -> str:
        return system.count_name if self.spread else "true count"

    def plan(self, system: System) -> str:
        steps = zip(*(self.spread or USUAL_SPREAD), strict=True)
        (_, least), *rest = (next(alike) for _, alike in groupby(steps, lambda step: step[1]))
        raised = ", ".join(f"{show_amount(self.unit * units)} from {at:+}" for at, units in rest)
        bets = show_amount(self.unit * least) + (f", then {raised}" if raised else " always")
        return f"The plan, by the {system.name} {self._count_name(system)}: bet {bets}."

    def mark_bet(self, session: Session, player: Player) -> Mark:
        """A plan that sits out is followed by the least bet, and one past the coins by them all."""
        tally, bet = session.tally(), player.bet
        count = tally.floored if self.spread else floor(tally.true)
        wanted = self.unit * (self.spread or USUAL_SPREAD).bet(count)
        planned = max(min(wanted, session.most_bet(player, player.hands)), session.terms.minimum)
        at = f"at a {self._count_name(tally.system)} of {count:+}"
        if bet == planned:
            return Mark(True, f"That is the plan's bet {at}.")
        fault = f"{show_amount(bet)} is {'too much' if bet > planned else 'too little'}"
        return Mark(False, f"{fault}: the plan bets {show_amount(planned)} {at}.")

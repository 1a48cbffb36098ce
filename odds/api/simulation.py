"""Dealing real cards."""

from typing import TYPE_CHECKING

from odds.api.base import GivenNumber
from odds.api.counting import Counting, GivenSpread
from odds.errors import OddsError
from odds.notation.numbers import read_whole
from odds.strategy import StrategyName

if TYPE_CHECKING:
    from odds.simulation.run import Simulation


class Simulating(Counting):
    """Estimates from real deals, to set beside the exact values."""

    def simulate(
        self,
        rounds: int,
        seed: int = 0,
        strategy: StrategyName = "optimal",
        *,
        penetration: GivenNumber | None = None,
        spread: GivenSpread | None = None,
        jobs: int = 1,
    ) -> "Simulation":
        """Deal real rounds: each from a fresh shuffle, or down to a cut card."""
        from odds.counting.spread import cut_card, read_spread
        from odds.simulation.players import CardCounter, Player
        from odds.simulation.run import Run

        self._require_known_cards("A simulation")
        if spread is not None and penetration is None:
            raise OddsError("A spread needs a penetration: counts do not survive a shuffle.")
        cut = 0 if penetration is None else cut_card(penetration, self._shoe)
        run = Run(read_whole(rounds, "The rounds"), read_whole(seed, "The seed"), jobs, cut)
        solver, play = self._solver.rough, self._strategy(strategy)
        if spread is None or penetration is None:
            return run.deal(Player(solver, play), self._progress)
        counter = CardCounter(solver, play, self._deal(penetration), read_spread(spread))
        return run.deal(counter, self._progress)

"""Dealing real cards."""

from typing import TYPE_CHECKING

from odds.api.base import GivenNumber
from odds.api.counting import Counting, GivenIndices, GivenSpread
from odds.game.notation.numbers import read_whole
from odds.game.strategy import Strategy, StrategyName
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.counting.counter import CardCounter
    from odds.simulation.summary import Simulation


class Simulating(Counting):
    """Estimates from real deals, to set beside the exact values."""

    def simulate(
        self,
        rounds: int,
        seed: int = 0,
        strategy: StrategyName | None = None,
        *,
        penetration: GivenNumber | None = None,
        spread: GivenSpread | None = None,
        indices: GivenIndices | None = None,
        deck_estimate: str = "exact",
        hands: int = 1,
        others: int = 0,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> "Simulation":
        """Deal real rounds: each from a fresh shuffle, or down to a cut card.

        With a `spread` or `indices` the player counts. The strategy is `optimal`, or with `indices`
        `basic`. The player has so many `hands`, after `others` who play in the same way.
        A `KeyboardInterrupt` has the rounds dealt so far, if any, as its attribute `simulation`.

        >>> from odds import Game
        >>> found = Game("simple").simulate(1000, seed=1)
        >>> abs(found.ev + Game("simple").edge()) < 4 * found.standard_error
        True
        """
        from odds.counting.seating import Seating
        from odds.counting.spread import cut_card
        from odds.simulation.prepare import lower
        from odds.simulation.run import Schedule

        self._require_known_cards("A simulation")
        cut = 0 if penetration is None else cut_card(penetration, self._shoe)
        run = Schedule(
            read_whole(rounds, "The rounds"), read_whole(seed, "The seed"), jobs, scheduler
        )
        seating = Seating(hands, others)
        play = self._strategy(strategy or ("optimal" if indices is None else "basic"))
        counter = self._counter(play, penetration, spread, indices, deck_estimate)
        return run.deal(lower(self._solver.rough, play, cut, seating, counter), self._progress)

    def _counter(
        self,
        play: Strategy,
        penetration: GivenNumber | None,
        spread: GivenSpread | None,
        indices: GivenIndices | None,
        deck_estimate: str,
    ) -> "CardCounter | None":
        from odds.counting.counter import CardCounter
        from odds.counting.spread import FLAT, read_spread
        from odds.game.count import require_countable
        from odds.game.strategy.indices import IndexPlays, require_chart

        if spread is None and indices is None:
            if deck_estimate != "exact":
                raise OddsError("A deck estimate is for a counter: add a spread or indices.")
            return None
        if penetration is None:
            raise OddsError(
                "A spread or indices need a penetration: counts do not survive a shuffle."
            )
        require_countable(self._shoe)
        bets, plays = FLAT if spread is None else read_spread(spread), IndexPlays()
        if indices is not None:
            require_chart(play)
            plays = self.index_plays(indices, penetration, play, deck_estimate)
        return CardCounter(self._system.estimating(deck_estimate), play, bets, plays)

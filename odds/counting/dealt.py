"""A counter's game as it was asked for, turned into the model's and the simulator's terms."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from odds.counting.counter import CardCounter, Seating
from odds.counting.spread import FLAT, GivenSpread, cut_card, read_spread
from odds.game.count import CountedShoe, System, require_countable
from odds.game.rules import Rules
from odds.game.shoe import Shoe
from odds.game.strategy import Strategy, StrategyName, sets
from odds.game.strategy.chart import Chart
from odds.game.strategy.indices import GivenIndices, IndexPlays, no_indices, require_chart
from odds.reading.strategies import read_strategy
from odds.support.errors import OddsError
from odds.support.progress import Progress

if TYPE_CHECKING:
    from odds.counting.model.shoe import Model, Outlook
    from odds.counting.ramp import Conditions


@dataclass(frozen=True)
class DealtShoe:
    """A shoe that is dealt down to a cut card, and the system by which it is counted."""

    rules: Rules
    shoe: Shoe | CountedShoe
    system: System
    penetration: Fraction | float | str
    basic: Callable[[], Chart]
    """Derives basic strategy, if it is needed."""
    progress: Progress | None

    @property
    def _full(self) -> Shoe:
        if isinstance(self.shoe, CountedShoe):
            raise OddsError(
                "Betting by the count starts from known cards: leave the running count out."
            )
        require_countable(self.shoe)
        return self.shoe

    @cached_property
    def _model(self) -> "Model":
        from odds.counting.model.shoe import model_of

        return model_of(self.rules, self._full, self.system, cut_card(self.penetration, self._full))

    def _playing(self, strategy: StrategyName) -> Strategy:
        model = self._model
        return read_strategy(strategy, lambda: model.basic(self.basic))

    def index_plays(self, indices: GivenIndices, strategy: StrategyName) -> IndexPlays:
        """The plays of a file, or those of a named set that gain most on the strategy."""
        if isinstance(indices, IndexPlays):
            return indices
        if self.rules.exposed or self.rules.switch:
            raise no_indices(self.rules)
        if not (isinstance(indices, str) and sets.names_set(indices)):
            from odds.reading.indices import open_indices

            return open_indices(indices, self.system.count_name)
        from odds.counting.model.derive import derive

        require_chart(chart := self._playing(strategy))
        return sets.named(indices, derive(self._model, chart, self.progress))

    def _amendments(self, indices: GivenIndices | None, play: Strategy) -> IndexPlays:
        if indices is None:
            return IndexPlays()
        require_chart(play)
        return self.index_plays(indices, play)

    def outlook(
        self, strategy: StrategyName, indices: GivenIndices | None, insures: bool, seating: Seating
    ) -> tuple["Outlook", "Conditions"]:
        """What the model expects at each count, and the conditions that it assumed."""
        from odds.counting.model.facing import Habits
        from odds.counting.ramp import Conditions

        model, play = self._model, self._playing(strategy)
        plays = self._amendments(indices, play)
        if insures and plays.insurance:
            raise OddsError("The index plays already say when to insure: leave insurance out.")
        outlook = model.outlook(Habits(play, plays, insures), seating, self.progress)
        first = model.system.first_count(self._full)
        return outlook, Conditions(model.system, first, model.cut, seating, plays, insures)

    def cut_card_effect(self, play: Strategy) -> float:
        from odds.counting.model.shoe import cut_card_effect

        return cut_card_effect(self.rules, self._full, play, cut_card(self.penetration, self._full))

    def counter(
        self, play: Strategy, spread: GivenSpread | None, indices: GivenIndices | None
    ) -> CardCounter:
        """The player whom the simulator seats."""
        require_countable(self._full)
        bets = FLAT if spread is None else read_spread(spread)
        return CardCounter(self.system, play, bets, self._amendments(indices, play))

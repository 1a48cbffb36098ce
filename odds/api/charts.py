"""Questions about strategy charts."""

from typing import TYPE_CHECKING

from odds.api.base import GameBase
from odds.game.cards import Number
from odds.game.hand import Action
from odds.game.strategy import Strategy, StrategyName
from odds.game.strategy.chart import Chart
from odds.game.strategy.rows import column_name
from odds.reading.strategies import read_strategy
from odds.support.errors import OddsError
from odds.support.results import ResultDict

if TYPE_CHECKING:
    from odds.analysis.review import ChartExceptions, Mistakes


class CellEVs(ResultDict[tuple[str, str], dict[Action, Number]]):
    """The EV of each legal play, by a chart's row and column."""


class Charting(GameBase):
    """Basic strategy, and how other charts differ from it."""

    def chart(self) -> Chart:
        """Basic strategy, derived for these rules and this shoe."""
        from odds.analysis.basic import basic_chart

        self._chart = self._chart or basic_chart(self._solver, self._progress)
        return self._chart

    def cell_evs(self) -> CellEVs:
        """The EVs behind each cell of `chart`, by keys such as `("hard 16", "T")`."""
        from odds.analysis.charting.values import cell_evs

        table = cell_evs(self._solver, self.chart(), self._progress)
        return CellEVs({(str(row), column_name(up)): evs for (row, up), evs in table.items()})

    def exceptions(self) -> "ChartExceptions":
        """The hands whose cards overrule basic strategy, the most valuable first."""
        from odds.analysis.review import exceptions

        return exceptions(self._solver, self.chart(), self._progress)

    def mistakes(self, chart: StrategyName) -> "Mistakes":
        """The cells in which a chart, or its file, gives up value, the costliest first."""
        from odds.analysis.review import mistakes

        if not isinstance(cells := self._strategy(chart), Chart):
            raise OddsError("Only a chart has cells to correct: give a chart or its file.")
        return mistakes(self._solver, cells, self.chart(), self._progress)

    def _strategy(self, strategy: StrategyName) -> Strategy:
        if isinstance(play := read_strategy(strategy, self.chart), Chart):
            play.require_fit(self.rules)
        return play

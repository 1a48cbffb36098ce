"""The strategy that a name, a function or a file stands for."""

from collections.abc import Callable
from typing import cast

from odds.game.strategy import BY_TOTAL, NAMED, Checked, Strategy, StrategyName, built_in_name
from odds.game.strategy.chart import Chart
from odds.support.documents import Document
from odds.support.errors import OddsError, quoted
from odds.support.files import exists


def read_strategy(given: StrategyName, basic: Callable[[], Chart]) -> Strategy:
    """A named strategy, a chart, or the chart in a file. `basic` derives the one of that name."""
    if callable(given):
        ours = given in BY_TOTAL or isinstance(given, Checked) or hasattr(given, "card_counts")
        return cast(Strategy, given) if ours else Checked(given)
    if isinstance(given, str) and (name := built_in_name(given)):
        return NAMED.get(name) or basic()
    if not isinstance(given, Document) and not exists(given):
        raise OddsError(
            f"There is no strategy or chart file {quoted(given)}: "
            f"give basic, {', '.join(NAMED)} or the path of a chart."
        )
    from odds.reading.charts import read_chart

    return read_chart(given)

"""The par sheet: all that a regulator asks about a game, as one document."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from odds import __version__
from odds.answers.outcomes import ESTIMATED, RATES
from odds.answers.setup import NO_SUPER_BONUS, Setup, lacks_super_bonus
from odds.game.strategy import Strategy, optimal
from odds.game.strategy.chart import Chart
from odds.game.words import in_words
from odds.report import charts
from odds.report.model import Block, Cell, Figure, Report, Table, percent
from odds.support.errors import OddsError

if TYPE_CHECKING:
    from odds.analysis.edge import RoundValue
    from odds.analysis.outcomes import Outcomes

METHOD = (
    "Nothing is simulated. Every hand that the player and the dealer can hold is weighed by its "
    "chance in this shoe. A figure with no ~ is an exact fraction, rounded only for printing."
)
SHUFFLE = "Each round is dealt from the shoe as stated, with no cut card."
OPTIMAL = "The player makes the best play for the exact cards held, and never insures."
SPLITS = (
    "A pair that is split is split again whenever the rules allow. Each hand is played as is best "
    "for its own cards{}, and an ace and a ten stand."
)


def _rules(setup: Setup) -> dict[str, str]:
    words = in_words(setup.rules)
    if setup.shoe is not None or setup.seen_cards or setup.count:
        words["Cards"] += " The figures are for the shoe in the heading, and not for whole decks."
    if lacks_super_bonus(setup.rules):
        words["Payment"] += f" {NO_SUPER_BONUS}"
    return words


def _figures(round_: "RoundValue", spread: "Outcomes | None", by_chart: Any) -> Table:
    rows: list[list[Cell]] = [
        ["House edge, on the first bet", percent(-round_.ev, 4)],
        ["Return to player, on the first bet", percent(1 + round_.ev, 4)],
    ]
    if round_.wager is not None and round_.edge_on_wager is not None:
        rows += [
            ["Average wager, in first bets", Figure(round_.wager)],
            ["House edge, on all that is wagered", percent(round_.edge_on_wager, 4)],
            ["Return to player, on all that is wagered", percent(1 - round_.edge_on_wager, 4)],
        ]
    rows.append(["House edge, on the first bet, by the chart below", percent(by_chart, 4)])
    if spread:
        rows += [
            ["Variance of a round", Figure(spread.variance)],
            ["Standard deviation of a round", Figure(spread.standard_deviation)],
        ]
    return Table(["Figure", "Value"], rows, "The edge and the return")


def _hit_rates(spread: "Outcomes") -> Table:
    chances = {words: getattr(spread, rate) for rate, words in RATES.items()}
    rows: list[list[Cell]] = [
        [words, percent(chance, 4), Figure(1 / chance, 1) if chance else None]
        for words, chance in chances.items()
    ]
    return Table(["Rounds that", "Chance", "One in"], rows, "Hit rates")


def _headed(remark: Block) -> Block:
    """`edge` gives its table of upcards no title, as there it comes first."""
    if isinstance(remark, Table) and not remark.title:
        return remark._replace(title="By what the dealer shows")
    return remark


def _chart(chart: Chart, title: str) -> list[Block]:
    first, *rest = charts.grids(chart)
    return [first._replace(title=title), *rest, *charts.how_to_read(chart)]


def _method(setup: Setup, play: Strategy, strategy: str) -> Table:
    named = f"The player follows the strategy {strategy}, and never insures."
    rows = [["Calculation", METHOD], ["Shuffle", SHUFFLE]]
    rows.append(["Play", OPTIMAL if play is optimal else named])
    if setup.rules.max_hands > 1 and play is optimal:
        informed = " with one other pair card out" if setup.rules.split_play == "informed" else ""
        rows.append(["Splits", SPLITS.format(informed)])
    rows += [["Shorthand", str(setup.rules)], ["Version", f"odds {__version__}"]]
    return Table(["Part", "Method"], rows, "The method")


def par_sheet(
    setup: Setup, edge: Report, round_: "RoundValue", play: Strategy, remarks: Sequence[Block]
) -> Report:
    """The report of the edge as a whole document. Its `remarks` follow the main figures."""
    game, words, data = setup.game, _rules(setup), dict(edge.data)
    chart = play if isinstance(play, Chart) else game.chart()
    try:
        spread = game.outcomes(play)
        rates: Block = _hit_rates(spread)
        data |= {key: getattr(spread, key) for key in ("variance", "standard_deviation", *RATES)}
    except OddsError as error:
        spread, rates = None, f"The variance and the hit rates are left out. {error}"
    by_chart = -round_.ev if chart is play else game.edge(chart)
    blocks = [
        Table(["Part", "Rules"], list(words.items()), "The rules"),
        _figures(round_, spread, by_chart),
        rates,
        *map(_headed, remarks),
        *_chart(chart, "Basic strategy" if chart == game.chart() else "The player's chart"),
        _method(setup, play, data["strategy"]),
    ]
    data |= {"rules_in_words": words, "chart": chart.tables, "house_edge_by_chart": by_chart}
    reasons = [edge.inexact] if any(isinstance(f.value, float) for f in edge.figures()) else []
    if spread:
        reasons += [ESTIMATED if spread.estimated else "", "a square root is rounded"]
    return edge._replace(
        title="Par sheet: house edge",
        blocks=blocks,
        data=data | {"version": __version__},
        inexact="; ".join(filter(None, reasons)) or edge.inexact,
    )

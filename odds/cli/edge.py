"""`odds edge`."""

from typing import TYPE_CHECKING, Any

import click

from odds.cli import options
from odds.cli.options import COUNT, FLOAT, SHOE
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options
from odds.report.cells import show
from odds.report.model import Block, Cell, Figure, Table, percent
from odds.strategy import read_strategy
from odds.strategy.chart import Chart

if TYPE_CHECKING:
    from odds.analysis.review import Mistake

NO_CUT_CARD = (
    "There is no cut card: each round is dealt from the shoe as stated. Published edges often "
    "assume one, which makes them higher; `odds simulate --penetration` measures that."
)


def _mistakes(found: list["Mistake"]) -> Block:
    if not found:
        return "The chart has no mistakes: no cell of basic strategy would improve it."
    rows: list[list[Cell]] = [
        [m.row, m.upcard, m.plays, m.should_play, percent(m.cost, 5)] for m in found
    ]
    columns = ["Hand", "Upcard", "Chart", "Basic", "Adds to the edge"]
    return Table(columns, rows, "Mistakes, costliest first (each as if corrected alone)")


@click.command()
@options.strategy
@game_options(*SHOE, *COUNT, *FLOAT)
@output_options
def edge(strategy: str, setup: Setup, out: Output) -> None:
    """The house edge, and the mistakes in your own chart.

    \b
    Examples:
      odds edge --rules "8D H17 DAS LS"
      odds edge --strategy mimic --exact
      odds edge --decks 1 --seen 5,5,4,6
    """
    game = setup.game
    play = read_strategy(strategy, game.chart)
    round_ = game.round(play)
    by_upcard: list[list[Cell]] = [
        [card, percent(round_.upcard_chances[card]), percent(value, 4, signed=True)]
        for card, value in round_.by_upcard.items()
    ]
    blocks: list[Block] = [
        ("The player's EV is ", percent(round_.ev, 4, signed=True), " of the first bet."),
        Table(["Upcard", "Chance", "Player's EV"], by_upcard),
    ]
    data: dict[str, Any] = {"strategy": strategy, "house_edge": -round_.ev, **vars(round_)}
    if count := setup.count_after():
        data["raise_bet"] = round_.ev > 0
        verdict = (
            "favours you: raise the bet"
            if round_.ev > 0
            else "does not favour you: keep the bet low"
        )
        blocks.insert(
            1,
            (f"{setup.describe_count(count)}. " if not setup.count else "")
            + f"The shoe {verdict}.",
        )
    if isinstance(play, Chart) and strategy.strip().lower() != "basic":
        data["mistakes"] = game.mistakes(play)
        blocks.append(_mistakes(data["mistakes"]))
    in_all: list[Cell] = ["all", Figure(sum(round_.upcard_chances.values())), Figure(round_.ev)]
    title = f"House edge {show(percent(-round_.ev, 4), out.style)}"
    given = [f"strategy {strategy}", "counted before the deal" if setup.count else ""]
    sheet = Table(["upcard", "probability", "ev"], [*by_upcard, in_all])
    out.send(setup.report(title, [*blocks, NO_CUT_CARD], data, sheet, given))

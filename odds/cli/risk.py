"""`odds risk`."""

from pathlib import Path
from typing import Any

import click

from odds.answers.risk import RiskQuestion
from odds.cli import options
from odds.cli.options import SHOE, Whole, choice
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options, opened_strategy
from odds.risk.staking import PROGRESSIONS, USUAL_TABLE_BETS
from odds.support.errors import OddsError


@click.command()
@options.bankroll
@options.bet
@click.option("--rounds", type=Whole(), help="How long to play. Default: the long run.")
@click.option("--goal", metavar="X", help="Stop on reaching this bankroll.")
@click.option(
    "--progression", type=choice(*PROGRESSIONS), default="flat", help="The betting system. [flat]"
)
@click.option(
    "--table-max", metavar="X", help=f"The largest bet. [{USUAL_TABLE_BETS} times the first]"
)
@options.strategy
@plot_option
@game_options(*SHOE)
@output_options
def risk(
    rounds: int | None, strategy: str, plot: Path | None, setup: Setup, out: Output, **staking: Any
) -> None:
    """The chance of ruin, of a goal, and of finishing ahead.

    \b
    Examples:
      odds risk --bankroll 100 --bet 2 --rounds 1000
      odds risk --goal 150 --progression martingale --table-max 64
    """
    if plot and not rounds:
        raise OddsError("--plot draws the bankroll over time: add --rounds.")
    question = RiskQuestion(
        setup=setup,
        rounds=rounds,
        strategy=opened_strategy(strategy),
        history=bool(plot),
        **staking,
    )
    report = question.answer()
    if plot:
        history, start = report.data["history"], float(question.staking.bankroll)
        money = {p: [start + at[p] for at in history.values()] for p in history[0]}
        plotter(plot, report, "Rounds", "Bankroll (computed in floats)").bands(list(history), money)
    out.send(report)

"""`odds play`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from odds.cli import options
from odds.cli.options import SYSTEM, Whole, choice
from odds.cli.output import Output, output_options, plot_option, plotter
from odds.cli.setup import Setup, game_options, opened_indices
from odds.support.errors import OddsError

COACH = click.option(
    "--coach",
    type=choice("off", "mistakes", "always"),
    default="mistakes",
    help="When the coach speaks unasked. [mistakes]",
)


def _refuse_in_a_drill(names: list[str]) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source != ParameterSource.DEFAULT:
            raise OddsError(f"A drill has no bets, seats or count: leave {option.opts[0]} out.")


@click.command()
@options.bankroll
@options.bet
@click.option("--hands", type=Whole(), default=1, help="Hands to play at once, up to 3. [1]")
@COACH
@click.option(
    "--judge",
    type=choice("best", "basic"),
    help="Hold you to the best play for the unseen cards, or to basic strategy. [best]",
)
@click.option("--count", is_flag=True, help="Show the count, ask for it, and grade your bets.")
@click.option("--hide-count", is_flag=True, help="The same, but you keep the count yourself.")
@click.option("--ask-every", type=Whole(), help="Rounds between questions. [5; 0, never, if piped]")
@click.option("--spread", metavar="STEPS", help="Your plan, as count:bets. [1:1,2:2,3:4,4:8]")
@click.option("--max-bet", metavar="X", help="Grade by the best plan that bets up to this.")
@options.indices
@click.option("--players", metavar="NAMES", help="A tournament at one keyboard: Ann,Bo.")
@click.option("--bots", metavar="KINDS", help="Computer players: basic, mimic, counter.")
@click.option("--rounds", type=Whole(), help="Stop after so many. [10 for several players]")
@click.option("--drill", is_flag=True, help="Practise first decisions, as odds drill does.")
@click.option("--penetration", metavar="SHARE", help="Where the cut card goes. [75%]")
@options.seed
@plot_option
@game_options(*SYSTEM)
@output_options
def play(
    setup: Setup, out: Output, coach: str, drill: bool, plot: Path | None, **table: Any
) -> None:
    """Play at the terminal, with an exact coach.

    Type the letter of a play, ? for every play's EV, or q to quit. Enter repeats the last bet,
    and 5x2 bets 5 on each of two hands. The output options apply to the summary.

    \b
    Examples:
      odds play --rules "Spanish 21" --hands 2 --bots basic
      odds play --hide-count --indices i18+fab4
      odds play --players Ann,Bo --bots counter --rounds 10
    """
    from odds.answers.play.drill import Drilling
    from odds.answers.play.sitting import Sitting
    from odds.cli.play.console import Console
    from odds.cli.play.practice import practise
    from odds.cli.play.tabletop import Tabletop

    console = Console(out, coach)
    if drill:
        _refuse_in_a_drill([*table.keys() - {"rounds", "seed"}, "plot", "system"])
        out.send(practise(Drilling(setup=setup, seed=table["seed"]), console, table["rounds"]))
        return
    table["indices"] = opened_indices(table["indices"])
    sitting = Sitting(setup=setup, **table)
    session = Tabletop(sitting, console).play()
    report = sitting.summary(session)
    if plot:
        histories = {player.name: dict(enumerate(player.history)) for player in session.players}
        plotter(plot, report, "Rounds", "Coins").lines(histories, level=float(session.terms.coins))
    out.send(report)

"""`odds simulate`."""

from typing import Any

import click

from odds.answers.simulate import USUAL_ROUNDS, SimulateQuestion
from odds.cli import options
from odds.cli.options import SHOE, SYSTEM, Whole
from odds.cli.output import Output, output_options
from odds.cli.setup import Setup, game_options, opened_indices, opened_strategy


@click.command()
@click.option("--rounds", type=Whole(), default=USUAL_ROUNDS, help=f"[{USUAL_ROUNDS:,}]")
@options.seed
@click.option(
    "--strategy",
    metavar="S",
    help="optimal, basic, mimic, never-bust or a chart file. [optimal; basic with --indices]",
)
@click.option(
    "--penetration",
    metavar="SHARE",
    help="Deal to a cut card. Default: shuffle every round, or 75% for a counter.",
)
@click.option(
    "--spread",
    metavar="COUNT:BET,...",
    help="Count, and bet so much from each count up; 0 sits out.",
)
@options.indices
@options.deck_estimate
@click.option("--hands", type=Whole(), default=1, help="Hands played at once. [1]")
@click.option("--others", type=Whole(), default=0, help="Other players at the table. [0]")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@game_options(*SHOE, *SYSTEM)
@output_options
def simulate(
    strategy: str | None,
    indices: str | None,
    jobs: int,
    scheduler: str | None,
    setup: Setup,
    out: Output,
    **given: Any,
) -> None:
    """Deal real cards, and compare the result with the exact value.

    Ctrl-C reports the rounds dealt so far.

    \b
    Examples:
      odds simulate --rounds 100,000 --seed 1
      odds simulate --decks 1 --penetration 60% --rounds 50000 --jobs 2
      odds simulate --rounds 50000 --spread 1:1,2:4,3:8 --indices i18
    """
    from odds.simulation.run import Interrupted

    question = SimulateQuestion(
        setup=setup,
        strategy=strategy and opened_strategy(strategy),
        indices=indices and opened_indices(indices),
        **given,
    )
    found = None
    try:
        report = question.report(found := question.simulate(jobs, scheduler))
    except KeyboardInterrupt as stop:
        if found := stop.simulation if isinstance(stop, Interrupted) else found:
            out.send(question.report(found, compared=False))
        raise
    out.send(report)

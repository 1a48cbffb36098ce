"""`odds drill`."""

from typing import get_args

import click

from odds.answers.play.drill import Drilling, Kind
from odds.cli import options
from odds.cli.options import SYSTEM, Whole, choice
from odds.cli.output import Output, output_options
from odds.cli.play import COACH
from odds.cli.setup import Setup, game_options, opened_indices


@click.command()
@click.argument("kind", type=choice(*get_args(Kind)), default="decisions")
@click.option("--rounds", type=Whole(), help="Stop after so many questions.")
@COACH
@options.indices
@options.seed
@game_options(*SYSTEM)
@output_options
def drill(
    kind: Kind,
    rounds: int | None,
    coach: str,
    indices: str | None,
    seed: int,
    setup: Setup,
    out: Output,
) -> None:
    """Practise first decisions, index plays or counting.

    \b
    decisions   first decisions, the close ones and your misses more often
    indices     index plays at a count near the index [i18+fab4]
    countdown   count down a deck, against the clock
    true-count  turn a running count into a true count

    \b
    Examples:
      odds drill --rules "Free Bet"
      odds drill indices --indices top-10 --rounds 20
      odds drill countdown --system KO
    """
    from odds.cli.play.console import Console
    from odds.cli.play.practice import practise

    drilling = Drilling(setup=setup, seed=seed, kind=kind, indices=opened_indices(indices))
    out.send(practise(drilling, Console(out, coach), rounds))

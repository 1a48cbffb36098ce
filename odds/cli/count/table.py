"""The options that `ramp` and `plan` share."""

import click

from odds.cli import options
from odds.cli.options import Option, Whole, with_options
from odds.counting.spread import USUAL_PENETRATION


def penetration(default: str | None = USUAL_PENETRATION) -> Option:
    explained = f"How much of the shoe is dealt. [{USUAL_PENETRATION}]"
    return click.option("--penetration", default=default, metavar="SHARE", help=explained)


def table_options(usual_strategy: str) -> Option:
    return with_options(
        penetration(),
        click.option(
            "--strategy", metavar="S", help=f"basic, optimal or a chart file. [{usual_strategy}]"
        ),
        options.indices,
        click.option(
            "--insurance", is_flag=True, help="Insure whenever it is a good bet, with no index."
        ),
        options.deck_estimate,
        click.option("--hands", type=Whole(), default=1, help="Hands that you play at once. [1]"),
        click.option("--others", type=Whole(), default=0, help="Other players at the table. [0]"),
        click.option("--enter-at", type=Whole(), help="Watch each shoe until this count."),
        click.option("--leave-at", type=Whole(), help="Get up at this count or less."),
    )

"""`odds gymnasium`."""

import click

from odds.answers.gymnasium import GymnasiumQuestion
from odds.cli.output import Output, output_options
from odds.support.files import open_document


@click.command()
@click.option(
    "--sab/--no-sab", default=True, help="The environment's sab flag. [sab, as in gym.make]"
)
@click.option(
    "--natural", is_flag=True, help="Its natural flag: a winning natural pays 1.5. Needs --no-sab."
)
@click.option(
    "--policy",
    metavar="FILE",
    help="Value a policy or a Q-table: CSV, JSON, Excel or .npy.",
)
@output_options
def gymnasium(sab: bool, natural: bool, policy: str | None, out: Output) -> None:
    """Exact action values for Gymnasium's Blackjack-v1.

    \b
    Examples:
      odds gymnasium --output truth.csv
      odds gymnasium --no-sab --natural --policy truth.csv
    """
    document = None if policy is None else open_document(policy)
    out.send(GymnasiumQuestion(sab=sab, natural=natural, policy=document).answer())

"""The command line. Its modules parse, call and print; they import NumPy only once they run."""

import atexit
import gc
import os

import click

import odds
from odds.cli.frame import Commands

# The matrices are small: more BLAS threads only slow the start and fight `--jobs`.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A command makes few reference cycles, so looking for them often is a tenth of a short run.
gc.set_threshold(100_000)
atexit.register(gc.freeze)  # Nor is there any point in looking for them on the way out.
# CPython keeps calls in 16 kB blocks, and maps and frees one each time a call crosses their edge.
# That is up to a tenth of a short run. One large first frame makes a block with room for the rest.
Commands.main.__code__ = Commands.main.__code__.replace(co_stacksize=2**16)
# Once it has freed a block this large, glibc keeps freed arrays' memory for the next shoe's.
bytes(4 << 20)

SECTIONS = {
    "Main commands": ("dealer", "advise", "tables"),
    "In a browser": ("serve", "site"),
    "The game": ("chance", "edge", "chart", "ev", "compare", "coupon", "rules"),
    "Risk": ("outcomes", "risk", "sidebet"),
    "Counting": ("count", "batch"),
    "Playing and checking": ("play", "drill", "check", "simulate", "formula", "gymnasium"),
}


@click.group(
    cls=Commands, sections=SECTIONS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(odds.__version__, prog_name="odds")
def main() -> None:
    """Exact blackjack probabilities, advice and charts.

    \b
    Examples:
      odds dealer --upcard 9
      odds advise 16 vs 10
      odds edge --rules "6D H17 DAS LS"

    The flags of house rules, such as --spanish-deck, are in `odds rules --help`.
    """

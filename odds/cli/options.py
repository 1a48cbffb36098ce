"""Options that several commands share, so that one idea has one name everywhere."""

from collections.abc import Callable
from random import randrange
from typing import Any

import click

from odds.dealing.cards import MAX_SEED
from odds.errors import require_range
from odds.game.count import DECK_ESTIMATES
from odds.game.rules import CHOICES
from odds.notation.numbers import read_whole

Command = Callable[..., Any]
Option = Callable[[Command], Command]


class Whole(click.ParamType):  # type: ignore[type-arg]
    """A whole number as people type it: `1000`, `1,000` or `1e3`."""

    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_whole(value, param.opts[0] if param else "The value")


def choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def with_options(*options: Option) -> Option:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def flag_of(rule: str) -> str:
    return "--" + rule.replace("_", "-")


def _one_of(rule: str, explained: str) -> Option:
    words = CHOICES[rule]
    return click.option(flag_of(rule), type=choice(*words), help=f"{explained} [{words[0]}]")


def _switch(flags: str, explained: str) -> Option:
    """Every use is kept, so that giving both flags can be refused."""
    return click.option(flags, is_flag=True, multiple=True, default=(), help=explained)


def _seed(context: click.Context, option: click.Parameter, given: int | None) -> int:
    if given is None:
        return randrange(10**9)
    require_range("--seed", given, 0, MAX_SEED)
    return given


RULES = {
    "decks": click.option("--decks", metavar="N", help="1 to 1000, or inf. [6]"),
    "h17": _switch("--h17/--s17", "The dealer hits, or stands on, soft 17. [s17]"),
    "blackjack_pays": click.option("--blackjack-pays", metavar="RATIO", help="Such as 6:5. [3:2]"),
    "blackjack_tie": _one_of("blackjack_tie", "Your result when both hold a natural."),
    "naturals": _one_of("naturals", "Whose two-card 21 outranks a drawn 21."),
    "peek": _one_of("peek", "Upcards checked for a natural before play."),
    "double": _one_of("double", "Hard totals that may double."),
    "double_any_cards": _switch(
        "--double-any-cards/--no-double-any-cards", "Doubling after hitting. [no]"
    ),
    "das": _switch("--das/--no-das", "Doubling after a split. [das]"),
    "max_hands": click.option("--max-hands", type=Whole(), help="1 (no splits) to 8. [4]"),
    "rsa": _switch("--rsa/--no-rsa", "Resplitting aces. [no-rsa]"),
    "split_aces": _one_of("split_aces", "What a split ace may do."),
    "surrender": _one_of("surrender", "When half the bet may be given up."),
    "charlie": click.option("--charlie", metavar="N", help="5 to 10 unbusted cards win. [off]"),
    "split_play": _one_of("split_play", "Whether split hands allow for the other pair card."),
}
SHOE = (
    click.option(
        "--shoe", metavar="COUNTS", help="Ten counts, for A, 2 ... 9, T, before the deal."
    ),
    click.option("--seen", metavar="CARDS", multiple=True, help="Cards gone from the shoe: 5,5,K."),
)
SYSTEM = (
    click.option(
        "--system",
        metavar="NAME",
        help="Hi-Lo, KO, REKO, Red 7, Hi-Opt I or II, Zen, Omega II, Wong Halves, Uston APC, "
        "Mentor, Ace-Five, or ten tags. [Hi-Lo]",
    ),
)
DEPTH = (
    click.option("--cards-left", type=Whole(), help="Cards left when the count was taken."),
    click.option("--decks-left", metavar="D", help="The same in decks, such as 2.5."),
)
COUNT = (
    click.option(
        "--running-count",
        metavar="N",
        help="Only this count is known; it includes the cards shown.",
    ),
    click.option("--true-count", metavar="T", help="The same as a true count."),
    *DEPTH,
    *SYSTEM,
)
FLOAT = (
    click.option("--float", "use_float", is_flag=True, help="Work in floats: quicker, not exact."),
)

rules = click.option(
    "--rules", "named", metavar="GAME", help='A preset, a TOML file or shorthand: "6D H17 LS".'
)
strategy = click.option(
    "--strategy",
    default="optimal",
    metavar="S",
    help="optimal, basic, mimic, never-bust or a chart file. [optimal]",
)
indices = click.option(
    "--indices", metavar="SET", help="Index plays: a file, i18, i18+fab4, top-N or all."
)
deck_estimate = click.option(
    "--deck-estimate",
    type=choice(*DECK_ESTIMATES),
    default="exact",
    help="How finely the decks left are judged. [exact]",
)
no_blackjack = click.option(
    "--no-blackjack", is_flag=True, help="Given that the dealer has no natural."
)
bankroll = click.option(
    "--bankroll", default="100", metavar="X", help="The money to start with. [100]"
)
bet = click.option("--bet", default="2", metavar="X", help="The first bet. [2]")
jobs = click.option("--jobs", type=Whole(), default=1, help="Processes to use. [1]")
seed = click.option(
    "--seed", type=Whole(), callback=_seed, help="The same seed deals the same cards."
)

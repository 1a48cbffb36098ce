"""Options that several commands share, so that one idea has one name everywhere."""

from collections.abc import Callable
from functools import partial
from random import randrange
from typing import Any

import click

from odds.dealing.cards import MAX_SEED
from odds.game.count import DECK_ESTIMATES
from odds.game.declarations import DECLARATIONS, Declaration
from odds.game.notation.numbers import read_whole
from odds.support.errors import require_range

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


def _rule_option(rule: Declaration) -> Option:
    """House rules would double the length of every command's help, so only `rules` lists them."""
    usual = rule.show(rule.default) or (rule.opposite or "off")
    explained = f"{rule.help} [{'on' if usual is True else usual}]"
    option = partial(click.option, help=explained, hidden=rule.variant)
    if rule.is_switch:  # Every use is kept, so that giving both flags can be refused.
        return option(f"{rule.flag}/{rule.flag_off}", is_flag=True, multiple=True, default=())
    if rule.choices:
        return option(rule.flag, type=choice(*rule.choices))
    return option(rule.flag, metavar="N" if rule.limits else "RATIO")


def _seed(context: click.Context, option: click.Parameter, given: int | None) -> int:
    if given is None:
        return randrange(10**9)
    require_range("--seed", given, 0, MAX_SEED)
    return given


RULES = {name: _rule_option(rule) for name, rule in DECLARATIONS.items()}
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
    "--rules",
    "named",
    metavar="GAME",
    help='A preset, a TOML file or shorthand: "6D H17 LS", spanish-21. '
    "`odds rules --help` adds the flags of house rules.",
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

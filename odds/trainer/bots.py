"""How the computer's players bet and play."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from odds.analysis.basic import basic_chart
from odds.dealing.choose import choice_of, only_play
from odds.dealing.round import INSURE, Round
from odds.exact import Solver
from odds.game.hand import Action
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.game.strategy import Strategy, mimic
from odds.trainer.counts import SeenCount

BOTS = ("basic", "mimic", "counter")
COUNTER_INSURES_AT = 3


@lru_cache(maxsize=8)
def basic_strategy(rules: Rules) -> Strategy:
    return basic_chart(Solver(rules, rulebook(rules).shoe))


def choice_within(strategy: Strategy, round_: Round, choices: tuple[str, ...]) -> str:
    """A strategy's choice among those that the player's coins cover."""
    if (wanted := choice_of(strategy, round_)) in choices or not round_.turn:
        return str(wanted)
    legal = tuple(map(Action, choices))
    return str(only_play(strategy, round_.rules, round_.turn.hand, round_.upcard, legal))


def units(bot: str, tally: Callable[[], SeenCount]) -> Fraction:
    return tally().usual_bets if bot == "counter" else Fraction(1)


def choice(
    bot: str, round_: Round, choices: tuple[str, ...], tally: Callable[[], SeenCount]
) -> str:
    if bot == "counter" and INSURE in choices and tally().true >= COUNTER_INSURES_AT:
        return INSURE
    return choice_within(mimic if bot == "mimic" else basic_strategy(round_.rules), round_, choices)

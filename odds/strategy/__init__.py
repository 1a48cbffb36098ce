"""Strategies. Each one narrows the legal plays; the evaluator takes the best that is left."""

import os
from collections.abc import Callable

from odds.cards import Card
from odds.documents import Document
from odds.errors import OddsError, quoted
from odds.files import Source
from odds.game.rules import Rules
from odds.hand import DOUBLE, HIT, SPLIT, STAND, Action, Hand
from odds.strategy.chart import Chart

Plays = tuple[Action, ...]
Strategy = Callable[[Rules, Hand, Card, Plays], Plays]
"""Given the rules, a hand, the upcard and the legal plays: the plays it would consider."""
StrategyName = Source | Strategy


def optimal(rules: Rules, hand: Hand, upcard: Card, legal: Plays) -> Plays:
    return legal


def mimic(rules: Rules, hand: Hand, upcard: Card, legal: Plays) -> Plays:
    return (HIT,) if HIT in legal and rules.dealer_draws(hand.total, hand.soft) else (STAND,)


def never_bust(rules: Rules, hand: Hand, upcard: Card, legal: Plays) -> Plays:
    if hand.soft or hand.total < 12:
        return legal
    return tuple(action for action in legal if action not in (HIT, DOUBLE))


def never_split(rules: Rules, hand: Hand, upcard: Card, legal: Plays) -> Plays:
    return tuple(action for action in legal if action != SPLIT)


NAMED: dict[str, Strategy] = {"optimal": optimal, "mimic": mimic, "never-bust": never_bust}


def read_strategy(given: StrategyName, basic: Callable[[], Chart]) -> Strategy:
    """A named strategy, a chart, or the chart in a file. `basic` derives the one of that name."""
    if callable(given):
        return given
    name = (
        given.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(given, str) else ""
    )
    if name == "basic" or name in NAMED:
        return NAMED.get(name) or basic()
    if not isinstance(given, Document) and not os.path.exists(os.path.expanduser(given)):  # noqa: PTH110, PTH111
        raise OddsError(
            f"There is no strategy or chart file {quoted(given)}: "
            f"give basic, {', '.join(NAMED)} or the path of a chart."
        )
    from odds.strategy.reader import read_chart

    return read_chart(given)

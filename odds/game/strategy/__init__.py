"""Strategies. Each one narrows the legal plays; the evaluator takes the best that is left."""

from collections.abc import Callable, Iterable
from typing import cast

from odds.game.cards import Card
from odds.game.hand import DOUBLE, HIT, SPLIT, STAND, Action, Hand, Upcard, upcard_name
from odds.game.notation.numbers import tidy
from odds.game.rulebook import rulebook
from odds.game.rules import Rules
from odds.support.errors import OddsError, quoted
from odds.support.files import Source

Plays = tuple[Action, ...]
Strategy = Callable[[Rules, Hand, Upcard, Plays], Plays]
"""Given the rules, a hand, the upcard and the legal plays: the plays it would consider."""
OwnStrategy = Callable[[Rules, Hand, Upcard, Plays], str | Iterable[str]]
"""A user's strategy, which may also answer with one play."""
StrategyName = Source | OwnStrategy
Prefers = Callable[[tuple[Hand, Hand], tuple[Hand, Hand], Card], bool]
"""Given two hands after a switch, the two before it and the upcard: whether to switch."""


def optimal(rules: Rules, hand: Hand, upcard: Upcard, legal: Plays) -> Plays:
    return legal


def mimic(rules: Rules, hand: Hand, upcard: Upcard, legal: Plays) -> Plays:
    draws = rulebook(rules).dealer.draws(hand.total, hand.soft)
    return (HIT,) if (draws and HIT in legal) or STAND not in legal else (STAND,)


def never_bust(rules: Rules, hand: Hand, upcard: Upcard, legal: Plays) -> Plays:
    if hand.soft or hand.total < 12 or STAND not in legal:
        return legal
    return tuple(action for action in legal if action not in (HIT, DOUBLE))


def never_split(rules: Rules, hand: Hand, upcard: Upcard, legal: Plays) -> Plays:
    return tuple(action for action in legal if action != SPLIT)


NAMED: dict[str, Strategy] = {"optimal": optimal, "mimic": mimic, "never-bust": never_bust}
BY_TOTAL = (*NAMED.values(), never_split)


def built_in_name(text: str) -> str | None:
    """`basic` or a key of `NAMED`, if the text is one of those as people type them."""
    name = tidy(text).replace("_", "-").replace(" ", "-")
    return name if name in ("basic", *NAMED) else None


def card_counts(strategy: Strategy) -> int | None:
    """From how many cards on it plays all hands of a total alike. None asks it about each hand."""
    return 0 if strategy in BY_TOTAL else getattr(strategy, "card_counts", None)


def switches_by(strategy: Strategy) -> Prefers | None:
    """A strategy's own way to decide a switch. None leaves the evaluator to take the better."""
    if strategy is mimic:
        return lambda swapped, kept, upcard: False  # The dealer never switches.
    return getattr(strategy, "prefers", None)


class Checked:
    """A user's function. Each use makes a new one, so nothing it once said is remembered."""

    def __init__(self, function: OwnStrategy) -> None:
        self.function = function

    def __call__(self, rules: Rules, hand: Hand, upcard: Upcard, legal: Plays) -> Plays:
        answer: object = self.function(rules, hand, upcard, legal)
        several = isinstance(answer, Iterable) and not isinstance(answer, str)
        wanted = list(cast(Iterable[object], answer)) if several else [answer]
        if wrong := [str(play) for play in wanted or ["nothing"] if play not in legal]:
            raise OddsError(
                f"The strategy plays {quoted(wrong[0])} with {hand} against {upcard_name(upcard)}, "
                f"where the legal plays are {', '.join(legal)}: choose among those it is given."
            )
        return tuple(play for play in legal if play in wanted)

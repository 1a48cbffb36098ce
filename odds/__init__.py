"""Exact blackjack probabilities.

>>> from odds import Game, Rules
>>> print(Game(Rules.parse("6D H17 DAS")).advise("T,6", "T").best)
hit
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from odds.api import Game
    from odds.batch.evaluate import evaluate_shoes
    from odds.errors import OddsError
    from odds.game.rules import Rules
    from odds.game.shoe import Shoe
    from odds.gym import GymBlackjack
    from odds.hand import Action

__version__ = "1.0.0"
__all__ = ["Action", "Game", "GymBlackjack", "OddsError", "Rules", "Shoe", "evaluate_shoes"]

# Names load on first use, so that `odds --help` does not wait for NumPy.
_HOMES = {
    "Action": "hand",
    "Game": "api",
    "GymBlackjack": "gym",
    "OddsError": "errors",
    "Rules": "game.rules",
    "Shoe": "game.shoe",
    "evaluate_shoes": "batch.evaluate",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'odds' has no attribute {name!r}")
    return getattr(import_module(f"odds.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])

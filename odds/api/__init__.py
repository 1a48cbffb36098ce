"""The public face of the library."""

from odds.api.game import Game

__all__ = ["Game"]

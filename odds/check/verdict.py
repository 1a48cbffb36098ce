"""What a check finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from odds.game.cards import Number
from odds.support.results import Result


@dataclass(frozen=True)
class CheckedFigure(Result):
    """One of the figures that were checked, beside that of the game as stated."""

    row: str
    """A dealer's total, a hand and its play, or a result."""
    upcard: str | None
    yours: str
    expected: Number | None
    """A chance, an EV or, for a count, its mean. None where the game has no such play."""
    agrees: bool


@dataclass(frozen=True)
class Check(Result):
    """Whether some figures agree with the game as stated and, if not, what they do fit."""

    agrees: bool
    fits: Mapping[str, Any] | None
    """Where they differ: the fewest changes under which all of them agree, if any were found."""
    explanation: str
    figures: tuple[CheckedFigure, ...] = field(default=(), repr=False)
    """The furthest off come first."""
    read: str = field(default="", repr=False)
    """How a table was understood."""
    form: str = field(default="counts", repr=False)
    as_far_off: float | None = None
    """For a sample: about how often a fair one is this far off."""
    as_bad: float | None = None
    """For a net result: the chance of that or worse."""
    as_good: float | None = None

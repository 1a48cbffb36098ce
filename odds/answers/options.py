"""How a question's field says what it is. Both doors are made from these declarations."""

import os
from collections.abc import Callable
from dataclasses import MISSING, Field, field
from typing import Any, NamedTuple

from odds.game.count import DECK_ESTIMATES
from odds.game.strategy import built_in_name

REQUIRED: Any = MISSING
STRATEGIES = "optimal, basic, mimic, never-bust or a chart file."


class Option(NamedTuple):
    """What a field's name, type and default leave unsaid. A field with none is for JSON only."""

    help: str = ""
    """With this the field has a flag. A `bool` is a switch, and a `Sequence` may be repeated."""
    metavar: str | None = None
    argument: str = ""
    """With this the field is typed after the command's name. It is what the usage line shows."""
    one_word: bool = False
    """Whether the argument is a single word. Otherwise it takes all the words that are left."""
    choices: tuple[str, ...] = ()
    limits: tuple[int, int] | None = None
    is_file: Callable[[str], bool] | None = None
    """Whether the command line is to open what was typed. Over JSON no text is ever a path."""
    key: str = ""
    """The name at both doors, where it is not the field's."""
    flag: str = ""
    """The flag, where it does not follow from the key."""


def option(help: str = "", metavar: str | None = None, default: Any = None, **more: Any) -> Any:
    """A field that is an option. `more` are parts of `Option`; a function makes a new default."""
    metadata = {"option": Option(help, metavar, **more)}
    if callable(default):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


def switch(help: str, default: bool = False, **more: Any) -> Any:
    return option(help, default=default, **more)


def argument(usage: str, default: Any = REQUIRED, **more: Any) -> Any:
    return option(default=default, argument=usage, **more)


def option_of(declared: Field[Any]) -> Option:
    found: Option = declared.metadata.get("option", Option())
    return found


def is_required(declared: Field[Any]) -> bool:
    return declared.default is declared.default_factory is MISSING


def _exists(path: str) -> bool:
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111 (these never raise)


def _is_index_file(text: str) -> bool:
    from odds.game.strategy.sets import names_set

    return _exists(text) and not names_set(text)


# Options that several questions share, so that one idea has one name everywhere.


def strategy(default: str | None = "optimal", help: str = STRATEGIES) -> Any:
    return option(help, "S", default, is_file=lambda t: _exists(t) and not built_in_name(t))


def indices(default: Any = None) -> Any:
    explained = "Index plays: a file, i18, i18+fab4, top-N or all."
    return option(explained, "SET", default, is_file=_is_index_file)


def deck_estimate() -> Any:
    explained = "How finely the decks left are judged."
    return option(explained, default="exact", choices=tuple(DECK_ESTIMATES))


def hands() -> Any:
    return option("Hands that you play at once.", default=1)


def others() -> Any:
    return option("Other players at the table.", default=0)


def no_blackjack() -> Any:
    return switch("Given that the dealer has no natural.")

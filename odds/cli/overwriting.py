"""Refusing to write an answer over a file that the same command reads."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click
from click.core import ParameterSource

from odds.answers.setup import names_strategy
from odds.game.presets import PRESETS
from odds.support.errors import OddsError, quoted

NOT_INPUTS = ("output", "plot", "folder", "question", "upcard", "after_split", "seen", "shoe")
"""Any other parameter that is text may name a file, so a new option is safe from the start."""


def _is_keyword(parameter: str, text: str) -> bool:
    """Whether the text means the same even where a file has that name."""
    if parameter == "strategy":
        return names_strategy(text)
    return parameter in ("named", "game", "games") and text in PRESETS


def _texts(context: click.Context) -> Iterator[str]:
    for parameter in context.command.params:
        name = parameter.name or ""
        typed = context.get_parameter_source(name) is not ParameterSource.DEFAULT
        if typed and name not in NOT_INPUTS and not isinstance(parameter.type, click.Choice):
            value = context.params.get(name)
            words = [*value, " ".join(map(str, value))] if isinstance(value, tuple) else [value]
            texts = (os.fspath(word) for word in words if isinstance(word, str | Path))
            yield from (text for text in texts if text and not _is_keyword(name, text))


def _inputs(context: click.Context) -> Iterator[Path]:
    for text in _texts(context):
        yield (path := Path(os.path.expanduser(text)))  # noqa: PTH111 (never raises)
        with suppress(OSError, ValueError):
            yield from path.iterdir()


def _identity(file: Path | int) -> tuple[int, int] | None:
    """What links to one ordinary file have in common. A device or pipe loses nothing."""
    with suppress(OSError, ValueError):
        found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
        return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
    return None


def refuse_overwriting(option: str, target: Path | None, files: Iterable[Path | int]) -> None:
    if target and (written := _identity(target)) and written in map(_identity, files):
        raise OddsError(
            f"{option} names {quoted(target)}, which is an input of this command and would be "
            "lost: name another file."
        )


def protect_inputs(output: Path | None, plot: Path | None) -> None:
    if output and plot and os.path.realpath(output) == os.path.realpath(plot):
        raise OddsError("--output and --plot name the same file: name two.")
    if output or plot:
        inputs: list[Path | int] = [*_inputs(click.get_current_context())]
        with suppress(OSError, ValueError):
            inputs.append(sys.stdin.fileno())
        refuse_overwriting("--output", output, inputs)
        refuse_overwriting("--plot", plot, inputs)

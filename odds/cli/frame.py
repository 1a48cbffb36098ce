"""The top-level group: it loads commands on demand, and ends every failure tidily."""

import io
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

import click

from odds.support.errors import OddsError, quoted, suggestion

BAD_INPUT, INTERRUPTED = 2, 130
REPEATABLE = ("--seen", "--format")


class Refusal(click.ClickException):
    exit_code = BAD_INPUT


def _takes_only_a_named_game(ctx: click.Context | None) -> bool:
    """Whether stray words are likely to be a game: the command has `--rules`, and no argument."""
    params = ctx.command.params if ctx else []
    has_argument = any(isinstance(each, click.Argument) for each in params)
    return not has_argument and any("--rules" in each.opts for each in params)


def _refusal(error: click.UsageError) -> Refusal:
    """One message in place of click's usage block."""
    path = error.ctx.command_path if error.ctx else "odds"
    message = error.format_message()
    if isinstance(error, click.NoSuchOption):
        guess = suggestion(error.option_name, error.possibilities or ())
        message = f"`{path}` does not take {quoted(error.option_name)}.{guess}"
    if message.startswith("Got unexpected extra") and _takes_only_a_named_game(error.ctx):
        message += '. To name a game, put it in quotes after --rules, as in --rules "6D H17"'
    message = " ".join(message.split())
    stop = "" if message.endswith((".", "?")) else "."
    return Refusal(f"{message}{stop} See `{path} --help`.")


def _steady_streams() -> None:
    """Neither a closed stream nor a character that it lacks may end the command."""
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _refuse_repeats(words: list[str]) -> None:
    """Click would keep the last value of an option and drop the others in silence."""
    values: dict[str, str] = {}
    for word, after in pairwise([*words, "--"]):
        option, _, value = word.partition("=")
        value = value or ("" if after.startswith("--") else after)
        once = option.startswith("--") and option not in REPEATABLE
        if once and values.setdefault(option, value) != value:
            raise Refusal(f"{quoted(option)} is given twice: keep one.")


def _command(name: str) -> click.Command:
    if find_spec(f"odds.cli.{name}"):
        own: click.Command = getattr(import_module(f"odds.cli.{name}"), name)
        return own
    from odds.cli.commands import asking

    return asking(name)


class Commands(click.Group):
    """A command is made from the question of its name, unless it has a module of its own here."""

    def __init__(self, *args: Any, sections: Mapping[str, Sequence[str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sections = sections

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in self.sections.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in (known := self.list_commands(ctx)):
            return _command(cmd_name)
        if ctx.resilient_parsing:
            return None
        raise Refusal(
            f"There is no command {quoted(cmd_name)}.{suggestion(cmd_name, known)} "
            "`odds --help` lists them."
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`odds help edge` is `odds edge --help`."""
        return super().parse_args(ctx, [*args[1:], "--help"] if args[:1] == ["help"] else args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section, names in self.sections.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(section):
                formatter.write_dl(
                    [(f"{each.name:9}", each.get_short_help_str(66)) for each in commands]
                )

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Click writes the help and the version itself, and a disk may have no room for them."""
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            Refusal(f"Cannot finish: {error.strerror or error}.").show()
            raise SystemExit(BAD_INPUT) from None

    def invoke(self, ctx: click.Context) -> Any:
        _steady_streams()
        try:
            _refuse_repeats(ctx.args)
            return super().invoke(ctx)
        except OddsError as error:
            raise Refusal(str(error)) from None
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            raise _refusal(error) from None
        except MemoryError:
            raise Refusal(
                "There is not enough memory for that: ask for something smaller."
            ) from None
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)

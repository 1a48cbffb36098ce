"""A command from a question: a flag or an argument for each field, and a flag for each rule."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import Field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import randrange
from typing import Any, get_origin

import click
from click.core import ParameterSource

from odds.answers import import_all
from odds.answers.options import is_required, option, option_of
from odds.answers.question import QUESTIONS, Question, question
from odds.cli import output
from odds.cli.output import Output, refuse_overwriting
from odds.dealing.cards import MAX_SEED
from odds.game.declarations import DECLARATIONS, Declaration
from odds.game.notation.numbers import read_whole
from odds.report.model import Report, Style
from odds.support.documents import listening
from odds.support.errors import OddsError, quoted
from odds.support.files import expanded, open_document

Run = Callable[[Any, Output], None]


@question
class Parallel(Question):
    """Where the work is done. Only a terminal may say, so no JSON route has these."""

    jobs: int = option("Processes to use.", default=1)
    scheduler: str | None = option("Run on this Dask cluster.", "ADDRESS")


def random_seed() -> Any:
    explained = "The same seed deals the same cards."
    return option(explained, default=lambda: randrange(10**9), limits=(0, MAX_SEED))


class Whole(click.ParamType):  # type: ignore[type-arg]
    """A whole number as people type it: `1000`, `1,000` or `1e3`."""

    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return read_whole(value, param.opts[0] if param else "The value")


def _choice(words: Sequence[str]) -> click.ParamType | None:  # type: ignore[type-arg]
    return click.Choice(words, case_sensitive=False) if words else None


def _is_list(declared: Field[Any]) -> bool:
    return get_origin(declared.type) is Sequence


def _parameters(declared: Field[Any]) -> Iterator[click.Parameter]:
    """No default is set here: what was not typed is left to the question."""
    name, default, said = declared.name, declared.default, option_of(declared)
    kind = Whole() if declared.type in (int, int | None) else _choice(said.choices)
    if said.argument:
        shape: Any = {"metavar": said.argument, "nargs": 1 if said.one_word else -1}
        yield click.Argument([f"{name}_typed"], False, type=kind, **shape)
    if not said.help:
        return
    word = (said.key or name).replace("_", "-")
    if declared.type is bool:
        flag = said.flag or (f"--{word}/--no-{word}" if default else f"--{word}")
        yield click.Option([flag, name], is_flag=True, help=said.help)
        return
    usual = {int: " [{:,}]", str: " [{}]"}.get(type(default), "").format(default)
    yield click.Option(
        [said.flag or f"--{word}", name],
        type=kind,
        metavar=said.metavar,
        required=is_required(declared),
        multiple=_is_list(declared),
        help=said.help + usual,
    )


def _rule_flag(rule: Declaration, house_rules: bool) -> click.Option:
    usual = rule.show(rule.default) or (rule.opposite or "off")
    more: dict[str, Any] = {
        "help": f"{rule.help} [{'on' if usual is True else usual}]",
        "hidden": rule.variant and not house_rules,
    }
    if rule.is_switch:  # Every use is kept, so that giving both flags can be refused.
        flags = f"{rule.flag}/{rule.flag_off}"
        return click.Option([flags], is_flag=True, multiple=True, default=(), **more)
    metavar = None if rule.choices else rule.metavar
    return click.Option([rule.flag], type=_choice(rule.choices), metavar=metavar, **more)


def _typed(kind: type[Question], context: click.Context) -> dict[str, Any]:
    """What was typed, by the name of its field or rule."""
    source = context.get_parameter_source
    given = {k: v for k, v in context.params.items() if source(k) is not ParameterSource.DEFAULT}
    for name, rule in DECLARATIONS.items():
        if rule.is_switch and name in given:
            if len(set(given[name])) > 1:
                raise OddsError(f"{rule.flag} and {rule.flag_off} contradict each other: keep one.")
            given[name] = given[name][0]
    for name, declared in kind.options().items():
        words = given.pop(f"{name}_typed", ())
        if words and name in given:
            raise OddsError(f"The {name} is given twice: keep one.")
        if words != () or (option_of(declared).argument and is_required(declared)):
            given[name] = words if isinstance(words, str) or _is_list(declared) else " ".join(words)
    return given


def _open_files(kind: type[Question], given: dict[str, Any]) -> list[Path | int]:
    """Put each file's contents in place of its name, and list all that the command reads."""
    inputs: list[Path | int] = []
    with suppress(OSError, ValueError):
        inputs.append(sys.stdin.fileno())

    def opened(text: str, is_file: Callable[[str], bool]) -> object:
        if not is_file(text):
            return text
        inputs.append(path := expanded(text))
        with suppress(OSError, ValueError):
            inputs.extend(path.iterdir())
        return open_document(text)

    for name, declared in kind.options().items():
        if name in given and (is_file := option_of(declared).is_file):
            if _is_list(declared):
                given[name] = [opened(text, is_file) for text in given[name]]
            else:
                given[name] = opened(given[name], is_file)
    return inputs


def _plot_path(text: str | None) -> Path | None:
    if text is not None and not text.lower().endswith((".png", ".svg")):
        raise OddsError(f"Cannot plot to {quoted(text)}: name a .png or .svg file.")
    if text and not find_spec("matplotlib"):
        raise OddsError(
            "--plot needs matplotlib, the optional extra 'plot': pip install matplotlib."
        )
    return output.target(text)


def _asked(kind: type[Question]) -> tuple[Question, Output]:
    given = _typed(kind, click.get_current_context())
    path, plot = output.target(given.pop("output", None)), _plot_path(given.get("plot"))
    if path and plot and os.path.realpath(path) == os.path.realpath(plot):
        raise OddsError("--output and --plot name the same file: name two.")
    inputs = _open_files(kind, given)
    refuse_overwriting("--output", path, inputs)
    refuse_overwriting("--plot", plot, inputs)
    form = given["format"] = given.get("format") or output.format_of(path)
    given |= {"plot": True} if plot else {}
    asked = kind.of(given, progress=output.progress_bar(), note=cache(output.note))
    style = Style(unicode=True) if path else output.style_for(sys.stdout)
    style = style._replace(exact=asked.writing.exact, digits=asked.writing.digits)
    return asked, Output(form, path, style, plot, inputs)


def send(asked: Question, out: Output) -> None:
    """Answer a question, and write and draw the answer."""
    if isinstance(report := asked.answer(), Report):
        out.draw(report, asked.draw)
        out.send(report, asked.written)
    else:
        out.write(str(report))


def _help(docstring: str | None) -> str:
    """With the mark that keeps click from joining the examples' lines."""
    return inspect.cleandoc(docstring or "").replace("\nExamples:", "\n\b\nExamples:")


def command(
    kind: type[Question], name: str = "", house_rules: bool = False, plots: bool = False
) -> Callable[[Run], click.Command]:
    """Decorates a function of the question and an `Output`.

    The flags of house rules would double the help's length, so they are hidden unless asked for.
    """
    params = [each for declared in kind.options().values() for each in _parameters(declared)]
    rules = [_rule_flag(DECLARATIONS[rule], house_rules) for rule in kind.shown_rules]
    writing = [each.name for each in params].index("format")
    params[writing:writing] = rules
    explained = "Write to a file, whole or not at all."
    params.append(click.Option(["--output", "-o"], metavar="FILE", help=explained))
    if plots or kind.draw is not Question.draw:
        explained = "Also draw a picture (.png or .svg)."
        params.append(click.Option(["--plot"], metavar="FILE", help=explained))

    def made(run: Run) -> click.Command:
        def callback(**_: object) -> None:
            asked, out = _asked(kind)
            with listening(asked.setup.note):
                run(asked, out)

        return click.Command(
            name or run.__name__,
            callback=callback,
            params=params,
            help=_help(kind.__doc__),
        )

    return made


def asking(name: str) -> click.Command:
    """The command for a module of `answers`: its question, or the group of those named after it."""
    module = import_module(f"odds.answers.{name}")
    if name in QUESTIONS:
        return command(QUESTIONS[name], name)(send)
    import_all(module.__name__)
    own = {key.split()[1]: kind for key, kind in QUESTIONS.items() if key.startswith(f"{name} ")}
    commands = [command(kind, word)(send) for word, kind in own.items()]
    return click.Group(name, commands, help=_help(module.__doc__))

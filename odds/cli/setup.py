"""The options that name a game, and the files that options name."""

import os
from collections.abc import Collection
from dataclasses import fields
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from odds.answers.setup import Setup, names_strategy
from odds.cli import options
from odds.cli.options import COUNT, RULES, Command, Option, with_options
from odds.cli.output import note, progress_bar
from odds.game.declarations import DECLARATIONS, Declaration
from odds.game.settings import is_file
from odds.support.documents import Document
from odds.support.errors import OddsError
from odds.support.files import open_document

__all__ = ["Setup", "changed_rules", "game_options", "opened_rules", "opened_strategy"]


def opened_rules(named: str) -> str | Document:
    """A preset or shorthand as it is, or else the file that it names."""
    return open_document(named) if is_file(named) else named


def _exists(path: str) -> bool:
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111 (these never raise)


def opened_strategy(named: str) -> str | Document:
    """A strategy's name as it is, or else the file that it names."""
    return open_document(named) if _exists(named) and not names_strategy(named) else named


def opened_indices(named: str | None) -> str | Document | None:
    """The name of a set of indices as it is, or else the file that it names."""
    from odds.game.strategy.sets import names_set

    return open_document(named) if named and _exists(named) and not names_set(named) else named


def opened_play(given: dict[str, Any]) -> dict[str, Any]:
    """A command's arguments, with the files of its strategy and its indices opened."""
    strategy = given["strategy"] and opened_strategy(given["strategy"])
    return given | {"strategy": strategy, "indices": opened_indices(given["indices"])}


def _switch(rule: Declaration, uses: tuple[bool, ...]) -> bool:
    if len(set(uses)) > 1:
        raise OddsError(f"{rule.flag} and {rule.flag_off} contradict each other: keep one.")
    return uses[0]


def changed_rules(given: dict[str, Any]) -> dict[str, Any]:
    """Take the rule options that were given out of a command's arguments."""
    changes: dict[str, Any] = {}
    for name, rule in DECLARATIONS.items():
        if (value := given.pop(name, None)) not in (None, ()):
            changes[name] = _switch(rule, value) if rule.is_switch else value
    return changes


def _left_out(parameter: str) -> bool:
    return click.get_current_context().get_parameter_source(parameter) is ParameterSource.DEFAULT


def game_options(*extras: Option, rules: Collection[str] = tuple(RULES)) -> Option:
    """Adds the options for `rules` and the `extras`, and passes the command a `setup`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> Any:
            changes = changed_rules(given)
            own = {
                field.name: given.pop(field.name) for field in fields(Setup) if field.name in given
            }
            own["named"] = own["named"] and opened_rules(own["named"])
            own["has_cut_card"] = "penetration" in given and (
                COUNT[0] not in extras or bool(given.get("indices"))
            )
            setup = Setup(
                changes=changes, shown_rules=rules, progress=progress_bar(), note=note, **own
            )
            if COUNT[0] in extras and not given.get("indices"):
                setup.refuse_idle_count_options()
            if setup.has_cut_card and setup.penetration and _left_out("penetration"):
                given["penetration"] = setup.penetration
            return command(setup=setup, **given)

        return with_options(options.rules, *(RULES[rule] for rule in rules), *extras)(run)

    return decorate

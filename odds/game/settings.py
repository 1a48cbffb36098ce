"""A game's settings from shorthand or TOML, and back to TOML. Opening a file is a step apart."""

import os
import re

from odds.game.bonuses import read_bonuses
from odds.game.declarations import DECLARATIONS, FIRST_DOUBLES, Settings
from odds.game.notation.numbers import TRUTHS, read_whole, tidy
from odds.game.notation.toml import read_toml
from odds.game.presets import PRESETS
from odds.game.shorthand import Reading, read_shorthand
from odds.support.documents import Document
from odds.support.errors import OddsError, error_prefix, quoted, suggestion
from odds.support.files import Source, open_document

FORMATS = (1, 2, 3)
_FILE_NAME = re.compile(r"\.(toml|txt|csv|json|ini|cfg)$", re.IGNORECASE)


def is_file(text: Source) -> bool:
    if not isinstance(text, str):
        return True
    exists = os.path.exists(text) and not os.path.isdir(text)  # noqa: PTH110, PTH112 (never raise)
    return text not in PRESETS and (exists or bool(_FILE_NAME.search(text)))


def read_game(given: str | Document) -> Reading:
    """Read a preset, shorthand or the contents of a rules file. It never opens one."""
    if isinstance(given, str):
        return Reading(_read_toml(given)) if "=" in given else read_shorthand(given)
    contents = given.text
    with error_prefix(f"In {quoted(given)}: "):
        return Reading(_read_toml(contents))


def open_game(given: Source) -> Reading:
    """The game in a preset, in shorthand or in the rules file that the text names."""
    return read_game(open_document(given) if is_file(given) else str(given))


def _document(text: str) -> Settings:
    document = read_toml(text, "`odds rules standard` shows one.")
    if isinstance(document.get("rules"), dict):
        within = document.pop("rules")
        if twice := sorted(document.keys() & within.keys()):
            raise OddsError(f"the rule {twice[0]} is given twice: keep one.")
        document |= within
    if (version := read_whole(document.pop("format", FORMATS[0]), "format")) not in FORMATS:
        raise OddsError(f"format {quoted(version)} is not one this release reads: upgrade odds.")
    if not document:
        raise OddsError("there are no rules. `odds rules standard` shows a file to start from.")
    return document


def _read_toml(text: str) -> Settings:
    settings: Settings = {}
    for key, value in _document(text).items():
        rule, setting = _setting(tidy(key).replace("-", "_"), value)
        if rule not in DECLARATIONS and rule != "bonus":
            raise OddsError(f"unknown rule {quoted(key)}.{suggestion(rule, DECLARATIONS)}")
        if rule in settings:
            raise OddsError(f"the rule {rule} is given twice: keep one.")
        settings[rule] = setting
    if "bonus" in settings:
        own = settings.pop("bonus")
        listed = read_bonuses(own if isinstance(own, list) else [own])
        settings["bonuses"] = read_bonuses(settings.get("bonuses", ())) + listed
    return settings


def _setting(rule: str, value: object) -> tuple[str, object]:
    """A line of a file as `Rules` takes it, where people say yes or no to a choice."""
    value = TRUTHS.get(word := tidy(value), word) if isinstance(value, str) else value
    if isinstance(value, bool) and rule in ("s17", "peek"):
        return ("h17", not value) if rule == "s17" else (rule, "all" if value else "none")
    return rule, value


def _lines(settings: Settings) -> str:
    def shown(value: object) -> str:
        return str(value).lower() if isinstance(value, int) else f'"{value or "off"}"'

    return "".join(f"{key} = {shown(value)}\n" for key, value in settings.items())


def show_toml(settings: Settings) -> str:
    """A rules file, in the oldest format that has these rules."""
    is_new = settings["double"] not in FIRST_DOUBLES or settings.get("bonuses") == "six-cards"
    version = 3 if is_new else max(DECLARATIONS[rule].format for rule in settings)
    plain: Settings = {"format": version} | settings
    own = plain.pop("bonuses") if isinstance(settings.get("bonuses"), list) else []
    return _lines(plain) + "".join(f"\n[[bonus]]\n{_lines(bonus)}" for bonus in own)

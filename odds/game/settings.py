"""A game's settings from a TOML file or from shorthand, and back to TOML."""

import os
import re
from collections.abc import Collection

from odds.errors import OddsError, nearest, quoted
from odds.files import Source, read_text
from odds.game.shorthand import PRESETS, Settings, read_shorthand
from odds.notation.numbers import read_whole, tidy, unfenced

FORMAT = 1
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_FILE_NAME = re.compile(r"\.(toml|txt|csv|json|ini|cfg)$", re.IGNORECASE)
_OFF = ("off", "none", "no", "false")


def read_decks(value: object) -> int | None:
    """A number of decks, or None for the infinite deck."""
    infinite = value is None or tidy(str(value)) in ("inf", "infinite", "infinity", "∞")
    return None if infinite else read_whole(value, "decks")


def read_charlie(value: object) -> int | None:
    return None if tidy(str(value)) in _OFF else read_whole(value, "charlie")


def is_file(text: Source) -> bool:
    if not isinstance(text, str):
        return True
    exists = os.path.exists(text) and not os.path.isdir(text)  # noqa: PTH110, PTH112 (never raise)
    return text not in PRESETS and (exists or bool(_FILE_NAME.search(text)))


def read_settings(text: Source, known: Collection[str]) -> Settings:
    """The settings that a file, a preset or shorthand gives. What it leaves out is absent."""
    if not is_file(text):
        return read_shorthand(str(text))
    contents = read_text(text)
    try:
        return _read_toml(contents, known)
    except OddsError as error:
        raise OddsError(f"In {quoted(text)}: {error}") from None


def _read_toml(text: str, known: Collection[str]) -> Settings:
    import tomllib

    bare = "".join(map(unfenced, text.splitlines(keepends=True)))
    straight = re.sub("[“”]", '"', bare).replace("\xa0", " ")
    try:
        document = tomllib.loads(straight)
    except (ValueError, RecursionError) as error:
        raise OddsError(f"this is not TOML ({error}). `odds rules standard` shows one.") from None
    if isinstance(document.get("rules"), dict):
        document |= document.pop("rules")
    if (version := read_whole(document.pop("format", FORMAT), "format")) != FORMAT:
        raise OddsError(f"format {quoted(version)} is not one this release reads: upgrade odds.")
    if not document:
        raise OddsError("there are no rules. `odds rules standard` shows a file to start from.")
    settings: Settings = {}
    for key, value in document.items():
        rule, setting = _setting(tidy(key).replace("-", "_"), value)
        if rule not in known:
            raise OddsError(f"unknown rule {quoted(key)}. Did you mean {nearest(rule, known)}?")
        if rule in settings:
            raise OddsError(f"the rule {rule} is given twice: keep one.")
        settings[rule] = setting
    return settings


def _setting(rule: str, value: object) -> tuple[str, object]:
    """A line of a file as `Rules` takes it, where people say yes or no to a choice."""
    value = _TRUTHS.get(word := tidy(value), word) if isinstance(value, str) else value
    if isinstance(value, bool) and rule in ("s17", "peek"):
        return ("h17", not value) if rule == "s17" else (rule, "all" if value else "none")
    return rule, value


def show_toml(settings: Settings) -> str:
    def shown(value: object) -> str:
        return str(value).lower() if isinstance(value, int) else f'"{value or "off"}"'

    lines = [f"{rule} = {shown(value)}\n" for rule, value in settings.items()]
    return f"format = {FORMAT}\n" + "".join(lines)

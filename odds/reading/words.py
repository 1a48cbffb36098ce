"""A cell's text without its decoration, and cut into words, numbers and signs."""

import html
import re
from functools import lru_cache

from odds.game.notation.numbers import tidy

_SIGNS = {"≥⩾≧": ">=", "≤⩽≦": "<=", "↑": " or more", "↓": " or less", "→": "->", "“”": '"'}
_PLAIN = {ord(sign): plain for signs, plain in _SIGNS.items() for sign in signs} | {0x2032: "'"}
_DECORATION = r"</?(?:b|i|u|em|strong|code|span|font)\b[^<>]*>|[\U0001f300-\U0001faff]"


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """Tidy, and without emphasis, escapes, emoji or a spreadsheet's quotes."""
    text = re.sub(r"&\w{2,6};", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(_DECORATION, "", tidy(text).translate(_PLAIN))
    text = re.sub(r"(?<!\w)(\*\*|__|`)(?=\S)(.{1,200}?)\1", r"\2", text)
    text = re.sub(r"^([*_'\"])(.+)\1$|^'(?=\S)", lambda match: match[2] or "", text)
    return re.sub(r"\\(?=\W)", "", text).strip()


def tokens(text: str) -> tuple[str, ...]:
    """The words, whole numbers and signs of bare text, so that spacing makes no difference."""
    return tuple(re.findall(r"[a-z]+|[0-9]+|[<>]=|\.\.+|[^\s']", re.sub(r"\.0+\b", "", text)))


def name_of(heading: str) -> str:
    """A heading in one spelling: `Usable Ace`, `usable_ace` and `usableAce` are `usable ace`."""
    spaced = bare(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    return " ".join(re.findall(r"[a-z0-9#]+", spaced.replace("'s", "")))

"""What bad input raises, and the checks and words that messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class OddsError(ValueError):
    """Input that is malformed, impossible or past a limit. The message names the way out."""


class ImpossibleError(OddsError):
    """Cards that the shoe cannot put on the table."""


@contextmanager
def error_prefix(place: str) -> Iterator[None]:
    """Start the message of any `OddsError` raised within with `place`, such as `line 3: `."""
    try:
        yield
    except OddsError as error:
        raise OddsError(f"{place}{error}") from None


def quoted(text: object) -> str:
    """A user's words, made short and printable enough for a message."""
    words = str(text)
    return repr(words if len(words) <= 120 else f"{words[:50]}...{words[-50:]}")


def listed(words: Iterable[str], joint: str = "or") -> str:
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def flag_for(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, if a known word is close to a mistyped one."""
    from difflib import get_close_matches

    by_lower_case = {each.lower(): each for each in reversed(list(known))}
    close = get_close_matches(word[:40].lower(), by_lower_case, n=1, cutoff=0.7)
    return f" Did you mean {by_lower_case[close[0]]}?" if close else ""


def require_choice(name: str, value: object, choices: Iterable[str]) -> None:
    if value not in (known := tuple(choices)):
        raise OddsError(f"{name} cannot be {quoted(value)}: choose from {', '.join(known)}.")


def require_range(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise OddsError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )

"""What programs print in place of a table: a dict, a DataFrame, or figures after their names."""

import ast
import json
import re
from collections.abc import Callable
from typing import Any

from odds.reading.counts import is_figure
from odds.reading.hands import VERSUS
from odds.reading.lines import Line
from odds.support.errors import OddsError

IsLabel = Callable[[str], object]
_WRAPPER = r"\b(?:np\.\w+|Counter|defaultdict)\((?:<[^<>]*>, )?([^()]*)\)"


def unwrapped(text: str) -> str:
    """Without the names of Python's types, a chart's bars, and pandas's mark of a wrapped table."""
    text = re.sub(r"\bFraction\((-?\d+), (\d+)\)", r"'\1/\2'", text)
    for _ in range(3):  # As in a defaultdict of Counters of NumPy's floats.
        text = re.sub(_WRAPPER, r"\1", text)
    text = re.sub(
        r"(?im)(?<= )(\d*\.\d+%?|\d+%) (bust\w*)$", r"\2 \1", text
    )  # The name goes first.
    return re.sub(r"(?m) \\$|[█-▏]+", "", text)


def read_dict(text: str) -> Any:
    """JSON, whose figures keep their last place, or else a dict as Python prints it."""
    try:
        return json.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        try:
            return ast.literal_eval(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise OddsError(f"it is neither JSON nor a Python dict: {error}.") from None


def with_groups_named(text: str) -> str:
    """pandas names a group, such as `soft`, only on its first line. Name it on the others."""
    lines, above = list[str](), list[str]()
    for line in text.split("\n"):
        words = line.split()
        goes_on = len(above) == len(words) + 1 > 2 and is_figure(words[-1]) and is_figure(above[-1])
        if goes_on and line.startswith(" " * (len(above[0]) + 1)) and lines[-1][0] != " ":
            line = above[0] + line[len(above[0]) :]
        lines.append(line)
        above = line.split()
    return "\n".join(lines)


def unnumbered(lines: list[Line]) -> list[Line]:
    """Without the numbers, from 0, that pandas gives to rows."""
    numbers = [line.cells[0] for line in lines if line.cells[0].isdigit()]
    if not numbers or numbers != list(map(str, range(len(numbers)))):
        return lines
    return [
        line._replace(cells=line.cells[1:])
        if line.cells[1:] and (line.cells[0].isdigit() or not line.cells[0])
        else line
        for line in lines
    ]


def named_figures(line: str, is_name: IsLabel) -> tuple[str, list[tuple[str, str]]]:
    """The start of a line such as `Upcard 6: P(17) = 16.5%, bust 42.3%`, and its named figures.

    What follows a figure in brackets only says it again, as in `4232 (42.3%)`.
    """
    line = re.sub(r"\b[Pp]r?\(|(?<=[\d%]) \([^()]*\)|->|[,;](?=\s|$)|(?<=\d) (?=%)", " ", line)
    line = re.sub(r"(?i)(?<=[a-z])[ _](rate|prob\w*|chance)\b", "", line)
    words, named = re.findall(r"[^\s:={}()'\"|%]+%?", line), list[tuple[str, str]]()
    while words[1:] and is_figure(words[-1]) and is_name(words[-2]):
        figure, name = words.pop(), words.pop()
        named.insert(0, (name, figure))
    both = r"(?i)^(?:player|hand) (.+?)(?: vs)? (?:dealer|up ?card)"
    start = re.sub(both, r"\1 vs", " ".join(words))
    return re.sub(rf"(?i) (?:{VERSUS})$", "", start), named

"""From a JSON question to a JSON answer: the one function that a page calls.

A question is an object: `ask` names it, and the other keys are its command's options, with `_` for
`-`. A file comes as `{"name": ..., "text": ...}` or with `base64`. No string is taken for a path.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from odds.answers import import_all
from odds.answers.options import is_required, option_of
from odds.answers.question import QUESTIONS, Question, Writing
from odds.answers.values import FieldError, blamed_on, read_field
from odds.game.declarations import DECLARATIONS
from odds.report.data import plain, typed
from odds.report.model import Block, Report, Style, Table
from odds.support.documents import listening, sealed
from odds.support.errors import OddsError, quoted, suggestion
from odds.support.progress import Progress

MAX_QUESTION = 8_000_000
"""Characters: room for the largest document in base64."""
FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z\d-]*)")


def _without_command(sentence: str) -> str:
    """A sentence up to the clause that names a command. If that is its first, nothing is left."""
    before, command, _ = sentence.partition("`odds ")
    if not command:
        return sentence
    kept = re.match(r"(.*)[;:,] ", before)
    return f"{kept[1]}." if kept else ""


def reworded(message: str) -> str:
    """A message for someone who has no command line.

    Messages name an option by its flag, and a command in backticks, in a last clause of its own.

    >>> reworded("A count needs a depth: add --decks-left. `odds rules` lists the presets.")
    'A count needs a depth: add “decks left”.'
    """
    if "`odds " in message:
        sentences = map(_without_command, re.split(r"(?<=[.?]) ", message))
        message = " ".join(filter(None, sentences))
    return FLAG.sub(lambda flag: f"“{flag[1].replace('-', ' ')}”", message)


def _reworded_block(block: Block) -> Block:
    if isinstance(block, Table):
        return block
    cells = (block,) if isinstance(block, str) else block
    return tuple(reworded(cell) if isinstance(cell, str) else cell for cell in cells)


def _kind(name: object) -> type[Question]:
    import_all()
    if not isinstance(name, str) or name not in QUESTIONS:
        raise FieldError(
            "ask", f"There is no question {quoted(name)}: ask {', '.join(sorted(QUESTIONS))}."
        )
    return QUESTIONS[name]


def read_question(given: Mapping[str, Any], **listeners: Any) -> Question:
    """A typed question from plain values. Every key is used, or refused by name."""
    kind = _kind(name := given.get("ask"))
    options = {option_of(each).key or each.name: each for each in kind.options().values()}
    # Any rule may come singly where it could come within `rules`, so one game serves every route.
    rules = DECLARATIONS if kind.shown_rules else {}
    stated: dict[str, Any] = {}
    for key, value in given.items():
        if key in options:
            stated[options[key].name] = read_field(key, value, options[key].type)
        elif key in rules:
            with blamed_on(key):
                rules[key].kept(value)
            stated[key] = value
        elif key != "ask" and not (key in ("seen", "float") and value in ([], "", False)):
            guess = suggestion(key, [*options, *rules])
            raise FieldError(key, f"The question {name} does not take {quoted(key)}.{guess}")
    for key, declared in options.items():
        if key not in given and is_required(declared):
            raise FieldError(key, f"The question needs {key}.")
    return kind.of(stated, **listeners)


def _parsed(text: str | bytes) -> dict[str, Any]:
    if len(text) > MAX_QUESTION:
        raise OddsError(f"The question is too long: the limit is {MAX_QUESTION:,} characters.")
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise OddsError(f"The question is not JSON: {error}.") from None
    if not isinstance(given, dict):
        raise OddsError('A question is a JSON object, such as {"ask": "edge"}.')
    return {key: value for key, value in given.items() if value is not None}


def _answer(
    given: Mapping[str, Any], progress: Progress | None, note: Callable[[str], None]
) -> dict[str, Any]:
    question = read_question(given, progress=progress, note=note)
    with listening(note):
        report, writing = question.answer(), question.writing
    if not isinstance(report, Report):
        if given.keys() & Writing.__annotations__.keys():
            raise OddsError("This answer has one form: leave format, exact and digits out.")
        return {"text": report} if isinstance(report, str) else {"data": plain(report)}
    style = Style(writing.exact, writing.digits, unicode=True)
    blocks = list(map(_reworded_block, report.blocks))
    answer = typed(
        report._replace(blocks=blocks, inexact=reworded(report.inexact).rstrip(".")), style
    )
    if writing.format:
        answer["text"] = question.written(report, writing.format, style)
    return answer


def ask(question: str | bytes, progress: Progress | None = None) -> str:
    """The answer to a question, both as JSON. A refusal is `{"error": ..., "field": ...}`.

    >>> json.loads(ask('{"ask": "dealer", "upcard": "9", "decks": "inf"}'))["title"]
    'How the dealer finishes with a 9 up'
    """
    notes: list[str] = []
    try:
        with sealed():
            answer = _answer(_parsed(question), progress, notes.append)
    except OddsError as error:
        return json.dumps({"error": reworded(str(error)), "field": getattr(error, "field", None)})
    except MemoryError:
        return json.dumps({"error": "There is not enough memory for that.", "field": None})
    return json.dumps(answer | {"notes": list(dict.fromkeys(map(reworded, notes)))})

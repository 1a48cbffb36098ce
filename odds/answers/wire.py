"""From a JSON question to a JSON answer: the one function that a page calls.

A question is an object: `ask` names it, and the other keys are its fields, the game (`rules`,
single rules, `shoe`, `seen`, a count, `float`) and `format`, `exact` and `digits`. A file comes as
`{"name": ..., "text": ...}` or with `base64`. No string is ever taken for a path.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from typing import Any, get_type_hints

from odds.answers import import_all
from odds.answers.question import QUESTIONS, Question
from odds.answers.setup import ALL_RULES, Setup
from odds.answers.values import FieldError, blamed_on, read_field
from odds.game.declarations import DECLARATIONS
from odds.report.data import plain
from odds.report.formats import MAX_PLACES, WRITERS
from odds.report.model import Report, Style
from odds.report.typed import typed
from odds.support.documents import sealed
from odds.support.errors import OddsError, quoted, require_choice, require_range, suggestion
from odds.support.progress import Progress

MAX_QUESTION = 8_000_000
"""Characters: room for the largest document in base64."""
COUNT_KEYS = ("running_count", "true_count", "cards_left", "decks_left", "system")
GAME_KEYS = {"rules": "named", "float": "use_float"} | {
    key: key for key in ("shoe", "seen", *COUNT_KEYS)
}
"""Each key's field of `Setup`."""
STYLE_KEYS = {"format": str, "exact": bool, "digits": int}


def _kind(name: object) -> type[Question]:
    import_all()
    if not isinstance(name, str) or name not in QUESTIONS:
        raise FieldError(
            "ask", f"There is no question {quoted(name)}: ask {', '.join(sorted(QUESTIONS))}."
        )
    return QUESTIONS[name]


def _setup(given: Mapping[str, Any], kind: type[Question], **more: Any) -> Setup:
    types = get_type_hints(Setup)
    own = {
        name: read_field(key, given[key], types[name])
        for key, name in GAME_KEYS.items()
        if key in given
    }
    changes = {rule: given[rule] for rule in ALL_RULES if rule in given}
    for rule, value in changes.items():
        with blamed_on(rule):
            DECLARATIONS[rule].kept(value)
    setup = Setup(changes=changes, shown_rules=kind.shown_rules, **own, **more)
    if kind.depth_needs_count:
        setup.refuse_idle_count_options()
    return setup


def read_question(given: Mapping[str, Any], **listeners: Any) -> Question:
    """A typed question from plain values. Every key is used, or refused by name."""
    kind = _kind(given.get("ask"))
    own = {field.name: field for field in fields(kind) if field.name != "setup"}
    known = ("ask", *own, *GAME_KEYS, *ALL_RULES, *STYLE_KEYS)
    for key in given.keys() - known:
        raise FieldError(key, f"Unknown key {quoted(key)}.{suggestion(key, known)}")
    for name, field in own.items():
        if name not in given and field.default is field.default_factory is MISSING:
            raise FieldError(name, f"The question needs {name}.")
    types = get_type_hints(kind)
    values = {name: read_field(name, given[name], types[name]) for name in own if name in given}
    game = {key: value for key, value in given.items() if key not in own}
    setup = _setup(game, kind, has_cut_card="penetration" in own, **listeners)
    if setup.has_cut_card and setup.penetration:
        values.setdefault("penetration", setup.penetration)
    return kind(setup=setup, **values)


def _style(given: Mapping[str, Any]) -> tuple[str | None, Style]:
    form, exact, digits = (
        read_field(key, given[key], kind) if key in given else None
        for key, kind in STYLE_KEYS.items()
    )
    if form is not None:
        require_choice("format", form, WRITERS)
    if digits is not None:
        require_range("digits", digits, 0, MAX_PLACES)
    return form, Style(exact=bool(exact), digits=digits, unicode=True)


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
    question, (form, style) = read_question(given, progress=progress, note=note), _style(given)
    report = question.answer()
    if not isinstance(report, Report):
        return {"data": plain(report)}
    return typed(report, style) | ({"text": question.written(report, form, style)} if form else {})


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
        return json.dumps({"error": str(error), "field": getattr(error, "field", None)})
    except MemoryError:
        return json.dumps({"error": "There is not enough memory for that.", "field": None})
    return json.dumps(answer | {"notes": list(dict.fromkeys(notes))})

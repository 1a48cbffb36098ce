"""JSON values as the types that a question's fields declare."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from odds.game.notation.numbers import read_number, read_whole
from odds.support.documents import Document
from odds.support.errors import OddsError, quoted


class FieldError(OddsError):
    """A refusal that one key of the question is to blame for."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def _document(value: Any, name: str) -> Document:
    if not isinstance(value, dict) or not isinstance(title := value.get("name", name), str):
        raise TypeError
    match {key: each for key, each in value.items() if key != "name"}:
        case {"text": str(text), **rest} if not rest:
            return Document(title, text)
        case {"base64": str(coded), **rest} if not rest:
            with suppress(ValueError):
                return Document(title, base64.b64decode(coded, validate=True))
        case {"parts": list(parts), **rest} if not rest:
            return Document(title, parts=tuple(_document(part, name) for part in parts))
    raise OddsError(f'{name} as a file is {{"name": ..., "text": ...}}, or has base64 for text.')


def _scalar(value: Any, kind: type, name: str) -> Any:
    """A form sends numbers as text, and a program sends text such as an upcard as a number."""
    if type(value) is kind:
        return value
    if kind not in (str, int, float) or type(value) not in (str, int, float):
        raise TypeError
    if kind is str:
        return str(value)
    return read_whole(value, name) if kind is int else float(read_number(value, name))


def _read(value: Any, kind: Any, name: str) -> Any:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind is Any or kind is object or (origin is Literal and value in parts):
        return value
    if origin in (Union, UnionType):
        for part in sorted(parts, key=lambda part: part is not type(value)):
            with suppress(TypeError):
                return _read(value, part, name)
    if origin in (Sequence, tuple, list):
        items = value if isinstance(value, list) else [value]
        return (list if origin is list else tuple)(_read(each, parts[0], name) for each in items)
    if origin in (Mapping, dict) and isinstance(value, dict):
        return {_read(k, parts[0], name): _read(v, parts[1], name) for k, v in value.items()}
    return _document(value, name) if kind is Document else _scalar(value, kind or NoneType, name)


@contextmanager
def blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except OddsError as error:
        raise FieldError(field, str(error)) from None


def read_field(name: str, value: Any, kind: Any) -> Any:
    with blamed_on(name), suppress(TypeError, RecursionError):
        return _read(value, kind, name)
    raise FieldError(name, f"{name} cannot be {quoted(value)}: check its type.")

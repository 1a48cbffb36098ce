"""Refusing arguments of the wrong type at the library's door, by the annotations there.

The check is loose where readers are: a number may come as text, or as NumPy's. It leaves values
to the readers, and stops only what would otherwise fail deep inside.
"""

import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, wraps
from inspect import Parameter, signature
from numbers import Number
from os import PathLike
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from odds.support.errors import OddsError, listed

Function = TypeVar("Function", bound=Callable[..., Any])
_WORDS: dict[Any, str] = {
    str: "text",
    Literal: "text",
    bool: "True or False",
    NoneType: "None",
    PathLike: "a path",
    Callable: "a function",
    **dict.fromkeys((int, float, Fraction), "a number"),
    **dict.fromkeys((Mapping, dict), "a mapping"),
}


def _choices(kind: Any) -> list[Any]:
    if get_origin(kind) in (Union, UnionType):
        return [each for part in get_args(kind) for each in _choices(part)]
    return [kind]


def _takes(function: Any, arguments: int) -> bool:
    try:
        signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not say what they take.
        pass
    return True


def _is_one(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin is Literal:
        return isinstance(value, tuple(map(type, parts)))
    if origin is bool:
        return type(value).__name__ == "bool" or (type(value) is int and value in (0, 1))
    if origin in (int, float, Fraction):
        return isinstance(value, Number | str) and not isinstance(value, bool | complex)
    if origin is Any or not isinstance(origin, type):
        return True
    if not isinstance(value, origin) or (isinstance(value, bytes) and origin is not bytes):
        return False
    if callable(value) and parts and isinstance(parts[0], list):
        return _takes(value, len(parts[0]))
    if origin is Iterable and parts and isinstance(value, list | tuple):
        return all(conforms(each, parts[0]) for each in value)
    return True


def conforms(value: object, kind: Any) -> bool:
    return any(_is_one(value, each) for each in _choices(kind))


def _described(kind: Any) -> str:
    def word(choice: Any) -> str:
        origin, parts = get_origin(choice) or choice, get_args(choice)
        if origin is Callable and parts and isinstance(parts[0], list):
            return f"a function of {len(parts[0])} argument{'' if len(parts[0]) == 1 else 's'}"
        if origin not in _WORDS and origin.__module__.startswith("odds"):
            return origin.__name__ if origin.__name__ != "Document" else ""
        return _WORDS.get(origin, "a list")

    return listed(filter(None, dict.fromkeys(map(word, _choices(kind)))))


@cache
def _expected(function: Callable[..., Any]) -> dict[str, Any]:
    """Each parameter's type, but for those whose module is imported only when it is needed."""
    names = vars(sys.modules[function.__module__])
    found: dict[str, Any] = {}
    for name, annotation in function.__annotations__.items():
        try:
            found |= get_type_hints(SimpleNamespace(__annotations__={name: annotation}), names)
        except NameError:
            continue
    return found


def require_types(function: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
    """A call with too few or unknown arguments is left for Python to refuse."""
    form, expected = _signature(function), _expected(function)
    try:
        given = form.bind(*args, **kwargs).arguments
    except TypeError:
        return
    for name in given.keys() & expected.keys():
        kind, value = form.parameters[name].kind, given[name]
        many = kind is Parameter.VAR_POSITIONAL
        for each in value.values() if kind is Parameter.VAR_KEYWORD else value if many else [value]:
            if not conforms(each, expected[name]):
                wanted = _described(expected[name])
                raise OddsError(f"{name} must be {wanted}, not {reprlib.repr(each)}.")


_signature = cache(signature)


def checked(function: Function) -> Function:
    """A public function that raises `OddsError` on an argument of the wrong type."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        require_types(function, *args, **kwargs)
        return function(*args, **kwargs)

    return cast(Function, call)

"""What every public result can do: print briefly, show in a notebook, and give plain rows."""

from collections.abc import Mapping, Sized
from dataclasses import fields
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any, Protocol, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
LONGEST_PART, MOST_ITEMS = 100, 7


def brief(value: object) -> str:
    """A value in few characters. A long fraction is cut to a decimal that ends in `...`."""
    if isinstance(value, Fraction) and value.denominator > 10**6:
        return f"{float(value):.6g}..."
    if isinstance(value, Fraction | Enum):
        return str(value)
    if isinstance(value, Mapping):
        items = (f"{brief(key)}: {brief(each)}" for key, each in islice(value.items(), MOST_ITEMS))
        return _listed("{%s}", list(items), value)
    if isinstance(value, list | tuple):
        return _listed("[%s]", list(map(brief, value[:MOST_ITEMS])), value)
    text = f"{value:.6g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= LONGEST_PART else f"{text[: LONGEST_PART - 3]}..."


def _listed(brackets: str, items: list[str], whole: Sized) -> str:
    text = ", ".join(items)
    fits = len(items) == len(whole) and len(text) <= 2 * LONGEST_PART
    return brackets % (text if fits else f"{len(whole)} item{'' if len(whole) == 1 else 's'}")


class View(Protocol):
    """A result as its command would show it."""

    def rows(self) -> list[dict[str, Any]]: ...

    def html(self) -> str: ...


class Shown:
    """A result that can be looked at."""

    __slots__ = ()

    def _view(self) -> View:
        """`odds/__init__.py` supplies this, since nothing so low knows how results are drawn."""
        raise NotImplementedError

    def rows(self) -> list[dict[str, Any]]:
        """The result as plain rows, with floats for numbers: `pandas.DataFrame` takes them."""
        return self._view().rows()

    def _repr_html_(self) -> str:
        return self._view().html()


class Result(Shown):
    """The base of a dataclass that the library returns."""

    __slots__ = ("_about",)  # The game that it is about: a slot, so `vars` gives only the fields.

    def __init_subclass__(cls) -> None:
        if "__repr__" not in vars(cls):  # Set here, or `dataclass` would write a long one.
            cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        names = [each.name for each in fields(cast(Any, self)) if each.repr]
        values = ((name, getattr(self, name)) for name in names)
        parts = (f"{name}={brief(value)}" for name, value in values if value is not None)
        return f"{type(self).__name__}({', '.join(parts)})"

    def __setstate__(self, state: Any) -> None:
        for part in state if isinstance(state, tuple) else (state,):
            for name, value in (part or {}).items():
                object.__setattr__(self, name, value)


class ResultDict(Shown, dict[K, V]):
    """A result that is an ordinary dict as well."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({brief(dict(self))})"


class ResultList(Shown, list[V]):
    """A result that is an ordinary list as well."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({brief(list(self))})"

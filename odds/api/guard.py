"""What surrounds every question to a `Game`, so that no subject's methods need think of it."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from threading import RLock
from typing import Any

from odds.support.checking import require_types
from odds.support.results import Shown


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def ask(self: "Guarded", *args: Any, **kwargs: Any) -> Any:
        require_types(method, self, *args, **kwargs)
        with self._lock:
            try:
                result = method(self, *args, **kwargs)
            except BaseException:
                self._forget()
                raise
        if isinstance(result, Shown):
            object.__setattr__(result, "_about", self._about)
        return result

    return ask


class Guarded:
    """Each public method of a subclass checks its arguments' types and labels its result.

    Threads take turns, and a question that fails or is interrupted leaves no half-built cache.
    """

    def __init__(self) -> None:
        self._lock = RLock()

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if isfunction(member) and not name.startswith("_"):
                setattr(cls, name, _guarded(member))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=RLock())

    def _forget(self) -> None:
        """Drop everything that has been worked out."""
        raise NotImplementedError

    @property
    def _about(self) -> str:
        """The game in a line, for the heading of a result."""
        raise NotImplementedError

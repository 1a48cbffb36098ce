"""The optional extra `fast`: Numba, which only long jobs load.

Kernels live in modules of their own, which a long job imports once `available()` says yes.
Numba notices a change only in a kernel's own file, so a kernel calls no kernel of another file.
"""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
SWITCH = "ODDS_NO_NUMBA"
"""Set in the environment, to anything but 0, this keeps Numba out."""


def _switched_off() -> bool:
    return os.environ.get(SWITCH, "") not in ("", "0")


@cache
def _numba() -> Any:
    try:
        import numba
    except (ImportError, OSError):  # It is missing, or does not suit this NumPy or this machine.
        return None
    return numba


def available() -> bool:
    """Whether kernels can be compiled. Asking loads Numba, which takes a good part of a second."""
    return not _switched_off() and _numba() is not None


def hint() -> str:
    """The line that a long job shows when Numba is missing, or else nothing."""
    if _switched_off() or available():
        return ""
    return "This would be much faster with the optional extra 'fast': pip install numba."


def kernel(**options: Any) -> Callable[[F], F]:
    """Compile a function at its first call, with these options of `numba.njit`.

    The code is kept beside the source or, if that is read-only, in the user's cache folder.
    Where Numba is not available the function stays as it is.
    """

    def compiled(function: F) -> F:
        if not available():
            return function
        settings = {"nogil": True, "error_model": "numpy"} | options
        try:
            return cast(F, _numba().njit(cache=True, **settings)(function))
        except RuntimeError:  # No folder can be written, so each run compiles for itself.
            return cast(F, _numba().njit(**settings)(function))

    return compiled

"""The optional extra `fast`: Numba, which only long jobs load.

Kernels live in modules of their own, which a long job imports once `available()` says yes.
Numba notices a change only in a kernel's own file, so a kernel calls no kernel of another file.
"""

import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from inspect import getsource
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast
from zlib import crc32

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


def kernel_with(function: F, helpers: Iterable[Callable[..., Any]], reads: ModuleType) -> F:
    """Compile a plain function that calls plain helpers, all of which stay usable as they are.

    None of them may make an array: references are not counted, which would cost more than the work.
    The kept code is named for the module whose types and constants it `reads`, as well as its own,
    since Numba would use it, or fail to open it, after a change there.
    """
    if not available():
        return function
    from numba.extending import register_jitable

    for helper in helpers:
        register_jitable(_nrt=False, forceinline=True, error_model="numpy")(helper)
    sources = getsource(reads) + getsource(sys.modules[function.__module__])
    named = FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{function.__name__}_{crc32(sources.encode()):08x}"
    return cast(F, kernel(_nrt=False, no_cfunc_wrapper=True)(named))

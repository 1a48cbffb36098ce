"""The optional extra `fast`: Numba, which only long jobs load.

Kernels live in modules of their own, which a long job imports once `available()` says yes.
Cached code is good until a source in the kernel's folder changes, so it reads nothing outside that.
"""

import os
import pickle
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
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


@cache
def _digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return f"{zlib.crc32(sources):08x}"


def _with_a_guarded_cache(compiled: Any) -> Any:
    """A cache that is damaged is compiled again, and one that cannot be saved is done without."""
    if not (store := getattr(compiled, "_cache", None)):
        return compiled
    dumps = _numba().core.serialize.dumps
    load, save = store.load_overload, store.save_overload
    reduce, rebuild = store._impl.reduce, store._impl.rebuild

    def try_to_load(*key: Any) -> Any:
        try:
            return load(*key)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                store.flush()
            return None

    def try_to_save(*code: Any) -> None:
        with suppress(Exception):
            save(*code)

    # Damaged machine code would crash, or give wrong numbers. zlib adds a checksum.
    store._impl.reduce = lambda code: zlib.compress(dumps(reduce(code)), 1)
    store._impl.rebuild = lambda target, kept: rebuild(target, pickle.loads(zlib.decompress(kept)))
    store.load_overload, store.save_overload = try_to_load, try_to_save
    return compiled


def kernel(**options: Any) -> Callable[[F], F]:
    """Compile a function at its first call, with these options of `numba.njit`.

    The code is kept beside the source or, if that is read-only, in the user's cache folder.
    Where Numba is not available the function stays as it is.
    """

    def compiled(function: F) -> F:
        if not available():
            return function
        settings = {"nogil": True, "error_model": "numpy"} | options
        # The cache is named after this. Numba itself watches only the kernel's own file.
        named = FunctionType(function.__code__, function.__globals__)
        named.__qualname__ += "_" + _digest(Path(function.__code__.co_filename).parent)
        try:
            return cast(F, _with_a_guarded_cache(_numba().njit(cache=True, **settings)(named)))
        except RuntimeError:  # No folder can be written, so each run compiles for itself.
            return cast(F, _numba().njit(**settings)(function))

    return compiled


def kernel_with(function: F, helpers: Iterable[Callable[..., Any]]) -> F:
    """Compile a plain function that calls plain helpers, all of which stay usable as they are.

    None of them may make an array: references are not counted, which would cost more than the work.
    """
    if not available():
        return function
    from numba.extending import register_jitable

    for helper in helpers:
        register_jitable(_nrt=False, forceinline=True, error_model="numpy")(helper)
    return kernel(_nrt=False, no_cfunc_wrapper=True)(function)

"""The unfinished output of a batch: it grows a row at a time, and a later run can take it up."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from odds.support.errors import OddsError, quoted
from odds.support.files import blaming

T = TypeVar("T")


def _heading(settings: Any) -> bytes:
    fingerprint = sha256(repr(settings).encode("utf-8", "replace")).hexdigest()[:16]
    return f"odds batch {fingerprint}\n".encode()


class Journal:
    """`FILE.partial`: a line for the settings, then one for each finished row.

    `first_release` holds the same settings as release 1.0 noted them, if it could have.
    """

    def __init__(self, output: Path, settings: Any, first_release: Any, resume: bool) -> None:
        self.path = output.with_name(output.name + ".partial")
        own, older = _heading(settings), _heading(first_release)
        with blaming("write", self.path):
            self._file = self.path.open("a+b")
            try:
                self._lock()
                first = self._begin(own, resume)
                if first not in (own, older):
                    raise self.mismatch("other options or columns")
            except BaseException:
                self.close()
                raise
        self._start, self.is_of_first_release = len(first), first == older

    def _begin(self, heading: bytes, resume: bool) -> bytes:
        """The heading of the run to take up: a new one, unless there are rows to keep."""
        self._file.seek(0)
        first = self._file.readline(100)
        if resume and first.endswith(b"\n") and self._file.readline(1):
            return first
        self._file.truncate(0)
        self._write(heading)
        return heading

    def _lock(self) -> None:
        """The system lifts the lock when the file is closed, however the run ends."""
        self._file.seek(0)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                os.lockf(self._file.fileno(), os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            raise OddsError(f"Another run is writing {quoted(self.path)}: wait for it.") from None

    def _write(self, line: bytes) -> None:
        self._file.write(line)
        self._file.flush()

    def mismatch(self, what: str) -> OddsError:
        return OddsError(
            f"{quoted(self.path)} holds an unfinished run with {what}. "
            "Repeat that run to finish it, or add --restart to discard it."
        )

    def entries(self, read: Callable[[Any], T]) -> Iterator[T]:
        """The finished rows. One that was cut short or damaged is dropped, with all after it."""
        with blaming("read", self.path):
            self._file.seek(end := self._start)
            for line in self._file:
                try:
                    entry = read(json.loads(line if line.endswith(b"\n") else b""))
                except (ValueError, TypeError, ZeroDivisionError):
                    break
                end += len(line)
                yield entry
            self._file.truncate(end)

    def add(self, entry: Any) -> None:
        with blaming("write", self.path):
            self._write(json.dumps(entry).encode() + b"\n")

    def close(self) -> None:
        with suppress(OSError):  # A line that found no room, which `add` has reported.
            self._file.close()

    def discard(self) -> None:
        self.close()
        with blaming("remove", self.path):
            self.path.unlink(missing_ok=True)

"""A user's file once it has been opened or uploaded, and its text whatever the encoding."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, BinaryIO, TextIO, cast

from odds.support.errors import OddsError, quoted

MAX_CHARACTERS = 1_000_000
SEALED = ContextVar("sealed", default=False)
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\x1f\x8b", b"\xff\xd8\xff")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 nearly always come from a Western Windows program."""
    fault = cast(UnicodeDecodeError, error)
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


codecs.register_error("odds-windows", _as_windows_text)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return "utf-8-sig"


def decoded(stream: BinaryIO, name: object) -> TextIO:
    """A binary stream as text, with its line ends left for the reader."""
    # A second buffer would wait to be filled, and so hold back the rows of a slow pipe.
    peeks = isinstance(stream, io.BufferedReader)
    buffered = cast(io.BufferedReader, stream if peeks else io.BufferedReader(cast(Any, stream)))
    start = buffered.peek(256)[:256]
    if start.startswith(_NOT_TEXT):
        raise OddsError(f"{quoted(name)} is not a text file: save it as CSV or plain text.")
    return io.TextIOWrapper(buffered, _encoding(start), errors="odds-windows", newline="")


@contextmanager
def sealed() -> Iterator[None]:
    """Within this, `files` opens no document, whichever reader asks."""
    token = SEALED.set(True)
    try:
        yield
    finally:
        SEALED.reset(token)


@dataclass(frozen=True)
class Document:
    """The contents of a file, or the files of a folder."""

    name: str
    """For messages, and for its suffix. It is never opened."""
    content: str | bytes = field(default="", repr=False)
    parts: tuple["Document", ...] = ()
    """A folder's files."""

    def __str__(self) -> str:
        return self.name

    @property
    def data(self) -> bytes:
        content = self.content
        return content.encode("utf-8", "replace") if isinstance(content, str) else content

    @property
    def text(self) -> str:
        """The contents, with their line ends made plain."""
        if self.parts:
            raise OddsError(f"{quoted(self)} is a folder: name a file.")
        try:
            text = decoded(io.BytesIO(self.data), self).read(MAX_CHARACTERS + 1)
        except UnicodeError as error:
            raise OddsError(f"Cannot read {quoted(self)}: {error}. Save it as UTF-8.") from None
        if len(text) > MAX_CHARACTERS:
            raise OddsError(
                f"{quoted(self)} is too large: the limit is {MAX_CHARACTERS:,} characters."
            )
        return text.replace("\r\n", "\n").replace("\r", "\n")

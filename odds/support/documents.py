"""A user's file once it has been opened or uploaded, and its text whatever the encoding."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain
from typing import BinaryIO, TextIO, cast

from odds.support.errors import OddsError, quoted

MAX_CHARACTERS = 1_000_000
SEALED = ContextVar("sealed", default=False)
_LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def _encoding(data: bytes, name: object) -> str:
    import chardet

    sample = re.sub(rb"[\x1a\x1b]", b" ", data)  # A terminal's colours and DOS's end mark are text.
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    if not found["encoding"]:
        raise OddsError(f"{quoted(name)} is not a text file: save it as CSV or plain text.")
    return found["encoding"]


class _AsUtf8(io.BufferedIOBase):
    """A stream, recoded as it arrives. An ASCII start leaves open what the rest is in."""

    def __init__(self, stream: io.BufferedIOBase, name: object) -> None:
        self.encoding = "ascii"
        self._pieces = self._decoded(iter(stream.read1, b""), name)

    def _decoded(self, chunks: Iterator[bytes], name: object) -> Iterator[str]:
        for chunk in chunks:
            self.encoding = _encoding(chunk, name)
            rest = () if self.encoding == "ascii" else chunks
            yield from codecs.iterdecode(chain([chunk], rest), self.encoding, "replace")

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1) -> bytes:
        return next(self._pieces, "").encode()


def decoded(stream: BinaryIO, name: object) -> TextIO:
    """A binary stream as lines of text, which do not wait for the rest of a slow pipe."""
    recoded = _AsUtf8(cast(io.BufferedIOBase, stream), name)
    return io.TextIOWrapper(cast(BinaryIO, recoded), "utf-8", newline="")


def was_plain_utf8(stream: TextIO) -> bool:
    """Whether all that `decoded` has read so far was ASCII, or UTF-8 with no byte-order mark."""
    source = getattr(stream, "buffer", None)
    return not isinstance(source, _AsUtf8) or source.encoding in ("ascii", "utf-8")


@contextmanager
def sealed() -> Iterator[None]:
    """Within this, `files` opens no document, whichever reader asks."""
    token = SEALED.set(True)
    try:
        yield
    finally:
        SEALED.reset(token)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    """Within this, the listener hears how each document was read, whichever reader is asked."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def tell(notes: Iterable[str]) -> None:
    if listener := _LISTENER.get():
        for note in notes:
            listener(note)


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
        text = self.content
        if isinstance(text, bytes):
            text = text.decode(_encoding(text, self), "replace")
        if len(text) > MAX_CHARACTERS:
            raise OddsError(
                f"{quoted(self)} is too large: the limit is {MAX_CHARACTERS:,} characters."
            )
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

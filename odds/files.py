"""Opening users' files whatever their encoding, and writing ours whole or not at all."""

import codecs
import errno
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from odds.errors import OddsError, quoted

MAX_TEXT_BYTES = 1_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\x1f\x8b", b"\xff\xd8\xff")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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


@contextmanager
def blaming(verb: str, path: object) -> Iterator[None]:
    """Turn the system's complaint about a file into one of ours."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        full = getattr(error, "errno", None) in _NO_ROOM
        way_out = "Make room, and repeat the command" if full else "Check the path"
        raise OddsError(f"Cannot {verb} {quoted(path)}: {reason}. {way_out}.") from None


def decoded(stream: BinaryIO, name: object) -> TextIO:
    """A binary stream as text, with its line ends left for the reader."""
    # A second buffer would wait to be filled, and so hold back the rows of a slow pipe.
    peeks = isinstance(stream, io.BufferedReader)
    buffered = cast(io.BufferedReader, stream if peeks else io.BufferedReader(cast(Any, stream)))
    start = buffered.peek(256)[:256]
    if start.startswith(_NOT_TEXT):
        raise OddsError(f"{quoted(name)} is not a text file: save it as CSV or plain text.")
    return io.TextIOWrapper(buffered, _encoding(start), errors="odds-windows", newline="")


def read_text(path: str | os.PathLike[str]) -> str:
    """A small text file, with its line ends made plain."""
    with blaming("read", path), Path(path).expanduser().open("rb") as file:
        text = decoded(file, path).read(MAX_TEXT_BYTES + 1)
    if len(text) > MAX_TEXT_BYTES:
        raise OddsError(f"{quoted(path)} is too large: the limit is {MAX_TEXT_BYTES:,} characters.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_writable(path: Path) -> None:
    """Fail before the work, not after it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise OddsError(f"Cannot write {quoted(path)}: it is a folder. Name a file.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise OddsError(f"Cannot write {quoted(path)}: there is no such folder. Create it first.")


def flush_to_disk(descriptor: int) -> None:
    """Wait until what was written would outlast a power cut, where the system can promise it."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Pipes and some mounts cannot.
            raise


def _flush_folder(folder: Path) -> None:
    """A file's new name is kept in its folder. Windows cannot open one, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


def _write(path: Path, data: bytes | Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        if path.is_file():
            flush_to_disk(file.fileno())


def write_whole(contents: Mapping[Path, bytes | Iterable[bytes]]) -> None:
    """Write files by way of drafts, so that none is replaced until all are on disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            with blaming("write", path):
                if path.exists() and not path.is_file():  # A pipe or device has no draft.
                    _write(path, data)
                    continue
                target = path.resolve()
                drafts[target] = target.with_name(f".{target.name[:100]}.{os.getpid()}.draft")
                _write(drafts[target], data)
                if target.exists():
                    drafts[target].chmod(target.stat().st_mode)
        for path, draft in drafts.items():
            with blaming("write", path):
                draft.replace(path)
        for folder in {path.parent for path in drafts}:
            _flush_folder(folder)
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()

"""Opening users' files, and writing ours whole or not at all."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from odds.support.documents import MAX_CHARACTERS, SEALED, Document
from odds.support.errors import OddsError, quoted

MAX_DOCUMENT_BYTES = 4 * MAX_CHARACTERS + 4
"""Room for the longest text in the widest encoding."""
MAX_FOLDER_FILES = 100
Source = str | os.PathLike[str] | Document
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _way_out(error: Exception) -> str:
    if isinstance(error, PermissionError) and sys.platform == "win32":
        # Windows gives the same error for a file in use as for one that is forbidden.
        return "If it is open in Excel or another program, close it and repeat the command"
    if getattr(error, "errno", None) in _NO_ROOM:
        return "Make room, and repeat the command"
    return "Check the path"


@contextmanager
def blaming(verb: str, path: object) -> Iterator[None]:
    """Turn the system's complaint about a file into one of ours."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise OddsError(f"Cannot {verb} {quoted(path)}: {reason}. {_way_out(error)}.") from None


def expanded(name: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on an unknown user)


def exists(name: str | os.PathLike[str]) -> bool:
    return os.path.exists(os.path.expanduser(name))  # noqa: PTH110, PTH111 (these never raise)


def _open_file(path: Path, name: str) -> Document:
    """Of a file that is too large, only enough for its reader to see that it is."""
    with blaming("read", name), path.open("rb") as file:
        return Document(name, file.read(MAX_DOCUMENT_BYTES + 1))


def open_document(source: Source) -> Document:
    """A small file, or a folder of them without its hidden files and its own folders."""
    if isinstance(source, Document):
        return source
    if SEALED.get():
        raise OddsError(f"{quoted(source)} is not understood, and no file can be named here.")
    name = os.fspath(source)
    path = expanded(name)
    with blaming("read", name):
        if not name or not path.is_dir():
            return _open_file(path, name)
        files = sorted(each for each in path.iterdir() if each.name[0] != "." and each.is_file())
    if not 0 < len(files) <= MAX_FOLDER_FILES:
        raise OddsError(f"{quoted(name)} is a folder of {len(files):,} files: name one file.")
    return Document(name, parts=tuple(_open_file(each, each.name) for each in files))


def require_writable(path: Path) -> None:
    """Fail before the work, not after it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise OddsError(f"Cannot write {quoted(path)}: it is a folder. Name a file.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise OddsError(f"Cannot write {quoted(path)}: there is no such folder. Create it first.")
    if sys.platform == "win32" and os.path.isfile(path):  # noqa: PTH113
        with blaming("write", path):  # A file that is in use cannot be replaced there.
            path.open("r+b").close()


def _flush(descriptor: int) -> None:
    """Wait until what was written would outlast a power cut, where the system can promise it."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Pipes and some mounts cannot.
            raise


def _flush_folder(folder: Path) -> None:
    """A file's new name is kept in its folder. Windows cannot open one, and need not."""
    with suppress(OSError), ExitStack() as stack:
        stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        os.fsync(descriptor)


def _write(path: Path, data: bytes | Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        if path.is_file():
            _flush(file.fileno())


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

"""For Pyodide: the code that it has loaded, compiled, for the browser to keep.

Pyodide's files are source, and compiling them is most of every start. No answer is kept.
"""

import asyncio
import io
import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

import numpy

import odds

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that is not checked against its source (PEP 552)."""


async def _compiled(source: bytes, path: str) -> bytes:
    await asyncio.sleep(0)  # A question that is waiting goes first.
    return UNCHECKED + marshal.dumps(compile(source, path, "exec", dont_inherit=True))


def _loaded() -> set[str]:
    return {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}


async def standard_library() -> bytes:
    """Python's own zip, with bytecode beside each module that is in use."""
    path = Path(zipfile.__file__).parent.parent
    data, loaded = io.BytesIO(path.read_bytes()), _loaded()
    with zipfile.ZipFile(data, "a") as archive:
        for name in archive.namelist():
            if (full := f"{path}/{name}") in loaded:
                archive.writestr(f"{name}c", await _compiled(archive.read(name), full))
    return data.getvalue()


async def _packed(files: Iterable[Path], root: Path, wanted: set[str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in files:
            name, source = str(path.relative_to(root)), path.read_bytes()
            archive.writestr(name, source)
            if path.suffix == ".py" and str(path) in wanted:
                archive.writestr(cache_from_source(name), await _compiled(source, str(path)))
    return data.getvalue()


async def packages() -> bytes:
    """A zip to unpack in place of NumPy's wheel and the library, without NumPy's tests."""
    root = Path(numpy.__file__).parent.parent
    own = map(str, Path(odds.__file__).parent.rglob("*.py"))
    files = (
        path
        for path in root.rglob("*")
        if path.is_file() and path.suffix != ".pyi" and not {"tests", "f2py"} & {*path.parts}
    )
    return await _packed(files, root, _loaded() | {*own})

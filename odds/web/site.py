"""The page as static files, with the package in a zip for Pyodide to run."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path, PurePosixPath

from odds.support.errors import OddsError, quoted
from odds.support.files import blaming, write_whole
from odds.web.page import STATIC, policy, setup

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
NUMPY_WHEELS = "numpy-*-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
CDN_NUMPY = NUMPY_WHEELS.replace("*", "2.4.6")
CORE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
DOWNLOAD_BYTES = 17_000_000
"""Roughly what the runtime holds, for the progress bar."""
BORROWED = ("openpyxl", "et_xmlfile")
"""Pure Python that Pyodide lacks, for a chart in a spreadsheet."""
LISTING = "site-files.json"
PACKAGE = STATIC.parent.parent
Files = Mapping[str, bytes]


def _digest(files: Files) -> str:
    whole = hashlib.sha256()
    for name, data in sorted(files.items()):
        whole.update(name.encode() + hashlib.sha256(data).digest())
    return whole.hexdigest()[:12]


def _sources() -> Iterator[tuple[str, bytes]]:
    """The library without its command line, then what it borrows, with the licences."""
    for path in PACKAGE.rglob("*"):
        left_out = STATIC in path.parents or PACKAGE / "cli" in path.parents
        if path.suffix in (".py", ".css") and not left_out:
            yield path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes()
    for name in BORROWED:
        for file in metadata.files(name) or ():
            if file.suffix == ".py" or file.name.startswith("LICEN"):
                yield file.as_posix(), file.read_binary()


def _package() -> bytes:
    """Equal sources give equal bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, source in sorted(_sources()):
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _runtime(folder: Path) -> dict[str, bytes]:
    """The files of Pyodide that the page loads, with NumPy last."""
    wheels = sorted(path.name for path in folder.glob(NUMPY_WHEELS))
    names = [*CORE, wheels[-1] if wheels else NUMPY_WHEELS]
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise OddsError(
            f"{quoted(folder)} lacks {', '.join(missing)}. --runtime takes a folder with "
            f"Pyodide {PYODIDE} and a NumPy wheel for it."
        )
    with blaming("read", folder):
        files = {name: (folder / name).read_bytes() for name in names}
    if f'"{PYODIDE}"'.encode() not in files["pyodide.mjs"]:
        raise OddsError(f"{quoted(folder)} holds another Pyodide: the site needs {PYODIDE}.")
    return files


def _with_policy(page: bytes, source: str) -> bytes:
    """A static host sends no headers of ours, so the policy goes in the page."""
    allowed = policy(f"'wasm-unsafe-eval' {source}", source)
    charset = b'<meta charset="utf-8" />'
    tag = f'\n    <meta http-equiv="Content-Security-Policy" content="{allowed}" />'
    return page.replace(charset, charset + tag.encode(), 1)


def site_files(runtime: Path | None = None) -> dict[str, bytes]:
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.is_file()
    }
    files["index.html"] = _with_policy(files["index.html"], "" if runtime else CDN)
    copied = _runtime(runtime) if runtime else {}
    home = f"runtime-{_digest(copied)}/" if runtime else CDN
    names = list(copied) or [*CORE, CDN_NUMPY]
    package = _package()
    zipped = f"odds-{_digest({'': package})}.zip"
    loads = {"home": home, "numpy": names[-1], "package": zipped, "bytes": DOWNLOAD_BYTES}
    files["setup.json"] = json.dumps(setup() | {"runtime": loads}).encode()
    # A file whose name changes with its contents may come from the browser's own cache.
    offline = {
        "version": _digest(files),
        "changing": [name for name in files if name != "offline.js"],
        "lasting": [zipped, *(home + name for name in names)],
    }
    files["offline.js"] = re.sub(
        rb"(?m)^const SITE = .*;",
        lambda _: f"const SITE = {json.dumps(offline)};".encode(),
        files["offline.js"],
    )
    return files | {zipped: package} | {home + name: data for name, data in copied.items()}


def _earlier(folder: Path, files: Files) -> list[str]:
    """The files of an earlier site here. Anyone else's are never replaced."""
    try:
        listed = json.loads((folder / LISTING).read_bytes())
        ours = [name for name in listed if re.fullmatch(r"(\w[\w.-]*/)*\w[\w.-]*", name)]
    except (OSError, ValueError, TypeError):
        ours = []
    if theirs := [name for name in files if name not in ours and (folder / name).exists()]:
        raise OddsError(
            f"{quoted(folder / theirs[0])} is not from `odds site`, and would be replaced: "
            "choose another folder."
        )
    return ours


def write_site(folder: Path, runtime: Path | None = None) -> int:
    """Write the site, or bring an earlier one up to date. Returns its size in bytes."""
    files = site_files(runtime)
    files[LISTING] = json.dumps([*files, LISTING], indent=0).encode()
    with blaming("write", folder):
        outdated = set(_earlier(folder, files)) - set(files)
        for parent in {PurePosixPath(name).parent for name in files}:
            (folder / parent).mkdir(parents=True, exist_ok=True)
        write_whole({folder / name: data for name, data in files.items()})
        for path in (folder / name for name in outdated):
            path.unlink(missing_ok=True)
            if path.parent.is_dir() and not any(path.parent.iterdir()):
                path.parent.rmdir()
    return sum(map(len, files.values()))

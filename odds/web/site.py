"""The page as static files, with the package in a zip for Pyodide to run."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path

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
BORROWED = ("openpyxl", "et_xmlfile", "chardet")
"""Pure Python that Pyodide lacks, for a chart in a spreadsheet or in any encoding."""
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
            if file.suffix in (".py", ".bin") or file.name.startswith("LICEN"):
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


def _front_end(source: str) -> dict[str, bytes]:
    """The page's own files, as they lie one folder below the site's address."""
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.is_file()
    }
    files["index.html"] = _with_policy(files["index.html"], source)
    files["manifest.json"] = files["manifest.json"].replace(b'"./"', b'"../"')
    return files


def _hosted(name: str) -> str:
    """Many hosts have no type for `.mjs`, and a browser runs no module without one."""
    return f"{name}.js" if name.endswith(".mjs") else name


def site_files(runtime: Path | None = None) -> dict[str, bytes]:
    """Only the page and its service worker keep their paths, so no cache can mix two versions."""
    copied = _runtime(runtime) if runtime else {}
    home = f"runtime-{_digest(copied)}/" if runtime else CDN
    borrowed = [home + name for name in [*map(_hosted, copied)] or [*CORE, CDN_NUMPY]]
    loader, interpreter, *_, numpy = borrowed
    loads = {"home": home, "loader": loader, "interpreter": interpreter, "numpy": numpy}
    own = _front_end("" if runtime else CDN)
    own["odds.zip"] = _package()
    own["setup.json"] = json.dumps(
        setup() | {"runtime": loads | {"bytes": DOWNLOAD_BYTES}}
    ).encode()
    version = f"odds-{_digest(own)}/"
    own["index.html"] = re.sub(
        rb'(href|src)="(?!#)', rb"\g<0>" + version.encode(), own["index.html"]
    )
    worker = own.pop("offline.js")
    files = {version + name: data for name, data in own.items()}
    kept = json.dumps({"version": version, "files": [*files, *borrowed]})
    worker = re.sub(rb"(?m)^const SITE = .*;", f"const SITE = {kept};".encode(), worker)
    files |= {home + _hosted(name): data for name, data in copied.items()}
    return files | {"offline.js": worker, "index.html": own["index.html"]}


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
        for parent in {Path(name).parent for name in files}:
            (folder / parent).mkdir(parents=True, exist_ok=True)
        write_whole({folder / name: data for name, data in files.items()})
        for path in (folder / name for name in outdated):
            path.unlink(missing_ok=True)
        for parent in sorted({up for name in outdated for up in Path(name).parents}, reverse=True):
            with suppress(OSError):  # It holds other files.
                (folder / parent).rmdir()
    return sum(map(len, files.values()))

"""What `odds site` writes, with no browser."""

import json
import zipfile
from pathlib import Path

import pytest

from odds.web.site import CDN, CORE, NUMPY_WHEELS, PYODIDE
from tests.web.hosts import MODULES


def written(folder="public"):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def stand_in(tmp_path):
    """A folder with the names of Pyodide's files."""
    (folder := tmp_path / "pyodide").mkdir()
    for name in (*CORE, NUMPY_WHEELS.replace("*", "2.0")):
        (folder / name).write_text(f'"{PYODIDE}"')
    return folder


def test_the_site_holds_the_library_and_no_answers(odds):
    odds("site public")
    (version,) = Path("public").glob("odds-*")
    runtime = json.loads((version / "setup.json").read_text())["runtime"]
    names = zipfile.ZipFile(version / "odds.zip").namelist()
    assert runtime["home"] == CDN
    assert f"connect-src 'self' {CDN};" in Path("public/index.html").read_text("utf-8")
    assert "odds/answers/wire.py" in names
    assert {Path(name).suffix for name in names if name.startswith("odds/")} == {".py", ".css"}


def test_a_copied_runtime_leaves_no_other_host(odds, stand_in):
    odds("site public --runtime pyodide")
    assert [name for name, data in written().items() if b"jsdelivr" in data] == []


def test_two_versions_share_no_path_but_the_ways_in(odds, stand_in, monkeypatch):
    odds("site public --runtime pyodide")
    before = written()
    monkeypatch.setattr("odds.__version__", "99")
    odds("site public --runtime pyodide")
    shared = {Path(name).name for name in before.keys() & written() if "runtime-" not in name}
    assert shared == {"index.html", "offline.js", "site-files.json"}
    assert len(list(Path("public").glob("odds-*"))) == 1


def test_writing_again_replaces_only_the_earlier_site(odds, stand_in):
    odds("site public")
    Path("public/CNAME").write_text("mine")
    before = written()
    odds("site public --runtime pyodide")
    assert written() != before
    odds("site public")
    assert written() == before


def test_someone_elses_page_is_kept(odds):
    Path("public").mkdir()
    Path("public/index.html").write_text("mine")
    assert "index.html" in odds.refusal("site public")
    assert list(written().values()) == [b"mine"]
    assert "Cannot write" in odds.refusal("site public/index.html")


def test_a_wrong_runtime_is_refused_before_anything_is_written(odds, stand_in):
    (stand_in / "pyodide.mjs").write_text('"0.27.0"')
    assert f"needs {PYODIDE}" in odds.refusal("site public --runtime pyodide")
    (stand_in / "python_stdlib.zip").unlink()
    assert "lacks python_stdlib.zip" in odds.refusal("site public --runtime pyodide")
    assert not Path("public").exists()


def test_the_tests_use_the_pinned_pyodide():
    tools = json.loads(MODULES.with_name("package.json").read_text())
    assert tools["devDependencies"]["pyodide"] == PYODIDE

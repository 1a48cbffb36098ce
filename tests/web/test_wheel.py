"""Both commands from an installed wheel, outside the checkout. `.ci/run` makes one."""

import os
import subprocess
import sys
from pathlib import Path

import httpx

from odds.web.page import STATIC
from odds.web.site import site_files
from tests.web.conftest import need
from tests.web.hosts import serving


def test_both_commands_work_from_a_wheel(tmp_path):
    wheel = os.environ.get("ODDS_WHEEL")
    need(wheel, "there is no wheel: `pip install --no-deps --target DIR .`, and set ODDS_WHEEL=DIR")
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": wheel}}

    def python(*words):
        return subprocess.check_output([sys.executable, *words], text=True, **outside)

    assert python("-c", "import odds; print(odds.__file__)").startswith(wheel)
    python("-m", "odds", "site", "public")
    expected = site_files()
    assert {name: Path(tmp_path, "public", name).read_bytes() for name in expected} == expected

    script = STATIC / "screens" / "hand" / "screen.js"
    with (
        serving(**outside) as process,
        httpx.Client(base_url=process.address, timeout=60) as client,
    ):
        assert client.get("screens/hand/screen.js").content == script.read_bytes()
        answer = client.post("answer", json={"ask": "advise", "hand": "11 vs 6"}).json()
        assert answer["data"]["best"] == "double"

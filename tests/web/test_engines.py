"""One hand, served and static, in the other two engines."""

import shutil

import pytest

from odds import Game
from tests.web.conftest import need
from tests.web.engines import eventually, firefox, webkit

ENGINES = "ODDS_REQUIRE_ENGINES"
ANSWER = """document.querySelector("[data-action=hit] .figure")?.dataset.exact
  ?? document.querySelector(".problem:not(:empty)")?.textContent"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "programs"),
    [(firefox, ["firefox-esr"]), (webkit, ["WebKitWebDriver", "xvfb-run"])],
    ids=["firefox", "webkit"],
)
def test_one_hand_served_and_static(engine, programs, server, site, tmp_path):
    need(all(map(shutil.which, programs)), f"this needs {' and '.join(programs)}", ENGINES)
    with engine(tmp_path) as (go, value):
        for address in (server, site):
            go(f"{address}#/hand?hand=T,6&dealer=T")
            assert eventually(lambda: value(ANSWER)) == str(
                Game().advise("T,6", "T").actions["hit"].ev
            )

"""What an installer is told about the package."""

import re
from configparser import ConfigParser

import odds
from tests.samples import ROOT

SETUP = ConfigParser()
SETUP.read(ROOT / "setup.cfg", "utf-8")


def test_the_version_is_the_packages():
    assert SETUP["metadata"]["version"] == odds.__version__


def test_every_data_file_is_declared():
    """A build from git takes all tracked files, so only one from a plain copy would miss them."""
    declared = {
        file
        for package, patterns in SETUP["options.package_data"].items()
        for pattern in patterns.split(", ")
        for file in ROOT.joinpath(*package.split(".")).glob(pattern)
    }
    data = {
        file
        for file in (ROOT / "odds").rglob("[!.]*.*")
        if file.suffix != ".py" and "__pycache__" not in file.parts
    }
    assert len(data) > 50
    assert data - declared == set()


def test_what_users_install_has_a_floor_and_is_used():
    """`.ci/lowest` pins each floor. Uvicorn is what imports `websockets`."""
    extras = SETUP["options.extras_require"]
    listed = [extras[name] for name in extras if name not in ("test", "lint")]
    wanted = " ".join([SETUP["options"]["install_requires"], *listed]).split()
    names = {re.fullmatch(r"([\w-]+)>=[\d.]+", each)[1] for each in wanted}
    source = "".join(file.read_text("utf-8") for file in (ROOT / "odds").rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", source, re.MULTILINE))
    assert names - imported == {"websockets"}
    assert "scipy" not in imported

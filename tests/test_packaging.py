"""What an installer is told about the package."""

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

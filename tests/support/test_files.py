import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from odds.support import files
from odds.support.files import write_whole


def test_a_file_is_on_disk_before_it_replaces_another(tmp_path, monkeypatch):
    def no_room(descriptor):
        assert os.fstat(descriptor).st_size == len(b"newer")
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "kept").write_text("old")
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(ValueError, match="No space left"):
        write_whole({path: b"newer"})
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("refused", "use"),
    [
        ("open", files.require_writable),
        ("open", files.open_document),
        ("replace", lambda path: write_whole({path: b"newer"})),
    ],
)
@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_a_file_that_is_open_in_excel(tmp_path, monkeypatch, refused, use, platform):
    """With a mock of what Windows raises. Elsewhere an open file is no obstacle."""

    def in_use(*given):
        raise PermissionError(errno.EACCES, "Permission denied")

    (path := tmp_path / "evs.csv").write_text("old")
    message = ""
    with monkeypatch.context() as patch:
        patch.setattr(files, "sys", SimpleNamespace(platform=platform))
        patch.setattr(Path, refused, in_use)
        try:
            use(path)
        except ValueError as error:
            message = str(error)
    assert ("open in Excel" in message) == (platform == "win32")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]

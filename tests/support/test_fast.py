import pytest

from odds.support import fast

pytestmark = pytest.mark.skipif(not fast.available(), reason="needs Numba")


def successor(number):
    return number + 1


def one_bit_changed(data):
    middle = len(data) // 3
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda data: b""),
        ("*.nbi", lambda data: data[:-20]),
        ("*.nbc", lambda data: bytes(len(data))),
        ("*.nbc", one_bit_changed),
    ],
)
def test_a_damaged_cache_is_compiled_again_and_mended(monkeypatch, tmp_path, files, damage):
    def comes_from_the_cache():
        kernel = fast.kernel()(successor)
        assert kernel(2) == 3
        return bool(kernel.stats.cache_hits)

    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path))
    assert not comes_from_the_cache()
    [file] = tmp_path.rglob(files)
    file.write_bytes(damage(file.read_bytes()))
    assert [comes_from_the_cache(), comes_from_the_cache()] == [False, True]

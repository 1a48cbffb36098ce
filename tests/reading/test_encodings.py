import io

import pytest

from odds import OddsError
from odds.support.documents import Document, decoded

TEXTS = ["6D H17 ½ é", "6♠,8♠ vs 6", "13 vs 2 stand −1\n", 'name = "Café"\n', "16\xa0vs\xa010 – €"]
TEXTS += ["\x1b[1mHard\x1b[0m é 2 3 4 5 6 7 8 9 10 and the ace of any suit\n"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", TEXTS)
def test_short_files(text, encoding):
    data = text.encode(encoding, "ignore")
    assert Document("short", data).text == data.decode(encoding)
    assert "".join(decoded(io.BytesIO(data), "short")) == data.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = "4,4,4,4,plain\n" * 20_000 + "4,4,4,4,café\n"
    assert Document("long", text.encode(encoding)).text == text
    assert "".join(decoded(io.BufferedReader(io.BytesIO(text.encode(encoding))), "long")) == text


@pytest.mark.parametrize("data", [b"%PDF-1.4 x", b"\x89PNG\r\n\x1a\n\0\0", b"PK\x03\x04abc"])
def test_what_is_no_text_is_refused(data):
    with pytest.raises(OddsError, match="not a text file"):
        _ = Document("picture", data).text

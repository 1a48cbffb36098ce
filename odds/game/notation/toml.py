"""TOML as it is saved or pasted."""

import re
from typing import Any

from odds.game.notation.numbers import unfenced
from odds.support.errors import OddsError


def read_toml(text: str, hint: str) -> dict[str, Any]:
    """`hint` says where to find an example."""
    import tomllib

    bare = "".join(map(unfenced, text.removeprefix("\ufeff").splitlines(keepends=True)))
    straight = re.sub("[“”]", '"', bare).replace("\xa0", " ")
    try:
        return tomllib.loads(re.sub(r"\r(?!\n)", "\n", straight))
    except (ValueError, RecursionError) as error:
        raise OddsError(f"this is not TOML ({error}). {hint}") from None

"""What a browser may send: a JSON object with `do`, and exactly the keys of that move."""

import json
from typing import Any

from odds.support.errors import OddsError

MAX_MESSAGE = 2000
"""In characters."""
MOVES: dict[str, dict[str, type]] = {
    "open": {"name": str, "rules": str, "bankroll": str, "bet": str, "rounds": str},
    "look": {"table": str},
    "sit": {"table": str, "name": str},
    "return": {"table": str, "token": str},
    "start": {},
    "bet": {"step": int, "bet": str, "hands": int},
    "play": {"step": int, "choice": str},
    "back": {},
    "leave": {},
}


def read_message(text: str) -> tuple[str, dict[str, Any]]:
    if len(text) > MAX_MESSAGE:
        raise OddsError(f"A message is limited to {MAX_MESSAGE:,} characters.")
    try:
        given = json.loads(text)
        json.dumps(given, ensure_ascii=False).encode()  # Half a surrogate pair is no text.
    except (ValueError, RecursionError):
        given = None
    move = given.pop("do", None) if isinstance(given, dict) else None
    if not isinstance(move, str) or move not in MOVES:
        raise OddsError(f"A message is a JSON object whose `do` is one of {', '.join(MOVES)}.")
    if {key: type(value) for key, value in given.items()} != MOVES[move]:
        keys = ", ".join(f"{key} ({kind.__name__})" for key, kind in MOVES[move].items())
        raise OddsError(f"The message `{move}` takes {keys or 'nothing more'}.")
    return move, given

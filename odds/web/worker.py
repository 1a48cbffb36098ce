"""A process that answers the server's questions: a line of JSON in, lines of JSON out.

Each line out starts with its kind: PROGRESS any number of times, then one of the others.
"""

import json
import os
import sys
import time
import traceback
from contextlib import suppress

from odds.web.door import ask, warm_up

PROGRESS, ANSWER, REFUSAL, FAILURE = b"P", b"A", b"R", b"F"
MAX_BYTES = 4 * 2**30
RETIRE_BYTES = 400 * 2**20
"""A worker that has ever held this much is replaced, so that the memory goes back."""
RETIRING, STAYING = b"-", b"+"
PROGRESS_SECONDS = 0.1
FAULT = "The calculator failed on that question. The fault is ours; the server's log has it."


def _has_grown() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit > RETIRE_BYTES


def _send(kind: bytes, document: str) -> None:
    future = RETIRING if _has_grown() else STAYING
    try:
        sys.stdout.buffer.write(kind + future + document.encode() + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:  # The server has gone.
        os._exit(0)


def _reply(line: bytes) -> tuple[bytes, str]:
    last = time.monotonic()

    def progress(share: float) -> None:
        nonlocal last
        if time.monotonic() - last > PROGRESS_SECONDS:
            last = time.monotonic()
            _send(PROGRESS, json.dumps({"progress": round(share, 3)}))

    try:
        found = ask(line, progress)
    except Exception:
        traceback.print_exc()
        return FAILURE, json.dumps({"error": FAULT, "field": None})
    return REFUSAL if found.startswith('{"error"') else ANSWER, found


def main() -> None:
    with suppress(ImportError, OSError, ValueError):  # Not every system has such a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    warm_up()
    for line in sys.stdin.buffer:
        _send(*_reply(line))


if __name__ == "__main__":
    main()

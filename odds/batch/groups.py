"""Gathering a stream into groups, without holding back what a slow source has already given."""

import threading
import time
from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from typing import TypeVar

from odds.support.workers import Idle

T = TypeVar("T")
PATIENCE = 0.05
"""The seconds after which a source counts as slow."""
READ_AHEAD = 64


def grouped(items: Iterable[T | Idle], most: int) -> Iterator[list[T] | Idle]:
    """Groups of `most` items, or of fewer where the source is idle."""
    group: list[T] = []
    for item in items:
        if not isinstance(item, Idle):
            group.append(item)
        if isinstance(item, Idle) or len(group) == most:
            yield group or Idle()
            group = []
    if group:
        yield group


def paced(items: Iterable[T], singly: int) -> Iterator[T | Idle]:
    """The items, marked idle after each of the first few, and whenever they have come slowly."""
    waited, asked = 0.0, time.monotonic()
    for count, item in enumerate(items, 1):
        waited += time.monotonic() - asked
        yield item
        if count <= singly or waited > PATIENCE:
            waited = 0.0
            yield Idle()
        asked = time.monotonic()


def watched(items: Iterable[T]) -> Iterator[T | Idle]:
    """The items, marked idle whenever the next has not come yet. A thread waits for it."""
    queue: Queue[T | Exception] = Queue(READ_AHEAD)

    def read() -> None:
        try:
            for item in items:
                queue.put(item)
            queue.put(StopIteration())
        except Exception as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            found = queue.get(timeout=PATIENCE)
            if isinstance(found, Exception):
                raise found
            yield found
        except Empty:
            yield Idle()
        except StopIteration:
            return

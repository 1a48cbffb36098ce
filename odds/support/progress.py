"""How long computations report their progress without knowing about terminals."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]
"""Called now and then with the share of the work that is done, from 0 to 1."""


def tracked(steps: Sequence[T], progress: Progress | None) -> Iterator[T]:
    for done, step in enumerate(steps, 1):
        yield step
        if progress:
            progress(done / len(steps))

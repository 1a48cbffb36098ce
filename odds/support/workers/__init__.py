"""Sharing a stream of work among processes, in order and in flat memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from odds.support.errors import OddsError, require_range

T = TypeVar("T")
R = TypeVar("R")
Workers = tuple[Executor | None, int]
"""An executor, or None to work in this process, and how many tasks it runs at once."""
MAX_JOBS = 256
LOST = (
    "A worker was lost, perhaps for lack of memory: repeat the command, with fewer workers if "
    "need be. A batch into --output resumes where it stopped."
)


class Idle:
    """In place of an item: the source has none just now."""


def in_order(
    work: Callable[[T], R], items: Iterable[T | Idle], executor: Executor | None, ahead: int
) -> Iterator[R]:
    """Like `Executor.map`, but reading only so far `ahead` of the results.

    A slow source may give `Idle()` while it has no item, so that finished work is not held back.
    """
    if executor is None:
        yield from (work(item) for item in items if not isinstance(item, Idle))
        return
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            if not isinstance(item, Idle):
                waiting.append(executor.submit(work, item))
            while waiting and (len(waiting) > ahead or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def require_one_place(jobs: int, scheduler: str | None) -> None:
    require_range("The number of jobs", jobs, 1, MAX_JOBS)
    if scheduler and jobs != 1:
        raise OddsError("--jobs is for local processes and --scheduler for a cluster: keep one.")


def workers_for(jobs: int, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """So many local processes, or the workers of the Dask cluster at an address."""
    require_one_place(jobs, scheduler)
    if scheduler:
        from odds.support.workers.dask import cluster

        return cluster(scheduler)
    if jobs > 1:
        from odds.support.workers.local import processes

        return processes(jobs)
    return nullcontext((None, 1))

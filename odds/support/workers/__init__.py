"""Sharing a stream of work among processes, in order and in flat memory."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from odds.support.errors import OddsError, require_range

T = TypeVar("T")
R = TypeVar("R")
Workers = tuple[Executor | None, int]
"""An executor, or None to work in this process, and how many tasks it runs at once."""
MAX_JOBS = 256
MAX_WINDOWS_JOBS = 61
"""Windows cannot wait on more processes at once."""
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


def require_jobs(jobs: int) -> None:
    require_range("The number of jobs", jobs, 1, MAX_JOBS)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    require_jobs(jobs)
    if jobs == 1:
        yield None, 1
        return
    from concurrent.futures import ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, MAX_WINDOWS_JOBS)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise OddsError(LOST) from None
    finally:
        # Nobody wants what is still running. Only Python 3.14 has a public way to end it.
        started = list(pool._processes.values())
        pool.shutdown(wait=False, cancel_futures=True)
        for process in started:
            process.terminate()


def require_one_place(jobs: int, scheduler: str | None) -> None:
    require_jobs(jobs)
    if scheduler and jobs != 1:
        raise OddsError("--jobs is for local processes and --scheduler for a cluster: keep one.")


def workers_for(jobs: int, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """So many local processes, or the workers of the Dask cluster at an address."""
    require_one_place(jobs, scheduler)
    if not scheduler:
        return processes(jobs)
    from odds.support.workers.dask import cluster

    return cluster(scheduler)

"""Worker processes on this machine."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from multiprocessing import parent_process
from typing import Any

from odds.support.errors import OddsError
from odds.support.workers import LOST, Workers

MAX_WINDOWS_JOBS = 61
"""Windows cannot wait on more processes at once."""
_starting = threading.Lock()


class _Pool(ProcessPoolExecutor):
    """Its workers do not run the caller's script again, so that needs no main guard.

    A worker that is not forked imports the main module, unless that is named `__main__` in its
    spec, as a package's is. Our tasks hold nothing from there. Workers start in `submit`.
    """

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        main = sys.modules["__main__"]
        with _starting:
            spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
            try:
                return super().submit(work, *args, **kwargs)
            finally:
                main.__spec__ = spec


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, MAX_WINDOWS_JOBS)
    pool = _Pool(jobs, initializer=_start_worker)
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

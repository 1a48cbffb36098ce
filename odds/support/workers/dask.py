"""The workers of a Dask cluster. Dask would wait for ever on one that is unfit, so we check."""

import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from typing import Any

from odds.support.errors import OddsError, quoted
from odds.support.workers import LOST, Workers

CONNECT_SECONDS = 10
STAFFING_SECONDS = 15.0
"""How long a cluster may be without workers."""
WATCH_SECONDS = 1.0
LIBRARIES = ("python", "dask", "distributed")


def _probe() -> Callable[[], str]:
    # A nested function travels whole, so it also runs where this package is missing.
    def release() -> str:
        import hashlib
        import pathlib

        try:
            package = __import__("odds")
            sources = sorted(pathlib.Path(package.__path__[0]).rglob("*.py"), key=str)
            lines = sorted(line for path in sources for line in path.read_bytes().splitlines())
            return (
                f"{package.__version__} (source {hashlib.sha256(b''.join(lines)).hexdigest()[:8]})"
            )
        except (ImportError, AttributeError):
            return ""

    return release


def _require_release(who: str, theirs: str, ours: str) -> None:
    if not theirs:
        raise OddsError(f"{who} does not have odds: install the same release of it there.")
    if theirs != ours:
        raise OddsError(
            f"{who} has odds {theirs}, and this machine has {ours}: install the same on both."
        )


def _require_libraries(versions: dict[str, Any]) -> None:
    """Tasks cannot be read back by another minor version of Python or another Dask."""

    def minor(machine: Any, library: str) -> str:
        return ".".join(str(machine.get("packages", {}).get(library)).split(".")[:2])

    others = {f"The Dask worker at {at}": each for at, each in versions["workers"].items()}
    for who, machine in {"The Dask scheduler": versions["scheduler"], **others}.items():
        for library in LIBRARIES if machine else ():
            theirs, ours = minor(machine, library), minor(versions["client"], library)
            if theirs != ours:
                raise OddsError(
                    f"{who} has {library} {theirs}, and this machine has {ours}: "
                    "install the same on both."
                )


class Cluster(Executor):
    """A client's executor, whose tasks fail with the cause as soon as the cluster is unfit."""

    def __init__(self, client: Any) -> None:
        self._client, self._release = client, _probe()()
        self._checked: set[str] = set()
        self._tasks: set[Future[Any]] = set()
        self._staffed = time.monotonic()
        self._closing = threading.Event()
        self.fault: Exception | None = None

    def start(self) -> int:
        """Wait for workers, and say how many tasks they run at once."""
        _require_libraries(self._client.get_versions())
        theirs = self._client.run_on_scheduler(_probe())
        _require_release("The Dask scheduler", theirs, self._release)
        while not (threads := self._inspect()):
            time.sleep(WATCH_SECONDS / 10)
        threading.Thread(target=self._watch, daemon=True).start()
        return threads

    def _inspect(self) -> int:
        threads: dict[str, int] = self._client.nthreads()
        if joined := list(threads.keys() - self._checked):
            _require_libraries(self._client.get_versions())
            for at, theirs in self._client.run(_probe(), workers=joined, on_error="ignore").items():
                _require_release(f"The Dask worker at {at}", theirs, self._release)
            self._checked.update(joined)
        if threads:
            self._staffed = time.monotonic()
        elif time.monotonic() - self._staffed > STAFFING_SECONDS:
            raise OddsError(
                f"The Dask cluster has had no workers for {STAFFING_SECONDS:g} seconds: "
                "start some with `dask worker ADDRESS`, and repeat the command."
            )
        return sum(threads.values())

    def _watch(self) -> None:
        while not self._closing.wait(WATCH_SECONDS):
            try:
                if not self.fault:
                    self._inspect()
            except Exception as fault:  # Whoever waits on a task reports it.
                self.fault = fault
            for task in self._tasks.copy() if self.fault else ():
                with suppress(InvalidStateError):
                    task.set_exception(self.fault)

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if self.fault:
            raise self.fault
        remote = self._client.submit(work, *args, pure=False, **kwargs)
        task: Future[Any] = Future()

        def settle(done: Any) -> None:
            with suppress(InvalidStateError):
                try:
                    task.set_result(done.result())
                except Exception as error:
                    task.set_exception(error)

        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        remote.add_done_callback(settle)
        return task

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closing.set()


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback or a table for each fault that we report in a line."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="distributed")
            yield
    finally:
        logging.disable(before)


def _connect(address: str) -> Any:
    from distributed import Client

    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, ImportError) as error:
        raise OddsError(
            f"Cannot reach a Dask scheduler at {quoted(address)} ({error}): check the address."
        ) from None


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise OddsError(
            "--scheduler needs Dask, the optional extra 'dask': pip install distributed."
        ) from None
    with _quiet(), _connect(address) as client, Cluster(client) as workers:
        try:
            yield workers, workers.start()
        except KilledWorker:
            raise OddsError(LOST) from None
        except Exception as error:
            cut_off = (
                isinstance(error, CancelledError | CommClosedError) or client.status != "running"
            )
            if isinstance(error, OddsError) or not (cut_off or error is workers.fault):
                raise
            raise OddsError(
                f"The Dask scheduler at {quoted(address)} was lost: check it, and repeat the "
                "command. A batch into --output resumes where it stopped."
            ) from None

"""Worker processes for the server. A process, unlike a thread, can be stopped in mid-sum."""

import asyncio
import json
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from odds.web import worker

WORKERS = 4
MAX_WAITING = 100
MAX_SECONDS = 120
GRACE_SECONDS = 0.5
"""How long unwanted work may run on: most of it ends sooner than a new worker could start."""
MAX_ANSWER_BYTES = 32 * 2**20
STATUS = {worker.ANSWER: 200, worker.REFUSAL: 400, worker.FAILURE: 500}
BUSY = "The server is busy: try again in a moment."
CLOSED = "The server has been stopped."
LOST = "That question stopped its worker, perhaps for lack of memory: ask for something smaller."


class Reply(NamedTuple):
    status: int
    body: bytes
    """One line of JSON."""


def refusal(status: int, message: str) -> Reply:
    return Reply(status, json.dumps({"error": message, "field": None}).encode() + b"\n")


Listener = Callable[[bytes], None]


class Pool:
    """Answers a few questions at once. Cancelling `ask` stops its work."""

    def __init__(self, workers: int = WORKERS, seconds: float = MAX_SECONDS) -> None:
        self.seconds = seconds
        self.processes: list[Process] = []
        self._turns = asyncio.Semaphore(workers)
        self._idle: set[Process] = set()
        self._jobs: set[asyncio.Task[Reply]] = set()
        self._visitors = 0
        self._closed = False

    async def _start(self) -> Process:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker.__name__),
            stdin=PIPE,
            stdout=PIPE,
            limit=MAX_ANSWER_BYTES,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is the server's to handle: on POSIX, and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.processes.append(process)
        return process

    async def _stop(self, process: Process) -> None:
        with suppress(ProcessLookupError):
            process.kill()
        self.processes.remove(process)
        await process.communicate()

    async def open(self) -> None:
        self._idle.add(await self._start())

    async def close(self) -> None:
        """Stop all work, and tell those who wait for it."""
        self._closed = True
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        await asyncio.gather(*map(self._stop, list(self.processes)))

    async def _take(self) -> Process:
        """The oldest idle worker, as it is the likeliest to have part of the answer cached."""
        for process in [each for each in self.processes if each in self._idle]:
            self._idle.remove(process)
            if process.returncode is None:
                return process
            self.processes.remove(process)
        return await self._start()

    @staticmethod
    async def _converse(process: Process, question: Any, listen: Listener | None) -> bytes:
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(question).encode() + b"\n")
        await process.stdin.drain()
        while (line := await process.stdout.readuntil()).startswith(worker.PROGRESS):
            if listen:
                listen(line[2:])
        return line

    async def _work(self, question: Any, listen: Listener | None) -> Reply:
        process, line = await self._take(), b""
        try:
            async with asyncio.timeout(self.seconds):
                line = await self._converse(process, question, listen)
            return Reply(STATUS[line[:1]], line[2:])
        except TimeoutError:
            return refusal(
                400,
                f"That takes more than the server's limit of {self.seconds:g} seconds: "
                "ask for something smaller, or use the command line.",
            )
        except (ConnectionError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            return refusal(500, LOST)
        finally:
            if line[1:2] == worker.STAYING:
                self._idle.add(process)
            else:
                await self._stop(process)

    def _finished(self, job: asyncio.Task[Reply]) -> None:
        self._jobs.discard(job)
        self._turns.release()

    async def ask(self, question: Any, listen: Listener | None = None) -> Reply:
        """`listen` hears each line of progress."""
        if self._visitors >= MAX_WAITING:
            return refusal(503, BUSY)
        self._visitors += 1
        try:
            await self._turns.acquire()
        finally:
            self._visitors -= 1
        if self._closed:
            self._turns.release()
            return refusal(503, CLOSED)
        job = asyncio.create_task(self._work(question, listen))
        self._jobs.add(job)
        job.add_done_callback(self._finished)
        try:
            return await asyncio.shield(job)
        except asyncio.CancelledError:
            if self._closed:
                return refusal(503, CLOSED)
            asyncio.get_running_loop().call_later(GRACE_SECONDS, job.cancel)
            raise

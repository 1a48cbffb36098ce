"""The WebSocket at which friends share tables. It carries letters; the club decides everything."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from time import monotonic

from starlette.websockets import WebSocket, WebSocketDisconnect

from odds.answers.play.verdicts import verdict_data
from odds.answers.wire import reworded
from odds.trainer.coach import judge
from odds.trainer.friends.club import Club, Letter, Visitor
from odds.trainer.situation import Situation

TICK_SECONDS = 0.5
MAX_UNSENT = 200
"""A browser that falls this many letters behind is dropped. It can come back to its seat."""
MAX_REVIEWS = 20
"""When this many plays are waiting for the coach, further ones go without."""


class Friends:
    def __init__(self, club: Club | None = None) -> None:
        self.club = club or Club()
        self.club.review = self._review
        self._coach = ThreadPoolExecutor(1, "coach")
        self._reviews: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        clock = asyncio.create_task(self._keep_time())
        try:
            yield
        finally:
            clock.cancel()
            self._coach.shutdown(wait=False, cancel_futures=True)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.club.tick(monotonic())

    def _review(self, visitor: Visitor, situation: Situation, choice: str) -> None:
        async def review() -> None:
            loop = asyncio.get_running_loop()
            if verdict := await loop.run_in_executor(self._coach, judge, situation, choice):
                visitor.send({"verdict": verdict_data(situation, verdict)})

        if len(self._reviews) < MAX_REVIEWS:
            self._reviews.add(task := asyncio.create_task(review()))
            task.add_done_callback(self._reviews.discard)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        unsent: asyncio.Queue[Letter] = asyncio.Queue()
        writing = asyncio.create_task(_write(socket, unsent))

        def send(letter: Letter) -> None:
            if unsent.qsize() < MAX_UNSENT:
                unsent.put_nowait(letter)
            else:
                writing.cancel()

        visitor = self.club.arrive(send, monotonic())
        reading = asyncio.create_task(self._read(socket, visitor))
        try:
            await asyncio.wait([reading, writing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reading.cancel()
            writing.cancel()
            self.club.depart(visitor, monotonic())

    async def _read(self, socket: WebSocket, visitor: Visitor) -> None:
        while (event := await socket.receive())["type"] == "websocket.receive":
            self.club.hear(visitor, event.get("text") or "", monotonic())


async def _write(socket: WebSocket, unsent: asyncio.Queue[Letter]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The browser has gone.
        letter: Letter = {}
        while "closed" not in letter:
            if "error" in (letter := await unsent.get()):
                letter = {"error": reworded(letter["error"])}
            await socket.send_json(letter)
        await socket.close()

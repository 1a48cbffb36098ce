"""The one JSON route: `POST /answer`."""

import asyncio
import json
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from odds.web.pool import Pool, Reply, refusal

MAX_QUESTION_BYTES = 2_000_000
READ_SECONDS = 30
JSON, LINES = "application/json", "application/x-ndjson"


async def _question(request: Request) -> dict[str, Any] | Reply:
    """The question that was sent, or its refusal."""
    # No form on another site can send this type.
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != JSON:
        return refusal(415, f"Send the question as {JSON}.")
    body = bytearray()
    try:
        async with asyncio.timeout(READ_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_QUESTION_BYTES:
                    return refusal(413, f"A question may hold {MAX_QUESTION_BYTES:,} bytes.")
        question = json.loads(body)
    except TimeoutError:
        return refusal(408, "The question took too long to arrive.")
    except (ValueError, RecursionError):
        question = None
    if not isinstance(question, dict):
        return refusal(400, "The question is not a JSON object.")
    return question


class Answering:
    """Replies with one document or, to a client that accepts lines, with progress before it."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool

    async def _whole(self, question: dict[str, Any], request: Request, send: Send) -> None:
        await _respond(await self.pool.ask(question), request, send)

    async def _in_lines(self, question: dict[str, Any], request: Request, send: Send) -> None:
        lines: asyncio.Queue[bytes | None] = asyncio.Queue()
        asking = asyncio.create_task(self.pool.ask(question, lines.put_nowait))
        asking.add_done_callback(lambda _: lines.put_nowait(None))
        try:
            headers = [(b"content-type", LINES.encode())]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while line := await lines.get():
                await send({"type": "http.response.body", "body": line, "more_body": True})
            await send({"type": "http.response.body", "body": asking.result().body})
        finally:
            asking.cancel()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            question = await _question(request)
        except ClientDisconnect:
            return
        if isinstance(question, Reply):
            await _respond(question, request, send)
            return
        manner = self._in_lines if LINES in request.headers.get("accept", "") else self._whole
        replying = asyncio.create_task(manner(question, request, send))
        leaving = asyncio.ensure_future(receive())  # After the body, only a disconnection comes.
        try:
            await asyncio.wait((replying, leaving), return_when=asyncio.FIRST_COMPLETED)
            if replying.done():
                replying.result()
        finally:
            replying.cancel()
            leaving.cancel()


async def _respond(reply: Reply, request: Request, send: Send) -> None:
    await Response(reply.body, reply.status, media_type=JSON)(request.scope, request.receive, send)

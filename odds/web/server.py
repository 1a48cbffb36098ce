"""The application behind `odds serve`, and the socket that it listens on."""

import mimetypes
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from odds.support.errors import OddsError, quoted
from odds.web.friends import Friends
from odds.web.guard import Guard, is_loopback
from odds.web.page import STATIC, setup
from odds.web.pool import Pool
from odds.web.route import Answering

USUAL_PORT = 8021
MAX_CONNECTIONS = 500
MAX_MESSAGE_BYTES = 16_384
ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
"""Addresses reserved for documentation, so that only a default route leads to them."""

# Windows' registry may call a script plain text, which no browser runs as a module.
mimetypes.add_type("text/javascript", ".js")


def application(
    names: Sequence[str] = (), addresses: Sequence[str] = (), pool: Pool | None = None
) -> Starlette:
    """`names` and `addresses` are those by which other machines reach a shared server."""
    workers, friends = pool or Pool(), Friends()
    about = setup() | {"addresses": list(addresses)}

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await workers.open()
        async with friends.running():
            yield
        await workers.close()

    async def setup_json(request: Request) -> JSONResponse:
        return JSONResponse(about)

    routes: list[BaseRoute] = [
        Route("/answer", Answering(workers), methods=["POST"]),
        Route("/setup.json", setup_json),
        WebSocketRoute("/friends", friends.serve),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, names=names)], lifespan=lifespan)


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def listen(host: str, port: int | None) -> socket.socket:
    """With no port given, take the usual one or else any that is free."""
    if port is None:
        with suppress(OSError, TypeError):
            return _listener(host, USUAL_PORT)
    try:
        return _listener(host, port or 0)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise OddsError(
            f"Cannot listen on {quoted(host)}{f', port {port}' if port else ''}: {reason}. "
            "Choose another --port or --host."
        ) from None


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_names(family: socket.AddressFamily) -> list[str]:
    """What other machines may call this one. The default route's number comes first."""
    name, numbers = socket.gethostname(), []
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as unused:
        unused.connect((ELSEWHERE[family], 9))  # For UDP this picks a route, and sends nothing.
        numbers.append(unused.getsockname()[0])
    if family == socket.AF_INET:
        with suppress(OSError, UnicodeError):
            numbers += socket.gethostbyname_ex(name)[2]
    numbers = [each for each in numbers if not is_loopback(each)]
    return list(dict.fromkeys([*numbers, f"{name.removesuffix('.local')}.local", name]))


class _Server(uvicorn.Server):
    """Uvicorn waits for replies before it stops, so the work behind them must be stopped first."""

    def __init__(self, config: uvicorn.Config, pool: Pool) -> None:
        super().__init__(config)
        self.pool = pool

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.pool.close()
        await super().shutdown(sockets)


def run(host: str, port: int | None, ready: Callable[[str, Sequence[str]], None]) -> None:
    """Serve until interrupted. `ready` is told the address here, and those for other machines."""
    with listen(host, port) as listener:
        bound, number = listener.getsockname()[:2]
        everywhere = ip_address(bound).is_unspecified
        names = _own_names(listener.family) if everywhere else [] if is_loopback(bound) else [host]
        shared = [_address(name, number) for name in names]
        config = uvicorn.Config(
            application(names, shared, pool := Pool()),
            loop="asyncio",
            log_level="warning",
            server_header=False,
            proxy_headers=False,
            limit_concurrency=MAX_CONNECTIONS,
            ws_max_size=MAX_MESSAGE_BYTES,
            timeout_graceful_shutdown=5,
        )
        here = "::1" if ":" in bound else "127.0.0.1"
        ready(_address(here if everywhere else bound, number), shared)
        _Server(config, pool).run([listener])

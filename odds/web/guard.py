"""Who may talk to the server, and what its pages may do."""

from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from odds.web.page import policy

HEADERS = {
    "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _number(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return number.is_loopback if (number := _number(host)) else host.lower() == "localhost"


def _host_name(header: str) -> str:
    try:
        parts = urlsplit(f"//{header}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == header and "@" not in header else ""


class Guard:
    """Refuses other sites' requests, and adds the security headers to every response.

    `names` are what a shared server is called; with none it answers only to loopback.
    """

    def __init__(self, app: ASGIApp, names: Collection[str] = ()) -> None:
        self.app, self.names = app, {name.lower() for name in names}

    def _knows(self, host: str) -> bool:
        # Another site can point its own name at this machine, but it cannot own a number.
        return is_loopback(host) or host in self.names or bool(self.names and _number(host))

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._knows(_host_name(host)):
            return "This server does not answer to that name: use the address that it printed."
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return "This server answers only its own page."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        objection = scope["type"] != "lifespan" and self._objection(Headers(scope=scope))
        if not objection:
            await self.app(scope, receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": objection}, 403)(scope, receive, with_headers)

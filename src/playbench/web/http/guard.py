"""Checks every request before a route sees it, and sets the headers that keep pages safe."""

import asyncio
from collections.abc import Callable
from typing import Final

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playbench.web.http import limits
from playbench.web.http.addresses import Addresses
from playbench.web.http.refusal import RefusalError
from playbench.web.tables.seating import key_of

UPLOAD_PATH: Final = "/api/replays"
_LARGE_BODIES: Final = (UPLOAD_PATH, "/api/workbench/")
_OWNERS_FILES: Final = "/api/workbench/-/files/"
_SECONDS_FOR_A_BODY: Final = 30
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def client_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def refusal_response(refusal: RefusalError) -> JSONResponse:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "2"}}.get(refusal.status)
    return JSONResponse({"error": str(refusal)}, refusal.status, headers)


def _cookies_holding_a_key(scope: Scope) -> list[str]:
    """Playbench 0.1 set these for a year, and a browser sends them to every port of the host until they are cleared."""
    return [name for name, key in HTTPConnection(scope).cookies.items() if name == f"playbench-{key_of(key)[:8]}"]


class Guard:
    def __init__(
        self, app: ASGIApp, addresses: Addresses, limiter: limits.RateLimiter, is_owner: Callable[[Request], bool]
    ) -> None:
        self._app, self._addresses, self._limiter, self._is_owner = app, addresses, limiter, is_owner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                for name, value in (_HEADERS | {"Cache-Control": caching}).items():
                    MutableHeaders(scope=message).setdefault(name, value)
                for name in _cookies_holding_a_key(scope):
                    MutableHeaders(scope=message).append("Set-Cookie", f"{name}=; Max-Age=0; Path=/")
            await send(message)

        try:
            self._check(scope)
            if scope["type"] == "http":
                receive = await _whole_body(scope, receive, self._most_bytes(scope))
        except RefusalError as refusal:
            if scope["type"] == "http":
                await refusal_response(refusal)(scope, receive, send_safely)
            else:
                await send({"type": "websocket.close"})
            return
        await self._app(scope, receive, send_safely)

    def _most_bytes(self, scope: Scope) -> int:
        if scope["method"] == "POST" and scope["path"].startswith(_OWNERS_FILES) and self._is_owner(Request(scope)):
            return limits.MOST_OWNERS_FILE_BYTES
        return limits.MOST_UPLOAD_BYTES if scope["path"].startswith(_LARGE_BODIES) else limits.MOST_BODY_BYTES

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        authority = headers.get("host", "")
        if not self._addresses.allows_host(authority):
            raise RefusalError(403, "This server does not answer to that name. Start it with --public-url to add one.")
        if "origin" in headers and not self._addresses.allows_origin(headers["origin"], authority):
            raise RefusalError(403, "Pages from another site may not use this server. Is --public-url right?")
        self._limiter.spend(limits.REQUESTS, client_of(scope))


async def _whole_body(scope: Scope, receive: Receive, most: int) -> Receive:
    too_large = RefusalError(413, f"That is larger than the limit of {most // 1024:,} KB.")
    if int(Headers(scope=scope).get("content-length", 0)) > most:
        raise too_large
    body, has_more = bytearray(), True
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            while has_more:
                message = await receive()
                if message["type"] != "http.request":
                    raise RefusalError(400, "The request was cut off.")
                body += message.get("body", b"")
                has_more = message.get("more_body", False)
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise RefusalError(408, f"A request must arrive within {_SECONDS_FOR_A_BODY} seconds.") from None
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay

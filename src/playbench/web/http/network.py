"""Listening: on the address that the server was given, and later on the local network if its owner asks."""

import asyncio
import errno
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import uvicorn
from starlette.types import ASGIApp

from playbench.errors import BadInputError
from playbench.web.http import limits
from playbench.web.http.addresses import Addresses, network_address


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16 or not host:
        raise BadInputError("--port must be from 0 to 65535." if host else "--host needs an address.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInputError(f"Port {port} is in use. Choose another with --port.") from error
        raise BadInputError(f"Cannot listen on {host[:60]}, port {port}: {error}.") from error
    # Otherwise an answer's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def configured(app: ASGIApp, addresses: Addresses, lifespan: Literal["auto", "off"] = "auto") -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan=lifespan,
        # Addresses hold table ids, so no request is logged.
        access_log=False,
        log_level=logging.ERROR,
        server_header=False,
        proxy_headers=addresses.public_url is not None,
        ws="websockets-sansio",
        ws_max_size=limits.MOST_SOCKET_MESSAGE_BYTES,
        timeout_keep_alive=75,  # longer than clients keep an idle connection, so none is closed under a request
        timeout_graceful_shutdown=1,
    )


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the first."""
        yield


class Network:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self.addresses = app, addresses
        self._serving: tuple[uvicorn.Server, asyncio.Task[None]] | None = None

    def open(self) -> None:
        """Until the server stops."""
        if self.addresses.shared_url():
            return
        if not (name := network_address()):
            raise BadInputError("This computer is on no network.")
        listener, server = (
            listen(name, self.addresses.port),
            _SecondServer(configured(self._app, self.addresses, "off")),
        )
        self._serving = server, asyncio.create_task(server.serve([listener]))
        self.addresses.opened_at = name

    async def close(self) -> None:
        if self._serving:
            self._serving[0].should_exit = True
            await self._serving[1]

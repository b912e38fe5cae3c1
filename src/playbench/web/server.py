"""Listens, and runs the server until it is stopped."""

import errno
import gc
import logging
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn

from playbench.errors import BadInputError
from playbench.web.app import make_app
from playbench.web.games.catalogue import GAMES_FOLDER, Catalogue
from playbench.web.http import limits
from playbench.web.http.addresses import Addresses, checked_public_url
from playbench.web.storage.store import Store
from playbench.web.workbench.owner_key import OwnerKey


def _listen(host: str, port: int) -> socket.socket:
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


def serve(
    paths: Sequence[str],
    host: str,
    port: int,
    data: Path,
    public_url: str | None,
    effort: float,
    tell: Callable[[Addresses, str], None],
) -> None:
    """`tell` is called once connections are accepted, with the path and key that open the workbench."""
    catalogue, public_url = Catalogue(paths), checked_public_url(public_url) if public_url else None
    catalogue.add_each_in(data / GAMES_FOLDER)
    with _listen(host, port) as listener:
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        store, key = Store(data), OwnerKey(data)
        config = uvicorn.Config(
            make_app(catalogue, store, addresses, key, data, effort),
            # Addresses hold table ids, so no request is logged.
            access_log=False,
            log_level=logging.ERROR,
            server_header=False,
            proxy_headers=public_url is not None,
            ws="websockets-sansio",
            ws_max_size=limits.MOST_SOCKET_MESSAGE_BYTES,
            timeout_keep_alive=75,  # longer than clients keep an idle connection, so none is closed under a request
            timeout_graceful_shutdown=1,
        )
        # A thread that has finished a commit needs the interpreter to say so, and would wait 5 ms for it.
        sys.setswitchinterval(0.0005)
        # Tables are many small objects that live long, and every full collection stops all of them.
        gc.freeze()
        gc.set_threshold(700, 10, 1000)
        tell(addresses, f"/owner#{key.secret}")
        uvicorn.Server(config).run([listener])

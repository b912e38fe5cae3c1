"""Listens, and runs the server until it is stopped."""

import gc
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn

from playbench.web.app import make_app
from playbench.web.games.catalogue import GAMES_FOLDER, Catalogue
from playbench.web.http.addresses import Addresses, checked_public_url
from playbench.web.http.network import configured, listen
from playbench.web.storage.store import Store
from playbench.web.workbench.owner_key import OwnerKey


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
    with listen(host, port) as listener:
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        store, key = Store(data), OwnerKey(data)
        config = configured(make_app(catalogue, store, addresses, key, data, effort), addresses)
        # A thread that has finished a commit needs the interpreter to say so, and would wait 5 ms for it.
        sys.setswitchinterval(0.0005)
        # Tables are many small objects that live long, and every full collection stops all of them.
        gc.freeze()
        gc.set_threshold(20_000, 10, 100)
        tell(addresses, f"/owner#{key.secret}")
        uvicorn.Server(config).run([listener])

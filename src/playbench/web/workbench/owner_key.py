"""The owner's key, and the browsers that it has let into the workbench.

There is no cookie, since a browser sends a host's cookies to all its ports. A browser keeps a token in its storage
for this origin, and its scripts send that. Loading a page can send no token, so it spends a ticket that one bought.
"""

import secrets
import threading
from contextlib import closing
from pathlib import Path
from time import time
from typing import Final

from starlette.requests import Request

from playbench.web.http.requests import token_of
from playbench.web.storage.database import open_database
from playbench.web.storage.private_files import keep_private
from playbench.web.tables.seating import key_of, new_secret

KEY_FILE: Final = "owner-key"
BROWSERS_FILE: Final = "browsers.sqlite"
SECONDS_SIGNED_IN: Final = 30 * 24 * 3600
SECONDS_TO_USE_A_TICKET: Final = 30

_MIGRATIONS: Final = ("CREATE TABLE browsers (hash TEXT PRIMARY KEY, expires REAL NOT NULL)",)


class OwnerKey:
    def __init__(self, folder: Path) -> None:
        """It is kept, so that the link still works after a restart."""
        path = folder / KEY_FILE
        keep_private(path)
        self.secret = path.read_text(encoding="utf-8", errors="replace").strip()
        if not self.secret:
            self.secret = new_secret()
            path.write_text(self.secret, encoding="utf-8")
        self._browsers_path, self._lock = folder / BROWSERS_FILE, threading.Lock()
        self._expiries: dict[str, float] = {}
        self._tickets: dict[str, tuple[str, float]] = {}
        """The token that bought each, and when it expires."""
        self._store("DELETE FROM browsers WHERE expires <= ?", time())

    def _store(self, change: str, *values: object) -> None:
        with self._lock, closing(open_database(self._browsers_path, _MIGRATIONS)) as database:
            with database:
                database.execute(change, values)
            self._expiries = dict(database.execute("SELECT hash, expires FROM browsers"))

    def _hash_of(self, token: str) -> str:
        """It takes in the key, so that changing the key signs every browser out."""
        return key_of(f"{self.secret} {token}")

    def matches(self, given: str | None) -> bool:
        return given is not None and secrets.compare_digest(key_of(given), key_of(self.secret))

    def sign_in(self) -> str:
        token = new_secret()
        self._store("INSERT INTO browsers VALUES (?, ?)", self._hash_of(token), time() + SECONDS_SIGNED_IN)
        return token

    def sign_out(self, token: str) -> None:
        self._store("DELETE FROM browsers WHERE hash = ?", self._hash_of(token))

    def ticket_for(self, token: str) -> str:
        now, ticket = time(), new_secret()
        self._tickets = {other: held for other, held in self._tickets.items() if held[1] > now}
        self._tickets[ticket] = (token, now + SECONDS_TO_USE_A_TICKET)
        return ticket

    def _spend(self, ticket: str) -> str | None:
        token, expires = self._tickets.pop(ticket, (None, 0.0))
        return token if expires > time() else None

    def is_held_by(self, request: Request) -> bool:
        """Asking spends the request's ticket."""
        token = token_of(request)
        if token is None and request.method == "GET":
            token = self._spend(request.query_params.get("ticket", ""))
        return token is not None and (self.matches(token) or self._expiries.get(self._hash_of(token), 0) > time())

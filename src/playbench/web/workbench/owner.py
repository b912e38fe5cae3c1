"""The owner's key, which opens the workbench."""

import secrets
from pathlib import Path
from typing import Final

from starlette.requests import Request

from playbench.web.chairs import key_of, new_secret
from playbench.web.requests import token_of

KEY_FILE: Final = "owner-key"


class OwnerKey:
    def __init__(self, folder: Path) -> None:
        """It is kept, so that the link still works after a restart."""
        path = folder / KEY_FILE
        path.touch(mode=0o600)
        self.secret = path.read_text(encoding="utf-8", errors="replace").strip()
        if not self.secret:
            self.secret = new_secret()
            path.write_text(self.secret, encoding="utf-8")
        # A browser sends a host's cookies to all its ports, so two servers must not share a name.
        self.cookie = f"playbench-{key_of(self.secret)[:8]}"

    def matches(self, given: str | None) -> bool:
        return given is not None and secrets.compare_digest(key_of(given), key_of(self.secret))

    def is_held_by(self, request: Request) -> bool:
        """A token speaks for a request that has one, even from the owner's browser."""
        return self.matches(
            token_of(request) if "authorization" in request.headers else request.cookies.get(self.cookie)
        )

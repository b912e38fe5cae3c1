"""A request that the server will not carry out."""

from typing import Final

FAULT_IN_THE_GAME: Final = "The game's own code failed, and nothing was changed. The server's terminal says where."
"""The cause itself could hold a secret."""


class RefusalError(Exception):
    """The message goes to the client, so it holds nothing that the client may not know."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

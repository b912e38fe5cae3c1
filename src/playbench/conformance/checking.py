"""What a failed check is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    check: str
    message: str


class BrokenPromiseError(Exception):
    def __init__(self, check: str, message: str) -> None:
        super().__init__(check, message)
        self.problem = Problem(check, message)


def require(holds: object, check: str, message: str) -> None:
    if not holds:
        raise BrokenPromiseError(check, message)

"""What a failed check is."""

import re
from dataclasses import dataclass

from playbench.errors import Place


def saved_name(file: str) -> str:
    """Code that was loaded again after an edit knows its file as "game.py (edit 2)"."""
    return re.sub(r" \(edit \d+\)$", "", file)


@dataclass(frozen=True)
class Problem:
    """One mistake in a game: the check that found it, a line that says what to do, and where it is."""

    check: str
    message: str
    file: str | None = None
    line: int | None = None

    @classmethod
    def at(cls, place: Place | None, check: str, message: str) -> "Problem":
        line = " ".join(message.split())
        return cls(check, line, saved_name(place.file), place.line) if place else cls(check, line)

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{where}: {self.message}" if where else self.message


class BrokenPromiseError(Exception):
    def __init__(self, check: str, message: str, place: Place | None = None) -> None:
        super().__init__(check, message, place)
        self.problem = Problem.at(place, check, message)


def require(holds: object, check: str, message: str) -> None:
    if not holds:
        raise BrokenPromiseError(check, message)

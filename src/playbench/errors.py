"""The two ways in which things go wrong: the user's input, or a game's own code."""

import traceback
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

MOST_REPEATS: Final = 10_000_000
ENDLESS_WHILE: Final = "this loop never ends"

_PACKAGE = Path(__file__).resolve().parent
_PYTHONS_OWN = Path(traceback.__file__).parent


class BadInputError(Exception):
    """Something that the user gave is wrong. The message is all that they need."""


def unknown(what: str, name: str, known: Iterable[str], where: str = "") -> BadInputError:
    from playbench.kit.names import suggestion  # here, since the kit loads pydantic and `--help` must not

    return BadInputError(f"{where}{': ' if where else ''}Unknown {what} {name[:60]!r}. {suggestion(name, known)}")


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def place_to_blame(innermost_first: Sequence[Place]) -> Place | None:
    """The innermost place that is in a game rather than in Playbench or a library."""
    return next((place for place in innermost_first if may_be_a_games(place.file)), None)


@cache
def may_be_a_games(file: str) -> bool:
    path = Path(file)
    is_ours = path.is_relative_to(_PACKAGE) and not any(
        path.is_relative_to(_PACKAGE / one) for one in ("games", "starters")
    )
    is_pythons = path.is_relative_to(_PYTHONS_OWN) and "site-packages" not in path.parts
    return not (is_ours or is_pythons or file.startswith("<") or "pydantic" in path.parts)


class RulesError(Exception):
    """A fault in a game's code."""

    def __init__(self, cause: str, place: Place | None = None, to_reproduce: str | None = None) -> None:
        super().__init__(cause, place, to_reproduce)
        self.cause = cause
        self.place = place
        self.to_reproduce = to_reproduce

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    @classmethod
    def from_exception(cls, error: Exception) -> "RulesError":
        if isinstance(error, RulesError):
            return error
        if isinstance(error, SyntaxError) and error.filename:
            return cls(f"SyntaxError: {error.msg}", Place(error.filename, error.lineno or 1))
        frames = reversed(traceback.extract_tb(error.__traceback__))
        place = place_to_blame([Place(frame.filename, frame.lineno or 0) for frame in frames])
        return cls(f"{type(error).__name__}: {error}", place)


class OutsideSubsetError(RulesError):
    """Code that Python may run, but that cannot be compiled."""


class UnknownNameError(OutsideSubsetError):
    """A name that is misspelt or undeclared, so that the interpreter would go wrong too."""

"""Marks that say who may see each field of a game's state."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Final, TypeVar

T = TypeVar("T")

HIDDEN: Final = -(1 << 40)
"""What a view holds in place of a secret number. A secret bool reads False."""


class Sight(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    HIDDEN = auto()
    GUARDED = auto()
    SEALED = auto()
    COMMITMENT = auto()
    TRACKED = auto()


Public = Annotated[T, Sight.PUBLIC]
"""Everyone sees the field: `Public[int]`."""
Private = Annotated[T, Sight.PRIVATE]
"""Only the seat whose item holds it, in a list with one for each seat. Others see a list's length."""
Hidden = Annotated[T, Sight.HIDDEN]
"""Nobody sees it, except for a list's length."""
Guarded = Annotated[T, Sight.GUARDED]
"""Seen by the seats for which its record's `is_seen_by(seat)` is true. That may read only public fields."""
Sealed = Annotated[T, Sight.SEALED]
"""A simultaneous choice. Rivals see the field's default."""
Commitment = Annotated[bool, Sight.COMMITMENT]
"""A public bool: this seat has made its sealed choices."""
Tracked = Annotated[T, Sight.TRACKED]
"""A zone's own list of pieces, each of which says who has seen it."""


@dataclass(frozen=True)
class Piece:
    """Marks a number as one of the components that the setting `box` lists: up to 1,024, numbered below 256."""

    box: str

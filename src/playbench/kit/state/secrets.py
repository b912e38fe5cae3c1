"""Marks that say who may see each field of a game's state."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Final, TypeVar

T = TypeVar("T")

HIDDEN: Final = -(1 << 40)
"""What a view holds in place of a number that its seat may not see. As an index it always fails."""


class Sight(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    HIDDEN = auto()
    GUARDED = auto()
    SEALED = auto()
    COMMITMENT = auto()


Public = Annotated[T, Sight.PUBLIC]
"""Everyone sees it."""
Private = Annotated[T, Sight.PRIVATE]
"""Only the seat that owns it, through a `per_seat()` list. Others see how long a list is."""
Hidden = Annotated[T, Sight.HIDDEN]
"""Nobody sees it, though all see how long a list is."""
Guarded = Annotated[T, Sight.GUARDED]
"""Seen by the seats for which its record's `is_seen_by(seat)` is true."""
Sealed = Annotated[T, Sight.SEALED]
"""A choice made at the same time as others. To rivals it looks as if nothing had been chosen."""
Commitment = Annotated[bool, Sight.COMMITMENT]
"""The public sign that a seat has finished its sealed choices."""


@dataclass(frozen=True)
class Piece:
    """Marks a number as a physical component, out of the full set that the setting `box` lists.

    The engine re-deals unseen pieces from that set, and checks that none is lost or made.
    """

    box: str

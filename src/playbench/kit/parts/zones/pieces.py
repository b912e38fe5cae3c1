"""A piece in a zone is one number: its kind, its lot, and who has seen it. This is in the subset.

A kind is a position in the piece's table. A lot is a group of face-down pieces that were mixed together, so that only
those who have seen one since can tell it from the rest. A piece that everybody has seen is in no lot.
"""

from typing import Final

from playbench.kit.parts.part import EVERYBODY, SPECTATOR

UNKNOWN: Final = 4095
"""The kind, in a view, of a piece that the seat has not seen."""
MOST_LOTS: Final = 1 << 12
_LOT: Final = 13
_NEXT_LOT: Final = 25
_KIND: Final = 37


def in_the_open(kind: int) -> int:
    return kind << _KIND | EVERYBODY


def packed(kind: int, lot: int, next_lot: int, seen_by: int) -> int:
    """Only a piece of the trail has a next lot."""
    return kind << _KIND | next_lot << _NEXT_LOT | lot << _LOT | seen_by


def kind_of(piece: int) -> int:
    return piece >> _KIND


def lot_of(piece: int) -> int:
    return piece >> _LOT & (MOST_LOTS - 1)


def next_lot_of(piece: int) -> int:
    return piece >> _NEXT_LOT & (MOST_LOTS - 1)


def is_open(piece: int) -> bool:
    return piece & SPECTATOR != 0


def with_kind(piece: int, kind: int) -> int:
    return kind << _KIND | piece & ((1 << _KIND) - 1)


def onlooker(seat: int) -> int:
    """NOBODY is a spectator."""
    return SPECTATOR if seat < 0 else 1 << seat

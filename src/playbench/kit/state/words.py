"""Columns of effects in words, and the ways in which an effect can count."""

from enum import IntEnum
from typing import Annotated, Final, TypeAlias

POINTS: Final = -1
"""In place of a word's number, for a clause that scores."""


class InWords:
    pass


Words: TypeAlias = Annotated[str, InWords]
"""A column of effects in the game's own words, such as `draw 2; 1 point for each Farm`."""


class Counting(IntEnum):
    ONCE = 0
    EACH = 1
    DIFFERENT = 2
    SETS = 3

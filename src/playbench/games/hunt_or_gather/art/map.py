"""The printed map, of squares or of hexes, and where each space lies on it."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import sqrt
from typing import Final, Unpack

from playbench.kit import draw
from playbench.kit.draw import Shape, group, hexagon, icon, rect, text

from ..rules import mechanics
from ..rules.settings import HuntSettings
from .colours import INK, PAPER

MARGIN: Final = 20
SQUARE: Final = 64
HEX: Final = 70
"""Between its flat sides, which a tile needs further apart than a square's."""
_NARROWEST: Final = 480
_GREENS: Final = ("#b7c77f", "#aec176", "#bccb88")


class Map:
    def __init__(self, settings: HuntSettings) -> None:
        self._settings, board = settings, settings.board
        self.is_hex = board.shape == mechanics.Shape.HEX
        self._cell = HEX if self.is_hex else SQUARE
        self._row: float = HEX * sqrt(3) / 2 if self.is_hex else SQUARE
        self._tallest = 2 * HEX / sqrt(3) if self.is_hex else SQUARE
        self.widest = widest = (board.columns + 0.5 * self.is_hex) * self._cell
        self.across = max(_NARROWEST, widest + 2 * MARGIN)
        self.down = round(MARGIN + (board.rows - 1) * self._row + self._tallest)
        self._left = (self.across - widest) / 2

    def centre(self, space: int) -> tuple[float, float]:
        row, column = divmod(space, self._settings.board.columns)
        shift = 0.5 * (self.is_hex and row % 2)
        return self._left + (column + 0.5 + shift) * self._cell, round(MARGIN + self._tallest / 2 + row * self._row, 1)

    def outline(self, space: int, inset: float, **style: Unpack[draw.Style]) -> Shape:
        return space_outline(self.is_hex, *self.centre(space), inset, **style)

    def route(self, stops: Sequence[int]) -> str:
        """As path data."""
        leg = "L{:g} {:g}" if self.is_hex else "H{:g}V{:g}"
        return "M{:g} {:g}".format(*self.centre(stops[0])) + "".join(leg.format(*self.centre(to)) for to in stops[1:])

    @cached_property
    def picture(self) -> Shape:
        spaces = range(len(self._settings.grid.names))
        return draw.stamp(group(*(shape for space in spaces for shape in self._ground(space))))

    def _ground(self, space: int) -> Iterator[Shape]:
        name, is_village = self._settings.grid.names[space], space == self._settings.village
        (x, y), chance = self.centre(space), zlib.crc32(name.encode())
        row, column = divmod(space, self._settings.board.columns)
        green = _GREENS[(column + 2 * (row % 2)) % 3 if self.is_hex else (row + column) % 2]
        yield self.outline(space, 0.5, fill="#e3c58b" if is_village else green)
        if is_village:
            yield icon("tipi", x, y - 6, 42, "#8a5a2b")
            yield text("village", x, y + 22, 12, weight=900, fill=INK)
        elif chance % 5 < 3:
            plant, size = ("pine-tree", 26) if chance % 5 == 0 else ("high-grass", 15)
            yield icon(plant, x + chance // 8 % 28 - 14, y + chance // 512 % 28 - 14, size, "#93a95c")
        if self.is_hex and not is_village:  # its columns zigzag, so the letters above are hard to follow
            yield text(name, x, y + 28, 11, fill="#6f8340")
        if row == 0:
            yield text(name[0], x, MARGIN / 2, 15, fill=PAPER)
        if column == 0:
            yield text(name[1:], x - (self._cell + MARGIN) / 2, y, 15, fill=PAPER)


def space_outline(is_hex: bool, x: float, y: float, inset: float, **style: Unpack[draw.Style]) -> Shape:
    if not is_hex:
        side = SQUARE - 2 * inset
        return rect(x - side / 2, y - side / 2, side, side, min(7, 2 + 2 * inset), **style)
    return hexagon(x, y, (HEX - 2 * inset) / sqrt(3), **style)

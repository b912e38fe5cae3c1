"""The stars behind printed boards and cards."""

from typing import Final

from playbench.kit.draw import Shape, group

from ..art.board import starfield

_STAR_SCALE: Final = 0.3


def stars(across: float, down: float) -> Shape:
    """Centred on the origin."""
    field = starfield(across / _STAR_SCALE, down / _STAR_SCALE, round(across * down / 90))
    return group(field, x=-across / 2, y=-down / 2, scale=_STAR_SCALE)

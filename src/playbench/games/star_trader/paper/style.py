"""What the printed components share. Lengths are in millimetres."""

from typing import Final, Literal

from playbench.games.star_trader.art.board import starfield
from playbench.games.star_trader.art.components import INK
from playbench.kit.draw import Shape, group, rect, text_box
from playbench.kit.paper import BLEED, Outline

RULE: Final = "#b4b3c0"
_STAR_SCALE: Final = 0.3


def caption(
    words: str | int,
    x: float,
    y: float,
    across: float,
    size: float,
    fill: str = INK,
    *,
    anchor: Literal["start", "middle", "end"] = "middle",
    weight: int = 900,
) -> Shape:
    """A line that starts, is centred or ends at (x, y), and shrinks to fit."""
    left = x - across * ("start", "middle", "end").index(anchor) / 2
    return text_box(words, left, y - 0.65 * size, across, 1.3 * size, size, anchor=anchor, weight=weight, fill=fill)


def header(outline: Outline, down: float, fill: str) -> Shape:
    """A band across the top, which runs into the bleed."""
    left, top = -outline.across / 2 - BLEED, -outline.down / 2 - BLEED
    return rect(left, top, -2 * left, down + BLEED, fill=fill)


def stars(across: float, down: float) -> Shape:
    """Centred on the origin."""
    field = starfield(across / _STAR_SCALE, down / _STAR_SCALE, round(across * down / 90))
    return group(field, x=-across / 2, y=-down / 2, scale=_STAR_SCALE)

"""A designer's own images, made small and put into the pictures that a page is sent."""

import base64
from functools import lru_cache
from pathlib import Path
from typing import Final

from playbench.kit import draw
from playbench.kit.draw import Shape
from playbench.kit.paper import Outline, Side

_PIXELS: Final = 560


@lru_cache(maxsize=512)
def _address(path: Path, _changed: int) -> str:
    from playbench.printing.render.images import Images  # slow to load, and most games have none
    from playbench.printing.render.typst import Renderer

    with Renderer() as renderer:
        content = Images(renderer).for_a_screen(path, _PIXELS)
    return f"data:image/webp;base64,{base64.b64encode(content).decode()}"


class ScreenPictures:
    def _element(self, path: Path, across: float, down: float, fit: str) -> Shape:
        box = f'width="{across:g}" height="{down:g}" preserveAspectRatio="xMidYMid {fit}"'
        return draw.stamp(Shape(f'<image href="{_address(path, path.stat().st_mtime_ns)}" {box}/>'))

    def within(self, path: Path, x: float, y: float, across: float, down: float) -> Shape:
        return draw.group(self._element(path, across, down, "meet"), x=x, y=y)

    def as_side(self, path: Path, outline: Outline) -> Side:
        whole = self._element(path, outline.across, outline.down, "slice")
        return Side(draw.group(whole, x=-outline.across / 2, y=-outline.down / 2))

"""The lettering and the buttons that the panels share."""

import textwrap
from functools import lru_cache
from typing import Final

from playbench.kit import Move, Scene, capitalised
from playbench.kit.draw import Shape, group, labelled_rect, rect, text
from playbench.kit.layout import Block

from ..rules.state import Table
from .colours import FAINT_INK, INK, SHADE, VIOLET, WHITE

ACROSS: Final = 300
"""Every panel but the board."""


def heading(words: str, x: float, y: float, fit: float, fill: str = INK) -> Shape:
    return text(words, x, y, 13.5, anchor="start", weight=900, fit=fit, fill=fill)


def remark(words: str, x: float, y: float, fit: float, fill: str = FAINT_INK) -> Shape:
    return text(words, x, y, 11, anchor="start", weight=400, fit=1.15 * fit, fill=fill)


@lru_cache(maxsize=1024)
def small_print(words: str, x: float, across: float) -> Block:
    lines = textwrap.wrap(capitalised(words), int(across / 5.3))
    rows = (text(line, x, 6 + 13 * n, 11, anchor="start", weight=400) for n, line in enumerate(lines))
    return group(*rows, fill=FAINT_INK), 13 * len(lines)


def button(scene: Scene[Table], words: str, x: float, y: float, across: float, move: Move) -> Shape:
    """A button, 28 down, that is greyed while its move is not legal."""
    box, size = (x, y - 14, across, 28, 8), 18 if len(words) == 1 else 11.5
    fill, ink = (VIOLET, WHITE) if scene.allows(move) else (SHADE, FAINT_INK)
    return group(labelled_rect(words, *box, size=size, ink=ink, weight=700, fill=fill), scene.target(rect(*box), move))

"""A box for a deck, which folds from one piece of card."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import Final

from playbench.kit import draw, paper
from playbench.kit.draw import group
from playbench.kit.drawing.colours import ink_on
from playbench.kit.paper import Component, Outline, Side

_A_CARD: Final = 0.32
"""The thickness of one, in millimetres."""
_MOST_CARDS: Final = 90
"""A deeper box would not fit on one sheet."""
_SLACK, _TUCK, _GLUE = 2.0, 14.0, 9.0
_NOTE: Final = "score and fold every dashed line, glue the narrow flap inside the far edge, and tuck in both ends."


def tuck_boxes(title: str, cards: int, card: Outline, cover: Side) -> Iterator[Component]:
    """Its faces are the cards' back."""
    boxes = ceil(cards / _MOST_CARDS)
    wide, tall, deep = (
        card.across + _SLACK,
        card.down + _SLACK,
        max(8.0, round(_A_CARD * ceil(cards / boxes) + _SLACK, 1)),
    )
    edges = [0, wide, wide + deep, 2 * wide + deep, 2 * (wide + deep)]
    flap = min(deep, _TUCK)

    def end(y: float, out: int, lid: int) -> list[tuple[float, float]]:
        """From left to right. Each side has a flap, and one face has the lid."""
        points: list[tuple[float, float]] = []
        for panel, (left, right) in enumerate(pairwise(edges)):
            if panel % 2:
                points += [(left + 1, y), (left + 3, y + out * flap), (right - 3, y + out * flap), (right - 1, y)]
            elif panel == lid:
                fold, tip = y + out * deep, y + out * (deep + _TUCK)
                points += [(left, y), (left, fold), (left + 5, tip), (right - 5, tip), (right, fold), (right, y)]
            else:
                points += [(left, y), (right, y)]
        return points

    glue = [(edges[4], 0.0), (edges[4] + _GLUE, 4.0), (edges[4] + _GLUE, tall - 4), (edges[4], tall)]
    folds = [(x, 0.0, x, tall) for x in edges[1:]] + [
        (edges[2], -deep, edges[3], -deep),
        (0, tall + deep, wide, tall + deep),
    ]
    folds += [(edges[1], 0, edges[4], 0), (0, tall, edges[2], tall), (edges[3], tall, edges[4], tall)]
    outline = paper.polygon([*end(0, -1, 2), *glue, *reversed(end(tall, 1, 0))]).with_folds(*folds)
    name = draw.text(title, 0, 0, min(7.0, 0.55 * deep), weight=900, fit=tall - 10, fill=ink_on(cover.colour))
    art = group(
        *(group(cover.art, x=left + wide / 2, y=tall / 2) for left in edges[0:3:2]),
        *(group(name, x=left + deep / 2, y=tall / 2, turn=90) for left in edges[1:4:2]),
    )
    yield Component("tuck boxes", "Tuck box", outline, Side(art, cover.colour), count=boxes, note=_NOTE)

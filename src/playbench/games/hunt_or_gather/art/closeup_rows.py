"""The sheet of paper on which the close-up is laid out, from the top down."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from playbench.kit import Move, Scene, draw
from playbench.kit.draw import Shape, badge, group, text
from playbench.kit.layout import Block

from ..rules.state import Table
from .colours import FAINT_INK, INK
from .components import CARD_DOWN, TILE, Components, card_outline, tile_outline

ACROSS: Final = 320


class Item(NamedTuple):
    """A picture and its outline, both about the origin, and the moves that a touch offers."""

    picture: Shape
    outline: Shape
    down: float
    moves: Sequence[Move] = ()
    marks: tuple[Shape, ...] = ()
    """They lie over the outline when it is lit."""

    def marked(self, *marks: Shape) -> "Item":
        return self._replace(marks=(*self.marks, *marks))


def heading(words: str, x: float, y: float, fit: float) -> Shape:
    return text(words, x, y, 14, anchor="start", weight=900, fit=fit, fill=INK)


def stacked(kinds: Iterable[int], item_of: Callable[[int], Item]) -> list[Item]:
    """One of each, bearing how many there are."""
    items = []
    for kind, count in Counter(kinds).items():
        top = item_of(kind)
        items.append(top.marked(badge(f"\N{MULTIPLICATION SIGN}{count}", -20, -18, 13, INK)) if count > 1 else top)
    return items


class CloseUp:
    def __init__(self, scene: Scene[Table], components: Components) -> None:
        self.scene, self.view, self.components = scene, scene.view, components
        self.blocks: list[Block] = []

    def add(self, down: float, *shapes: Shape) -> None:
        self.blocks.append((group(*shapes), down))

    def heading(self, words: str) -> None:
        self.add(24, heading(words, 12, 12, ACROSS - 12))

    def note(self, words: str) -> None:
        self.add(18, text(words, 12, 9, 12.5, anchor="start", fit=ACROSS + 12, fill=FAINT_INK))

    def card(self, card: int, *moves: Move) -> Item:
        return Item(self.components.card(card), card_outline(0, 0), CARD_DOWN, moves)

    def tile(self, tile: int, *moves: Move) -> Item:
        return Item(self.components.tile(tile), tile_outline(0, 0), TILE, moves)

    def good(self, good: int, title: str, *moves: Move) -> Item:
        return Item(draw.titled(title, self.components.good_token(good)), draw.circle(0, 0, 26), TILE, moves)

    def row(self, items: Sequence[Item], scale: float = 0.88, per_row: int = 5) -> None:
        step = (ACROSS - 12) / per_row
        for start in range(0, len(items), per_row):
            line = items[start : start + per_row]
            down = max(item.down for item in line) * scale + 12
            shapes = (
                group(item.picture, self.scene.target(item.outline, *item.moves), draw.overlay(*item.marks))
                for item in line
            )
            self.add(down, *(group(s, x=6 + step * (n + 0.5), y=down / 2, scale=scale) for n, s in enumerate(shapes)))

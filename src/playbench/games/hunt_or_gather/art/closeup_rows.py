"""The sheet of paper on which the close-up is laid out, from the top down."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from playbench.games.hunt_or_gather.art.components import (
    CARD_DOWN,
    FAINT_INK,
    INK,
    TILE,
    Components,
    badge,
    card_outline,
    heading,
    sheet,
    tile_outline,
)
from playbench.games.hunt_or_gather.rules.state import Table
from playbench.kit import Area, Move, Panel, Scene, draw
from playbench.kit.draw import Shape, group, text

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


def stacked(items: Iterable[int], item: Callable[[int], Item]) -> list[Item]:
    """One of each, bearing how many there are."""
    piles = ((item(item), count) for item, count in Counter(items).items())
    return [
        top.marked(badge(f"\N{MULTIPLICATION SIGN}{count}", -20, -18, INK)) if count > 1 else top
        for top, count in piles
    ]


class CloseUp:
    def __init__(self, scene: Scene[Table], components: Components) -> None:
        self.scene, self.view, self.components = scene, scene.view, components
        self._shapes: list[Shape] = []
        self._y = 6.0

    def panel(self) -> Panel:
        down = self._y + 6
        return Panel(Area.FOCUS, "The turn in close-up", ACROSS, down, group(sheet(ACROSS, down), *self._shapes))

    def add(self, down: float, *shapes: Shape) -> None:
        self._shapes.append(group(*shapes, y=self._y))
        self._y += down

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

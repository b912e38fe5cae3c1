"""Where shapes go: in rows, grids and columns, and on panels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar

from playbench.kit.draw import Shape, group, rect, text
from playbench.kit.drawing.art import Area, Panel

__all__ = ["Block", "PanelStyle", "grid", "spaced", "stack"]

ItemT = TypeVar("ItemT")

Block = tuple[Shape, float]
"""A shape that is drawn from height 0 down, and how far down it reaches."""

_MARGIN: Final = 5


def spaced(items: Sequence[ItemT], step: float, middle: float = 0) -> Iterator[tuple[float, ItemT]]:
    """(place, item) for items that lie `step` apart, in a row that is centred on `middle`."""
    return ((middle + step * (n - (len(items) - 1) / 2), item) for n, item in enumerate(items))


def grid(
    items: Iterable[ItemT], columns: int, across: float, down: float, x: float = 0, y: float = 0
) -> Iterator[tuple[float, float, ItemT]]:
    """(x, y, item) for items in rows of so many columns, `across` and `down` apart. The first is at (x, y)."""
    return ((x + across * (n % columns), y + down * (n // columns), item) for n, item in enumerate(items))


def stack(blocks: Iterable[Block], top: float = 0) -> Block:
    """Each block below the last, starting at height `top`."""
    shapes = []
    for shape, down in blocks:
        shapes.append(group(shape, y=top))
        top += down
    return group(*shapes), top


@dataclass(frozen=True)
class PanelStyle:
    """The colours of a game's panels: of their paper, their titles and their notes."""

    paper: str = "#fff"
    ink: str = "#222"
    faint_ink: str = "#666"

    def sheet(self, across: float, down: float, *shapes: Shape, title: str = "", note: str = "") -> Shape:
        """Shapes on rounded paper. A title at the left, and a note at the right, take the top 30."""
        room = max(across / 4, across - 20 - 6 * len(note))
        return group(
            rect(0, 0, across, down, 12, fill=self.paper),
            text(title, 10, 16, 15, anchor="start", weight=900, fit=room, fill=self.ink) if title else Shape(),
            text(note, across - 10, 16, 12, anchor="end", fill=self.faint_ink) if note else Shape(),
            *shapes,
        )

    def panel(
        self, area: Area, label: str, across: float, down: float, *shapes: Shape, title: str = "", note: str = ""
    ) -> Panel:
        """A panel that is one `sheet`."""
        return Panel(area, label, across, down, self.sheet(across, down, *shapes, title=title, note=note))

    def column(self, area: Area, label: str, across: float, blocks: Iterable[Block]) -> Panel:
        """A panel that is just long enough for its blocks, each below the last."""
        shape, down = stack(blocks, _MARGIN)
        return self.panel(area, label, across, down + _MARGIN, shape)

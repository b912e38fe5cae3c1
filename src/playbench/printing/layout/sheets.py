"""Where each component lies on a sheet of paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, prod
from typing import Final, Literal, NamedTuple

from playbench.kit import draw
from playbench.kit.paper import INCH, Component, Outline, Side, rectangle
from playbench.printing.layout.geometry import (
    IDENTITY,
    QUARTER_TURN,
    Matrix,
    centred,
    cut_lines,
    from_behind,
    with_bleed,
)

Backs = Literal["long-edge", "short-edge", "fold", "none"]
Plotter = Literal["silhouette", "cricut"]

PAPERS: Final = {"a4": (210.0, 297.0), "letter": (8.5 * INCH, 11 * INCH)}
MARGIN: Final = 6.0
STRIP: Final = 7.0
"""The room for a sheet's name and ruler."""
_BETWEEN_BLOCKS: Final = 7.0
_BESIDE_THE_FOLD: Final = 2.0
_CRICUT_AREA: Final = (6.75 * INCH, 9.25 * INCH)
_OPEN_SHEETS: Final = 12
"""Looking for room on every earlier sheet would take quadratic time."""


class Box(NamedTuple):
    x: float
    y: float
    across: float
    down: float


@dataclass(frozen=True)
class Setup:
    """The paper, and what will be done with it."""

    paper: str = "a4"
    bleed: float = 1.5
    backs: Backs = "long-edge"
    back_offset: tuple[float, float] = (0.0, 0.0)
    plotter: Plotter | None = None

    @property
    def size(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    @property
    def _has_strip_at_the_side(self) -> bool:
        """Letter is too short to spare its foot, and still hold eight cards."""
        return self.paper == "letter" and not self.plotter

    @property
    def strip(self) -> Matrix:
        """From the strip's own coordinates: x along it, and y from 0 to 5 toward the paper's edge."""
        across, down = self.size
        if self._has_strip_at_the_side:
            return IDENTITY.translate(across - MARGIN - 4, down - 10).transform(QUARTER_TURN.inverse())
        return IDENTITY.translate(34, down - 20) if self.plotter else IDENTITY.translate(10, down - MARGIN - 4)

    def area(self, *, is_folded: bool) -> Box:
        across, down = self.size
        if self.plotter == "cricut":
            box = Box((across - _CRICUT_AREA[0]) / 2, 17, *_CRICUT_AREA)
        elif self.plotter:  # clear of the registration marks
            box = Box(13, 17, across - 26, down - 39)
        elif self._has_strip_at_the_side:
            box = Box(MARGIN, MARGIN, across - 2 * MARGIN - STRIP, down - 2 * MARGIN)
        else:
            box = Box(MARGIN, MARGIN, across - 2 * MARGIN, down - 2 * MARGIN - STRIP)
        if not is_folded:
            return box
        left = max(box.x, across - box.x - box.across)
        return Box(left, box.y, across / 2 - _BESIDE_THE_FOLD - left, box.down)

    @property
    def behind(self) -> Matrix:
        """From a point on the front of a sheet to the point that ends up behind it."""
        across, down = self.size
        if self.backs == "short-edge":
            return IDENTITY.translate(0, down).scale(1, -1)
        return IDENTITY.translate(across, 0).scale(-1, 1)


class Placed(NamedTuple):
    component: Component
    matrix: Matrix
    """From its own coordinates to the sheet's."""


class Block(NamedTuple):
    """A grid of components of one size. The box includes their bleed."""

    box: Box
    columns: int
    rows: int


@dataclass
class Sheet:
    free: list[Box]
    blocks: list[Block] = field(default_factory=list)
    placed: list[Placed] = field(default_factory=list)


def _fitting(length: float, room: float) -> int:
    return max(0, int(room / length + 1e-9))


def pack(components: Sequence[Component], area: Box, bleed: float) -> list[Sheet]:
    """The largest first, so that the small ones fill the gaps."""
    batches: dict[tuple[tuple[float, float], str], list[Component]] = {}
    for component in components:
        for part in _parts(component, area, bleed):
            size = round(part.outline.across + 2 * bleed, 6), round(part.outline.down + 2 * bleed, 6)
            batches.setdefault((size, part.kind if part.back else ""), []).extend([part] * part.count)
    sheets: list[Sheet] = []
    for (cell, _), pieces in sorted(batches.items(), key=lambda batch: -prod(batch[0][0])):
        done = 0
        while done < len(pieces):
            # Backs that are printed on different sheets may be shifted differently, so a deck is not scattered.
            sheet, box = _room_for(cell, len(pieces) - done if pieces[done].back else 1, sheets, area)
            done += _fill(sheet, box, cell, pieces, done)
    return sheets


def _capacity(cell: Sequence[float], box: Box) -> int:
    return _fitting(cell[0], box.across) * _fitting(cell[1], box.down)


def _room_for(cell: tuple[float, float], least: int, sheets: list[Sheet], area: Box) -> tuple[Sheet, Box]:
    for sheet in sheets[-_OPEN_SHEETS:]:
        for box in sheet.free:
            if max(_capacity(cell, box), _capacity(cell[::-1], box)) >= least:
                return sheet, box
    sheets.append(Sheet([area]))
    return sheets[-1], area


def _fill(sheet: Sheet, box: Box, cell: tuple[float, float], pieces: Sequence[Component], first: int) -> int:
    """Lay a block in a free box, and give the number of pieces in it."""
    wanted = len(pieces) - first
    is_turned = min(wanted, _capacity(cell[::-1], box)) > min(wanted, _capacity(cell, box))
    across, down = cell[::-1] if is_turned else cell
    count = min(wanted, _capacity((across, down), box))
    columns = min(count, _fitting(across, box.across))
    block = Box(box.x, box.y, columns * across, ceil(count / columns) * down)
    sheet.blocks.append(Block(block, columns, ceil(count / columns)))
    for at, piece in enumerate(pieces[first : first + count]):
        middle = IDENTITY.translate(box.x + across * (at % columns + 0.5), box.y + down * (at // columns + 0.5))
        turned = middle.transform(QUARTER_TURN) if is_turned else middle
        sheet.placed.append(Placed(piece, turned.transform(centred(piece.outline))))
    right, below = block.across + _BETWEEN_BLOCKS, block.down + _BETWEEN_BLOCKS
    sheet.free.remove(box)
    sheet.free += [
        Box(box.x + right, box.y, box.across - right, block.down),
        Box(box.x, box.y + below, box.across, box.down - below),
    ]
    return count


PART: Final = "part"
"""The kind of a piece of something that is too large for one sheet."""


def _parts(component: Component, area: Box, bleed: float) -> Iterator[Component]:
    """Equal rectangles, as few as will fit. Each one's bleed shows its neighbours."""
    outline, room = component.outline, (area.across - 2 * bleed, area.down - 2 * bleed)
    grids = [(ceil(outline.across / across), ceil(outline.down / down)) for across, down in (room, room[::-1])]
    columns, rows = min(grids, key=lambda grid: grid[0] * grid[1])
    if columns * rows == 1:
        yield component
        return
    part = rectangle(outline.across / columns, outline.down / rows)

    def window(side: Side, whole: Outline, column: int, row: int) -> Side:
        x = whole.middle[0] + part.across * (column + 0.5 - columns / 2)
        y = whole.middle[1] + part.down * (row + 0.5 - rows / 2)
        return Side(draw.group(with_bleed(side, whole, bleed), cut_lines(whole), x=-x, y=-y))

    for row in range(rows):
        for column in range(columns):
            yield replace(
                component,
                kind=PART,
                name=f"{component.name}: row {row + 1} of {rows}, column {column + 1} of {columns}",
                outline=part,
                face=window(component.face, outline, column, row),
                back=component.back and window(component.back, from_behind(outline), columns - 1 - column, row),
            )

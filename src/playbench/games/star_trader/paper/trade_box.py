"""The fold-up trade box: a tray whose lid stands up as a screen, and an insert with a well for each die."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from playbench.kit import paper
from playbench.kit.draw import Shape, caption, group, icon, rect, seat_colour, seat_token, text
from playbench.kit.paper import Component

from ..art.colours import FAINT, GOLD, PAPER, SIDE_TINTS, SPACE, STARLIGHT, WOOD
from ..rules.tables import Side
from .stars import stars

_PLAY: Final = 1.0
_FINGER: Final = 4.0
_MARGIN: Final = 3.0
_HEADING: Final = 8.0
_BOX_NOTE: Final = (
    "Use card. Fold every line with the print outside, and glue the four tabs inside the front and back walls. To set "
    "orders, stand the lid up and swing its wings toward you. To close it, fold them flat and tuck in the lip."
)
_INSERT_NOTE: Final = (
    "Cut out the wells, fold the four legs down, and stand it in the box with its headings by the lid. The long well "
    "keeps the planet dice of orders that are not set."
)


class Well(NamedTuple):
    heading: str
    left: float
    across: float
    colour: str


@dataclass(frozen=True)
class Plan:
    """The box's measurements. Its floor runs from the lid's wall, at y = 0, toward the player."""

    die: float
    rows: int

    @property
    def well(self) -> float:
        return self.die + _PLAY

    @property
    def wells(self) -> list[Well]:
        """Along one order. The first is for unused planet dice, and the row's number comes after it."""
        step, first = self.well + _FINGER, _MARGIN + self.well + 7
        return [
            Well("OFF", _MARGIN, self.well, "#b9b6c4"),
            Well("SELL", first, self.well, SIDE_TINTS[Side.SELL]),
            Well("BUY", first + step, self.well, SIDE_TINTS[Side.BUY]),
            Well("GOOD", first + 2 * step + 1, self.well, "#fff"),
            Well("PRICE", first + 3 * step + 2, self.well + self.die, GOLD),
        ]

    def row_top(self, row: int) -> float:
        return _HEADING + row * (self.well + _FINGER - 0.5)

    @property
    def deck(self) -> tuple[float, float]:
        """The insert's top, across and down."""
        return self.wells[-1].left + self.wells[-1].across + _MARGIN, self.row_top(self.rows - 1) + self.well + _MARGIN

    @property
    def floor(self) -> tuple[float, float]:
        return self.deck[0] + _PLAY, self.deck[1] + _PLAY

    @property
    def leg(self) -> float:
        """Low enough to leave most of a die to grip."""
        return 0.4 * self.die

    @property
    def wall(self) -> float:
        """The folded wings lie between the dice and the lid."""
        return self.die + 2


def trade_box(plan: Plan, seat: int) -> Component:
    (across, down), wall = plan.floor, plan.wall
    x, tab, wing = across / 2, wall - 2, 0.38 * across
    top, lip = -wall - down + 0.5, wall - plan.leg - 0.5  # the lip goes inside the front wall, and clears the insert
    lid = [(x - 4, top - lip), (x, top), (x + 0.4 * wing, top + 2), (x + wing, top + 0.3 * down)]
    lid += [(x + wing, -wall - 0.5), (x, -wall - 0.5)]
    side = [(x, 0.0), (x + 2, -tab), (x + wall - 2, -tab), (x + wall, 0.0)]
    side += [(u, down - v) for u, v in reversed(side)]
    outline = paper.symmetrical([*lid, *side, (x, down + wall), (9, down + wall), (6, down + wall - 3)]).with_folds(
        (-x, top, x, top),
        (-x, -wall, x, -wall),
        *((-x - wall, y, x + wall, y) for y in (0, down)),
        *((u, start, u, end) for u in (-x, x) for start, end in ((top, -wall - 0.5), (0, down))),
    )
    lid_art = group(stars(across + 2 * wing, down), _crest(seat, min(1, down / 70)), y=(top - wall) / 2)
    art = group(lid_art, *_tray(plan, seat))
    return Component("trade boxes", f"Seat {seat + 1}", outline, paper.Side(art, SPACE), note=_BOX_NOTE)


def _tray(plan: Plan, seat: int) -> Iterator[Shape]:
    """Pale, since a cut line would be lost on a seat's colour."""
    (across, down), wall, colour = plan.floor, plan.wall, seat_colour(seat)
    x, middle = across / 2, (across + wall) / 2
    yield rect(-x - wall - paper.BLEED, -wall, across + 2 * (wall + paper.BLEED), down + 2 * wall + 4, fill=PAPER)
    yield text("underside", 0, down / 2, 3, fill=FAINT)
    for y, turn in ((-wall / 2, 0), (down + wall / 2 - 1.2, 180)):
        yield group(text(f"SEAT {seat + 1}", 0, 0, 0.5 * wall, weight=900, fill=colour), y=y, turn=turn)
    for u, turn in ((-middle, -90), (middle, 90)):
        name = caption("STAR TRADER", 0, 0, down - 2, 0.5 * wall, colour)
        yield group(name, x=u, y=down / 2, turn=turn)
        yield from (text("glue", u, y, 2.6, fill=FAINT) for y in (1 - wall / 2, down + wall / 2 - 1))


def _crest(seat: int, scale: float) -> Shape:
    return group(
        seat_token(seat, 0, -9, 14),
        *(icon("spaceship", x, -9, 14, STARLIGHT) for x in (-26, 26)),
        text("STAR TRADER", 0, 16, 9.5, weight=900, fill=GOLD),
        scale=scale,
    )


def box_insert(plan: Plan, players: int) -> Component:
    (across, down), leg = plan.deck, plan.leg
    x = across / 2
    edge = [(x - 2, -leg), (x, 0), (x + leg, 2), (x + leg, down - 2), (x, down), (x - 2, down + leg)]
    outline = paper.symmetrical(edge)
    outline = outline.with_folds(*((-x, y, x, y) for y in (0, down)), *((u, 0, u, down) for u in (-x, x)))
    shapes = [
        caption(well.heading, well.left + well.across / 2, 3.8, well.across + 3, 3.4, "#fff") for well in plan.wells
    ]
    for well, top, length in _holes(plan):
        middle = (well.left + well.across / 2 - x, top + length / 2)
        outline = outline.with_hole(paper.rectangle(well.across, length), *middle)
        shapes.append(rect(well.left - 1, top - 1, well.across + 2, length + 2, 1.2, fill=well.colour))
        shapes.append(rect(well.left + 0.5, top + 0.5, well.across - 1, length - 1, fill="#fff"))
    number_at = plan.wells[1].left - 3.5
    shapes += [text(n + 1, number_at, plan.row_top(n) + plan.well / 2, 4, fill="#fff") for n in range(plan.rows)]
    face = paper.Side(group(*shapes, x=-x), WOOD)
    return Component("box inserts", "Insert", outline, face, count=players, note=_INSERT_NOTE)


def _holes(plan: Plan) -> Iterator[tuple[Well, float, float]]:
    """Each with its top and its length."""
    spare, *wells = plan.wells
    yield spare, plan.row_top(0), plan.row_top(plan.rows - 1) + plan.well - plan.row_top(0)
    yield from ((well, plan.row_top(row), plan.well) for row in range(plan.rows) for well in wells)

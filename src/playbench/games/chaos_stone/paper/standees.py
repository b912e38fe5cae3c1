"""Each figure is a folded tent, pinned through its floor to the dials on which it turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, pi
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, around, group, path, rect, text

from ..art.colours import INK, PAPER, STONE, WHITE
from ..art.components import emblem
from ..rules.effects import Trait
from ..rules.state import Dial
from .armies import Army, Listing, label, portrait

WIDTH: Final = 14.0
FLOOR: Final = 9.0
_WALL: Final = 22.0
_ACTION_DIAL: Final = 18.0
_DEFENCE_DIAL: Final = 24.0
_ROOM_FOR_A_NUMBER: Final = 3.3

_PINK: Final = "#fbe3e6"
_PIN: Final = paper.disc(2)
_PIN_AT: Final = _WALL + FLOOR / 2
_STANDEE: Final = paper.standee(WIDTH, _WALL, FLOOR).with_hole(_PIN, y=-_PIN_AT).with_hole(_PIN, y=_PIN_AT)
_FOLDING: Final = "Fold into a tent, and lap the two ends under it as a floor, hole over hole."
_PINNING: Final = (
    "Push a split pin from inside the standee through its floor, an action dial and then a Defence dial. The arrow "
    "reads both. Units, and buildings that can shoot, take an action dial. A figure whose Defence can be above 1 "
    "takes the Defence dial that its reference card names, which leaves room for technologies: start it at the "
    "figure's Defence. With no pins, glue the floor and stand it on its dials."
)


def _wall(army: Army, figure: Listing) -> Shape:
    """From the ridge down."""
    name, is_building = figure.row.name, figure.kind.is_building
    ink = army.colour if is_building else WHITE
    return group(
        portrait(figure, 0, 7.2, 11.5, ink) if is_building else emblem(name, 0, 7, 10.5, ink),
        label(name, 0, 15.5, WIDTH - 1, 2.05, INK if is_building else WHITE, lines=2),
        emblem(army.faction.name, -4.5, 19.7, 2.8, ink),
    )


def standees(army: Army) -> Iterator[paper.Component]:
    for figure in army.figures:
        wall, is_building, reach = _wall(army, figure), figure.kind.is_building, WIDTH / 2 + paper.BLEED
        floor = rect(-reach, _WALL, 2 * reach, FLOOR + paper.BLEED, fill=WHITE)
        art = group(
            rect(-reach, -_WALL, 2 * reach, 2 * _WALL, fill=PAPER) if is_building else Shape(),
            floor,
            group(floor, turn=180),
            wall,
            group(wall, turn=180),
            path(f"M-1.3 {_WALL - 2.8}h2.6L0 {_WALL - 0.4}Z", fill=INK if is_building else WHITE),
        )
        yield paper.Component(
            "standees", figure.row.name, _STANDEE, paper.Side(art, army.colour), count=figure.kind.count, note=_FOLDING
        )


def _dial(
    name: str, marks: Sequence[str], size: float, diameter: float, count: int, ink: str, ground: str
) -> paper.Component:
    """Each mark is upright when it lies in front of the standee."""
    radius, (word, _, number) = diameter / 2 - 0.68 * size, name.partition(" ")
    ring = around([text(mark, 0, radius, size, weight=900, fill=ink) for mark in marks], clockwise=False)
    hub = group(label(word, 0, -2.4, 10, 2, ink), label(number, 0, 2.8, 10, 2.2, ink))
    face = paper.Side(group(ring, hub), ground)
    return paper.Component("dials", name, paper.disc(diameter).with_hole(_PIN), face, count=count, note=_PINNING)


def dials(figures: Sequence[Listing]) -> Iterator[paper.Component]:
    acting = sum(one.kind.count for one in figures if not one.kind.is_building or one.most(Trait.RANGE))
    yield _dial("Action", [dial.name[0] for dial in Dial], 3.2, _ACTION_DIAL, acting, INK, WHITE)
    counts: Counter[int] = Counter()
    for figure in figures:
        counts[figure.most(Trait.DEFENCE)] += figure.kind.count
    for most in sorted(counts.keys() - {1}):
        diameter = max(_DEFENCE_DIAL, ceil(_ROOM_FOR_A_NUMBER * most / pi) + 3)
        yield _dial(f"Defence {most}", [str(n) for n in range(most, 0, -1)], 2.5, diameter, counts[most], STONE, _PINK)

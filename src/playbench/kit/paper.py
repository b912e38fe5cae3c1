"""A game's printed components. Lengths are in millimetres, and y runs down."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import cos, pi, radians, sin, sqrt, tan
from typing import Any, ClassVar, Final, Literal, NamedTuple

from playbench.kit.draw import Shape, group, rect, text

__all__ = [
    "BLEED", "INCH", "MINI", "POKER", "Component", "Order", "Outline", "Prototype", "Side", "band", "disc",
    "hexagon", "polygon", "rectangle", "standee", "symmetrical", "token_side",
]  # fmt: skip

INCH: Final = 25.4
"""In millimetres."""
BLEED: Final = INCH / 8
"""Art that reaches an edge should go on this far beyond it, and a card's text should stop this far short."""

Point = tuple[float, float]
Fold = tuple[float, float, float, float]


class Corner(NamedTuple):
    x: float
    y: float
    bulge: float = 0.0
    """Of the edge to the next corner: the tangent of a quarter of its arc, which is above 0 if it turns clockwise."""


Loop = tuple[Corner, ...]


@dataclass(frozen=True)
class Outline:
    """Where a component is cut and folded. Made by `rectangle`, `disc`, `hexagon` and `polygon`."""

    form: Literal["rectangle", "disc", "hexagon", "polygon"]
    edge: Loop
    holes: tuple[Loop, ...] = ()
    folds: tuple[Fold, ...] = ()

    @cached_property
    def _bounds(self) -> tuple[float, float, float, float]:
        xs, ys, _ = zip(*self.edge, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def across(self) -> float:
        return self._bounds[2] - self._bounds[0]

    @property
    def down(self) -> float:
        return self._bounds[3] - self._bounds[1]

    @property
    def middle(self) -> Point:
        return self._bounds[0] + self.across / 2, self._bounds[1] + self.down / 2

    def with_hole(self, hole: "Outline", x: float = 0, y: float = 0) -> "Outline":
        moved = tuple(Corner(corner.x + x, corner.y + y, corner.bulge) for corner in hole.edge)
        return replace(self, holes=(*self.holes, moved))

    def with_folds(self, *folds: Fold) -> "Outline":
        """Each runs from (x, y) to (x, y), and is printed as a dashed line."""
        return replace(self, folds=(*self.folds, *folds))


_QUARTER: Final = tan(pi / 8)


def rectangle(across: float, down: float, corner: float = 0) -> Outline:
    """Centred on the origin, as are a disc and a hexagon."""
    x, y = across / 2, down / 2
    if not corner:
        return Outline("rectangle", (Corner(-x, -y), Corner(x, -y), Corner(x, y), Corner(-x, y)))
    half = ((corner - x, -y, 0.0), (x - corner, -y, _QUARTER), (x, corner - y, 0.0), (x, y - corner, _QUARTER))
    return Outline("rectangle", tuple(Corner(sign * u, sign * v, bulge) for sign in (1, -1) for u, v, bulge in half))


def disc(diameter: float) -> Outline:
    """A round outline."""
    radius = diameter / 2
    return Outline(
        "disc", tuple(Corner(radius * x, radius * y, _QUARTER) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    )


def hexagon(between_flats: float, *, flat_top: bool = False) -> Outline:
    """A regular hexagon, with a corner at the top unless `flat_top`."""
    radius, angles = between_flats / sqrt(3), (radians(60 * n + (0 if flat_top else 30)) for n in range(6))
    return Outline("hexagon", tuple(Corner(radius * cos(angle), radius * sin(angle)) for angle in angles))


def polygon(points: Sequence[Point]) -> Outline:
    """It may lie anywhere. Its art is drawn in the same coordinates."""
    if len(points) < 3:
        raise ValueError("a polygon needs three points")
    return Outline("polygon", tuple(Corner(x, y) for x, y in points))


def symmetrical(right_half: Sequence[Point]) -> Outline:
    """A polygon of these points and their mirror image, about x = 0."""
    return polygon([*right_half, *((-x, y) for x, y in reversed(right_half))])


def standee(across: float, wall: float, foot: float) -> Outline:
    """A strip that folds into a tent, with a wall and then a foot on each side of its ridge at y = 0."""
    folds = ((-across / 2, y, across / 2, y) for y in (-wall, 0, wall))
    return rectangle(across, 2 * (wall + foot)).with_folds(*folds)


POKER: Final = rectangle(2.5 * INCH, 3.5 * INCH)
"""A card of 2.5 by 3.5 inches."""
MINI: Final = rectangle(1.75 * INCH, 2.5 * INCH)
"""A card of 1.75 by 2.5 inches."""


class Side(NamedTuple):
    """The face or the back of a component."""

    art: Shape
    colour: str = "#fff"
    """Of the ground under the art. It fills the outline and its bleed."""


def band(outline: Outline, down: float, fill: str, *shapes: Shape) -> Shape:
    """Colour across the top of an outline and into its bleed. Shapes go over it, with (0, 0) at the top's middle."""
    (x, y), left = outline.middle, -outline.across / 2 - BLEED
    return group(rect(left, -BLEED, -2 * left, down + BLEED, fill=fill), *shapes, x=x, y=y - outline.down / 2)


def token_side(picture: Shape, word: str, across: float, ink: str, colour: str) -> Side:
    """For a token that is so wide: a picture, which is drawn 1 across about the origin, over a short word."""
    label = text(word, 0, 0.29 * across, 0.235 * across, weight=900, fill=ink)
    return Side(group(group(picture, y=-0.13 * across, scale=0.52 * across), label), colour)


@dataclass(frozen=True)
class Component:
    """One piece to print, and how many of it."""

    kind: str
    """In the plural, such as "tiles". A virtual tabletop makes a deck of each kind that ends in "cards"."""
    name: str
    outline: Outline
    face: Side
    back: Side | None = None
    """As it looks when turned over from left to right. Give the same one to all that are shuffled together."""
    count: int = 1
    is_sticker: bool = False
    note: str = ""
    """How to put it together, for the list of components."""
    group: str = ""
    """Such as its faction. `--only` takes it, and each group's cards are a deck of their own."""


@dataclass(frozen=True)
class Order:
    """What the person who prints has asked for."""

    players: int
    size: str = ""
    """One of the prototype's `sizes`, or "" for the usual."""
    coin: float = 24.26
    """The diameter of their coins."""
    die: float = 10.0
    """The side of their dice."""

    @property
    def coin_sticker(self) -> float:
        return self.coin - 1.5

    @property
    def die_sticker(self) -> float:
        return self.die - 1.0


class Prototype:
    """All that is printed for a game. Without one, the box is worked out from its tables and its parts."""

    sizes: ClassVar[Mapping[str, str]] = {}
    """Other sizes in which it can be printed, each with a few words about it."""

    def __init__(self, settings: Any, order: Order) -> None:
        self.settings = settings
        self.order = order

    def components(self) -> Iterable[Component]:
        return ()

    def extras(self) -> Iterable[str]:
        """What the players must find for themselves, such as "3 six-sided dice"."""
        return ()

"""Shapes, for drawing a game as SVG. Every string is escaped, so a name stays text."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from math import cos, radians, sin
from pathlib import Path
from typing import Final, Literal, NamedTuple, TypedDict, Unpack, cast
from xml.etree import ElementTree

from playbench.kit.drawing import icon_set, lettering
from playbench.kit.state.records import FunctionT

__all__ = [
    "Effect", "Icons", "Shape", "Style", "around", "badge", "caption", "circle", "die", "group", "hexagon",
    "icon", "icon_on_disc", "labelled_circle", "labelled_rect", "line", "overlay", "paragraph", "path", "piece",
    "rect", "seat_colour", "seat_token", "stamp", "text", "text_box", "titled",
]  # fmt: skip

Effect = Literal["pop", "flip", "roll", "turn"]
"""How a new `piece` enters."""
Anchor = Literal["start", "middle", "end"]

_SEAT_COLOURS: Final = (
    "#1d66c2", "#cf5f00", "#8440b8", "#07807f", "#cc2f75", "#5d7a0b",
    "#b02525", "#4a4fc4", "#8a6410", "#52616e", "#0c7aa8", "#7c3f58",
)  # fmt: skip
_MOST_MEASURED: Final = 500
CUT_SHORT: Final = ' data-cut=""'
"""Marks text that has lost its end, so that print can warn of it."""
SHARE_BEFORE: Final = {"start": 0.0, "middle": 0.5, "end": 1.0}
_ATTRIBUTES: Final = {"width": "stroke-width", "dashes": "stroke-dasharray"}


class Style(TypedDict, total=False):
    """How a shape is painted. `width` and `dashes` are those of its stroke."""

    fill: str
    stroke: str
    width: float
    dashes: str
    opacity: float


class Shape(NamedTuple):
    """Made by this module's functions. `Shape()` draws nothing."""

    markup: str = ""
    stamps: frozenset[tuple[str, str]] = frozenset()
    """The id and markup of each reusable part that it refers to."""


_NOTHING: Final = Shape()


def _remembered(function: FunctionT) -> FunctionT:
    """Most of a picture is the same as in the last one, and looking a part up is far quicker than writing it."""
    return cast(FunctionT, lru_cache(maxsize=4096, typed=True)(function))


def _styled(style: Style) -> str:
    return "".join(f' {_ATTRIBUTES.get(name, name)}="{escape(str(value))}"' for name, value in style.items())


def enclose(attributes: str, shapes: Iterable[Shape]) -> Shape:
    markups, stamps = zip(_NOTHING, *shapes, strict=True)
    markup = "".join(markups)
    return Shape(f"<g{attributes}>{markup}</g>", frozenset.union(*stamps)) if markup else _NOTHING


@_remembered
def rect(x: float, y: float, across: float, down: float, corner: float = 0, **style: Unpack[Style]) -> Shape:
    """A rectangle whose top left is (x, y), with corners of that radius."""
    return Shape(f'<rect x="{x:g}" y="{y:g}" width="{across:g}" height="{down:g}" rx="{corner:g}"{_styled(style)}/>')


@_remembered
def circle(x: float, y: float, radius: float, **style: Unpack[Style]) -> Shape:
    """Centred on (x, y)."""
    return Shape(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}"{_styled(style)}/>')


@_remembered
def line(x: float, y: float, to_x: float, to_y: float, **style: Unpack[Style]) -> Shape:
    """It shows only with a `stroke`."""
    return Shape(f'<path d="M{x:g} {y:g}L{to_x:g} {to_y:g}" stroke-linecap="round"{_styled(style)}/>')


def path(outline: str, **style: Unpack[Style]) -> Shape:
    """`outline` is SVG path data, such as "M0 0 L10 0 L5 8 Z"."""
    return Shape(f'<path d="{escape(outline)}" stroke-linejoin="round"{_styled(style)}/>')


@_remembered
def hexagon(x: float, y: float, radius: float, *, flat_top: bool = False, **style: Unpack[Style]) -> Shape:
    """Centred on (x, y), with its corners `radius` from there."""
    angles = map(radians, range(0 if flat_top else 30, 360, 60))
    corners = (f"{x + radius * cos(angle):.2f} {y + radius * sin(angle):.2f}" for angle in angles)
    return path(f"M{'L'.join(corners)}Z", **style)


@_remembered
def text(
    words: str | float,
    x: float,
    y: float,
    size: float,
    *,
    anchor: Anchor = "middle",
    weight: int = 700,
    fit: float | None = None,
    **style: Unpack[Style],
) -> Shape:
    """One line, whose middle is at height `y`. To stay about `fit` wide it shrinks, and then is cut short."""
    words, mark = str(words), ""
    if fit is not None and (length := lettering.width(words[:_MOST_MEASURED], weight)) * size > fit:
        size = max(0.7 * size, fit / length)
        if length * size > fit + 1e-6:
            words, mark = words[: max(1, int(len(words[:_MOST_MEASURED]) * fit / (length * size)) - 1)] + "…", CUT_SHORT
    place = f'x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size:.3g}" font-weight="{weight:d}"{mark}'
    return Shape(f'<text {place} text-anchor="{escape(anchor)}"{_styled(style)}>{escape(words)}</text>')


def paragraph(words: str, x: float, y: float, size: float, across: float, **style: Unpack[Style]) -> Shape:
    """Lines that start at `x`, the first at height `y` and each 1.3 sizes below the last."""
    lines = lettering.wrapped(words, across / size, 400, splits_words=True)
    return group(
        *(text(row, x, y + 1.3 * size * n, size, anchor="start", weight=400) for n, row in enumerate(lines)), **style
    )


def text_box(
    words: str | float,
    x: float,
    y: float,
    across: float,
    down: float,
    size: float,
    *,
    anchor: Anchor = "middle",
    from_top: bool = False,
    weight: int = 400,
    **style: Unpack[Style],
) -> Shape:
    """Lines that fit a box whose top left is (x, y). They shrink to half their size, and then are cut short."""
    lines, size, is_cut = lettering.fit(str(words), across, down, size, weight)
    step, x = lettering.LINE_HEIGHT * size, x + across * SHARE_BEFORE[anchor]
    first = y + step / 2 + (0 if from_top else (down - step * len(lines)) / 2)
    rows = (text(row, x, first + step * n, size, anchor=anchor, weight=weight) for n, row in enumerate(lines) if row)
    return enclose(CUT_SHORT * is_cut + _styled(style), rows)


def caption(
    words: str | float, x: float, y: float, across: float, size: float, fill: str, *,
    anchor: Anchor = "middle", weight: int = 900, lines: int = 1,
) -> Shape:  # fmt: skip
    """Words that are centred, start or end at (x, y), and shrink to fit so many lines that are `across` wide."""
    left, down = x - across * SHARE_BEFORE[anchor], 1.25 * size * lines
    return text_box(words, left, y - down / 2, across, down, size, anchor=anchor, weight=weight, fill=fill)


def labelled_rect(
    words: str | float, x: float, y: float, across: float, down: float, corner: float = 0, *,
    size: float, ink: str = "#fff", weight: int = 900, **style: Unpack[Style],
) -> Shape:  # fmt: skip
    """A `rect` with words in its middle, such as a button or a space on a track."""
    label = text(words, x + across / 2, y + down / 2, size, weight=weight, fit=across, fill=ink)
    return group(rect(x, y, across, down, corner, **style), label)


def labelled_circle(
    words: str | float, x: float, y: float, radius: float, *, size: float, ink: str = "#fff", **style: Unpack[Style]
) -> Shape:
    """A `circle` with a number or a few letters in its middle."""
    return group(circle(x, y, radius, **style), text(words, x, y, size, weight=900, fit=1.75 * radius, fill=ink))


def badge(words: str | float, x: float, y: float, size: float, fill: str) -> Shape:
    """White words on a pill that grows to hold them, centred on (x, y)."""
    down = size + 5
    across = max(down, size * (0.7 + lettering.width(str(words), 900)))
    pill = x - across / 2, y - down / 2, across, down, down / 2
    return labelled_rect(words, *pill, size=size, fill=fill, stroke="#fff", width=1.2)


def around(shapes: Sequence[Shape], *, clockwise: bool = True) -> Shape:
    """Each shape turned an equal step further about the origin, as are the numbers on a dial."""
    return group(*(group(shape, turn=(360 if clockwise else -360) * n / len(shapes)) for n, shape in enumerate(shapes)))


@_remembered
def group(
    *shapes: Shape, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0, **style: Unpack[Style]
) -> Shape:
    """Shapes moved to (x, y), and scaled and turned by some degrees about that point. Later ones lie on top."""
    steps = (
        f"translate({x:g} {y:g})" * bool(x or y)
        + f"scale({scale:.5g})" * (scale != 1)
        + f"rotate({turn:g})" * bool(turn)
    )
    return enclose(f' transform="{steps}"' * bool(steps) + _styled(style), shapes)


@_remembered
def piece(key: str, x: float, y: float, *shapes: Shape, enters: Effect | None = None, delay: float = 0) -> Shape:
    """A group that keeps its identity from one picture to the next.

    It slides when its place changes. When its key is new it `enters` with that effect, after `delay` seconds.
    """
    marks = f' data-key="{escape(key)}" data-at="{x:g} {y:g}"'
    if enters:
        marks += f' data-enters="{escape(enters)}" data-delay="{delay:g}"'
    return group(enclose(marks, shapes), x=x, y=y)


@_remembered
def titled(title: str, *shapes: Shape) -> Shape:
    """A group with a tooltip, which a screen reader also reads."""
    return enclose("", (Shape(f"<title>{escape(title)}</title>"), *shapes))


def overlay(*shapes: Shape) -> Shape:
    """A group through which a touch passes, to the targets and tooltips under it."""
    return enclose(' pointer-events="none"', shapes)


def markup_of(stamps: Iterable[tuple[str, str]]) -> str:
    return "".join(markup for _, markup in sorted(stamps))


def name_for(markup: str) -> str:
    return "s" + hashlib.blake2b(markup.encode(), digest_size=6).hexdigest()


def stamp(shape: Shape) -> Shape:
    """The same shape, but sent only once however often it is drawn. Keep the result, and use it for fixed art."""
    name = name_for(shape.markup)
    return Shape(f'<use href="#{name}"/>', shape.stamps | {(name, f'<g id="{name}">{shape.markup}</g>')})


def icon(name: str, x: float, y: float, size: float, fill: str) -> Shape:
    """One of the 4,000 from game-icons.net, by its name there or by a word such as "coin", centred on (x, y)."""
    return group(_bundled_icon(name), x=x, y=y, scale=size, fill=fill)


def icon_on_disc(name: str, x: float, y: float, radius: float, ink: str, **style: Unpack[Style]) -> Shape:
    """An `icon` in the colour `ink`, on a circle that has the style."""
    return group(circle(x, y, radius, **style), icon(name, x, y, 1.4 * radius, ink))


@cache
def _bundled_icon(name: str) -> Shape:
    return _as_icon([icon_set.outline_of(name)], 0, 0, icon_set.SIDE)


def _as_icon(outlines: Iterable[str], left: float, top: float, side: float) -> Shape:
    paths = group(*map(path, outlines), x=-left - side / 2, y=-top - side / 2)
    return stamp(enclose(' data-icon=""', [group(paths, scale=1 / side)]))


class Icons:
    """A folder of one-colour SVG files, each made of paths in a square viewBox."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __call__(self, name: str, x: float, y: float, size: float, fill: str) -> Shape:
        """The file `name`.svg, centred on (x, y)."""
        return group(_unit_icon(self._folder, name), x=x, y=y, scale=size, fill=fill)

    def on_disc(self, name: str, x: float, y: float, radius: float, ink: str, **style: Unpack[Style]) -> Shape:
        """The icon in the colour `ink`, on a circle that has the style."""
        return group(circle(x, y, radius, **style), self(name, x, y, 1.4 * radius, ink))


@cache
def _unit_icon(folder: Path, name: str) -> Shape:
    root = ElementTree.parse(folder / f"{name}.svg").getroot()
    left, top, side, _ = map(float, root.attrib["viewBox"].split())
    return _as_icon((element.attrib["d"] for element in root.iterfind(".//{*}path")), left, top, side)


def seat_colour(seat: int) -> str:
    """The same in every game and on the page around it. White text is readable on each."""
    return _SEAT_COLOURS[seat]


@_remembered
def seat_token(seat: int, x: float, y: float, radius: float) -> Shape:
    """A disc in the seat's colour that also bears its number, since colour alone is not enough."""
    edge = round(radius / 7, 1)
    return labelled_circle(
        seat + 1, x, y, radius, size=1.25 * radius, fill=seat_colour(seat), stroke="#fff", width=edge
    )


@_remembered
def die(value: int, size: float, fill: str = "#fffdf6", ink: str = "#2a2118") -> Shape:
    """A six-sided die, centred on the origin."""
    pairs = [(-1, 1)] * (value >= 2) + [(1, 1)] * (value >= 4) + [(1, 0)] * (value == 6)
    spots = [(0, 0)] * (value % 2) + [(sign * x, sign * y) for x, y in pairs for sign in (1, -1)]
    return group(
        rect(-size / 2, -size / 2, size, size, size / 5, fill=fill, stroke=ink, width=round(size / 22, 1)),
        *(circle(0.26 * size * x, 0.26 * size * y, 0.09 * size, fill=ink) for x, y in spots),
    )

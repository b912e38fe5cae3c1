"""Outlines as SVG paths, and one side of a component as a shape."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist
from typing import Any, Final

from fontTools.misc.transform import Transform

from playbench.kit import draw
from playbench.kit.draw import Shape, enclose
from playbench.kit.paper import Corner, Loop, Outline, Side, rectangle

Matrix = Any
"""A fontTools `Transform`. In `a.transform(b)`, b applies first."""

MIRROR: Final = Transform(-1, 0, 0, 1, 0, 0)
IDENTITY: Final = Transform()
QUARTER_TURN: Final = Transform(0, 1, -1, 0, 0, 0)


def moved(loop: Loop, matrix: Matrix) -> Loop:
    turn = 1 if matrix.xx * matrix.yy > matrix.xy * matrix.yx else -1
    return tuple(Corner(*matrix.transformPoint((x, y)), turn * bulge) for x, y, bulge in loop)  # type: ignore[call-arg]


def edges(loop: Loop) -> Iterator[tuple[Corner, Corner]]:
    return zip(loop, (*loop[1:], loop[0]), strict=True)


def path_data(loop: Loop) -> str:
    steps = [f"M{loop[0].x:.3f} {loop[0].y:.3f}"]
    for start, end in edges(loop):
        if start.bulge:
            radius = dist(start[:2], end[:2]) * (1 + start.bulge**2) / (4 * abs(start.bulge))
            steps.append(f"A{radius:.3f} {radius:.3f} 0 0 {int(start.bulge > 0)} {end.x:.3f} {end.y:.3f}")
        else:
            steps.append(f"L{end.x:.3f} {end.y:.3f}")
    return "".join(steps) + "Z"


def centred(outline: Outline) -> Matrix:
    """From a component's own coordinates to those about its middle."""
    return IDENTITY.translate(-outline.middle[0], -outline.middle[1])


def turned_over(outline: Outline) -> Matrix:
    """From a point on one side to the point behind it."""
    return centred(outline).inverse().transform(MIRROR).transform(centred(outline))


@lru_cache(maxsize=256)
def from_behind(outline: Outline) -> Outline:
    matrix = turned_over(outline)
    return Outline(outline.form, moved(outline.edge, matrix), tuple(moved(hole, matrix) for hole in outline.holes))


def transformed(shape: Shape, matrix: Matrix) -> Shape:
    return enclose(f' transform="matrix({" ".join(f"{number:.7g}" for number in matrix)})"', [shape])


def clipped(shape: Shape, loops: Iterable[Loop]) -> Shape:
    """To the first loop, less the others."""
    region = f'<path clip-rule="evenodd" d="{"".join(map(path_data, loops))}"/>'
    name = draw.name_for(region)
    inside = enclose(f' clip-path="url(#{name})"', [shape])
    return Shape(inside.markup, inside.stamps | {(name, f'<clipPath id="{name}">{region}</clipPath>')})


def box_around(outline: Outline, margin: float) -> Loop:
    return moved(rectangle(outline.across + 2 * margin, outline.down + 2 * margin).edge, centred(outline).inverse())


def with_bleed(side: Side, outline: Outline, bleed: float) -> Shape:
    ground = f'<path d="{path_data(outline.edge)}" stroke-width="{2 * bleed:g}"/>'
    painted = draw.group(draw.group(Shape(ground), fill=side.colour, stroke=side.colour), side.art)
    return clipped(painted, [box_around(outline, bleed)])


def cut_out(side: Side, outline: Outline) -> Shape:
    """With nothing beyond its edge or in its holes."""
    return clipped(with_bleed(side, outline, 1), [outline.edge, *outline.holes])


def fold_lines(outline: Outline) -> Shape:
    return draw.group(*(draw.line(*fold) for fold in outline.folds), stroke="#888", width=0.2, dashes="1.5 1.5")


@lru_cache(maxsize=256)
def cut_lines(outline: Outline) -> Shape:
    loops = (draw.path(path_data(loop)) for loop in (outline.edge, *outline.holes))
    return draw.group(draw.group(*loops, fill="none", stroke="#777", width=0.08), fold_lines(outline))

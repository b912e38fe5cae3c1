"""Cut lines for a plotter. Each file is as large as its sheet, so the two register."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import degrees
from typing import Final

from playbench.kit.draw import group
from playbench.kit.paper import INCH, Corner, Loop
from playbench.printing.layout.geometry import IDENTITY, cut_out, edges, fold_lines, moved, path_data, transformed
from playbench.printing.layout.pages import check_square
from playbench.printing.layout.sheets import Setup, Sheet
from playbench.printing.render.typst import DPI, Files, Picture, Renderer, as_png

_POINTS_A_MILLIMETRE: Final = 72 / INCH
Segment = tuple[tuple[float, float], tuple[float, float]]


def cut_files(name: str, sheets: Sequence[Sheet], setup: Setup) -> Files:
    """Sheets in a row that are cut alike share their files."""
    numbered = enumerate(sheets, start=1)
    for _, run in groupby(numbered, lambda pair: [(piece.outline, matrix) for piece, matrix in pair[1].placed]):
        numbers, (sheet, *_) = zip(*run, strict=True)
        stem = f"cut/{name}-{numbers[0]:02}" + f"-to-{numbers[-1]:02}" * (len(numbers) > 1)
        # Holes come first, while the piece around them is still held by the sheet.
        loops = [moved(loop, at) for piece, at in sheet.placed for loop in (*piece.outline.holes, piece.outline.edge)]
        folds = [
            (at.transformPoint(fold[:2]), at.transformPoint(fold[2:]))
            for piece, at in sheet.placed
            for fold in piece.outline.folds
        ]
        yield f"{stem}.svg", _svg([check_square(setup), *loops], setup)
        yield f"{stem}.dxf", _dxf([check_square(setup), *loops], folds, setup)


def _svg(loops: Iterable[Loop], setup: Setup) -> bytes:
    (across, down), scale = setup.size, _POINTS_A_MILLIMETRE
    frame = f'width="{across:g}mm" height="{down:g}mm" viewBox="0 0 {across * scale:.3f} {down * scale:.3f}"'
    paths = (
        f'<path d="{path_data(moved(loop, IDENTITY.scale(scale)))}" fill="none" stroke="#f00" stroke-width="0.25"/>\n'
        for loop in loops
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>\n{"".join(paths)}</svg>\n'.encode()


def _once_each(lines: Iterable[tuple[Corner, Corner]]) -> Iterator[Segment]:
    """Without bleed, neighbours share edges, and a second pass of the blade would tear the card."""
    spans: dict[tuple[bool, float], list[tuple[float, float]]] = {}
    slanted = set()
    for line in lines:
        (x, y), (to_x, to_y) = sorted((round(end.x, 3), round(end.y, 3)) for end in line)
        if x == to_x or y == to_y:
            spans.setdefault((True, x) if x == to_x else (False, y), []).append((y, to_y) if x == to_x else (x, to_x))
        else:
            slanted.add(((x, y), (to_x, to_y)))
    for (is_upright, at), along in spans.items():
        joined: list[list[float]] = []
        for start, end in sorted(along):
            if joined and start <= joined[-1][1] + 0.002:
                joined[-1][1] = max(end, joined[-1][1])
            else:
                joined.append([start, end])
        yield from (((at, start), (at, end)) if is_upright else ((start, at), (end, at)) for start, end in joined)
    yield from sorted(slanted)


def _dxf(loops: Iterable[Loop], folds: Iterable[Segment], setup: Setup) -> bytes:
    from ezdxf.filemanagement import new
    from ezdxf.math import bulge_to_arc
    from ezdxf.units import MM

    y_up = IDENTITY.translate(0, setup.size[1]).scale(1, -1)
    drawing = new("R2000", units=MM)
    space = drawing.modelspace()
    space.reset_limits((0, 0), setup.size)
    for layer, colour in (("CUT", 1), ("FOLD", 5)):
        drawing.layers.add(layer, color=colour)
    all_edges = [edge for loop in loops for edge in edges(moved(loop, y_up))]
    for start, end in all_edges:
        if start.bulge:
            centre, first, last, radius = bulge_to_arc(start[:2], end[:2], start.bulge)
            space.add_arc(centre, radius, degrees(first), degrees(last), dxfattribs={"layer": "CUT"})
    for line in _once_each(edge for edge in all_edges if not edge[0].bulge):
        space.add_line(*line, dxfattribs={"layer": "CUT"})
    for fold in folds:
        space.add_line(y_up.transformPoint(fold[0]), y_up.transformPoint(fold[1]), dxfattribs={"layer": "FOLD"})
    text = io.StringIO()
    drawing.write(text)
    return drawing.encode(text.getvalue())


def cricut_images(name: str, sheets: Sequence[Sheet], setup: Setup, renderer: Renderer) -> Files:
    """A Cricut cuts round whatever is not clear. Its program forgets an image's size, so the name has the width."""
    for number, sheet in enumerate(sheets, start=1):
        pieces = (
            transformed(group(cut_out(piece.face, piece.outline), fold_lines(piece.outline)), matrix)
            for piece, matrix in sheet.placed
        )
        image = renderer.image(Picture(*setup.size, group(*pieces)))
        image = image.crop(image.getbbox())
        yield f"cricut/{name}-{number:02}-{image.width / DPI * INCH:.1f}mm-wide.png", as_png(image)

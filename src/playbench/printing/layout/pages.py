"""A sheet's front and back as pictures, with their marks, name and ruler."""

from collections.abc import Iterator
from typing import Final

from playbench.kit.draw import Shape, circle, group, line, path, rect, text, text_box
from playbench.kit.paper import INCH, Loop, rectangle
from playbench.printing.layout.geometry import (
    IDENTITY,
    Matrix,
    cut_lines,
    from_behind,
    moved,
    path_data,
    transformed,
    turned_over,
    with_bleed,
)
from playbench.printing.layout.sheets import PART, Block, Setup, Sheet
from playbench.printing.render.typst import Picture

_INK: Final = "#222"
_STRIP_LENGTH: Final = 160
_SQUARE: Final = 5


def check_square(setup: Setup) -> Loop:
    """It is printed and also cut, which shows whether a plotter has the scale and the place right."""
    return moved(rectangle(_SQUARE, _SQUARE).edge, setup.strip.translate(_SQUARE / 2, _SQUARE / 2))


def _ruler(setup: Setup) -> Shape:
    step, steps, each, words = (INCH / 8, 16, 8, "2 in") if setup.paper == "letter" else (1.0, 50, 10, "50 mm")
    ticks = "".join(
        f"M{step * n:g} 4.5v{-1 if n % (each // 2) else -1.6 if n % each else -2.4}" for n in range(steps + 1)
    )
    return group(
        path(f"M0 4.5h{step * steps:g}{ticks}", fill="none", stroke=_INK, width=0.12),
        text(f"{words}, and a {_SQUARE} mm square, if printed at 100%", 0, 0.9, 2.1, anchor="start", weight=400),
        x=_SQUARE + 2,
    )


def _labels(version: str, about: str) -> Shape:
    return group(
        text_box(version, 62, -0.3, _STRIP_LENGTH - 62, 3, 2.4, anchor="start", weight=700),
        text_box(about, 62, 2.5, _STRIP_LENGTH - 62, 2.8, 2.2, anchor="start"),
    )


def _strip(setup: Setup, version: str, about: str) -> Shape:
    square = path(path_data(check_square(setup)), fill="none", stroke=_INK, width=0.12)
    return group(square, transformed(group(_ruler(setup), _labels(version, about), fill=_INK), setup.strip))


def _crop_marks(block: Block, bleed: float) -> Shape:
    x, y, across, down = block.box

    def cuts(start: float, length: float, cells: int) -> list[float]:
        step = length / cells
        return sorted({round(start + step * n + inset, 3) for n in range(cells) for inset in (bleed, step - bleed)})

    upright = (f"M{at} {y - 0.5:.3f}v-2M{at} {y + down + 0.5:.3f}v2" for at in cuts(x, across, block.columns))
    level = (f"M{x - 0.5:.3f} {at}h-2M{x + across + 0.5:.3f} {at}h2" for at in cuts(y, down, block.rows))
    return path("".join((*upright, *level)), fill="none", stroke=_INK, width=0.12)


def _registration_marks(setup: Setup) -> Shape:
    """Silhouette's first type: a 5 mm square and two corners with 20 mm arms, 10 mm in."""
    right, foot = setup.size[0] - 10, setup.size[1] - 10
    corners = path(f"M{right - 20:g} 10h20v20M10 {foot - 20:g}v20h20", fill="none", stroke="#000", width=0.3)
    return group(rect(10, 10, 5, 5, fill="#000"), corners)


def _backs(sheet: Sheet, setup: Setup, behind: Matrix) -> Iterator[Shape]:
    for piece, matrix in sheet.placed:
        if piece.back:
            # Two mirrors, the sheet's and the piece's, leave a plain turn.
            place = behind.transform(matrix).transform(turned_over(piece.outline))
            yield transformed(with_bleed(piece.back, from_behind(piece.outline), setup.bleed), place)


def front(sheet: Sheet, setup: Setup, version: str, name: str) -> Picture:
    across, down = setup.size
    shapes = [transformed(with_bleed(piece.face, piece.outline, setup.bleed), matrix) for piece, matrix in sheet.placed]
    shapes += [transformed(cut_lines(piece.outline), matrix) for piece, matrix in sheet.placed]
    if setup.plotter == "silhouette":
        shapes.append(_registration_marks(setup))
    else:
        shapes += [_crop_marks(block, setup.bleed) for block in sheet.blocks]
    if setup.backs == "fold" and any(piece.back for piece, _ in sheet.placed):
        area = setup.area(is_folded=True)
        shapes += _backs(sheet, setup, setup.behind)
        shapes.append(line(across / 2, area.y, across / 2, area.y + area.down, stroke=_INK, width=0.15, dashes="3 2"))
    contents = dict.fromkeys(piece.name if piece.kind == PART else piece.kind for piece, _ in sheet.placed)
    return Picture(across, down, group(*shapes, _strip(setup, version, f"{name}: {', '.join(contents)}")))


def back(sheet: Sheet, setup: Setup, version: str, name: str) -> Picture:
    behind = IDENTITY.translate(*setup.back_offset).transform(setup.behind)
    strip = setup.behind.transform(setup.strip).translate(_STRIP_LENGTH + 62, 0).scale(-1, 1)
    labels = transformed(group(_labels(version, f"{name}, back"), x=62, fill=_INK), strip)
    return Picture(*setup.size, group(*_backs(sheet, setup, behind), labels))


def calibration(setup: Setup, version: str) -> list[Picture]:
    """A cross, and behind it a grid on which to read how far the printer has shifted the back."""
    across, down = setup.size
    x, y, edge = across / 2, down / 2, setup.backs.replace("-", " ")
    spot, spot_behind = (30, 30), setup.behind.transformPoint((30, 30))

    def page(words: str, *shapes: Shape) -> Picture:
        heading = text("Lining up the backs", x, 55, 8, weight=900)
        advice = text_box(words, 30, 64, across - 60, 56, 4.2, anchor="start", from_top=True)
        return Picture(across, down, group(heading, advice, *shapes, _strip(setup, version, "Calibration"), fill=_INK))

    cross = path(f"M{x - 30} {y}h60M{x} {y - 30}v60", stroke="#000", width=0.3)
    grid = "".join(f"M{x + n} {y - 9}v18M{x - 9} {y + n}h18" for n in range(-8, 9))
    bold = "".join(f"M{x + n} {y - 11}v22M{x - 11} {y + n}h22" for n in range(-8, 9, 4))
    numbers = [
        text(f"{n:+}" if n else "0", *place, 2.2)
        for n in range(-8, 9, 4)
        for place in ((x + n, y - 13), (x - 14, y + n))
    ]
    return [
        page(
            f"Print both sides of this sheet at 100%, flipping on the {edge}. Then turn it over.",
            cross,
            circle(*spot, 4, fill="#000"),
        ),
        page(
            "Hold this side up to a light. If the black spot is not inside the ring, the printer flipped the sheet "
            "on its other edge.\n\nFind where the cross on the front meets this grid, which counts millimetres. Read "
            "the number above it, and then the number to its left. For +1 and -2, print again with\n\n"
            "--back-offset=1,-2\n\nIn the workbench, type 1,-2 in Move the backs, under More options.",
            path(grid, stroke="#999", width=0.08),
            path(bold, stroke=_INK, width=0.15),
            *numbers,
            circle(spot_behind[0], spot_behind[1], 12, fill="none", stroke=_INK, width=0.4),
        ),
    ]

"""PNGs at The Game Crafter's sizes: 300 dots an inch, with an eighth of an inch of bleed."""

import csv
import io
from collections.abc import Sequence
from math import log, sqrt
from typing import Final, NamedTuple

from playbench.kit.draw import group, rect
from playbench.kit.drawing.faces import back_of
from playbench.kit.paper import BLEED, INCH, Component, Outline, Side
from playbench.printing.file_names import slug
from playbench.printing.layout.contents import by_kind
from playbench.printing.layout.geometry import IDENTITY, QUARTER_TURN, centred, cut_lines, transformed
from playbench.printing.render.typst import DPI, Files, Picture, Renderer, as_png, on_white
from playbench.sheets.text import as_text

_MOST_RESCALING: Final = 1.35


class Product(NamedTuple):
    name: str
    form: str
    pixels: tuple[int, int]
    trim: tuple[float, float]
    """In inches."""


def _square(name: str, form: str, inches: float) -> Product:
    return Product(name, form, (round((inches + 0.25) * DPI),) * 2, (inches, inches))


def _hex(name: str, across: int, down: int) -> Product:
    points = across / DPI - 0.25
    return Product(f"{name} hex tile", "hexagon", (across, down), (points, points * sqrt(3) / 2))


PRODUCTS: Final = (
    Product("poker card", "rectangle", (825, 1125), (2.5, 3.5)),
    Product("mini card", "rectangle", (600, 825), (1.75, 2.5)),
    *(_square(f"{inches} in square chit", "rectangle", inches) for inches in (0.5, 0.75, 1)),
    *(_square(f"{inches} in round chit", "disc", inches) for inches in (0.5, 0.75, 1)),
    *(_square(f"{inches} in square tile", "rectangle", inches) for inches in (1.25, 2, 2.5, 3.5)),
    _hex("mini", 450, 450), _hex("small", 675, 600), _hex("medium", 825, 750), _hex("large", 1200, 1050),
    _square("10x10 in board", "rectangle", 10),
)  # fmt: skip


class Match(NamedTuple):
    product: Product
    scale: float
    is_turned: bool


def match_for(outline: Outline) -> Match:
    """The product of the same shape that is nearest in size, or else a custom one at true size."""
    matches = []
    for product in PRODUCTS if not (outline.holes or outline.folds) else ():
        for is_turned, size in ((False, (outline.across, outline.down)), (True, (outline.down, outline.across))):
            wide, tall = (INCH * inches / length for inches, length in zip(product.trim, size, strict=True))
            if product.form == outline.form and abs(log(wide / tall)) < 0.04 and abs(log(wide)) < log(_MOST_RESCALING):
                matches.append(Match(product, min(wide, tall), is_turned))
    across, down = (round((length + 2 * BLEED) / INCH * DPI) for length in (outline.across, outline.down))
    custom = Match(Product("custom", outline.form, (across, down), (0, 0)), 1, False)
    # Too large may not fit its place on the board, so it counts for more than too small.
    return min(matches, key=lambda match: max(2 * log(match.scale), -log(match.scale)), default=custom)


def _picture(side: Side, outline: Outline, match: Match, *, is_back: bool) -> Picture:
    across, down = (pixels / DPI * INCH for pixels in match.product.pixels)
    turn = (QUARTER_TURN.inverse() if is_back else QUARTER_TURN) if match.is_turned else IDENTITY
    place = IDENTITY.translate(across / 2, down / 2).scale(match.scale).transform(turn).transform(centred(outline))
    is_cut_by_hand = match.product.name == "custom" and outline.form != "rectangle" and not is_back
    art = group(side.art, cut_lines(outline)) if is_cut_by_hand or (outline.folds and not is_back) else side.art
    return Picture(across, down, group(rect(0, 0, across, down, fill=side.colour), transformed(art, place)))


def gamecrafter_files(components: Sequence[Component], renderer: Renderer) -> Files:
    listing = io.StringIO()
    rows = csv.writer(listing)
    rows.writerow(("kind", "name", "quantity", "product", "scale", "face", "back"))
    for number, (kind, same) in enumerate(by_kind(components).items(), start=1):
        folder, backs = f"{number:02}-{slug(kind)}", dict[object, str]()
        for position, piece in enumerate(same, start=1):
            match, face = match_for(piece.outline), f"{folder}/{position:03}-{slug(piece.name)}.png"
            sides = [(face, piece.face)]
            back = piece.back or (back_of("", piece.outline) if match.product.name.endswith("card") else None)
            if back and (back, piece.outline) not in backs:
                backs[back, piece.outline] = f"{folder}/back-{len(backs) + 1}.png"
                sides.append((backs[back, piece.outline], back))
            for name, side in sides:
                picture = _picture(side, piece.outline, match, is_back=name != face)
                yield f"gamecrafter/{name}", as_png(on_white(renderer.image(picture, match.product.pixels)))
            product = match.product.name, round(match.scale, 2)
            rows.writerow(
                (as_text(kind), as_text(piece.name), piece.count, *product, face, backs.get((back, piece.outline)))
            )
    yield "gamecrafter/components.csv", listing.getvalue().encode("utf-8-sig")

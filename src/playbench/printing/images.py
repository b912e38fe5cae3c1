"""A designer's own images: found, checked, and made ready for the press."""

import io
import warnings
from html import escape
from pathlib import Path
from typing import Final

import typst
from PIL import Image, ImageOps

from playbench.kit.draw import Shape
from playbench.kit.paper import BLEED, INCH, Outline, Side
from playbench.printing.press import DPI, Press

MOST_IMAGE_BYTES: Final = 50 * 2**20
MOST_PIXELS: Final = 80_000_000
_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_FINEST_DPI: Final = 1.5 * DPI
_SVG_POINTS: Final = 2000


class BadImageError(Exception):
    """The message ends the phrase "the image"."""


def find(typed: str, folder: Path) -> Path:
    """As a sheet from any system names it: either slash, and any letter case."""
    if "://" in typed:
        raise BadImageError("is on the web. Save it beside the sheet, and give its file's name")
    path = folder
    try:
        for part in Path(typed.replace("\\", "/")).parts:
            alike = (entry for entry in path.iterdir() if entry.name.casefold() == part.casefold())
            path = path / part if (path / part).exists() else next(alike)
        if path.is_file():
            return path
    except (OSError, ValueError, StopIteration):
        pass
    raise BadImageError("was not found")


class Images:
    def __init__(self, press: Press) -> None:
        self._press = press
        self._kept: dict[tuple[Path, int], tuple[str, float]] = {}

    def within(self, path: Path, x: float, y: float, across: float, down: float) -> Shape:
        """All of it, as large as fits the box."""
        return _element(self._keep(path, max(across, down))[0], x, y, across, down, "meet")

    def as_side(self, path: Path, outline: Outline) -> Side:
        """It covers the outline. If it has the shape of the outline with its bleed, it is taken to include that."""
        name, ratio = self._keep(path, max(outline.across, outline.down))
        (x, y), bare = outline.middle, (outline.across, outline.down)
        bled = (outline.across + 2 * BLEED, outline.down + 2 * BLEED)
        has_bleed = abs(ratio - bled[0] / bled[1]) < min(0.005, abs(ratio - bare[0] / bare[1]) - 1e-9)
        layers = [bled if has_bleed else bare]
        if not has_bleed and name.endswith(".jpg"):  # an enlarged copy beneath stands in for the bleed that it lacks
            layers.insert(0, bled)
        elements = (_element(name, x - across / 2, y - down / 2, across, down, "slice") for across, down in layers)
        return Side(Shape("".join(element.markup for element in elements)))

    def _keep(self, path: Path, millimetres: float) -> tuple[str, float]:
        """Its name at the press, and its width for a height of 1."""
        key = path, round(millimetres / INCH * _FINEST_DPI)
        if key not in self._kept:
            image, buffer = self._opened(*key), io.BytesIO()
            if image.getchannel("A").getextrema()[0] == 255:
                image.convert("RGB").save(buffer, "JPEG", quality=92, subsampling=0)
                suffix = ".jpg"
            else:
                image.save(buffer, "PNG", compress_level=3)
                suffix = ".png"
            self._kept[key] = self._press.keep(buffer.getvalue(), suffix), image.width / image.height
        return self._kept[key]

    def _opened(self, path: Path, pixels: int) -> Image.Image:
        try:
            if path.stat().st_size > MOST_IMAGE_BYTES:
                raise BadImageError(f"is larger than the limit of {MOST_IMAGE_BYTES >> 20} MB")
            source = self._drawn(path) if path.suffix.lower() == ".svg" else path
            with warnings.catch_warnings(action="ignore"), Image.open(source, formats=_FORMATS) as file:
                if file.width * file.height > MOST_PIXELS:
                    raise BadImageError(f"has more than the limit of {MOST_PIXELS // 10**6} million pixels")
                file.draft(None, (pixels, pixels))
                upright = ImageOps.exif_transpose(file)
                if upright.mode.startswith("I"):  # 16 bits of grey would be clipped to white
                    upright = upright.point(lambda level: level / 256)
                image = upright.convert("RGBA")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, typst.TypstError) as error:
            raise BadImageError(f"cannot be read as {', '.join(_FORMATS)} or SVG") from error
        longest = round(pixels * max(1, min(3, max(image.size) / min(image.size))))
        image.thumbnail((longest, longest))
        return image

    def _drawn(self, path: Path) -> io.BytesIO:
        data = {"file": self._press.keep(path.read_bytes(), ".svg"), "side": _SVG_POINTS}
        return io.BytesIO(self._press.compile("drawing.typ", data, "png", 72)[0])


def _element(name: str, x: float, y: float, across: float, down: float, fit: str) -> Shape:
    box = f'x="{x:g}" y="{y:g}" width="{across:g}" height="{down:g}"'
    return Shape(f'<image href="{escape(name)}" {box} preserveAspectRatio="xMidYMid {fit}"/>')

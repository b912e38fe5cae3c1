"""A designer's own images: found, checked, and made ready for the press."""

import io
import json
import subprocess
import sys
import warnings
from html import escape
from pathlib import Path
from typing import Final

from PIL import Image, ImageOps
from PIL.ExifTags import Base

from playbench.kit.draw import Shape
from playbench.kit.paper import BLEED, INCH, Outline, Side
from playbench.pieces.pictures import BadImageError
from playbench.printing.render import svg_process
from playbench.printing.render.typst import DPI, Renderer

MOST_IMAGE_BYTES: Final = 50 * 2**20
MOST_PIXELS: Final = 80_000_000
LONGEST_SIDE: Final = 65_535
_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_FINEST_DPI: Final = 1.5 * DPI
_SVG_POINTS: Final = 2000
_SVG_PATIENCE: Final = 60
"""Seconds by the clock, which is the only limit on Windows."""
_STRIP_PIXELS: Final = 2**20
_UNREADABLE: Final = f"cannot be read as {', '.join(_FORMATS)} or SVG"
_TOO_COSTLY: Final = (
    f"takes more than the limit of {svg_process.MOST_BYTES >> 20} MB or {svg_process.MOST_SECONDS} seconds to draw. "
    "Save it as a PNG"
)


class Images:
    def __init__(self, renderer: Renderer) -> None:
        self._press = renderer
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

    def for_a_screen(self, path: Path, pixels: int) -> bytes:
        self._opened(path, pixels).save(buffer := io.BytesIO(), "WEBP", quality=80)
        return buffer.getvalue()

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
                if max(file.size) > LONGEST_SIDE:
                    raise BadImageError(f"has a side longer than the limit of {LONGEST_SIDE:,} pixels")
                longest = round(pixels * min(3, max(file.size) / min(file.size)))
                file.draft(None, (pixels, pixels))
                image = _reduced(file, max(1, max(file.size) // (2 * longest)))
                image.getexif()[Base.Orientation] = file.getexif().get(Base.Orientation, 1)
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise BadImageError(_UNREADABLE) from error
        image.thumbnail((longest, longest))
        ImageOps.exif_transpose(image, in_place=True)
        return image

    def _drawn(self, path: Path) -> io.BytesIO:
        data = json.dumps({"file": self._press.keep(path.read_bytes(), ".svg"), "side": _SVG_POINTS})
        arguments = [str(self._press.folder / "drawing.typ"), data, *self._press.glyphs.folders]
        command = [sys.executable, "-P", svg_process.__file__, *arguments]
        try:
            done = subprocess.run(command, capture_output=True, timeout=_SVG_PATIENCE, check=False)
        except subprocess.TimeoutExpired as error:
            raise BadImageError(_TOO_COSTLY) from error
        if done.returncode:
            raise BadImageError(_UNREADABLE if done.returncode == svg_process.UNREADABLE else _TOO_COSTLY)
        return io.BytesIO(done.stdout)


def _reduced(image: Image.Image, times: int) -> Image.Image:
    """In RGBA. It goes a strip at a time, so that a large image is in memory only once."""
    image.load()  # a TIFF turns itself upright here
    small = Image.new("RGBA", (-(-image.width // times), -(-image.height // times)))
    step = times * max(1, _STRIP_PIXELS // (times * image.width))
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        if strip.mode.startswith("I"):  # 16 bits of grey would be clipped to white
            strip = strip.point(lambda level: level / 256)
        small.paste(strip.convert("RGBA").reduce(times), (0, top // times))
    return small


def _element(name: str, x: float, y: float, across: float, down: float, fit: str) -> Shape:
    box = f'x="{x:g}" y="{y:g}" width="{across:g}" height="{down:g}"'
    return Shape(f'<image href="{escape(name)}" {box} preserveAspectRatio="xMidYMid {fit}"/>')

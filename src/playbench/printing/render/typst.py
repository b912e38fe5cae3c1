"""Turns pictures and documents into PDF and PNG, with Typst. Users' text reaches it only as data."""

import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, Self

import typst
from PIL import Image

from playbench.errors import RulesError
from playbench.kit.draw import Shape, markup_of
from playbench.kit.drawing import lettering
from playbench.kit.paper import INCH
from playbench.printing.render.glyphs import Glyphs

DPI: Final = 300
_POINTS_AN_INCH: Final = 72
_PAGES_AT_ONCE: Final = 8
"""Typst needs a megabyte or two for each page that it holds."""
_TOOLTIP: Final = re.compile("<title>[^<]*</title>")


class Picture(NamedTuple):
    """In millimetres, from its top left corner."""

    across: float
    down: float
    shape: Shape


class Renderer:
    """Typst can read only this one's own scratch folder."""

    def __init__(self, own_fonts: Sequence[Path] = ()) -> None:
        self._own_fonts = own_fonts
        self._numbers = count()

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(prefix="playbench-")
        self.folder = Path(self._scratch.name)
        for template in Path(__file__).parent.glob("*.typ"):
            shutil.copy(template, self.folder)
        self.glyphs = Glyphs(self._own_fonts, self.folder)
        return self

    def __exit__(self, *_error: object) -> None:
        self._scratch.cleanup()

    def keep(self, content: bytes, suffix: str) -> str:
        """The name by which pictures and documents can refer to it."""
        name = f"{next(self._numbers)}{suffix}"
        (self.folder / name).write_bytes(content)
        return name

    def keep_picture(self, picture: Picture) -> str:
        across, down, (markup, stamps) = picture
        body = _TOOLTIP.sub("", f"<defs>{markup_of(stamps)}</defs>{markup}")
        frame = f'width="{across:.4f}mm" height="{down:.4f}mm" viewBox="0 0 {across:.4f} {down:.4f}"'
        start = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="{lettering.FAMILY}">'
        return self.keep(f"{start}{self.glyphs.with_fonts_named(body)}</svg>".encode(errors="replace"), ".svg")

    def compile(self, template: str, data: object, kind: Literal["pdf", "png"], dpi: float = DPI) -> list[bytes]:
        compiler = typst.Compiler(self.folder / template, self.folder, self.glyphs.for_typst, ignore_system_fonts=True)
        made = compiler.compile(format=kind, ppi=dpi, sys_inputs={"data": json.dumps(data)}, pdf_tags=False)
        return made if isinstance(made, list) else [made or b""]

    def _pages(self, pages: list[dict[str, Any]], title: str, kind: Literal["pdf", "png"], dpi: float) -> list[bytes]:
        try:
            return self.compile("pictures.typ", {"title": title, "pages": pages}, kind, dpi)
        except typst.TypstError as error:
            raise RulesError(f"its art cannot be printed: {error.message}") from error

    def _page(self, picture: Picture, across: float, down: float) -> dict[str, Any]:
        return {"file": self.keep_picture(picture), "across": across, "down": down}

    def pdf(self, pictures: Iterable[Picture], title: str) -> bytes:
        scale = _POINTS_AN_INCH / INCH
        pages = [self._page(picture, scale * picture.across, scale * picture.down) for picture in pictures]
        if len(pages) <= _PAGES_AT_ONCE:
            return self._pages(pages, title, "pdf", DPI)[0]
        parts = (pages[at : at + _PAGES_AT_ONCE] for at in range(0, len(pages), _PAGES_AT_ONCE))
        return _joined([self.folder / self.keep(self._pages(part, title, "pdf", DPI)[0], ".pdf") for part in parts])

    def image(self, picture: Picture, pixels: tuple[int, int] | None = None) -> Image.Image:
        """Clear where nothing is drawn. A point stands for a pixel here, so that the size comes out exactly."""
        across, down = pixels or (round(picture.across / INCH * DPI), round(picture.down / INCH * DPI))
        return Image.open(io.BytesIO(self._pages([self._page(picture, across, down)], "", "png", _POINTS_AN_INCH)[0]))


def _joined(parts: Sequence[Path]) -> bytes:
    import pypdfium2

    with pypdfium2.PdfDocument(parts[0]) as whole:
        for part in parts[1:]:
            with pypdfium2.PdfDocument(part) as pages:
                whole.import_pages(pages)
        whole.save(joined := parts[0].with_suffix(".whole"))
    return joined.read_bytes()


def on_white(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def as_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", dpi=(DPI, DPI), compress_level=3)
    return buffer.getvalue()


File = tuple[str, bytes]
"""Its path in the output folder, and its content."""
Files = Iterator[File]

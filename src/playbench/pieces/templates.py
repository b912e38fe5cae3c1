"""A designer's SVG, whose named fields take a card's cells."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Final, cast
from xml.etree.ElementTree import Element

from playbench.errors import BadInputError
from playbench.kit import draw
from playbench.kit.draw import Anchor, Shape
from playbench.kit.drawing.rich_text import IconMaker, RichText
from playbench.kit.names import plain_name
from playbench.kit.paper import BLEED, Outline, Side
from playbench.pieces.svg_cleaning import NAME, cleaned
from playbench.sheets.columns import names_an_image

_BLANK: Final = re.compile(r"\{\{([^{}]{1,60})\}\}")
_INHERITED: Final = ("fill", "font-size", "font-weight", "text-anchor", "text-align")
_NOT_DRAWN: Final = (NAME, "shape-inside", "inline-size", "text-align")
_PIXELS: Final = {"pt": 4 / 3, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_ANCHORS: Final = {"center": "middle", "middle": "middle", "end": "end", "right": "end"}

Box = tuple[float, float, float, float]
PictureMaker = Callable[[str, float, float, float, float], Shape]


def _length(given: str | None, default: float = 0.0) -> float:
    found = re.match(r"\s*(-?\d*\.?\d+(?:e-?\d{1,2})?)(\w*)", (given or "")[:40])
    return float(found[1]) * _PIXELS.get(found[2], 1.0) if found else default


def _box_of(element: Element) -> Box:
    return cast(Box, tuple(_length(element.get(name)) for name in ("x", "y", "width", "height")))


class Template:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._name, self._warn = path.name, warn
        self._root = cleaned(path, draw.name_for(str(path.name)), warn)
        self._by_id = {f"url(#{one.get('id')})": one for one in self._root.iter()}
        view = [_length(one) for one in re.split(r"[\s,]+", self._root.get("viewBox", "").strip())]
        self._page = cast(Box, tuple(view)) if len(view) == 4 else (0.0, 0.0, *_box_of(self._root)[2:])
        if min(self._page[2:]) <= 0:
            raise BadInputError(f"{path} has no size: give it a viewBox, or a width and a height.")

    def filled(self, fields: Mapping[str, str], outline: Outline, picture: PictureMaker, icons: IconMaker) -> Side:
        """It covers the outline. If it has the shape of the outline with its bleed, it is taken to include that."""
        x, y, across, down = self._page
        ratios = [(outline.across + more) / (outline.down + more) for more in (0, 2 * BLEED)]
        more = 2 * BLEED * (abs(across / down - ratios[1]) < min(0.005, abs(across / down - ratios[0]) - 1e-9))
        filler = _Filler(self, fields, picture, icons)
        page = draw.group(*filler.children(self._root, {}), x=-x - across / 2, y=-y - down / 2)
        if not filler.has_filled:
            self._warn(f"{self._name} has no field that is named after a column. They are: {', '.join(fields)}.")
        return Side(draw.group(page, scale=min((outline.across + more) / across, (outline.down + more) / down)))

    def frame_of(self, text: Element) -> Box | None:
        """Of flowing text, as Inkscape writes it now and as it used to."""
        frame = self._by_id.get(text.get("shape-inside", ""), text.find("flowRegion/rect"))
        return None if frame is None else _box_of(frame)

    def room_at(self, x: float, anchor: str) -> float:
        """For a line with no frame: up to the card's margin."""
        left, right = x - self._page[0] - 0.04 * self._page[2], self._page[0] + 0.96 * self._page[2] - x
        room = {"start": right, "end": left}.get(anchor, 2 * min(left, right))
        return room if room > 0.1 * self._page[2] else self._page[2]

    @property
    def usual_size(self) -> float:
        return self._page[2] / 16


class _Filler:
    def __init__(self, template: Template, fields: Mapping[str, str], picture: PictureMaker, icons: IconMaker) -> None:
        self._template, self._fields, self._picture, self._icons = template, fields, picture, icons
        self.has_filled = False

    def children(self, parent: Element, inherited: Mapping[str, str]) -> Iterator[Shape]:
        for element in parent:
            style = dict(inherited) | {name: one for name, one in element.items() if name in _INHERITED}
            cell, is_text = self._fields.get(plain_name(element.get(NAME, ""))), element.tag in ("text", "flowRoot")
            if is_text and (cell is not None or _BLANK.search(_words_of(element)) or element.tag == "flowRoot"):
                yield self._moved(element, self._text(element, cell, style))
            elif cell is not None and element.tag in ("rect", "image"):
                yield self._moved(element, self._in_a_frame(element, cell))
            elif cell != "":  # anything else that is named after a column is drawn only if its cell is filled
                yield self._copied(element, style)

    def _copied(self, element: Element, style: Mapping[str, str]) -> Shape:
        attributes = "".join(f' {name}="{escape(one)}"' for name, one in element.items() if name not in _NOT_DRAWN)
        if element.tag in ("text", "tspan"):
            inner = "".join(self._copied(child, style).markup + escape(child.tail or "") for child in element)
            return Shape(f"<{element.tag}{attributes}>{escape(element.text or '')}{inner}</{element.tag}>")
        shapes = list(self.children(element, style))
        markup = f"<{element.tag}{attributes}>{''.join(one.markup for one in shapes)}</{element.tag}>"
        return Shape(markup, frozenset().union(*(one.stamps for one in shapes)))

    def _moved(self, element: Element, shape: Shape) -> Shape:
        kept = (name for name in ("transform", "opacity", "display", "clip-path") if name in element.attrib)
        return draw.enclose("".join(f' {name}="{escape(element.attrib[name])}"' for name in kept), [shape])

    def _cell(self, found: re.Match[str]) -> str:
        self.has_filled |= plain_name(found[1]) in self._fields
        return self._fields.get(plain_name(found[1]), found[0])

    def _text(self, element: Element, cell: str | None, inherited: Mapping[str, str]) -> Shape:
        spans = [one.attrib for one in element.iter() if one.tag in ("tspan", "flowPara")][:1]
        style, typed = {**inherited, **element.attrib, **(spans[0] if spans else {})}, _words_of(element)
        self.has_filled |= cell is not None
        words = _BLANK.sub(self._cell, typed) if cell is None or _BLANK.search(typed) else cell
        size, weight = _length(style.get("font-size"), 16) or 16, {"bold": "700"}.get(style.get("font-weight", ""))
        anchor = cast(Anchor, _ANCHORS.get(style.get("text-anchor") or style.get("text-align", ""), "start"))
        rich = RichText(words, int(_length(weight or style.get("font-weight"), 400)), self._icons)
        if frame := self._template.frame_of(element):
            x, y, across, down = frame
            anchor = cast(Anchor, _ANCHORS.get(style.get("text-align", anchor), "start"))
            down = min(down, rich.height(max(across, 1e-3), size))
        else:
            x, y = _length(style.get("x")), _length(style.get("y")) - 0.96 * size
            across = _length(style.get("inline-size")) or self._template.room_at(x, anchor)
            down = rich.height(across, size) if "inline-size" in style or "\n" in words else 1.22 * size
            x -= across * draw.SHARE_BEFORE[anchor]
        return rich.box(x, y, across, down, size, style.get("fill", "#000"), anchor) if across > 0 < down else Shape()

    def _in_a_frame(self, element: Element, cell: str) -> Shape:
        self.has_filled, box = True, _box_of(element)
        if not cell or min(box[2:]) <= 0:
            return Shape()
        if names_an_image(cell):
            return self._picture(cell, *box)
        with suppress(ValueError):
            if plain_name(element.get(NAME, "")) == "icon":
                middle = box[0] + box[2] / 2, box[1] + box[3] / 2
                return self._icons(cell, *middle, min(box[2:]), element.get("fill", "#000"))
        return RichText(cell, 400, self._icons).box(*box, min(self._template.usual_size, box[3] / 1.22), "#000")


def _words_of(text: Element) -> str:
    """Inkscape gives each line a span with a place of its own."""
    lines = [one for one in text if one.tag == "flowPara" or ("y" in one.attrib and "shape-inside" not in text.attrib)]
    each = ["".join(one.itertext()) for one in lines] or ["".join(text.itertext())]
    return "\n".join(" ".join(line.split()) for line in each)

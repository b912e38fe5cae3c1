"""Low ink: large areas of colour become outlines, and what was light on them becomes dark."""

import re
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring

from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.svgLib.path import parse_path
from PIL.ImageColor import getrgb

from playbench.kit import draw
from playbench.kit.draw import Shape
from playbench.kit.paper import Component, Side
from playbench.printing.layout.geometry import path_data

_LARGEST_MARK: Final = 2.6
"""Millimetres. Pips and arrows up to this size stay solid."""
_LINE: Final = 0.25
_THICKEST_LINE: Final = 0.6
_DARK: Final = "#333"
_GREY: Final = "#aaa"
_LIGHTEST_INK: Final = 0.55
_FAINT: Final = 0.45


class _Inherited(NamedTuple):
    fill: str = "#000"
    stroke: str = "none"
    width: float = 1.0
    scale: float = 1.0
    opacity: float = 1.0
    is_icon: bool = False


def in_low_ink(component: Component) -> Component:
    # A token's ground says whose it is, so its colour stays as a border. On a back, a miscut one would be a mark.
    border = draw.path(path_data(component.outline.edge), fill="none", stroke=component.face.colour, width=1.2)
    back = Side(_redrawn(component.back.art)) if component.back else None
    return replace(component, face=Side(draw.group(_redrawn(component.face.art), border)), back=back)


@lru_cache(maxsize=64)
def _redrawn(art: Shape) -> Shape:
    root = fromstring(f"<g>{art.markup}</g>")
    _redraw(root, _Inherited(), dict(art.stamps))
    return Shape(tostring(root, "unicode"))


def _as_ink(colour: str) -> str:
    """Dark enough to read on white."""
    try:
        channels = getrgb(colour)[:3]
    except ValueError:
        return colour
    lightness = sum(share * channel for share, channel in zip((0.3, 0.59, 0.11), channels, strict=True)) / 255
    if lightness <= _LIGHTEST_INK:
        return colour
    if max(channels) - min(channels) < 60:
        return _DARK
    return "#" + "".join(f"{round(channel * _LIGHTEST_INK / lightness):02x}" for channel in channels)


def _extent(element: Element) -> float:
    if element.tag == "circle":
        return 2 * float(element.attrib["r"])
    if element.tag == "rect":
        return max(float(element.attrib["width"]), float(element.attrib["height"]))
    pen = ControlBoundsPen(None)
    parse_path(element.attrib["d"], pen)
    left, top, right, foot = pen.bounds or (0, 0, 0, 0)
    return float(max(right - left, foot - top))


def _redraw(element: Element, outer: _Inherited, stamps: dict[str, str]) -> None:
    if element.tag == "use":  # one stamp may be drawn in several colours and sizes
        element.tag = "g"
        element.extend(fromstring(stamps[element.attrib.pop("href")[1:]]))
    now = _Inherited(
        element.get("fill", outer.fill),
        element.get("stroke", outer.stroke),
        float(element.get("stroke-width", outer.width)),
        outer.scale * prod(abs(float(n)) for n in re.findall(r"scale\(([^)]+)\)", element.get("transform", ""))),
        outer.opacity * float(element.get("opacity", 1)),
        outer.is_icon or "data-icon" in element.attrib,
    )
    for child in element:
        _redraw(child, now, stamps)
    if element.tag in ("text", "rect", "circle", "path") and now.scale:
        element.attrib.update(_paint(element, now))


def _paint(element: Element, now: _Inherited) -> dict[str, str]:
    if element.tag == "text":
        return {"fill": _as_ink(now.fill), "stroke": "none"}
    if now.opacity < _FAINT:  # a shadow, a glow or a texture
        return {"fill": "none", "stroke": "none"}
    if now.is_icon or (now.fill != "none" and _extent(element) * now.scale <= _LARGEST_MARK):
        return {"fill": _as_ink(now.fill), "stroke": "none"}
    is_line = now.fill == "none" or (element.tag == "path" and not re.search("[Zz]", element.attrib["d"]))
    if is_line and now.stroke != "none":
        width = min(now.width, _THICKEST_LINE / now.scale)
        return {"fill": "none", "stroke": _as_ink(now.stroke), "stroke-width": f"{width:g}"}
    is_pale = _as_ink(now.fill) == _DARK
    edge = _as_ink(now.stroke) if is_pale and now.stroke != "none" else _GREY if is_pale else _as_ink(now.fill)
    return {"fill": "none" if now.fill == "none" else "#fff", "stroke": edge, "stroke-width": f"{_LINE / now.scale:g}"}

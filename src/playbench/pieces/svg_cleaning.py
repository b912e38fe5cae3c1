"""Reads a designer's SVG, and keeps only what draws: no script, no link, and nothing that would be fetched."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final
from xml.etree.ElementTree import Element, ParseError, fromstring

from playbench.errors import BadInputError
from playbench.sheets.text import read_bytes

MOST_BYTES: Final = 8 * 2**20
MOST_ELEMENTS: Final = 20_000
"""With every copy that a `use` makes."""
DEEPEST: Final = 64
NAME: Final = "data-field"

_TAGS: Final = frozenset({
    "svg", "g", "defs", "symbol", "use", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text",
    "tspan", "image", "linearGradient", "radialGradient", "stop", "clipPath", "mask", "pattern", "flowRoot",
    "flowRegion", "flowPara",
})  # fmt: skip
_UNSEEN_TAGS: Final = frozenset({"metadata", "namedview", "title", "desc", "style", "path-effect", "perspective"})
_STYLES: Final = frozenset({
    "fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "opacity",
    "stroke-linejoin", "stroke-dasharray", "stroke-miterlimit", "display", "visibility", "stop-color", "stop-opacity",
    "font-size", "font-weight", "font-style", "text-anchor", "text-align", "letter-spacing", "paint-order", "clip-path",
    "clip-rule", "mask", "shape-inside", "inline-size",
})  # fmt: skip
_GEOMETRY: Final = frozenset({
    "id", "d", "x", "y", "dx", "dy", "x1", "y1", "x2", "y2", "cx", "cy", "fx", "fy", "r", "rx", "ry", "width", "height",
    "points", "transform", "viewBox", "preserveAspectRatio", "offset", "gradientUnits", "gradientTransform",
    "spreadMethod", "patternUnits", "patternContentUnits", "patternTransform", "clipPathUnits", "maskUnits",
})  # fmt: skip
_PLAIN_VALUE: Final = re.compile(r"[\w\s.,#%()+-]*", re.ASCII)
_OWN_URL: Final = re.compile(r"""url\(\s*["']?#([\w.-]+)["']?\s*\)""", re.ASCII)
_EMBEDDED: Final = re.compile(r"data:image/(png|jpeg|gif|webp);base64,[A-Za-z0-9+/=\s]*")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _declared(style: str) -> dict[str, str]:
    return {name.strip(): value.strip() for name, _, value in (one.partition(":") for one in style.split(";"))}


def cleaned(path: Path, prefix: str, warn: Callable[[str], None]) -> Element:
    """Styles become attributes, and ids get the `prefix`. What an element was called is kept under NAME."""
    try:
        root = fromstring(read_bytes(path, MOST_BYTES))
    except (ParseError, LookupError, ValueError) as error:
        raise BadInputError(f"{path} is not a readable SVG: {error}.") from error
    if _local(root.tag) != "svg":
        raise BadInputError(f"{path} is not an SVG.")
    classes: dict[str, dict[str, str]] = {}
    for sheet in root.iterfind(".//{*}style"):
        for selectors, _, style in (rule.partition("{") for rule in (sheet.text or "").split("}")):
            for name in re.findall(r"\.([\w-]+)", selectors):
                classes.setdefault(name, {}).update(_declared(style))
    dropped: set[str] = set()

    def copy(source: Element, depth: int) -> Element:
        if depth > DEEPEST:
            raise BadInputError(f"{path} is nested deeper than the limit of {DEEPEST}.")
        made = Element(_local(source.tag), dict(_attributes(source, classes, prefix, dropped)))
        made.text, made.tail = source.text, source.tail
        for child in source:
            if _local(child.tag) in _TAGS:
                made.append(copy(child, depth + 1))
            elif _local(child.tag) not in _UNSEEN_TAGS:
                dropped.add(f"<{_local(child.tag)[:30]}>")
        return made

    clean = copy(root, 0)
    _check_size(clean, path)
    if dropped:
        warn(f"{path.name}: a template can only draw, so these are left out: {', '.join(sorted(dropped)[:8])}.")
    return clean


def _attributes(
    source: Element, classes: dict[str, dict[str, str]], prefix: str, dropped: set[str]
) -> Iterator[tuple[str, str]]:
    given = {_local(name): value for name, value in source.attrib.items()}
    styles = [*(classes.get(name, {}) for name in given.get("class", "").split()), _declared(given.get("style", ""))]
    given |= {name: value for style in styles for name, value in style.items() if name in _STYLES}
    if name := given.get("label") or given.get("data-name") or given.get("id"):
        yield NAME, name
    for name, value in given.items():
        if name == "href" and re.fullmatch(r"#[\w.-]+", value, re.ASCII) and _local(source.tag) != "image":
            yield name, f"#{prefix}{value[1:]}"
        elif name == "href" and _local(source.tag) == "image" and _EMBEDDED.fullmatch(value):
            yield name, "".join(value.split())
        elif name == "href":
            dropped.add("a link to another file (embed the picture instead)")
        elif (
            name in _STYLES | _GEOMETRY
            and _PLAIN_VALUE.fullmatch(rest := _OWN_URL.sub("", value))
            and "url" not in rest.lower()
        ):
            yield name, prefix + value if name == "id" else _OWN_URL.sub(rf"url(#{prefix}\1)", value)


def _check_size(root: Element, path: Path) -> None:
    by_id, left = {f"#{one.get('id')}": one for one in root.iter()}, MOST_ELEMENTS
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if (left := left - 1) < 0:
            raise BadInputError(f"{path} draws more than the limit of {MOST_ELEMENTS:,} shapes.")
        targets = (
            element.get("href"),
            *(f"#{name}" for value in element.attrib.values() for name in _OWN_URL.findall(value)),
        )
        waiting += [*element, *(by_id[target] for target in targets if target in by_id)]

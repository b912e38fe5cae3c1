"""The map on paper, and the market that lies on it or beside it."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, circle, group, icon, rect, text
from playbench.kit.layout import spaced, stack
from playbench.kit.paper import Component, Side

from ..art.colours import BARK, FAINT_INK, GOLD, INK, PAPER, SHADE
from ..art.map import HEX, MARGIN, SQUARE, Map
from ..art.symbols import ROLE_ICONS
from ..rules.settings import HuntSettings
from .pieces import GOOD_ACROSS

_TEN_INCHES: Final = 10 * paper.INCH
# The usual square map just fits one sheet of A4 or Letter. A square tile needs a hex 1.37 times as wide.
_USUAL_SCALES: Final = 24.7 / SQUARE, 31.5 / HEX
_SMALLEST_SCALES: Final = 17 / SQUARE, 22 / HEX
_SLOT: Final = GOOD_ACROSS + 4
_MARKET_DOWN: Final = 44
_TITLE_DOWN: Final = 20
_CROWDING: Final = "pawns that do not fit in the village can wait beside the board."


def board(settings: HuntSettings) -> Iterator[Component]:
    land = Map(settings)
    scale = _USUAL_SCALES[land.is_hex]
    outline = paper.rectangle(*_size(land, scale))
    yield Component("boards", "map", outline, Side(_centred(land, scale), BARK), note=_CROWDING)
    yield _loose_market(settings)


def ten_inch_board(settings: HuntSettings) -> Iterator[Component]:
    """The market, and then the title, take what room the map leaves."""
    land, room = Map(settings), _TEN_INCHES - 2 * paper.BLEED
    scale = max(_SMALLEST_SCALES[land.is_hex], min(_USUAL_SCALES[land.is_hex], room / max(_size(land, 1))))
    across, down = _size(land, scale)
    rows = [(_centred(land, scale), down)]
    has_market = down + _MARKET_DOWN + 4 <= room
    if has_market:
        wide, art = _market(settings)
        panel = rect(-wide / 2, -_MARKET_DOWN / 2, wide, _MARKET_DOWN, 4, fill=PAPER)
        rows.append((group(panel, art, y=-2), _MARKET_DOWN + 4))
    if sum(height for _, height in rows) + _TITLE_DOWN <= room:
        rows.insert(0, (_title(), _TITLE_DOWN))
    page, page_down = stack((group(shape, y=height / 2), height) for shape, height in rows)
    outline = paper.rectangle(max(_TEN_INCHES, across), max(_TEN_INCHES, down))
    too_large = " The board is over 10 inches, since so many spaces need the room." * (max(across, down) > _TEN_INCHES)
    yield Component("boards", "map", outline, Side(group(page, y=-page_down / 2), BARK), note=_CROWDING + too_large)
    if not has_market:
        yield _loose_market(settings)


def _size(land: Map, scale: float) -> tuple[float, float]:
    return scale * (land.widest + 2 * MARGIN), scale * (land.down + MARGIN)


def _centred(land: Map, scale: float) -> Shape:
    return group(land.picture, x=-scale * land.across / 2, y=-_size(land, scale)[1] / 2, scale=scale)


def _title() -> Shape:
    figures = (icon(name, x, 1, 16, GOLD) for name, x in zip(ROLE_ICONS, (-72, 72), strict=True))
    return group(text("HUNT or GATHER", 0, 1, 13, weight=900, fill=PAPER), *figures)


def _market(settings: HuntSettings) -> tuple[float, Shape]:
    """How wide it is, and its art."""
    places = len(settings.market_goods)
    across = 8 + _SLOT * max(5, places)
    shapes = [
        text("Market", 5 - across / 2, -16, 5, anchor="start", weight=900, fill=INK),
        text("Points for a unit. Each unit sold slides its good down 1.", across / 2 - 5, -15.6, 3.2, anchor="end"),
    ]
    for x, price in spaced(range(1, places + 1), _SLOT):
        shapes += [
            rect(x - _SLOT / 2 + 0.8, -12, _SLOT - 1.6, 31, 3, fill=SHADE),
            text(price, x, -8, 6, weight=900, fill=INK),
            circle(x, 7, GOOD_ACROSS / 2 - 0.5, fill="none", stroke=FAINT_INK, width=0.25, dashes="1 1"),
        ]
    return across, group(*shapes, fill=FAINT_INK)


def _loose_market(settings: HuntSettings) -> Component:
    across, art = _market(settings)
    return Component("tracks", "market", paper.rectangle(across, _MARKET_DOWN), Side(art, PAPER))

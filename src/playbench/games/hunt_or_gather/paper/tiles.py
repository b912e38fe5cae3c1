"""The tiles on paper, which must carry the numbers that the browser shows beside them."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, group, icon, rect, text, text_box
from playbench.kit.layout import spaced
from playbench.kit.paper import Component, Side

from ..art.colours import BARK, DANGER, GOOD, INK, IVORY, POISON, ROLE_COLOURS
from ..art.components import TILE, TILE_BACK, Components
from ..art.symbols import ROLE_ICONS, icon_for
from ..rules.settings import HuntSettings
from ..rules.tables import HIDE, MEAT, Role, TileKind

USUAL_TILE: Final = 7 / 8 * paper.INCH
SMALL_TILE: Final = 5 / 8 * paper.INCH
_REACH: Final = TILE * (0.5 + paper.BLEED / SMALL_TILE)
"""From the middle to the end of the bleed. A tile is drawn in the browser's units, and then scaled."""


def tiles(settings: HuntSettings, side: float) -> Iterator[Component]:
    art, outline = Components(settings), paper.rectangle(side, side)
    back = Side(group(*TILE_BACK, scale=side / TILE), BARK)
    for kind in settings.tile_kinds:
        if kind.count:
            face = group(*(_animal(art, kind) if kind.is_animal else _plant(art, kind)), scale=side / TILE)
            yield Component("tiles", kind.name, outline, Side(face, IVORY), back, kind.count)


def _band(name: str, colour: str, room: float) -> Shape:
    words = text_box(name, -room / 2, -25, room, 11, 8.5, weight=900, fill="#fff")
    return group(rect(-_REACH, -_REACH, 2 * _REACH, _REACH - 13.5, fill=colour), words)


def _animal(art: Components, kind: TileKind) -> Iterator[Shape]:
    yield _band(kind.name, DANGER if kind.deadly else ROLE_COLOURS[Role.HUNTER], 29 if kind.deadly else 46)
    if kind.deadly:
        yield icon("death-skull", 19, -19.2, 8.5, "#fff")
    if kind.attacks_gatherers and art.settings.danger.gatherers_die:
        yield icon(ROLE_ICONS[Role.GATHERER], -19, -19.2, 8, "#fff")
    yield icon(icon_for(kind.name, "paw-print"), 0, -0.5, 20, INK)
    for x, name, colour, number in ((-18, "crosshair", INK, kind.to_hit), (18, "hearts", DANGER, kind.life)):
        yield group(icon(name, x, -6.5, 8.5, colour), text(number, x, 4, 10, weight=900, fill=INK))
    goods = [good for good in (MEAT, HIDE) if kind.units_of(good)]
    for middle, good in spaced(goods, 24):
        units = kind.units_of(good)
        yield text(units, middle - 1, 18, 10 if units < 10 else 8, anchor="end", weight=900, fill=INK)
        yield art.good_icon(good, middle + 5, 18, 10.5)


def _plant(art: Components, kind: TileKind) -> Iterator[Shape]:
    if kind.poisonous:
        yield _band(kind.name, POISON, 46)
        yield group(art.good_icon(kind.plant, -7, 5, 30), icon("death-skull", 16, 5, 13, POISON))
    else:
        yield _band(art.settings.goods[kind.plant], GOOD, 46)
        yield group(text(kind.units, -15, 6, 22, weight=900, fill=INK), art.good_icon(kind.plant, 8, 5.5, 29))

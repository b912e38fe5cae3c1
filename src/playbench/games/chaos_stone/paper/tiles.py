"""The terrain tiles and the bases, each a straight run of hexes that is cut as one piece."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Final

from playbench.kit import counted, paper
from playbench.kit.draw import Shape, group, line
from playbench.kit.layout import spaced

from ..art.colours import INK, WHITE
from ..art.terrain import COLOURS, RADIUS, base_marking, hex_shape, scenery
from ..rules.settings import ChaosSettings
from ..rules.tables import Terrain
from ..rules.validation import LETTERS
from .armies import Army, label

HEX: Final = 72.0
"""Between flats. It holds seven figures on their dials, and three tiles lie side by side on a sheet of Letter."""
_SIDE: Final = HEX / sqrt(3)
_SCALE: Final = _SIDE / RADIUS
_REMINDERS: Final = {Terrain.FOREST: "+1 Cover · blocks shots", Terrain.RIVER: "\u22121 Movement"}


def _heights(hexes: int) -> list[float]:
    return [y for y, _ in spaced(range(hexes), HEX)]


def _run(hexes: int) -> paper.Outline:
    if hexes == 1:
        return paper.hexagon(HEX, flat_top=True)
    right = [point for y in _heights(hexes) for point in ((_SIDE / 2, y - HEX / 2), (_SIDE, y))]
    return paper.symmetrical([*right, (_SIDE / 2, HEX * hexes / 2)])


def _caption(name: str, reminder: str, ink: str) -> Shape:
    return group(label(name, 0, 27.2, 42, 3.6, ink), label(reminder, 0, 31.2, 39, 2.5, ink))


def _piece(
    kind: str, name: str, terrains: Sequence[Terrain], markings: Sequence[Shape], count: int = 1
) -> paper.Component:
    hexes = list(zip(_heights(len(terrains)), terrains, markings, strict=True))
    # All the bleed goes down first, since each hex's reaches into the next.
    edge = hex_shape(RADIUS, fill="none", width=round(2 * paper.BLEED / _SCALE, 2))
    bleeds = (group(edge, y=y, scale=_SCALE, stroke=COLOURS[terrain][0]) for y, terrain, _ in hexes)
    seams = (
        line(-_SIDE / 2, y + HEX / 2, _SIDE / 2, y + HEX / 2, stroke=INK, width=0.3, opacity=0.4)
        for y, _, _ in hexes[:-1]
    )
    faces = (group(group(_ground(terrain), scale=_SCALE), marking, y=y) for y, terrain, marking in hexes)
    return paper.Component(kind, name, _run(len(hexes)), paper.Side(group(*bleeds, *faces, *seams)), count=count)


def _ground(terrain: Terrain) -> Shape:
    rim, face, _ = COLOURS[terrain]
    lift, scale = (-6, 0.88) if terrain == Terrain.NEXUS else (-3.5, 0.95)
    return group(
        hex_shape(RADIUS, fill=rim),
        hex_shape(RADIUS - 2.5, fill=face),
        group(scenery(terrain), y=lift, scale=scale),
    )


def terrain(settings: ChaosSettings) -> Iterator[paper.Component]:
    stones = settings.economy.nexus_stones
    reward = "Hold it alone: 1 point" + f", {counted(stones, 'stone')}" * bool(stones)
    yield _piece("tiles", "Nexus", [Terrain.NEXUS], [_caption("Nexus", reward, WHITE)])
    for tile in settings.tiles:
        if tile.count:
            terrains = [Terrain(LETTERS[letter]) for letter in tile.name.upper()]
            captions = [
                _caption(one.name.title(), _REMINDERS.get(one, ""), WHITE if one == Terrain.FOREST else INK)
                for one in terrains
            ]
            yield _piece("tiles", tile.name.upper(), terrains, captions, tile.count)


def base(army: Army) -> paper.Component:
    name = army.faction.name
    marking = group(base_marking(army.colour, name), scale=_SCALE)
    end = group(marking, label(f"{name} base", 0, 22, 44, 3.6, WHITE), label("Deploy here", 0, 26.5, 40, 2.5, WHITE))
    main = next((f"{figure.row.name} starts here" for figure in army.figures if figure.kind.is_main), "")
    middle = group(end, label(main, 0, -25, 42, 3, WHITE))
    return _piece("bases", f"{name} base", [Terrain.BASE] * 3, [end, middle, end])

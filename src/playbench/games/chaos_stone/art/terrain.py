"""The hexes, what lies flat on them, and the cover that is made of them."""

from functools import cache, lru_cache, partial
from math import sqrt
from typing import Final

from playbench.kit import NOBODY, draw
from playbench.kit.draw import Shape, circle, group, hexagon, icon, labelled_circle, path, rect, text

from ..rules.hexes import AXIAL, NAMES, NEXUS
from ..rules.tables import Terrain
from .colours import GOLD, INK, NIGHT, WHITE
from .components import counter, emblem, gem

RADIUS: Final = 50
BOARD_ACROSS: Final = 14 * RADIUS + 8
BOARD_DOWN: Final = 792


FACE_UP: Final = "#fff6e0"
FACE_DOWN: Final = "#4a4360"
QUERY: Final = "#e9e2f5"
FUMES: Final = "#b6f03c"
DARK_FUMES: Final = "#36500a"

CENTRES: Final = tuple(
    (BOARD_ACROSS / 2 + 1.5 * RADIUS * q, round(BOARD_DOWN / 2 - 2 + sqrt(3) * RADIUS * (r + q / 2), 1))
    for q, r in AXIAL
)
COLOURS: Final = {
    Terrain.PLAINS: ("#d5c48c", "#dfd09c", "#8f7f4e"),
    Terrain.FOREST: ("#5b8a52", "#68975b", "#2f5231"),
    Terrain.RIVER: ("#6aaccb", "#7dbbd6", "#376a88"),
    Terrain.NEXUS: ("#4a1d45", "#35163a", "#1f0c24"),
    Terrain.BASE: ("#9a98a8", "#aeacba", "#55536a"),
}
"""The rim, the face and the side of each tile."""
_TREES: Final = ((-16, -25), (17, -24), (0, -13), (-31, -4), (31, -3), (-14, 7), (14, 9), (-24, 22), (25, 22))
_TUFTS: Final = ((-22, -22), (20, -16), (-32, 6), (30, 10), (-12, 24), (4, -2), (16, 27))
_WAVES: Final = ((-24, -24), (2, -14), (-38, -3), (-8, 6), (14, 14), (-26, 23))


hex_shape = partial(hexagon, 0, 0, flat_top=True)
"""Of a radius, about the origin."""


def on_hex(place: int, *shapes: Shape) -> Shape:
    return group(*shapes, x=CENTRES[place][0], y=CENTRES[place][1])


@cache
def hex_outline(place: int) -> Shape:
    return on_hex(place, hex_shape(RADIUS - 3.5))


def scenery(terrain: Terrain) -> Shape:
    match terrain:
        case Terrain.FOREST:
            tree = group(
                rect(-1.5, 7, 3, 5, fill="#4a3a25"),
                path("M0-13L6-3H3L9 8H-9L-3-3H-6Z", fill="#2f6238"),
                path("M0-13L6-3H3L9 8H0Z", fill="#25502e"),
            )
            return group(*(group(tree, x=x, y=y) for x, y in _TREES))
        case Terrain.RIVER:
            waves = "".join(f"M{x} {y}q4-5 8 0t8 0t8 0" for x, y in _WAVES)
            return path(waves, fill="none", stroke="#d4edf6", width=2, opacity=0.8)
        case Terrain.PLAINS:
            tufts = "".join(f"M{x - 4} {y - 4}l3 5l1-8l1 8l3-5" for x, y in _TUFTS)
            return path(tufts, fill="none", stroke="#b3a263", width=1.3)
        case Terrain.NEXUS:
            glow = (circle(0, 0, radius, fill="#ff3d6a", opacity=0.17) for radius in (38, 30, 21))
            ring = circle(0, 0, 38, fill="none", stroke=GOLD, width=1.5, dashes="2 5")
            return group(*glow, ring, icon("floating-crystal", 0, -3, 52, "#ffb3c4"))
    return Shape()


@cache
def tile(terrain: Terrain) -> Shape:
    rim, face, side = COLOURS[terrain]
    return draw.stamp(
        group(
            group(hex_shape(RADIUS - 1.5, fill=side), y=4),
            hex_shape(RADIUS - 1.5, fill=rim),
            hex_shape(RADIUS - 5.5, fill=face),
            scenery(terrain),
        )
    )


def halo() -> Shape:
    rings = ((RADIUS + 5, 16, 0.3), (RADIUS + 2, 7, 0.8))
    glow = (hex_shape(radius, stroke="#ff4fa0", width=width, opacity=opacity) for radius, width, opacity in rings)
    return group(*glow, hex_shape(RADIUS + 1, stroke=WHITE, width=2), fill="none")


@lru_cache(maxsize=256)
def base_marking(colour: str, faction: str) -> Shape:
    return group(
        hex_shape(RADIUS - 4, fill=colour, opacity=0.45),
        hex_shape(RADIUS - 4, fill="none", stroke=colour, width=5),
        group(emblem(faction, 0, -2, 46, WHITE), opacity=0.35),
    )


@cache
def name_tag(place: int, terrain: Terrain) -> Shape:
    ink = WHITE if terrain in (Terrain.FOREST, Terrain.NEXUS) else INK
    return text("Nexus" if place == NEXUS else NAMES[place], 0, 31.5, 11.5, fill=ink, opacity=0.8)


@cache
def face_down_token() -> Shape:
    disc = circle(0, 0, 12, fill=FACE_DOWN, stroke=QUERY, width=1.5)
    return draw.stamp(group(circle(0.6, 2, 12.5, fill="#000", opacity=0.3), disc, text("?", 0, 0, 15, fill=QUERY)))


@cache
def mine_token(stones: int, worker: int) -> Shape:
    """One that is worked turns from light to the dark colour of the seat that it pays."""
    fill, ink = (FACE_UP, INK) if worker == NOBODY else (draw.seat_colour(worker), WHITE)
    plate = rect(-18, -10, 36, 20, 10, fill=fill, stroke=ink, width=1.3)
    stone = group(circle(-8, 0, 8.5, fill=FACE_UP), gem(-8, 0.5, 13))
    return draw.stamp(group(plate, stone, text(stones, 8, 0, 16, weight=900, fill=ink)))


def fumes() -> Shape:
    puffs = ((-22, 6, 19), (-8, -16, 20), (18, -10, 19), (20, 14, 18), (-2, 18, 18))
    return group(*(circle(*puff) for puff in puffs), fill=FUMES, opacity=0.55)


@cache
def cloud(turns: int) -> Shape:
    return group(fumes(), labelled_circle(turns, -37, 0, 10, size=13, fill=DARK_FUMES, stroke=FUMES, width=1.5))


def cover() -> Shape:
    terrains = (Terrain.PLAINS, Terrain.FOREST, Terrain.PLAINS, Terrain.RIVER, Terrain.FOREST, Terrain.PLAINS)
    tiles = (
        group(tile(terrains[(2 * q + 5 * r + q * r) % 6]), x=240 + 75 * q, y=108 + 86.6 * (r + q / 2))
        for q in range(-3, 4)
        for r in range(-3, 4)
        if abs(r + q / 2) <= 2
    )
    armies = (
        (0, "Battle Tank", 165, 65), (0, "Combat Walker", 90, 108), (1, "Scavenger", 315, 65),
        (1, "Fusilier", 390, 108), (2, "Drake", 315, 151), (3, "Ripper", 165, 151),
    )  # fmt: skip
    return group(
        rect(0, 0, 480, 270, fill=NIGHT),
        *tiles,
        rect(0, 0, 480, 270, fill=NIGHT, opacity=0.35),
        *(circle(240, 108, radius, fill="#ff3d6a", opacity=0.13) for radius in (130, 104, 80)),
        group(tile(Terrain.NEXUS), halo(), x=240, y=108, scale=1.05),
        *(group(counter(seat, name), x=x, y=y, scale=1.25) for seat, name, x, y in armies),
        rect(0, 212, 480, 58, fill=NIGHT, opacity=0.92),
        text("CHAOS STONE", 240, 241, 34, weight=900, fill=WHITE),
        gem(82, 241, 24),
        gem(398, 241, 24),
    )

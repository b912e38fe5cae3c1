"""Counters and icons, and the numbers of a kind of figure."""

from functools import cache, lru_cache
from typing import Final

from playbench.kit import draw
from playbench.kit.draw import Shape, group, icon, path, text

from ..rules.effects import Trait
from ..rules.state import Table
from .colours import GOLD, INK, STONE, WHITE

_ICONS: Final = {
    "rifleman": "lee-enfield", "sniper": "crosshair", "stealthsuit": "ninja-head", "combat walker": "battle-mech",
    "battle tank": "battle-tank", "headquarters": "military-fort", "refinery": "oil-pump", "factory": "factory",
    "research facility": "radar-dish", "bastion": "bunker", "outpost": "watchtower",
    "scavenger": "rat", "fusilier": "ray-gun", "runner": "running-ninja", "tunneller": "drill", "moulder": "syringe",
    "plaguestone thrower": "catapult", "warren": "mountain-cave", "burrow": "hole-ladder", "tunnel": "cave-entrance",
    "warplightning tower": "tesla-coil",
    "grazer": "scarab-beetle", "ripper": "praying-mantis", "spitter": "acid-blob", "skywing": "wasp-sting",
    "behemoth": "insect-jaws", "hive": "hive", "spawning pool": "egg-clutch", "gene pit": "dna2",
    "spine thicket": "thorny-vine",
    "adept": "cowled", "raven": "raven", "wolf": "wolf-howl", "bear": "bear-head", "stormcaller": "lightning-storm",
    "drake": "wyvern", "sanctum": "temple-gate", "shrine": "obelisk", "moon gate": "magic-portal",
    "stone circle": "dolmen",
    "humanity": "star-medal", "rhuds": "seated-mouse", "bionids": "alien-bug", "coven": "moon",
}  # fmt: skip
_COUNTERS: Final = (
    "M-13-18H13Q18-18 18-13V13Q18 18 13 18H-13Q-18 18-18 13V-13Q-18-18-13-18Z",
    "M-19 0A19 19 0 1 1 19 0A19 19 0 1 1-19 0Z",
    "M-9-19H9L19-9V9L9 19H-9L-19 9V-9Z",
    "M-18-18H18V5Q16 16 0 21Q-16 16-18 5Z",
)
"""Each seat's counters have their own shape, since colour alone is not enough."""
HOUSE: Final = "M0-22L19-12V18H-19V-12Z"


def emblem(name: str, x: float, y: float, size: float, fill: str) -> Shape:
    """A faction, unit or building that a designer has added gets its first letters."""
    if found := _ICONS.get(name.casefold()):
        return icon(found, x, y, size, fill)
    return text(name[:2], x, y, 0.68 * size, weight=900, fill=fill)


@lru_cache(maxsize=1024)
def counter(seat: int, name: str, is_building: bool = False) -> Shape:
    """About 38 across, centred on the origin."""
    colour, outline = draw.seat_colour(seat), HOUSE if is_building else _COUNTERS[seat]
    face = path(outline, fill=WHITE if is_building else colour, stroke=colour if is_building else WHITE, width=2.4)
    picture = emblem(name, 0, 1, 27, colour) if is_building else emblem(name, 0, 0, 28, WHITE)
    return draw.stamp(group(group(path(outline, fill="#000", opacity=0.4), x=1, y=3), face, picture))


def counter_of(view: Table, seat: int, kind: int, x: float, y: float, scale: float) -> Shape:
    return group(counter(seat, view.settings.kinds[kind].name, view.is_building(kind)), x=x, y=y, scale=scale)


@cache
def _gem() -> Shape:
    facet = path("M-6-9H6L10-3H-10Z", fill=WHITE, opacity=0.28)
    return draw.stamp(group(path("M-6-9H6L10-3L0 10L-10-3Z", fill=STONE, stroke="#6d0f21", width=1), facet))


def gem(x: float, y: float, size: float) -> Shape:
    return group(_gem(), x=x, y=y, scale=size / 20)


def crate(x: float, y: float, size: float) -> Shape:
    return icon("wooden-crate", x, y, size, "#7a5524")


@cache
def chevrons(rank: int) -> Shape:
    stripes = "".join(f"M-5 {3 - 4 * n}L0 {-1 - 4 * n}L5 {3 - 4 * n}" for n in range(rank))
    return group(path(stripes, stroke=INK, width=4.6), path(stripes, stroke=GOLD, width=2.2), fill="none")


def aim_in_attack(view: Table, kind: int) -> int:
    """How much of its bonus to hit is shown as a better Attack. Any beyond 2+ can still cancel Armour and Cover."""
    return min(view.trait(kind, Trait.AIM), max(0, view.settings.kinds[kind].attack - 2))


def numbers_of(view: Table, kind: int) -> str:
    """With its technologies. Those that do not apply to it are left out."""
    attack, reach = view.settings.kinds[kind].attack, view.trait(kind, Trait.RANGE)
    parts = (
        f"Attack {attack - aim_in_attack(view, kind)}+" * bool(attack),
        f"Def {view.trait(kind, Trait.DEFENCE)}",
        f"Move {view.trait(kind, Trait.MOVEMENT)}" * (not view.is_building(kind)),
        f"Range {reach}" * bool(attack and reach),
        f"Init {view.trait(kind, Trait.INITIATIVE)}" * bool(attack),
    )
    return " · ".join(filter(None, parts))

"""Goods, planets, ships, dice and markers. They are drawn from the settings alone, so paper can use them too."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from playbench.kit import Row, draw, plain_name
from playbench.kit.draw import (
    Shape,
    circle,
    group,
    icon,
    icon_on_disc,
    labelled_circle,
    labelled_rect,
    path,
    rect,
    stamp,
    text,
)

from ..rules.settings import TraderSettings
from .colours import ACCENT, GOLD, INK, SPACE


class Look(NamedTuple):
    icon: str
    colour: str = INK


_GOODS: Final = {
    "water": Look("drop", "#1479c9"),
    "grain": Look("wheat", "#a87400"),
    "ore": Look("stone-pile", "#6b4a36"),
    "fuel": Look("jerrycan", "#2f8132"),
    "robots": Look("vintage-robot", "#565d78"),
    "medicine": Look("health-normal", "#cf2e4a"),
}
_PLANETS: Final = {
    "aurora": Look("polar-star", "#b03fa6"),
    "brine": Look("big-wave", "#1668c4"),
    "cinder": Look("small-fire", "#c63d1c"),
    "dynamo": Look("power-lightning", "#a87200"),
    "eden": Look("oak-leaf", "#2c8740"),
    "frost": Look("snowflake-2", "#3f8599"),
}
_SHIPS: Final = {
    "shuttle": Look("apollo-capsule"),
    "courier": Look("rocket"),
    "barge": Look("heavy-fighter"),
    "freighter": Look("spaceship"),
    "clipper": Look("jet-fighter"),
    "galleon": Look("interceptor-ship"),
    "broker": Look("defense-satellite"),
    "envoy": Look("starfighter"),
    "merchant": Look("ufo"),
    "smuggler": Look("stealth-bomber"),
    "prospector": Look("lunar-module"),
    "liner": Look("zeppelin"),
}


def _looks_of(rows: Sequence[Row], looks: Mapping[str, Look]) -> list[Look]:
    """A row with a name of its own takes a look that no other has."""
    names = [plain_name(row.name) for row in rows]
    spare = (look for name, look in looks.items() if name not in names)
    return [looks.get(name) or next(spare) for name in names]


def label(words: str | int, x: float, y: float, size: float, fit: float, fill: str = INK, weight: int = 700) -> Shape:
    """Text that starts at `x`."""
    return text(words, x, y, size, anchor="start", weight=weight, fit=fit, fill=fill)


def button(words: str, x: float, y: float, across: float, down: float) -> Shape:
    return labelled_rect(words, x, y, across, down, 9, size=0.44 * down, fill=ACCENT)


class Components:
    """Each shape is centred on the origin, and a size is its whole width."""

    def __init__(self, settings: TraderSettings) -> None:
        self.settings = settings
        self.goods, self.planets = _looks_of(settings.goods, _GOODS), _looks_of(settings.planets, _PLANETS)
        self.ships = _looks_of(settings.ships, _SHIPS)
        self._tokens = [stamp(icon_on_disc(name, 0, 0, 50, "#fff", fill=colour)) for name, colour in self.goods]
        self._globes = [stamp(_globe(look)) for look in self.planets]
        self._planet_faces = [stamp(_face(colour, name, "#fff")) for name, colour in self.planets]
        self._goods_faces = [stamp(_face("#fff", name, colour)) for name, colour in self.goods]
        self._price_faces = [stamp(draw.die(pips, 100, GOLD, INK)) for pips in range(1, 7)]

    def good(self, good: int, x: float, y: float, size: float) -> Shape:
        return group(self._tokens[good], x=x, y=y, scale=size / 100)

    def globe(self, planet: int, x: float, y: float, size: float) -> Shape:
        return group(self._globes[planet], x=x, y=y, scale=size / 100)

    def planet_die(self, planet: int, x: float, y: float, size: float) -> Shape:
        return group(self._planet_faces[planet], x=x, y=y, scale=size / 100)

    def goods_die(self, good: int, x: float, y: float, size: float) -> Shape:
        return group(self._goods_faces[good], x=x, y=y, scale=size / 100)

    def price_die(self, pips: int, x: float, y: float, size: float) -> Shape:
        return group(self._price_faces[pips - 1], x=x, y=y, scale=size / 100)

    def silhouette(self, kind: int, x: float, y: float, size: float, fill: str) -> Shape:
        return icon(self.ships[kind].icon, x, y, size, fill)

    def ship_marker(self, kind: int, seat: int, size: float) -> Shape:
        marker = group(
            circle(0, 0, 16, fill=draw.seat_colour(seat), stroke="#fff", width=1.6),
            self.silhouette(kind, 0, -0.5, 22, "#fff"),
            labelled_circle(seat + 1, 12, 11, 6.8, size=11, ink=INK, fill="#fff"),
        )
        return group(marker, scale=size / 32)


def _face(fill: str, emblem: str, ink: str) -> Shape:
    return group(rect(-50, -50, 100, 100, 20, fill=fill, stroke=INK, width=4.5), icon(emblem, 0, 0, 72, ink))


def _globe(look: Look) -> Shape:
    return group(
        circle(0, 0, 66, fill=look.colour, opacity=0.13),
        circle(0, 0, 57, fill=look.colour, opacity=0.25),
        circle(0, 0, 50, fill=look.colour),
        path("M-40 30A50 50 0 0 0 40 -30A62 62 0 0 1 -40 30Z", fill=SPACE, opacity=0.35),
        path("M-48 14A50 50 0 0 1 20 -46A68 68 0 0 0 -48 14Z", fill="#fff", opacity=0.3),
        icon(look.icon, 0, 0, 60, "#fff"),
    )

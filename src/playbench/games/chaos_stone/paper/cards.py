"""A faction's reference, technology and mission cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from playbench.kit import Badge, Face, back_of
from playbench.kit.draw import Shape, circle, group, icon
from playbench.kit.layout import spaced
from playbench.kit.paper import MINI, Component, Side

from ..art.colours import NIGHT, PAPER
from ..art.components import emblem
from ..art.terrain import COLOURS, hex_shape, scenery
from ..rules.effects import Trait
from ..rules.hexes import has
from ..rules.settings import ChaosSettings
from ..rules.tables import Goal, Terrain
from .armies import NONE, NUMBERS, Army, Listing, portrait

_MOST_PORTRAITS: Final = 6
_GOAL_TERRAINS: Final = {
    Goal.PLAINS: Terrain.PLAINS, Goal.FORESTS: Terrain.FOREST, Goal.RIVERS: Terrain.RIVER, Goal.NEXUS: Terrain.NEXUS,
    Goal.INNER_RING: Terrain.NEXUS,
}  # fmt: skip
_GOAL_ICONS: Final = {
    Goal.KILL: "death-skull", Goal.SHOOT: "crosshair", Goal.RAZE: "catapult", Goal.EXPLORE: "watchtower",
    Goal.MINE: "drill", Goal.INVADE: "crossed-swords", Goal.BUILDINGS: "military-fort", Goal.TECHNOLOGIES: "dna2",
}  # fmt: skip
_SECRET: Final = back_of("Secret mission", MINI, NIGHT, "floating-crystal")


def _face(army: Army, face: Face, picture: Shape, across: float = 17) -> Side:
    """The picture is drawn about the origin, so far across and 17 down."""

    def fitted(x: float, y: float, room: float, down: float) -> Shape:
        return group(picture, x=x + room / 2, y=y + down / 2, scale=min(room / across, down / 17))

    small_print = f"{{{army.faction.name}}} {face.small_print}"
    return replace(face, small_print=small_print, colour=army.colour, picture=fitted, icons=emblem).on(MINI)


def _reference(army: Army, figure: Listing) -> Component:
    row, most = figure.row, figure.most(Trait.DEFENCE)
    kind = "Main building" if figure.kind.is_main else "Building" if figure.kind.is_building else "Unit"
    badges = [Badge(value, name) for name, value in zip(NUMBERS, figure.numbers, strict=True) if value != NONE]
    words = " ".join(filter(None, (f"**Needs {row.needs}.**" * bool(row.needs), figure.specials)))
    cost, kind = figure.cost * (not figure.kind.is_main), kind + f" · Defence dial {most}" * (most > 1)
    face = Face(row.name, words, cost=cost, badges=badges, small_print=kind)
    return Component("reference cards", row.name, MINI, _face(army, face, portrait(figure, 0, 0, 16, army.colour)))


def _technology(settings: ChaosSettings, army: Army, number: int) -> Component:
    row, kinds = settings.technologies[number], settings.advances[number].kinds
    helped = [one for one in army.figures if has(kinds, settings.kinds.index(one.kind))][:_MOST_PORTRAITS]
    portraits = group(*(portrait(one, x, 0, 15, army.colour) for x, one in spaced(helped, 17)))
    words = settings.card_texts[row.name] + f"\n**Needs {row.needs}.**" * bool(row.needs)
    face = Face(
        row.name, words, cost=settings.technology_prices[number], small_print=f"Advance · {army.faction.step} step"
    )
    note = "Keep them in a pile, and lay each beside your faction sheet when you gain it."
    return Component("technology cards", row.name, MINI, _face(army, face, portraits, 17 * len(helped) + 1), note=note)


def _goal_picture(army: Army, goal: Goal) -> Shape:
    if terrain := _GOAL_TERRAINS.get(goal):
        return group(hex_shape(46, fill=COLOURS[terrain][1]), scenery(terrain), scale=0.21)
    mark = icon(_GOAL_ICONS[goal], 0, 0, 12, army.colour) if goal in _GOAL_ICONS else None
    return group(circle(0, 0, 8.5, fill=PAPER), mark or emblem(army.faction.name, 0, 0, 12, army.colour))


def _mission(settings: ChaosSettings, army: Army, number: int) -> Component:
    row, (goal, reward) = settings.missions[number], settings.mission_texts[number]
    face = Face(row.name, f"{goal}\n**Reward: {reward}**", small_print=f"Show in your {army.faction.step} step")
    note = "Sort them by the emblems on their faces, into a deck for each faction."
    return Component(
        "mission cards", row.name, MINI, _face(army, face, _goal_picture(army, row.goal)), _SECRET, note=note
    )


def cards(settings: ChaosSettings, army: Army) -> Iterator[Component]:
    yield from (_reference(army, figure) for figure in army.figures)
    yield from (_technology(settings, army, number) for number in army.roster.technologies)
    yield from (_mission(settings, army, number) for number in army.roster.missions)

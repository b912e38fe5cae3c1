"""A faction's reference, technology and mission cards."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import paper
from playbench.kit.draw import Shape, circle, group, rect, text, text_box
from playbench.kit.layout import spaced
from playbench.kit.paper import MINI, Component, Side, band

from ..art.colours import FAINT_INK, GOLD, INK, NIGHT, PAPER, STONE, WHITE
from ..art.components import emblem, gem, icon
from ..art.terrain import COLOURS, hex_shape, scenery
from ..rules.effects import Trait
from ..rules.hexes import has
from ..rules.settings import ChaosSettings
from ..rules.tables import Currency, Goal, Terrain
from .armies import NUMBERS, Army, Listing, portrait
from .lettering import label, prose

_ACROSS: Final = MINI.across - 2 * paper.BLEED
_LEFT: Final = -_ACROSS / 2
_FOOT: Final = MINI.down / 2 - paper.BLEED
_MOST_PORTRAITS: Final = 6
_GOAL_TERRAINS: Final = {
    Goal.PLAINS: Terrain.PLAINS, Goal.FORESTS: Terrain.FOREST, Goal.RIVERS: Terrain.RIVER, Goal.NEXUS: Terrain.NEXUS,
    Goal.INNER_RING: Terrain.NEXUS,
}  # fmt: skip
_GOAL_ICONS: Final = {
    Goal.KILL: "death-skull", Goal.SHOOT: "crosshair", Goal.RAZE: "catapult", Goal.EXPLORE: "watchtower",
    Goal.MINE: "drill", Goal.INVADE: "crossed-swords", Goal.BUILDINGS: "military-fort", Goal.TECHNOLOGIES: "dna2",
}  # fmt: skip
_SECRET: Final = Side(
    group(
        group(scenery(Terrain.NEXUS), y=-6, scale=0.42),
        label("Secret mission", 0, 17, _ACROSS, 4.4, WHITE),
        label("CHAOS STONE", 0, 22.5, _ACROSS, 2.6, GOLD),
    ),
    NIGHT,
)


def _face(army: Army, name: str, footing: str, *shapes: Shape) -> Side:
    return Side(
        group(
            band(MINI, 12, army.colour),
            emblem(army.faction.name, _LEFT + 2.8, -24.6, 5.6, WHITE),
            text_box(name, _LEFT + 7, -_FOOT, _ACROSS - 7, 8, 3.3, anchor="start", weight=900, fill=WHITE),
            *shapes,
            label(footing, 0, _FOOT - 1.3, _ACROSS, 2, FAINT_INK),
        )
    )


def _price(army: Army, currency: Currency, words: str, y: float) -> Shape:
    x = _LEFT + 4
    coin = gem(x, y, 4.6) if currency == Currency.STONES else emblem(army.faction.name, x, y, 4.6, army.colour)
    return group(
        rect(_LEFT, y - 3.5, _ACROSS, 7, 1.5, fill=PAPER),
        coin,
        text_box(words, _LEFT + 7.5, y - 2, _ACROSS - 8.5, 4, 3.1, anchor="start", weight=900, fill=INK),
    )


def _reference(army: Army, figure: Listing) -> Component:
    row, step, most = figure.row, _ACROSS / len(NUMBERS), figure.most(Trait.DEFENCE)
    numbers = (
        group(text(name, 0, -2.4, 2, fill=FAINT_INK), label(value, 0, 1.4, step - 1, 4.2, INK), x=x, y=2)
        for x, (name, value) in spaced(list(zip(NUMBERS, figure.numbers, strict=True)), step)
    )
    cost = group(gem(4, -13.5, 6), label(figure.cost, 11.5, -13.5, 8, 6, INK))
    face = _face(
        army,
        row.name,
        ("Building" if figure.kind.is_building else "Unit") + f" · Defence dial {most}" * (most > 1),
        portrait(figure, -10.5, -10.8, 13.5, army.colour),
        label("Main building", 8.5, -11, 20, 3, INK, lines=2) if figure.kind.is_main else cost,
        label(f"Needs {row.needs}" * bool(row.needs), 8.5, -6.7, 21, 2.2, STONE, lines=2),
        rect(_LEFT, -2.4, _ACROSS, 9, 1.5, fill=PAPER),
        *numbers,
        prose(figure.specials, _LEFT, 8, _ACROSS, 17.5, 2.7),
    )
    return Component("reference cards", row.name, MINI, face)


def _technology(settings: ChaosSettings, army: Army, number: int) -> Component:
    row, kinds = settings.technologies[number], settings.advances[number].kinds
    helped = [one for one in army.figures if has(kinds, settings.kinds.index(one.kind))][:_MOST_PORTRAITS]
    step = _ACROSS / max(len(helped), 2.4)
    face = _face(
        army,
        row.name,
        f"Advance · {army.faction.step} step",
        *(portrait(one, x, -10.5, 0.9 * step, army.colour) for x, one in spaced(helped, step)),
        text_box(settings.card_texts[row.name], _LEFT, -2, _ACROSS, 15, 2.9, fill=INK),
        label(f"Needs {row.needs}" * bool(row.needs), 0, 15.4, _ACROSS, 2.5, STONE),
        _price(army, army.faction.advances_cost, settings.technology_prices[number], 21.4),
    )
    note = "Keep them in a pile, and lay each beside your faction sheet when you gain it."
    return Component("technology cards", row.name, MINI, face, note=note)


def _goal_picture(army: Army, goal: Goal) -> Shape:
    if terrain := _GOAL_TERRAINS.get(goal):
        return group(hex_shape(46, fill=COLOURS[terrain][1]), scenery(terrain), scale=0.21)
    mark = icon(_GOAL_ICONS[goal], 0, 0, 12, army.colour) if goal in _GOAL_ICONS else None
    return group(circle(0, 0, 8.5, fill=PAPER), mark or emblem(army.faction.name, 0, 0, 12, army.colour))


def _mission(settings: ChaosSettings, army: Army, number: int) -> Component:
    row, (goal, reward) = settings.missions[number], settings.mission_texts[number]
    face = _face(
        army,
        row.name,
        f"Show in your {army.faction.step} step",
        group(_goal_picture(army, row.goal), y=-9),
        label(goal, 0, 7.5, _ACROSS, 3.3, INK, lines=3),
        text("Reward", _LEFT, 16.2, 2.1, anchor="start", fill=FAINT_INK),
        _price(army, army.faction.missions_pay, reward, 21.4),
    )
    note = "Sort them by the emblems on their faces, into a deck for each faction."
    return Component("mission cards", row.name, MINI, face, _SECRET, note=note)


def cards(settings: ChaosSettings, army: Army) -> Iterator[Component]:
    yield from (_reference(army, figure) for figure in army.figures)
    yield from (_technology(settings, army, number) for number in army.roster.technologies)
    yield from (_mission(settings, army, number) for number in army.roster.missions)

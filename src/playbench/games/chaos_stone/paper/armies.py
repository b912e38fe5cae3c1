"""A faction's units and buildings, as the printed components show them."""

from functools import partial
from typing import Final, NamedTuple

from playbench.kit import capitalised
from playbench.kit.draw import Shape, caption, circle, group, path

from ..art.colours import WHITE, faction_colour
from ..art.components import HOUSE, emblem
from ..rules.effects import Trait
from ..rules.settings import ChaosSettings
from ..rules.tables import Building, Faction, Kind, Roster, Unit

NONE: Final = "\u2013"
NUMBERS: Final = ("Move", "Range", "Init", "Attack", "Def")

label = partial(caption, weight=700)


class Listing(NamedTuple):
    """A unit or a building, as a faction's sheet lists it."""

    row: Building
    kind: Kind
    specials: str

    def most(self, trait: Trait) -> int:
        """With every technology that raises it."""
        return self.kind.traits[trait] + sum(max(0, boost.amount) for boost in self.kind.boosts[trait])

    @property
    def cost(self) -> str:
        return NONE if self.kind.is_main else str(max(1, self.row.cost))

    @property
    def numbers(self) -> tuple[str, ...]:
        """In the order of NUMBERS."""
        row = self.row
        return (
            str(row.movement) if isinstance(row, Unit) else NONE,
            str(row.range or NONE),
            str(row.initiative),
            f"{row.attack}+" if row.attack else NONE,
            str(row.defence),
        )


class Army(NamedTuple):
    faction: Faction
    roster: Roster
    figures: tuple[Listing, ...]

    @property
    def colour(self) -> str:
        return faction_colour(self.faction.name)

    def has(self, trait: Trait) -> bool:
        return any(figure.most(trait) for figure in self.figures)


def army_of(settings: ChaosSettings, faction: int) -> Army:
    roster, rows = settings.rosters[faction], (*settings.units, *settings.buildings)
    figures = (
        Listing(rows[kind], settings.kinds[kind], capitalised(settings.card_texts[rows[kind].name]))
        for kind in (*roster.units, roster.main, *roster.buildings)
        if rows[kind].count
    )
    return Army(settings.factions[faction], roster, tuple(figures))


def portrait(figure: Listing, x: float, y: float, size: float, colour: str) -> Shape:
    """As on the screen, a unit is light on its colour, and a building is in a white house."""
    name = figure.row.name
    if figure.kind.is_building:
        shapes = path(HOUSE, fill=WHITE, stroke=colour, width=2.4), emblem(name, 0, 1, 27, colour)
    else:
        shapes = circle(0, 0, 21, fill=colour), emblem(name, 0, 0, 28, WHITE)
    return group(*shapes, x=x, y=y, scale=size / 42)

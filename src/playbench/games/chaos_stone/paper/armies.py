"""What the printed components share: a faction's rows, and lettering."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from playbench.games.chaos_stone.art.components import HOUSE, INK, WHITE, emblem, faction_colour
from playbench.games.chaos_stone.rules.effects import Trait
from playbench.games.chaos_stone.rules.settings import ChaosSettings
from playbench.games.chaos_stone.rules.tables import Building, Faction, Kind, Roster, Unit
from playbench.kit.draw import Shape, circle, group, path, rect, text_box
from playbench.kit.paper import BLEED, Outline

NONE: Final = "\u2013"
NUMBERS: Final = ("Move", "Range", "Init", "Attack", "Def")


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
        Listing(rows[kind], settings.kinds[kind], capital(settings.card_texts[rows[kind].name]))
        for kind in (*roster.units, roster.main, *roster.buildings)
        if rows[kind].count
    )
    return Army(settings.factions[faction], roster, tuple(figures))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def label(words: str, x: float, y: float, across: float, size: float, fill: str = INK, *, lines: int = 1) -> Shape:
    """Bold, and centred on (x, y)."""
    down = 1.25 * size * lines
    return text_box(words, x - across / 2, y - down / 2, across, down, size, weight=700, fill=fill)


def title(words: str, x: float, y: float, across: float, size: float, fill: str = INK) -> Shape:
    """One line that starts at `x`, whose middle is at height `y`."""
    return text_box(words, x, y - 0.625 * size, across, 1.25 * size, size, anchor="start", weight=900, fill=fill)


def prose(words: str, x: float, y: float, across: float, down: float, size: float) -> Shape:
    return text_box(words, x, y, across, down, size, anchor="start", from_top=True, fill=INK)


def glossary(
    terms: Mapping[str, str], x: float, y: float, across: float, step: float, indent: float, fill: str
) -> Shape:
    """Each term with its meaning beside it, in a row that is `step` down."""
    size = min(2.8, step / 1.25)
    rows = (
        group(
            title(term, 0, 0.61 * size, indent - 1, size, fill),
            prose(meaning, indent, 0, across - indent, step, size),
            y=step * n,
        )
        for n, (term, meaning) in enumerate(terms.items())
    )
    return group(*rows, x=x, y=y)


def band(outline: Outline, down: float, colour: str) -> Shape:
    """Across the top of a rectangle, and out into its bleed."""
    left, top = -outline.across / 2 - BLEED, -outline.down / 2 - BLEED
    return rect(left, top, -2 * left, down + BLEED, fill=colour)


def portrait(figure: Listing, x: float, y: float, size: float, colour: str) -> Shape:
    """As on the screen, a unit is light on its colour, and a building is in a white house."""
    name = figure.row.name
    if figure.kind.is_building:
        shapes = path(HOUSE, fill=WHITE, stroke=colour, width=2.4), emblem(name, 0, 1, 27, colour)
    else:
        shapes = circle(0, 0, 21, fill=colour), emblem(name, 0, 0, 28, WHITE)
    return group(*shapes, x=x, y=y, scale=size / 42)

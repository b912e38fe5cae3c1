"""The columns of the data tables, and the forms in which the rules read them."""

from enum import IntEnum, auto
from typing import Annotated, Final

from pydantic import AfterValidator

from playbench.kit import NOTHING, Row, Settings, setting

from .effects import checked_effects
from .hexes import LONGEST_RANGE

MOST_FACTIONS: Final = 6
MOST_UNITS: Final = 36
MOST_BUILDINGS: Final = 26
MOST_KINDS: Final = MOST_UNITS + MOST_BUILDINGS
"""A set of kinds, or of technologies, is the bits of one number."""
MOST_TECHNOLOGIES: Final = 62
MOST_MISSIONS: Final = 100
MOST_FIGURES_A_FACTION: Final = 128
MOST_RANKS: Final = 3

Effects = Annotated[str, AfterValidator(checked_effects)]


class Terrain(IntEnum):
    VOID = 0
    PLAINS = auto()
    FOREST = auto()
    RIVER = auto()
    NEXUS = auto()
    BASE = auto()


class Currency(IntEnum):
    STONES = 0
    MERIT = auto()
    """The faction's own: mission points, genetic material or lore."""


class Goal(IntEnum):
    KILL = 0
    SHOOT = auto()
    RAZE = auto()
    EXPLORE = auto()
    MINE = auto()
    PLAINS = auto()
    FORESTS = auto()
    RIVERS = auto()
    INNER_RING = auto()
    NEXUS = auto()
    INVADE = auto()
    ARMY = auto()
    BUILDINGS = auto()
    TECHNOLOGIES = auto()


class Faction(Row):
    title: str = setting(..., "Its full name.")
    step: str = setting(..., "What it calls the last step of its turn.")
    merit: str = setting("", "What it calls its own currency. Blank for none.")
    merit_tokens: int = setting(0, "The most of that currency that it can hold.", 0, 1000)
    merit_per_kill: int = setting(0, "Merit for each enemy unit that it destroys.", 0, 10)
    merit_per_harvest: int = setting(0, "Merit for each hex that it harvests.", 0, 10)
    hexes_per_merit: int = setting(0, "Hexes that it must hold alone for each merit a turn. With 0, none.", 0, 20)
    missions_pay: Currency = setting(Currency.MERIT, "What its missions earn.")
    advances_cost: Currency = setting(Currency.STONES, "What its technologies cost.")
    rank_tokens: int = setting(0, "Promotions that its units can hold at once.", 0, 100)
    supply_tokens: int = setting(0, "The most supply that it can hold.", 0, 100)
    cloud_tokens: int = setting(0, "Clouds that it can have on the board.", 0, 30)
    hoard_for_two: int = setting(0, "Stones that its base holds at the start, with two players.", 0, 50)
    hoard_for_three: int = setting(0, "The same with three.", 0, 50)
    hoard_for_four: int = setting(0, "The same with four.", 0, 50)

    def hoard(self, players: int) -> int:
        return self.hoard_for_two if players == 2 else self.hoard_for_three if players == 3 else self.hoard_for_four


class Building(Row):
    faction: str = setting(..., "Whose it is.")
    count: int = setting(..., "Figures of it in the box.", 0, MOST_FIGURES_A_FACTION)
    cost: int = setting(..., "In stones. A faction's first building is its main one, and is never bought.", 0, 50)
    range: int = setting(0, "How many hexes away it can shoot.", 0, LONGEST_RANGE)
    initiative: int = setting(0, "The higher strikes first in an assault.", 0, 9)
    attack: int = setting(0, "The roll that it needs to hit. With 0 it never attacks.", 0, 9)
    defence: int = setting(..., "Hits that destroy it.", 1, 20)
    needs: str = setting("", "A building or a technology that its faction must have first.")
    specials: Effects = setting("", "Effects, such as: armour 1; stealth.")


class Unit(Building):
    cost: int = setting(..., "In stones.", 1, 50)
    movement: int = setting(..., "Hexes that it can move.", 1, 6)


class Technology(Row):
    faction: str = setting(..., "Whose it is.")
    cost: int = setting(..., "In the currency that the faction's advances cost.", 0, 100)
    needs: str = setting("", "A building or a technology that its faction must have first.")
    applies_to: str = setting(..., "Units or buildings by name, with ; between them, or: all units, all buildings.")
    effects: Effects = setting(..., "What they gain, such as: aim 1; range 1.")


class Mission(Row):
    faction: str = setting(..., "Whose deck it is in.")
    goal: Goal = setting(..., "What is counted.")
    amount: int = setting(..., "How many are needed.", 1, 100)
    reward: int = setting(..., "In the currency that the faction's missions pay.", 0, 50)


class Tile(Row):
    """Its name gives its hexes in order: P for plains, F for forest and R for river."""

    count: int = setting(..., "Tiles of it. Each ring takes six tiles, of as many hexes as the ring's number.", 0, 6)


class Token(Row):
    count: int = setting(..., "Tokens of it. There are 36 in all.", 0, 36)
    stones: int = setting(..., "What it yields.", 0, 20)
    is_mine: bool = setting(..., "A mine stays. A deposit pays once.")


class Boost(Settings):
    technology: int
    amount: int


class Needs(Settings):
    building: int = NOTHING
    technology: int = NOTHING


class Kind(Settings):
    """A unit or a building. `traits` and `boosts` are indexed by `Trait`."""

    name: str
    faction: int
    count: int
    attack: int
    is_building: bool
    is_main: bool
    needs: Needs
    traits: tuple[int, ...]
    boosts: tuple[tuple[Boost, ...], ...]


class Advance(Settings):
    """A technology. `kinds` is the set that it applies to, and `gains` is indexed by `Trait`."""

    faction: int
    cost: int
    needs: Needs
    kinds: int
    gains: tuple[int, ...]


class Roster(Settings):
    """What belongs to one faction, as positions in `kinds`, `technologies` and `missions`."""

    main: int
    units: tuple[int, ...]
    buildings: tuple[int, ...]
    technologies: tuple[int, ...]
    missions: tuple[int, ...]

"""The columns of the data tables, and the forms in which the rules read them."""

from enum import IntEnum
from typing import Final

from playbench.kit import NOTHING, Row, Settings, setting

MOST_SPACES: Final = 100
MOST_TILES: Final = 100
MOST_CARDS: Final = 120
MOST_ANIMALS: Final = 12
MOST_PLANTS: Final = 6
MOST_TILE_KINDS: Final = MOST_ANIMALS + 3 * MOST_PLANTS + 1
MOST_GOODS: Final = 2 + MOST_PLANTS + 2
"""Those of animals, the plants, mushrooms and equipment."""
MOST_CARD_KINDS: Final = 12
MOST_WEAPONS: Final = 12
MOST_CARRIED: Final = 8
MOST_CHARACTERS: Final = 20
HIGHEST_PRICE: Final = 20
LARGEST_OFFER: Final = 8
"""Of each sort of thing, on each side."""

STEP: Final = 2
"""Movement is counted in half steps."""

MEAT: Final = 0
HIDE: Final = 1
"""Small game takes the place of meat, and large game that of hide."""
FIRST_PLANT: Final = 2


class Role(IntEnum):
    HUNTER = 0
    GATHERER = 1


class Track(IntEnum):
    """In the same order as the roles that score on them."""

    HUNT = 0
    GATHER = 1


class Animal(Row):
    count: int = setting(..., "Tiles of it in the stack.", 0, MOST_TILES)
    to_hit: int = setting(..., "What 3d6 plus the weapon's bonus must reach.", 0, 30)
    life: int = setting(..., "Damage that kills it.", 1, 20)
    meat: int = setting(..., "Units of meat that it sells for.", 0, 20)
    hide: int = setting(..., "Units of hide that it sells for.", 0, 20)
    deadly: bool = setting(False, "It strikes back at hunters, and is shown to everyone when found.")
    attacks_gatherers: bool = setting(False, "A gatherer who finds it must roll to survive.")
    small: bool = setting(False, "It can be poached, and is one unit of small game.")
    large_game: int = setting(1, "Units of large game that it sells for, unless it is small.", 0, 20)


class Plant(Row):
    ones: int = setting(..., "Tiles of it that are worth one unit.", 0, MOST_TILES)
    twos: int = setting(..., "Tiles of it that are worth two units.", 0, MOST_TILES)
    threes: int = setting(..., "Tiles of it that are worth three units.", 0, MOST_TILES)


class Card(Row):
    count: int = setting(..., "Cards of it in the deck.", 0, MOST_CARDS)
    carrier: Role = setting(..., "Which character carries it.")
    uses: int = setting(0, "Attacks that use it up. With 0, or as a launcher, it never wears out.", 0, 20)
    own_shots: int = setting(0, "Attacks that a launcher can make with no ammunition.", 0, 20)
    holds_plants: bool = setting(False, "It holds one more kind of plant, like the pouch.")
    steps: int = setting(0, "Steps that it adds to its carrier's turn, like boots.", 0, 5)
    price: int = setting(0, "Points that it costs, if equipment.pricing is by_card.", 0, HIGHEST_PRICE)


class Weapon(Row):
    card: str = setting("", "The card that it uses. Blank for none.")
    launcher: str = setting("", "A second card that it needs, such as the bow. Blank for none.")
    bonus: int = setting(..., "Added to the roll to hit.", -20, 20)
    damage: int = setting(..., "Dealt by a hit.", 0, 20)
    range: int = setting(0, "How many spaces away it can attack, in safety.", 0, 5)


class Character(Row):
    """Ours: the designer's roadmap asks for characters, and describes none."""

    title: str = setting("", "What it is known as.")
    role: Role = setting(..., "Whether it is a hunter or a gatherer.")
    steps: int = setting(0, "More steps in a turn.", -5, 5)
    looks: int = setting(0, "More looks in a turn.", -5, 5)
    aim: int = setting(0, "Added to a hunter's roll to hit.", -10, 10)
    damage: int = setting(0, "Added to the damage of a hunter's hit.", -5, 5)
    guard: int = setting(0, "Added to its roll to survive.", -16, 16)
    kinds: int = setting(0, "More kinds of plant that a gatherer carries with no pouch.", 0, MOST_PLANTS)
    haggling: int = setting(0, "More points for each tile that it sells.", -1, 10)
    start: int = setting(0, "Points that its track starts with.", 0, 20)

    def damage_with(self, weapon: Weapon) -> int:
        """Its flaw never makes a weapon harmless."""
        return max(min(1, weapon.damage), weapon.damage + self.damage)


class TileKind(Settings):
    """An animal, or some units of a plant."""

    name: str
    count: int
    plant: int = NOTHING
    units: int = 0
    to_hit: int = 0
    life: int = 0
    meat: int = 0
    hide: int = 0
    deadly: bool = False
    attacks_gatherers: bool = False
    small: bool = False
    poisonous: bool = False

    @property
    def is_animal(self) -> bool:
        return self.plant == NOTHING

    def units_of(self, good: int) -> int:
        if self.is_animal:
            return self.meat if good == MEAT else self.hide if good == HIDE else 0
        return self.units if good == self.plant else 0


class WeaponCards(Settings):
    """The cards that a weapon needs, as rows of the cards table."""

    card: int
    launcher: int

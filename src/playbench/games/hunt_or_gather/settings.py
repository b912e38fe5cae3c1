"""Hunt or Gather's settings, grouped by mechanic. The defaults are the thirteenth playtest."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from playbench.games.hunt_or_gather.tables import (
    FIRST_PLANT,
    HIGHEST_PRICE,
    LARGEST_OFFER,
    MOST_ANIMALS,
    MOST_CARD_KINDS,
    MOST_CARDS,
    MOST_CARRIED,
    MOST_PLANTS,
    MOST_SPACES,
    MOST_TILES,
    MOST_WEAPONS,
    Animal,
    Card,
    Plant,
    Role,
    TileKind,
    Weapon,
    WeaponCards,
)
from playbench.kit import NOTHING, Grid, Settings, setting, square_grid, table


class Board(Settings):
    columns: int = setting(10, "Spaces across.", 1, 26)
    rows: int = setting(7, "Spaces down.", 1, 26)
    village_column: int = setting(5, "The village's column, counted from 1.", 1, 26)
    village_row: int = setting(4, "The village's row, counted from 1.", 1, 26)


class Movement(Settings):
    steps: int = setting(4, "Spaces that a character may move in a turn.", 1, 20)
    looks: int = setting(2, "Tiles that a character may look at in a turn.", 1, 10)
    own_claims_free: bool = setting(True, "Entering a space that you have claimed costs no step.")
    flee: int = setting(2, "Spaces that an animal runs after surviving an attack.", 0, 10)


class Equipment(Settings):
    price: int = setting(3, "Points that a face-up card costs.", 0, HIGHEST_PRICE)
    for_sale: int = setting(5, "Cards that lie face up.", 0, 10)
    flush_at: int = setting(4, "This many alike replace the whole row. With 0 it is never replaced.", 0, 10)
    carry: int = setting(3, "Cards that each character may carry.", 1, MOST_CARRIED)
    drawn: int = setting(5, "Cards that each player draws at the start.", 0, 10)
    kept: int = setting(2, "How many of those they keep.", 0, MOST_CARRIED)


class Danger(Settings):
    survive_on: int = setting(11, "The roll of 3d6 that survives a deadly animal.", 3, 19)
    gatherers_die: bool = setting(True, "Some animals attack gatherers who find them.")
    hunter_keeps_animals: bool = setting(True, "A hunter who dies keeps the animals carried.")


class Gathering(Settings):
    kinds: int = setting(1, "Kinds of plant that a gatherer carries with no pouch.", 1, MOST_PLANTS)
    swapping: bool = setting(True, "A gatherer may secretly swap a carried tile for a plant.")
    pouches_wear_out: bool = setting(True, "A pouch is discarded when the kind that it held is sold out.")


class Trading(Settings):
    allowed: bool = setting(True, "A player may make one offer a turn to a player on the same space.")


class Ending(Settings):
    idle_rounds: int = setting(5, "Rounds with no tile drawn that bring on the end.", 1, 50)
    territory_bonus: int = setting(5, "Points for the largest connected group of claims.", 0, 100)
    prediction_bonus: int = setting(5, "Points for predicting the track with the highest marker.", 0, 100)


class HuntSettings(Settings):
    board: Board = Board()
    movement: Movement = Movement()
    equipment: Equipment = Equipment()
    danger: Danger = Danger()
    gathering: Gathering = Gathering()
    trading: Trading = Trading()
    ending: Ending = Ending()
    animals: tuple[Animal, ...] = table("The animal tiles.", MOST_ANIMALS)
    plants: tuple[Plant, ...] = table("The plant tiles. Each plant is a good in the market.", MOST_PLANTS)
    cards: tuple[Card, ...] = table("The equipment deck.", MOST_CARD_KINDS)
    weapons: tuple[Weapon, ...] = table("The ways to attack.", MOST_WEAPONS)

    @cached_property
    def grid(self) -> Grid:
        return square_grid(self.board.columns, self.board.rows)

    @cached_property
    def village(self) -> int:
        return (self.board.village_row - 1) * self.board.columns + self.board.village_column - 1

    @cached_property
    def goods(self) -> tuple[str, ...]:
        return ("meat", "hide", *(plant.name for plant in self.plants))

    @cached_property
    def tile_kinds(self) -> tuple[TileKind, ...]:
        """The animals first, so that an animal's row is also its kind of tile."""
        animals = (TileKind(**dict(animal)) for animal in self.animals)
        plants = (
            TileKind(name=f"{units} {plant.name}", count=count, plant=good, units=units)
            for good, plant in enumerate(self.plants, start=FIRST_PLANT)
            for units, count in enumerate((plant.ones, plant.twos, plant.threes), start=1)
        )
        return (*animals, *plants)

    @cached_property
    def all_tiles(self) -> tuple[int, ...]:
        return tuple(tile for tile, kind in enumerate(self.tile_kinds) for _ in range(kind.count))

    @cached_property
    def all_cards(self) -> tuple[int, ...]:
        return tuple(card for card, kind in enumerate(self.cards) for _ in range(kind.count))

    @cached_property
    def weapon_cards(self) -> tuple[WeaponCards, ...]:
        rows = {card.name.casefold(): row for row, card in enumerate(self.cards)} | {"": NOTHING}
        return tuple(
            WeaponCards(card=rows[weapon.card.casefold()], launcher=rows[weapon.launcher.casefold()])
            for weapon in self.weapons
        )

    @cached_property
    def largest_offer(self) -> int:
        """For the rulebook, which can read only the settings."""
        return LARGEST_OFFER

    @cached_property
    def ways_to_roll(self) -> tuple[int, ...]:
        """Of the 216 rolls of 3d6, how many reach each number from 0 to 19."""
        sums = [sum(dice) for dice in product(range(1, 7), repeat=3)]
        return tuple(sum(total >= needed for total in sums) for needed in range(20))

    def chance_of_rolling(self, needed: int) -> float:
        return self.ways_to_roll[max(0, min(19, needed))] / 216

    def problems(self, players: int) -> Iterator[str]:
        board, equipment = self.board, self.equipment
        if not 2 <= board.columns * board.rows <= MOST_SPACES:
            yield f"the board has {board.columns * board.rows} spaces, and must have 2 to {MOST_SPACES}."
        if board.village_column > board.columns or board.village_row > board.rows:
            yield "the village lies off the board. Change board.village_column or board.village_row."
        if not 1 <= len(self.all_tiles) <= MOST_TILES:
            yield f"the stack has {len(self.all_tiles)} tiles, and must have 1 to {MOST_TILES}."
        if len(self.all_cards) > MOST_CARDS:
            yield f"the deck has {len(self.all_cards)} cards, and the most is {MOST_CARDS}."
        if len(self.all_cards) < players * equipment.drawn:
            yield f"{players} players draw {players * equipment.drawn} cards, but the deck has {len(self.all_cards)}."
        if equipment.kept > equipment.drawn:
            yield f"players cannot keep {equipment.kept} cards out of {equipment.drawn}."
        yield from self._table_problems()

    def _table_problems(self) -> Iterator[str]:
        cards = {card.name.casefold(): card for card in self.cards}
        for weapon in self.weapons:
            for needed in filter(None, (weapon.card, weapon.launcher)):
                if needed.casefold() not in cards or cards[needed.casefold()].carrier != Role.HUNTER:
                    yield f"the weapon {weapon.name!r} needs {needed!r}, which is not a hunter's card."
            if weapon.launcher and weapon.card.casefold() in ("", weapon.launcher.casefold()):
                yield f"the weapon {weapon.name!r} has a launcher, so it needs a different card to launch."
        for card in self.cards:
            if card.holds_plants and card.carrier != Role.GATHERER:
                yield f"the card {card.name!r} holds plants, so the gatherer must carry it."
        for animal in self.animals:
            if animal.attacks_gatherers and not animal.deadly:
                yield f"{animal.name!r} attacks gatherers, so it must be deadly. Change attacks_gatherers too."
        names = [*self.goods, *(kind.name for kind in self.tile_kinds), *cards]
        for name in names:
            if sum(other.casefold() == name.casefold() for other in names) > 1:
                yield f"two things are called {name!r}, so a move could not say which it means."

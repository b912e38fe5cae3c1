"""Hunt or Gather's settings, and what the rules work out from them once."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from playbench.kit import NOTHING, Grid, Settings, hex_grid, setting, square_grid, table

from . import contradictions
from .character_texts import skill_and_flaw
from .mechanics import (
    AnimalGoods,
    Board,
    Danger,
    Ending,
    Equipment,
    Gathering,
    Movement,
    Pricing,
    Selling,
    Shape,
    Taking,
    Trading,
)
from .tables import (
    FIRST_PLANT,
    LARGEST_OFFER,
    MOST_ANIMALS,
    MOST_CARD_KINDS,
    MOST_CARDS,
    MOST_CHARACTERS,
    MOST_PLANTS,
    MOST_WEAPONS,
    STEP,
    Animal,
    Card,
    Character,
    Plant,
    Role,
    TileKind,
    Weapon,
    WeaponCards,
)


class HuntSettings(Settings):
    board: Board = Board()
    movement: Movement = Movement()
    equipment: Equipment = Equipment()
    danger: Danger = Danger()
    gathering: Gathering = Gathering()
    taking: Taking = Taking()
    selling: Selling = Selling()
    trading: Trading = Trading()
    ending: Ending = Ending()
    head_start: int = setting(0, "Points that each seat starts ahead of the one before, over both tracks.", 0, 20)
    most_head_start: int = setting(
        0, "The most that the last seat gets, with the rest spread evenly. 0 is no limit.", 0, 80
    )
    with_characters: bool = setting(False, "Each player is dealt a hunter and a gatherer from the characters.")
    recall: float = setting(1.0, "The chance, each round, that a bot or a memory aid keeps a face-down tile.", 0.0, 1.0)
    animals: tuple[Animal, ...] = table("The animal tiles.", MOST_ANIMALS)
    plants: tuple[Plant, ...] = table("The plant tiles. Each plant is a good in the market.", MOST_PLANTS)
    cards: tuple[Card, ...] = table("The equipment deck.", MOST_CARD_KINDS)
    weapons: tuple[Weapon, ...] = table("The ways to attack.", MOST_WEAPONS)
    characters: tuple[Character, ...] = table("Each has a skill and a flaw. They are ours.", MOST_CHARACTERS)

    @cached_property
    def head_starts(self) -> tuple[tuple[int, ...], ...]:
        """By the number of players, and then by seat."""

        def spread(rivals: int) -> tuple[int, ...]:
            last = min(self.head_start * rivals, self.most_head_start or self.head_start * rivals)
            return tuple(round(last * seat / max(1, rivals)) for seat in range(rivals + 1))

        return tuple(spread(players - 1) for players in range(6))

    @cached_property
    def grid(self) -> Grid:
        return (hex_grid if self.board.shape == Shape.HEX else square_grid)(self.board.columns, self.board.rows)

    @cached_property
    def village(self) -> int:
        return (self.board.village_row - 1) * self.board.columns + self.board.village_column - 1

    @cached_property
    def claim_cost(self) -> int:
        """The half steps that it takes to enter a space that one has claimed."""
        return 0 if self.movement.own_claims_free else 1 if self.movement.own_claims_half else STEP

    @cached_property
    def carry_limit(self) -> int:
        return self.equipment.carry or MOST_CARDS

    @cached_property
    def recall_in_thousand(self) -> int:
        return round(1000 * self.recall)

    @cached_property
    def is_swap_secret(self) -> bool:
        """Otherwise others can tell a swap from a tile left behind, though not what was swapped."""
        return not (self.gathering.swap_is_taking or self.taking.left_tiles_shown)

    @cached_property
    def goods(self) -> tuple[str, ...]:
        """Those of animals, then each kind of plant, then equipment if the market prices it."""
        is_by_size = self.selling.animals_as == AnimalGoods.SMALL_AND_LARGE_GAME
        return (
            *(("small game", "large game") if is_by_size else ("meat", "hide")),
            *(plant.name for plant in self.plants),
            *["mushrooms"] * (self.gathering.mushrooms > 0),
            *["equipment"] * (self.equipment.pricing == Pricing.MARKET),
        )

    @cached_property
    def plant_kinds(self) -> int:
        return len(self.plants) + (self.gathering.mushrooms > 0)

    @cached_property
    def mushroom_good(self) -> int:
        return FIRST_PLANT + len(self.plants) if self.gathering.mushrooms else NOTHING

    @cached_property
    def equipment_good(self) -> int:
        return FIRST_PLANT + self.plant_kinds if self.equipment.pricing == Pricing.MARKET else NOTHING

    @cached_property
    def market_goods(self) -> tuple[int, ...]:
        return tuple(good for good in range(len(self.goods)) if good != self.mushroom_good)

    @cached_property
    def tile_kinds(self) -> tuple[TileKind, ...]:
        """The animals first, so that an animal's row is also its kind of tile."""
        plants = (
            TileKind(name=f"{units} {plant.name}", count=count, plant=good, units=units)
            for good, plant in enumerate(self.plants, start=FIRST_PLANT)
            for units, count in enumerate((plant.ones, plant.twos, plant.threes), start=1)
        )
        mushroom = TileKind(name="mushroom", count=self.gathering.mushrooms, plant=self.mushroom_good, poisonous=True)
        return (*map(self._animal_tile, self.animals), *plants, *[mushroom] * (mushroom.count > 0))

    def _animal_tile(self, animal: Animal) -> TileKind:
        cells = {column: value for column, value in animal if column != "large_game"}
        if self.selling.animals_as == AnimalGoods.SMALL_AND_LARGE_GAME:
            cells |= {"meat": int(animal.small), "hide": 0 if animal.small else animal.large_game}
        return TileKind(**cells)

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
    def cast(self) -> tuple[Character, ...]:
        """First a nameless one with no skill or flaw, who stands in where there are no characters."""
        return (Character(name="nobody", role=Role.HUNTER), *self.characters)

    @cached_property
    def character_texts(self) -> dict[str, tuple[str, str]]:
        """Each one's skill and flaw, by name. The rulebook can read only the settings."""
        return {one.name: skill_and_flaw(one) for one in self.characters}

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

    def last_round(self, players: int) -> int:
        """On the round track."""
        if players > 3:
            return self.ending.rounds_for_more
        return self.ending.rounds_for_three if players == 3 else self.ending.rounds_for_two

    def price_in_round(self, round_number: int, players: int) -> int:
        """Of a card, unless the market sets it."""
        equipment = self.equipment
        match equipment.pricing:
            case Pricing.BY_ROUND:
                return equipment.prices_by_round[min(round_number, len(equipment.prices_by_round)) - 1]
            case Pricing.RISE_AND_FALL:
                span = max(1, self.last_round(players) - 1)
                climbed = max(0, span - abs(2 * (round_number - 1) - span))
                return equipment.price + (2 * (equipment.peak_price - equipment.price) * climbed + span) // (2 * span)
            case Pricing.ONE_FREE | Pricing.TILE_FOR_CARD:
                return 0
        return equipment.price

    def problems(self, players: int) -> Iterator[str]:
        yield from contradictions.in_settings(self, players)

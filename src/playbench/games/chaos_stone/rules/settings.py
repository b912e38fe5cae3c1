"""Chaos Stone's settings, and its tables resolved from names into numbers."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from playbench.kit import NOTHING, BadCell, Row, Settings, setting, table

from . import cards, hexes, validation
from .effects import Trait, parse_effects
from .tables import (
    MOST_BUILDINGS,
    MOST_FACTIONS,
    MOST_MISSIONS,
    MOST_RANKS,
    MOST_TECHNOLOGIES,
    MOST_UNITS,
    Advance,
    Boost,
    Building,
    Faction,
    Kind,
    Mission,
    Needs,
    Roster,
    Technology,
    Tile,
    Token,
    Unit,
)
from .validation import ANY, LETTERS, plain, targets_of


class Victory(Settings):
    points: int = setting(30, "Points that win.", 1, 100)
    round_limit: int = setting(0, "Rounds after which the most points win. With 0, three times the points.", 0, 300)


class Economy(Settings):
    first_stones: int = setting(10, "Stones that the first player starts with.", 0, 100)
    later_stones: int = setting(3, "How many more each later player starts with than the one before.", 0, 20)
    stone_counters: int = setting(100, "Stones in the box. Each player may hold an equal share.", 4, 1000)
    nexus_stones: int = setting(1, "Stones that the Nexus yields.", 0, 20)
    forest_harvest: int = setting(1, "Stones from harvesting a forest with no mine.", 0, 10)
    link_distance: int = setting(2, "Hexes across which channelling buildings link.", 1, 8)


class SideGames(Settings):
    missions_held: int = setting(3, "The most missions that a player may keep.", 1, 9)
    promotion_cost: int = setting(4, "Merit that a promotion costs.", 0, 50)
    highest_rank: int = setting(2, "Promotions that one unit can have. Each gives +1 to hit.", 0, MOST_RANKS)
    overcharge_cost: int = setting(1, "Stones burnt to overcharge the units on one hex.", 0, 20)
    cloud_attack: int = setting(5, "The roll that a cloud needs to hit each enemy unit in it.", 2, 6)


def _row_of(name: str, rows: Sequence[Row]) -> int:
    return next((number for number, row in enumerate(rows) if plain(row.name) == plain(name)), NOTHING)


class ChaosSettings(Settings):
    lineup: tuple[str, ...] = setting((), "The faction in each seat. For `any`, or a seat not listed, one is dealt.")
    victory: Victory = Victory()
    economy: Economy = Economy()
    side_games: SideGames = SideGames()
    factions: tuple[Faction, ...] = table("The factions, and what their side games use.", MOST_FACTIONS)
    units: tuple[Unit, ...] = table("Every faction's units.", MOST_UNITS)
    buildings: tuple[Building, ...] = table("Every faction's buildings, its main one first.", MOST_BUILDINGS)
    technologies: tuple[Technology, ...] = table("Research, evolutions and rituals.", MOST_TECHNOLOGIES)
    missions: tuple[Mission, ...] = table("The secret mission cards.", MOST_MISSIONS)
    tiles: tuple[Tile, ...] = table("The terrain tiles.", 18)
    tokens: tuple[Token, ...] = table("The exploration tokens.", 36)

    @cached_property
    def last_round(self) -> int:
        return self.victory.round_limit or 3 * self.victory.points

    @cached_property
    def hex_names(self) -> tuple[str, ...]:
        return hexes.NAMES

    @cached_property
    def seated(self) -> tuple[int, ...]:
        """`lineup` as rows of `factions`, with NOTHING for `any`."""
        return tuple(_row_of(name, self.factions) for name in self.lineup)

    @cached_property
    def tile_terrains(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(LETTERS[letter] for letter in tile.name.upper()) for tile in self.tiles for _ in range(tile.count)
        )

    @cached_property
    def all_tokens(self) -> tuple[int, ...]:
        return tuple(number for number, token in enumerate(self.tokens) for _ in range(token.count))

    @cached_property
    def all_missions(self) -> tuple[int, ...]:
        return tuple(range(len(self.missions)))

    @cached_property
    def mission_factions(self) -> tuple[int, ...]:
        return tuple(_row_of(mission.faction, self.factions) for mission in self.missions)

    def _needs(self, name: str) -> Needs:
        building = _row_of(name, self.buildings)
        kind = NOTHING if building == NOTHING else len(self.units) + building
        return Needs(building=kind, technology=_row_of(name, self.technologies))

    @cached_property
    def advances(self) -> tuple[Advance, ...]:
        figures = (*self.units, *self.buildings)
        return tuple(
            Advance(
                faction=_row_of(row.faction, self.factions),
                cost=row.cost,
                needs=self._needs(row.needs),
                kinds=sum(1 << figures.index(target) for target in targets_of(row, figures)),
                gains=tuple(parse_effects(row.effects).get(trait, 0) for trait in Trait),
            )
            for row in self.technologies
        )

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The units first, so that a unit's row is also its kind."""
        return tuple(self._kind(number, row) for number, row in enumerate((*self.units, *self.buildings)))

    def _kind(self, number: int, row: Building) -> Kind:
        columns = {Trait.COST: row.cost, Trait.RANGE: row.range, Trait.INITIATIVE: row.initiative}
        columns |= {Trait.DEFENCE: row.defence, Trait.MOVEMENT: row.movement if isinstance(row, Unit) else 0}
        specials = parse_effects(row.specials)
        helping = [(at, advance) for at, advance in enumerate(self.advances) if hexes.has(advance.kinds, number)]
        return Kind(
            name=row.name,
            faction=_row_of(row.faction, self.factions),
            count=row.count,
            attack=row.attack,
            is_building=not isinstance(row, Unit),
            is_main=row is next(other for other in self.buildings if plain(other.faction) == plain(row.faction)),
            needs=self._needs(row.needs),
            traits=tuple(columns.get(trait, 0) + specials.get(trait, 0) for trait in Trait),
            boosts=tuple(
                tuple(Boost(technology=at, amount=one.gains[trait]) for at, one in helping if one.gains[trait])
                for trait in Trait
            ),
        )

    @cached_property
    def rosters(self) -> tuple[Roster, ...]:
        return tuple(self._roster(faction) for faction in range(len(self.factions)))

    def _roster(self, faction: int) -> Roster:
        own = [number for number, kind in enumerate(self.kinds) if kind.faction == faction]
        main, *buildings = (number for number in own if self.kinds[number].is_building)
        return Roster(
            main=main,
            units=tuple(number for number in own if not self.kinds[number].is_building),
            buildings=tuple(buildings),
            technologies=tuple(number for number, row in enumerate(self.advances) if row.faction == faction),
            missions=tuple(number for number, owner in enumerate(self.mission_factions) if owner == faction),
        )

    @cached_property
    def card_texts(self) -> dict[str, str]:
        """What each unit, building and technology does, by name. The rulebook can read only the settings."""
        specials = {row.name: cards.specials_text(row) for row in (*self.units, *self.buildings)}
        return specials | {row.name: cards.technology_text(row) for row in self.technologies}

    @cached_property
    def technology_prices(self) -> tuple[str, ...]:
        payers = [(self.factions[advance.faction], advance.cost) for advance in self.advances]
        return tuple(cards.price_text(faction, faction.advances_cost, cost) for faction, cost in payers)

    @cached_property
    def mission_texts(self) -> tuple[tuple[str, str], ...]:
        """Each one's goal and reward."""
        return tuple((cards.goal_text(row), cards.reward_text(self, at)) for at, row in enumerate(self.missions))

    def bad_cells(self) -> Iterator[BadCell]:
        yield from validation.check_board(self.tiles, self.tokens)
        yield from validation.check_factions(
            self.factions, self.units, self.buildings, self.technologies, self.missions
        )

    def problems(self, players: int) -> Iterator[str]:
        if not (self.tiles and self.tokens):
            yield "the board needs tiles and tokens."
        if len(self.factions) < players:
            yield f"{players} players need {players} factions, but there are {len(self.factions)}."
        if len(self.lineup) > players:
            yield f"lineup names {len(self.lineup)} seats, but there are {players}."
        for name, faction in zip(self.lineup, self.seated, strict=True):
            if faction == NOTHING and plain(name) != ANY:
                yield f"lineup has {name[:40]!r}. Choose from: {', '.join(row.name for row in self.factions)}, {ANY}."
            if faction != NOTHING and self.seated.count(faction) > 1:
                yield f"only one seat can play {self.factions[faction].name}."

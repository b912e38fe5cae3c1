"""Hamlet: place workers, one to a place, gather goods, raise buildings and feed everyone."""

from enum import IntEnum
from functools import cached_property
from typing import Annotated

from playbench import kit
from playbench.kit import NOBODY, Hidden, Public, Seat, filled, per_seat, piles, points, setting, up_to

Building = Annotated[int, kit.Named("buildings", 12), kit.Piece("tiles")]
Good = IntEnum("Good", "NONE WOOD STONE GRAIN", start=0)
Bonus = IntEnum("Bonus", "NONE PER_BUILDING PER_WORKER", start=0)
Place = IntEnum("Place", "FOREST COPSE QUARRY FIELD MARKET INN GREEN COMMON", start=0)
GOODS = (1, 1, 2, 3)  # what piles up on the first four places
GROWTH = (2, 1, 1, 2)  # how much each round, for every player


class BuildingRow(kit.Row):
    count: int = setting(..., "Copies.", 0, 5)
    wood: int = setting(0, "Wood that it costs.", 0, 9)
    stone: int = setting(0, "Stone that it costs.", 0, 9)
    grain: int = setting(0, "Grain that it costs.", 0, 9)
    points: int = setting(0, "Points at the end.", 0, 20)
    makes: Good = setting(Good.NONE, "It makes one of these each harvest.")
    bonus: Bonus = setting(Bonus.NONE, "1 point more for each building, or 2 for each worker.")


class Rules(kit.Settings):
    rounds: int = setting(6, "Rounds in a game.", 1, 10)
    on_offer: int = setting(4, "Buildings in the row.", 1, 6)
    wage: int = setting(2, "Grain to hire a worker at the inn.", 0, 9)
    shame: int = setting(2, "Points lost for each worker who goes without a grain at harvest.", 0, 9)
    buildings: tuple[BuildingRow, ...] = kit.table("The buildings.", 12)

    @cached_property
    def tiles(self) -> tuple[int, ...]:
        return piles.copies(self.buildings)


class Visit(kit.Move, text="go to the {place}"):
    place: Place


class Build(kit.Move, text="build {building}"):
    building: Building


class Family(kit.Record):
    goods: list[int] = filled(4, 0)
    built: list[Building] = up_to(40)
    workers: int = 2
    at_home: int
    hungry: int


class Hamlet(kit.Game[Rules]):
    moves = (Visit, Build)

    families: Public[list[Family]] = per_seat()
    taken_by: Public[list[int]] = filled(8, NOBODY)
    heaps: Public[list[int]] = filled(4, 0)
    row: Public[list[Building]] = up_to(6)
    deck: Hidden[list[Building]] = up_to(60)
    starter: Public[Seat]

    def setup(self):
        self.deck.extend(self.settings.tiles)
        self.shuffler.shuffle(self.deck)
        for seat, family in enumerate(self.families):
            family.goods[Good.GRAIN] = 2 + seat
        self.morning()

    def morning(self):
        piles.deal(self.deck, self.row, self.settings.on_offer - len(self.row))
        for at in range(len(self.heaps)):
            self.heaps[at] += GROWTH[at] * self.seat_count
        for at in range(len(self.taken_by)):
            self.taken_by[at] = NOBODY
        for family in self.families:
            family.at_home = family.workers
        self.active = self.starter

    def legal_moves(self, seat):
        family = self.families[seat]
        can_hire = family.workers < 4 and family.goods[Good.GRAIN] >= self.settings.wage
        for place in Place:
            if place == Place.COMMON or (self.taken_by[place] == NOBODY and (place != Place.INN or can_hire)):
                yield Visit(place)
        for building in piles.kinds_in(self.row):
            cost, goods = self.settings.buildings[building], family.goods
            if goods[Good.WOOD] >= cost.wood and goods[Good.STONE] >= cost.stone and goods[Good.GRAIN] >= cost.grain:
                yield Build(building)

    def apply(self, seat, move):
        family = self.families[seat]
        match move:
            case Visit(place):
                self.taken_by[place] = seat
                if place < len(self.heaps):
                    family.goods[GOODS[place]] += self.heaps[place]
                    self.heaps[place] = 0
                elif place == Place.INN:
                    family.goods[Good.GRAIN] -= self.settings.wage
                    family.workers += 1
                elif place == Place.MARKET:
                    family.goods[Good.WOOD] += 1
                    family.goods[Good.STONE] += 1
                else:  # a grain from the common, which is never full, or from the green, with the next first turn
                    family.goods[Good.GRAIN] += 1
                    self.starter = seat if place == Place.GREEN else self.starter
            case Build(building):
                family.goods[Good.WOOD] -= self.settings.buildings[building].wood
                family.goods[Good.STONE] -= self.settings.buildings[building].stone
                family.goods[Good.GRAIN] -= self.settings.buildings[building].grain
                piles.move(building, self.row, family.built)
        family.at_home -= 1
        self.turns += 1
        for step in range(1, self.seat_count + 1):
            self.active = (seat + step) % self.seat_count
            if self.families[self.active].at_home:
                return
        self.harvest()

    def harvest(self):
        for family in self.families:
            for building in family.built:
                if self.settings.buildings[building].makes != Good.NONE:
                    family.goods[self.settings.buildings[building].makes] += 1
            fed = min(family.workers, family.goods[Good.GRAIN])
            family.goods[Good.GRAIN] -= fed
            family.hungry += family.workers - fed
        self.over = self.round == self.settings.rounds
        if not self.over:
            self.round += 1
            self.morning()

    def worth(self, family, building):
        row = self.settings.buildings[building]
        if row.bonus == Bonus.PER_BUILDING:
            return row.points + len(family.built)
        return row.points + (2 * family.workers if row.bonus == Bonus.PER_WORKER else 0)

    @points("Buildings")
    def prestige(self, seat):
        return sum(self.worth(self.families[seat], building) for building in self.families[seat].built)

    @points("Hunger")
    def hunger(self, seat):
        return -self.settings.shame * self.families[seat].hungry

    def score(self, seat):
        return self.prestige(seat) + self.hunger(seat)


class RuleOfThumb(kit.Bot[Hamlet]):
    """Feed the family, hire early, build what scores well, and otherwise take the biggest heap."""

    def choose(self, known, moves, dice):
        game, me = known.view, known.view.families[known.seat]
        is_short = me.goods[Good.GRAIN] < me.workers

        def appeal(move):
            if isinstance(move, Build):
                return game.worth(me, move.building) + 0.5
            if move.place < len(game.heaps):
                return game.heaps[move.place] * ((2 if is_short else 0.5) if move.place == Place.FIELD else 1)
            if move.place == Place.INN:
                return 5 if game.round <= 2 and me.workers < 3 else 0
            return 2 if move.place == Place.MARKET else 0.5 + 2 * is_short

        return max(moves, key=appeal)


design = kit.Design(name="hamlet", title="Hamlet", rules=Hamlet, players=(2, 4), bots={"rule-of-thumb": RuleOfThumb()})

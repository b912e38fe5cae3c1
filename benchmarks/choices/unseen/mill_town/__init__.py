"""Mill Town: buy buildings from a sliding row, and let them earn for you."""

from functools import cached_property
from typing import Annotated

from playbench.kit import (
    Design,
    Game,
    Hidden,
    Move,
    Named,
    Piece,
    Public,
    Record,
    Row,
    Settings,
    UpTo,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

SLOTS = 5
Building = Annotated[int, Piece("deck"), Named("buildings", 16)]


class BuildingRow(Row):
    count: int = setting(..., "Copies in the deck.", 0, 8)
    cost: int = setting(..., "Coins to build it.", 0, 99)
    income: int = setting(0, "Coins at the start of each of your turns.", 0, 20)
    output: int = setting(0, "Points at the start of each of your turns.", 0, 20)
    prestige: int = setting(0, "Points when it is built.", 0, 99)


class Rules(Settings):
    rounds: int = setting(12, "Turns for each player.", 4, 20)
    purse: int = setting(5, "Coins to start with.", 0, 30)
    rent: int = setting(3, "Coins that everyone gets each turn.", 0, 10)
    wage: int = setting(2, "Coins for working instead of building.", 0, 10)
    buildings: tuple[BuildingRow, ...] = table("The buildings.", 16)

    @cached_property
    def deck(self) -> tuple[int, ...]:
        return piles.copies(self.buildings)


class Build(Move, text="build from slot {slot}"):
    slot: Annotated[int, UpTo(SLOTS - 1)]


class Work(Move, text="work for wages"):
    pass


class Owner(Record):
    coins: Public[int]
    points: Public[int]
    town: Public[list[Building]] = up_to(20)


class MillTown(Game[Rules]):
    moves = (Build, Work)

    owners: list[Owner] = per_seat()
    deck: Hidden[list[Building]] = up_to(128)
    market: Public[list[Building]] = up_to(SLOTS)
    gone: Public[list[Building]] = up_to(128)

    def setup(self):
        self.deck.extend(self.settings.deck)
        self.shuffler.shuffle(self.deck)
        self.refill()
        for owner in self.owners:
            owner.coins = self.settings.purse
        self.collect(0)

    def refill(self):
        while len(self.market) < SLOTS and len(self.deck) > 0:
            self.market.append(self.deck.pop())

    def collect(self, seat):
        owner = self.owners[seat]
        owner.coins += self.settings.rent
        for building in owner.town:
            owner.coins += self.settings.buildings[building].income
            owner.points += self.settings.buildings[building].output

    def price(self, slot):
        # The two newest buildings cost a coin more.
        return self.settings.buildings[self.market[slot]].cost + slot // 3

    def legal_moves(self, seat):
        yield Work()
        for slot in range(len(self.market)):
            if self.price(slot) <= self.owners[seat].coins:
                yield Build(slot)

    def apply(self, seat, move):
        owner = self.owners[seat]
        match move:
            case Build(slot):
                owner.coins -= self.price(slot)
                building = self.market.pop(slot)
                owner.town.append(building)
                owner.points += self.settings.buildings[building].prestige
            case Work():
                owner.coins += self.settings.wage
                if len(self.market) > 0:
                    self.gone.append(self.market.pop(0))
        self.refill()
        self.over = self.turns + 1 == self.settings.rounds * self.seat_count
        self.end_turn()
        if not self.over:
            self.collect(self.active)

    def score(self, seat):
        return self.owners[seat].points + self.owners[seat].coins // 3


design = Design(name="mill-town", title="Mill Town", rules=MillTown, players=(2, 3), usual_players=2)

"""Abbey Builders: send your workers out for wood, stone and gold, and spend them on the abbey."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import (
    Design,
    Event,
    Game,
    Move,
    Named,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    per_seat,
    setting,
    table,
    up_to,
)

Space = Annotated[int, Named("spaces", 16)]


class SpaceRow(Row):
    pay_wood: int = setting(0, "Wood that a worker must bring.", 0, 50)
    pay_stone: int = setting(0, "Stone that a worker must bring.", 0, 50)
    pay_gold: int = setting(0, "Gold that a worker must bring.", 0, 50)
    wood: int = setting(0, "Wood gained.", 0, 30)
    stone: int = setting(0, "Stone gained.", 0, 30)
    gold: int = setting(0, "Gold gained.", 0, 30)
    prestige: int = setting(0, "Prestige gained.", 0, 60)


class Rules(Settings):
    years: int = setting(9, "Rounds in a game.", 1, 12)
    workers: int = setting(2, "Workers for each player.", 1, 4)
    start_wood: int = setting(2, "Wood at the start.", 0, 10)
    start_stone: int = setting(1, "Stone at the start.", 0, 10)
    start_gold: int = setting(1, "Gold at the start.", 0, 10)
    goods_per_point: int = setting(3, "Goods left at the end that make one prestige.", 1, 10)
    spaces: tuple[SpaceRow, ...] = table("The places to work. Each holds one worker a year.", 16)


class Send(Move, text="send a worker to the {space}"):
    space: Space


class Pray(Move, text="pray for one prestige"):
    pass


class Sent(Event, text="{seat} sends a worker to the {space}."):
    seat: Seat
    space: Space


class NewYear(Event, text="The workers come home, and {seat} starts the next year."):
    seat: Seat


class Builder(Record):
    wood: Public[int]
    stone: Public[int]
    gold: Public[int]
    prestige: Public[int]


class AbbeyBuilders(Game[Rules]):
    moves = (Send, Pray)

    builders: list[Builder] = per_seat()
    occupied: Public[list[Space]] = up_to(16)
    placed: Public[int]
    year: Public[int]

    def setup(self) -> None:
        for builder in self.builders:
            builder.wood = self.settings.start_wood
            builder.stone = self.settings.start_stone
            builder.gold = self.settings.start_gold

    def can_pay(self, builder: Builder, space: int) -> bool:
        row = self.settings.spaces[space]
        return builder.wood >= row.pay_wood and builder.stone >= row.pay_stone and builder.gold >= row.pay_gold

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for space in range(len(self.settings.spaces)):
            if space not in self.occupied and self.can_pay(self.builders[seat], space):
                yield Send(space)
        yield Pray()

    def apply(self, seat: int, move: Move) -> None:
        builder = self.builders[seat]
        match move:
            case Send(space):
                self.work(builder, space)
                self.announce(Sent(seat, space))
            case Pray():
                builder.prestige += 1
        self.placed += 1
        year_ends = self.placed == self.settings.workers * self.seat_count
        self.over = year_ends and self.year + 1 == self.settings.years
        self.end_turn()
        if year_ends and not self.over:
            self.new_year()

    def work(self, builder: Builder, space: int) -> None:
        row = self.settings.spaces[space]
        builder.wood += row.wood - row.pay_wood
        builder.stone += row.stone - row.pay_stone
        builder.gold += row.gold - row.pay_gold
        builder.prestige += row.prestige
        self.occupied.append(space)

    def new_year(self) -> None:
        self.year += 1
        self.placed = 0
        self.occupied.clear()
        self.active = self.year % self.seat_count
        self.announce(NewYear(self.active))

    def score(self, seat: int) -> int:
        builder = self.builders[seat]
        return builder.prestige + (builder.wood + builder.stone + builder.gold) // self.settings.goods_per_point

    def tiebreak(self, seat: int) -> int:
        return self.builders[seat].gold


design = Design(name="abbey-builders", title="Abbey Builders", rules=AbbeyBuilders, players=(2, 4), usual_players=3)

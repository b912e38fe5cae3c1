"""Prizes: each player is dealt a lot, picks one prize and adds a die. It is small enough to work out by hand."""

from functools import cached_property
from typing import Annotated

from playbench import kit
from playbench.kit import Hidden, Private, Public, per_seat, piles, setting, up_to

Lot = Annotated[int, kit.Named("lots", 4), kit.Piece("urn")]


class PrizeRow(kit.Row):
    gems: int = setting(0, "To hand over for it.", 0, 20)
    points: int = setting(..., "At the end.", 0, 99)


class LotRow(kit.Row):
    count: int = setting(..., "Copies.", 0, 4)
    points: int = setting(..., "At the end.", 0, 99)


class Rules(kit.Settings):
    prizes: tuple[PrizeRow, ...] = setting(
        tuple(PrizeRow(name=name, points=points) for name, points in (("Cup", 5), ("Bell", 4), ("St. Pin", 3))),
        "What can be picked.",
    )
    lots: tuple[LotRow, ...] = setting(
        (LotRow(name="Straw", count=2, points=0), LotRow(name="Gold", count=2, points=0)), "What is dealt."
    )

    @cached_property
    def urn(self) -> tuple[int, ...]:
        return piles.copies(self.lots)


class Pick(kit.Move, text="pick {prize}"):
    prize: Annotated[int, kit.Named("prizes", 4)]


class Guest(kit.Record):
    lot: Private[list[Lot]] = up_to(1)
    points: Public[int]
    gems: Public[int] = 5


class Prizes(kit.Game[Rules]):
    moves = (Pick,)

    guests: list[Guest] = per_seat()
    urn: Hidden[list[Lot]] = up_to(16)

    def setup(self):
        self.urn.extend(self.settings.urn)
        self.shuffler.shuffle(self.urn)
        for guest in self.guests:
            piles.deal(self.urn, guest.lot)

    def legal_moves(self, seat):
        for prize, row in enumerate(self.settings.prizes):
            if row.gems <= self.guests[seat].gems:
                yield Pick(prize)

    def apply(self, seat, move):
        match move:
            case Pick(prize):
                self.guests[seat].gems -= self.settings.prizes[prize].gems
                self.guests[seat].points = self.settings.prizes[prize].points
        self.end_turn()
        if self.turns == self.seat_count:
            for guest in self.guests:
                guest.points += self.dice.roll(1, 6) + self.settings.lots[guest.lot[0]].points
            self.over = True

    def score(self, seat):
        return self.guests[seat].points


design = kit.Design(name="prizes", title="Prizes", rules=Prizes, players=(1, 2), usual_players=2)

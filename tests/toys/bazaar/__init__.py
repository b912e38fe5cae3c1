"""Bazaar: draw a fortune each turn, and buy a ware from a row of stalls by its place there."""

from functools import cached_property
from typing import Annotated

from playbench import kit
from playbench.kit import NOTHING, Hidden, Public, UpTo, per_seat, piles, setting, up_to

Ware = Annotated[int, kit.Named("wares", 200)]
Fortune = Annotated[int, kit.Named("fortunes", 8), kit.Piece("fates")]


class WareRow(kit.Row):
    count: int = setting(..., "Copies.", 0, 9)
    price: int = setting(..., "In coins.", 0, 30)
    income: int = setting(0, "Coins each turn.", 0, 20)
    points: int = setting(0, "Points at the end.", 0, 60)
    partner: str = setting("", "A ware that it goes with.")
    bonus: int = setting(0, "Points for each pair of itself and its partner.", 0, 60)


class FortuneRow(kit.Row):
    count: int = setting(..., "Copies.", 0, 12)
    coins: int = setting(0, "Gained at once.", 0, 40)
    points: int = setting(0, "Gained at once.", 0, 40)


class Rules(kit.Settings):
    rounds: int = setting(8, "Rounds in a game.", 1, 10)
    head_start: int = setting(0, "Points that the first player begins with.", 0, 30)
    wares: tuple[WareRow, ...] = kit.table("What is for sale.", 200)
    fortunes: tuple[FortuneRow, ...] = kit.table("What fate brings.", 8)

    @cached_property
    def fates(self) -> tuple[int, ...]:
        return piles.copies(self.fortunes)

    @cached_property
    def partners(self) -> tuple[int, ...]:
        names = [ware.name for ware in self.wares]
        return tuple(names.index(ware.partner) if ware.partner else NOTHING for ware in self.wares)


class Buy(kit.Move, text="buy from stall {stall}"):
    stall: Annotated[int, UpTo(4)]


class Work(kit.Move):
    pass


class Trader(kit.Record):
    coins: int = 3
    points: int
    owned: list[Ware] = up_to(10)


class Bazaar(kit.Game[Rules]):
    moves = (Buy, Work)

    traders: Public[list[Trader]] = per_seat()
    stalls: Public[list[Ware]] = up_to(5)
    gone: Public[list[Fortune]] = up_to(96)
    fates: Hidden[list[Fortune]] = up_to(96)

    def setup(self):
        self.fates.extend(self.settings.fates)
        self.shuffler.shuffle(self.fates)
        self.traders[0].points = self.settings.head_start
        for _ in range(5):
            self.stalls.append(self.new_ware())

    def new_ware(self):
        lot = self.dice.below(sum(ware.count for ware in self.settings.wares))
        for number, ware in enumerate(self.settings.wares):
            lot -= ware.count
            if lot < 0:
                return number
        return NOTHING

    def legal_moves(self, seat):
        yield Work()
        for stall, ware in enumerate(self.stalls):
            if self.settings.wares[ware].price <= self.traders[seat].coins:
                yield Buy(stall)

    def apply(self, seat, move):
        me = self.traders[seat]
        match move:
            case Buy(stall):
                me.owned.append(self.stalls.pop(stall))
                me.coins -= self.settings.wares[me.owned[-1]].price
            case Work():
                me.coins += 2
                self.stalls.pop(0)
        self.stalls.append(self.new_ware())
        self.gone.append(self.fates.pop())
        fortune = self.settings.fortunes[self.gone[-1]]
        me.points += fortune.points
        me.coins += fortune.coins + sum(self.settings.wares[ware].income for ware in me.owned)
        self.over = self.turns + 1 == self.settings.rounds * self.seat_count
        self.end_turn()

    def score(self, seat):
        owned, total = self.traders[seat].owned, self.traders[seat].points
        for ware in owned:
            row = self.settings.wares[ware]
            total += row.points + row.bonus * owned.count(self.settings.partners[ware])
        return total


design = kit.Design(name="bazaar", title="Bazaar", rules=Bazaar, players=(2, 3))

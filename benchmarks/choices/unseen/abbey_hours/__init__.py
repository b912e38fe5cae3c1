"""Abbey Hours: send your monks to the abbey's workplaces, one monk to a place."""

from typing import Annotated

from playbench.kit import (
    Design,
    Game,
    Move,
    Named,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    per_seat,
    points,
    setting,
    table,
    up_to,
)

Place = Annotated[int, Named("spaces", 14)]


class Space(Row):
    pay_barley: int = setting(0, "Barley to hand in.", 0, 40)
    pay_wax: int = setting(0, "Wax to hand in.", 0, 40)
    pay_silver: int = setting(0, "Silver to hand in.", 0, 40)
    get_barley: int = setting(0, "Barley gained.", 0, 30)
    get_wax: int = setting(0, "Wax gained.", 0, 30)
    get_silver: int = setting(0, "Silver gained.", 0, 30)
    piety: int = setting(0, "Points gained.", 0, 60)
    bell: int = setting(0, "1 if you go first tomorrow.", 0, 1)


class Customs(Settings):
    days: int = setting(7, "Days in a game.", 2, 12)
    monks: int = setting(3, "Monks for each player.", 1, 5)
    stores: int = setting(2, "Barley, wax and silver to start with.", 0, 10)
    spaces: tuple[Space, ...] = table("Where a monk can work.", 14)


class Send(Move, text="send a monk to the {place}"):
    place: Place


class Pray(Move, text="pray in the cloister"):
    pass


class House(Record):
    barley: Public[int]
    wax: Public[int]
    silver: Public[int]
    piety: Public[int]


class AbbeyHours(Game[Customs]):
    moves = (Send, Pray)

    houses: list[House] = per_seat()
    taken: Public[list[Place]] = up_to(14)
    placed: Public[int]
    day: Public[int]
    first_tomorrow: Public[Seat]

    def setup(self):
        for house in self.houses:
            house.barley = self.settings.stores
            house.wax = self.settings.stores
            house.silver = self.settings.stores
        self.first_tomorrow = 1

    def can_pay(self, seat, place):
        house, space = self.houses[seat], self.settings.spaces[place]
        return house.barley >= space.pay_barley and house.wax >= space.pay_wax and house.silver >= space.pay_silver

    def legal_moves(self, seat):
        for place in range(len(self.settings.spaces)):
            if place not in self.taken and self.can_pay(seat, place):
                yield Send(place)
        yield Pray()

    def work(self, seat, place):
        house, space = self.houses[seat], self.settings.spaces[place]
        house.barley += space.get_barley - space.pay_barley
        house.wax += space.get_wax - space.pay_wax
        house.silver += space.get_silver - space.pay_silver
        house.piety += space.piety
        if space.bell > 0:
            self.first_tomorrow = seat
        self.taken.append(place)

    def apply(self, seat, move):
        match move:
            case Send(place):
                self.work(seat, place)
            case Pray():
                self.houses[seat].piety += 1
        self.placed += 1
        nightfall = self.placed == self.settings.monks * self.seat_count
        self.over = nightfall and self.day + 1 == self.settings.days
        self.end_turn()
        if nightfall and not self.over:
            self.day += 1
            self.placed = 0
            self.taken.clear()
            self.active = self.first_tomorrow
            self.first_tomorrow = (self.active + 1) % self.seat_count

    @points("Piety")
    def piety_points(self, seat: int) -> int:
        return self.houses[seat].piety

    @points("Stores")
    def store_points(self, seat: int) -> int:
        house = self.houses[seat]
        return (house.barley + house.wax + 2 * house.silver) // 3

    def score(self, seat):
        return self.piety_points(seat) + self.store_points(seat)


design = Design(name="abbey-hours", title="Abbey Hours", rules=AbbeyHours, players=(2, 3), usual_players=2)

"""Clockwork Fair: roll two dice to set your attractions running, and spend the takings on more."""

from collections.abc import Iterator
from enum import IntEnum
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

Upgrade = Annotated[int, Named("upgrades", 14)]


class Step(IntEnum):
    ROLLING = 0
    BUYING = 1


class UpgradeRow(Row):
    price: int = setting(..., "Pennies to buy it.", 0, 200)
    low: int = setting(2, "The lowest roll that runs it.", 2, 12)
    high: int = setting(12, "The highest roll that runs it.", 2, 12)
    income: int = setting(0, "Pennies each time it runs.", 0, 40)
    cheers: int = setting(0, "Stars each time it runs.", 0, 40)
    stars: int = setting(0, "Stars when it is bought.", 0, 80)


class Rules(Settings):
    days: int = setting(14, "Turns for each player.", 4, 20)
    purse: int = setting(3, "Pennies at the start.", 0, 20)
    wage: int = setting(3, "Pennies every turn, whatever the roll.", 0, 10)
    copies: int = setting(2, "Copies of one upgrade that a player may own.", 1, 5)
    pennies_per_star: int = setting(3, "Pennies left at the end that make a star.", 1, 10)
    upgrades: tuple[UpgradeRow, ...] = table("The catalogue of attractions.", 14)


class Keep(Move, text="keep the roll"):
    pass


class Reroll(Move, text="pay a penny to roll again"):
    pass


class Buy(Move, text="buy the {upgrade}"):
    upgrade: Upgrade


class Close(Move, text="close for the night"):
    pass


class Ran(Event, text="{seat} runs the fair on {roll}, for {pennies} in pennies and {stars:star}."):
    seat: Seat
    roll: int
    pennies: int
    stars: int


class Showman(Record):
    pennies: Public[int]
    stars: Public[int]
    owned: Public[list[Upgrade]] = up_to(20)


class ClockworkFair(Game[Rules]):
    moves = (Keep, Reroll, Buy, Close)

    showmen: list[Showman] = per_seat()
    step: Public[Step]
    roll: Public[int]

    def setup(self) -> None:
        for showman in self.showmen:
            showman.pennies = self.settings.purse
        self.roll = self.dice.roll(2, 6)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        showman = self.showmen[seat]
        if self.step == Step.ROLLING:
            yield Keep()
            if showman.pennies > 0:
                yield Reroll()
            return
        for upgrade, row in enumerate(self.settings.upgrades):
            if row.price <= showman.pennies and showman.owned.count(upgrade) < self.settings.copies:
                yield Buy(upgrade)
        yield Close()

    def apply(self, seat: int, move: Move) -> None:
        showman = self.showmen[seat]
        match move:
            case Keep():
                self.run_fair(seat)
            case Reroll():
                showman.pennies -= 1
                self.roll = self.dice.roll(2, 6)
                self.run_fair(seat)
            case Buy(upgrade):
                showman.pennies -= self.settings.upgrades[upgrade].price
                showman.stars += self.settings.upgrades[upgrade].stars
                showman.owned.append(upgrade)
                self.next_player()
            case Close():
                self.next_player()

    def run_fair(self, seat: int) -> None:
        showman = self.showmen[seat]
        pennies, stars = self.settings.wage, 0
        for upgrade in showman.owned:
            row = self.settings.upgrades[upgrade]
            if row.low <= self.roll <= row.high:
                pennies += row.income
                stars += row.cheers
        showman.pennies += pennies
        showman.stars += stars
        self.announce(Ran(seat, self.roll, pennies, stars))
        self.step = Step.BUYING

    def next_player(self) -> None:
        self.over = self.turns + 1 == self.settings.days * self.seat_count
        self.end_turn()
        self.step = Step.ROLLING
        self.roll = self.dice.roll(2, 6)

    def score(self, seat: int) -> int:
        return self.showmen[seat].stars + self.showmen[seat].pennies // self.settings.pennies_per_star


design = Design(name="clockwork-fair", title="Clockwork Fair", rules=ClockworkFair, players=(2, 3), usual_players=2)

"""Everyone rolls the same dice for the same number of rounds. It is symmetric until a setting says not."""

from collections.abc import Iterator
from enum import IntEnum

from playbench.kit import Design, Game, Move, Public, Settings, Strategy, per_seat, points, setting


class Style(IntEnum):
    PLAIN = 0
    FANCY_FREE = 1


class Rules(Settings):
    rounds: int = setting(4, "Rounds in a game.", 1, 1000)
    head_start: int = setting(0, "Points that the first seat starts with.", 0, 50)
    jackpot: int = setting(0, "A bonus for whoever rolled last and best.", 0, 50)
    item_points: tuple[int, ...] = setting((1, 1, 1), "What the lamp, the rope and the sword give.")
    wasted_rolls: int = setting(0, "Dice rolled before the start. They change the luck, and no chance.", 0, 9)
    style: Style = setting(Style.PLAIN, "It changes nothing.")


class Roll(Move, text="roll"):
    pass


class Rest(Move, text="rest"):
    pass


class DiceRace(Game[Rules]):
    moves = (Roll, Rest)
    move_limit = 100

    totals: Public[list[int]] = per_seat()
    lucky_seat: Public[int]

    def setup(self) -> None:
        self.totals[0] = self.settings.head_start
        self.dice.roll(self.settings.wasted_rolls)
        self.lucky_seat = self.shuffler.below(self.seat_count)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Roll()
        yield Rest()

    def apply(self, seat: int, move: Move) -> None:
        if isinstance(move, Roll):
            self.totals[seat] += self.dice.roll(2)
        self.over = self.turns + 1 == self.settings.rounds * self.seat_count
        self.end_turn()

    @points("Dice")
    def rolled(self, seat: int) -> int:
        return self.totals[seat]

    @points("Jackpot", bonus=True)
    def jackpot(self, seat: int) -> int:
        return self.settings.jackpot if self.over and seat == self.lucky_seat else 0

    def score(self, seat: int) -> int:
        return self.rolled(seat) + self.jackpot(seat)

    def grant(self, seat: int, item: int) -> None:
        self.totals[seat] += self.settings.item_points[item]


class AlwaysRoll(Strategy[DiceRace, Settings]):
    def rate(self, game: DiceRace, seat: int, move: Move) -> float:
        return 1.0 if isinstance(move, Roll) else 0.0


design = Design(
    name="dice-race",
    title="Dice <Race>",
    rules=DiceRace,
    players=(2, 4),
    strategy=AlwaysRoll,
    items=lambda settings: ["lamp", "rope", "sword"],
)

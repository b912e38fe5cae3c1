"""A die says how many rounds are walked, and the longest walk wins. It is fair until a setting says not."""

from collections.abc import Iterator

from playbench.kit import Design, Game, Move, Public, Settings, per_seat, setting


class Rules(Settings):
    head: int = setting(0, "Steps that the first seat starts with.", 0, 5000)
    wasted_rolls: int = setting(0, "Dice rolled before the start. They change the luck, and no chance.", 0, 40)
    trap: int = setting(7, "The game never ends if its die shows this or more.", 1, 7)
    extra_rounds: int = setting(0, "Rounds beyond the die's.", 0, 9)
    cliff: int = setting(99, "The code fails on reaching this round.", 0, 99)


class Walk(Move, text="walk"):
    pass


class LongWalk(Game[Rules]):
    moves = (Walk,)
    move_limit = 80

    steps: Public[list[int]] = per_seat()
    die: Public[int]

    def setup(self) -> None:
        self.steps[0] = self.settings.head
        self.dice.roll(self.settings.wasted_rolls * 7)
        self.die = self.dice.roll(1)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Walk()

    def apply(self, seat: int, move: Move) -> None:
        self.steps[seat] += self.dice.below(100) + 0 // (self.settings.cliff - self.turns // self.seat_count)
        is_last = self.turns + 1 == (self.die + self.settings.extra_rounds) * self.seat_count
        self.over = is_last and self.die < self.settings.trap
        self.end_turn()

    def score(self, seat: int) -> int:
        return self.steps[seat]


design = Design(name="long-walk", title="The Long Walk", rules=LongWalk, players=(2, 4))

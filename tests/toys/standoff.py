"""One die decides who is behind, and only that seat can end the game. A sore loser would wait for ever."""

from collections.abc import Iterator

from playbench.kit import Design, Game, Move, Settings


class Wait(Move):
    pass


class Concede(Move):
    pass


class Standoff(Game[Settings]):
    moves = (Wait, Concede)

    def setup(self) -> None:
        self.active = self.dice.below(2)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Wait()
        yield Concede()

    def apply(self, seat: int, move: Move) -> None:
        self.over = isinstance(move, Concede)

    def score(self, seat: int) -> int:
        return int(seat != self.active)


design = Design(name="standoff", title="Standoff", rules=Standoff, players=(2, 2))

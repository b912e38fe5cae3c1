"""Taking three stones from the full heap never ends."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import Design, Game, Move, Public, Settings, UpTo, setting


class Rules(Settings):
    stones: int = setting(9, "Stones in the heap.", 1, 50)


class Take(Move, text="take {stones}"):
    stones: Annotated[int, UpTo(3)]


class G(Game[Rules]):
    moves = (Take,)
    heap: Public[int]
    x: Public[int] = 1

    def setup(self) -> None:
        self.heap = self.settings.stones

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for stones in range(1, min(3, self.heap) + 1):
            yield Take(stones)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Take(stones):
                self.heap -= stones
                while self.heap == 6:
                    self.x = 1
        self.over = self.heap == 0
        self.end_turn()

    def score(self, seat: int) -> int:
        return int(self.over and seat == self.active)


design = Design(name="loop", title="loop", rules=G, players=(2, 2))

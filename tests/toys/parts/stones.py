"""Three in a row on hexes, on a board whose size is a setting."""

from playbench.kit import *


class Rules(Settings):
    size: int = setting(4, "Hexes along a side.", 3, 9)


class Cell(Space):
    stone: Public[Seat] = NOBODY


class Stones(BoardGame[Rules]):
    board: Board[Cell] = hexes("size", "size")

    @move("place on {cell}")
    def place(self, me, cell: Cell):
        require(cell.stone == NOBODY)
        cell.stone = me.seat
        if self.board.line(cell, lambda other: other.stone == me.seat) >= 3:
            self.win(me)
        self.over |= all(other.stone != NOBODY for other in self.board)


design = Design(name="stones", title="Stones", rules=Stones, players=(2, 3))

"""The rules. Row 0 is at the foot of the rack."""

from collections.abc import Iterator
from typing import Annotated

from playbench.kit import NOBODY, Event, Game, Move, Public, Seat, Settings, UpTo, filled

COLUMNS, ROWS = 7, 6


class Drop(Move, text="drop in {column}"):
    column: Annotated[int, UpTo(COLUMNS)]  # counted from 1, as players do


class Dropped(Event, text="{seat} drops a disc in column {column}."):
    seat: Seat
    column: int


class ConnectFour(Game[Settings]):
    moves = (Drop,)

    discs: Public[list[int]] = filled(COLUMNS * ROWS, NOBODY)
    heights: Public[list[int]] = filled(COLUMNS, 0)
    winner: Public[int] = NOBODY

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for column in range(COLUMNS):
            if self.heights[column] < ROWS:
                yield Drop(column + 1)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Drop(number):
                self.announce(Dropped(seat, number))
                self.drop(seat, number - 1)
        self.over = self.winner != NOBODY or self.turns + 1 == COLUMNS * ROWS
        self.end_turn()

    def drop(self, seat: int, column: int) -> None:
        row = self.heights[column]
        self.heights[column] += 1
        self.discs[row * COLUMNS + column] = seat
        for slope in (-1, 0, 1):
            if self.run(seat, column, row, 1, slope) + self.run(seat, column, row, -1, -slope) >= 3:
                self.winner = seat
        if self.run(seat, column, row, 0, -1) >= 3:
            self.winner = seat

    def run(self, seat: int, column: int, row: int, across: int, up: int) -> int:
        """How many of the seat's discs follow this one, in one direction."""
        for step in range(1, 4):
            x, y = column + step * across, row + step * up
            if not (0 <= x < COLUMNS and 0 <= y < ROWS and self.discs[y * COLUMNS + x] == seat):
                return step - 1
        return 3

    def score(self, seat: int) -> int:
        return int(seat == self.winner)

"""Reef Wardens: two shoals fight on a hexagon. Take the rival Pearl, or the most material."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from playbench.kit import Design, Game, Move, Public, Settings, setting

RADIUS = 3


class Hex(NamedTuple):
    q: int
    r: int

    def __add__(self, other):
        return Hex(self.q + other.q, self.r + other.r)

    def __neg__(self):
        return Hex(-self.q, -self.r)

    def __str__(self):
        return f"{chr(ord('a') + self.q + RADIUS)}{self.r + RADIUS + 1}"

    @property
    def on_board(self):
        return max(abs(self.q), abs(self.r), abs(self.q + self.r)) <= RADIUS


DIRECTIONS = [Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1)]


class Creature(ABC):
    value = 1

    def __init__(self, owner):
        self.owner = owner

    def __str__(self):
        return type(self).__name__

    @abstractmethod
    def reach(self, here, board):
        """The cells it could get to, whatever stands on them."""

    def destinations(self, here, board):
        for cell in self.reach(here, board):
            if cell.on_board and (cell not in board or board[cell].owner != self.owner):
                yield cell

    def absorb_hit(self):
        return False

    def after_capture(self):
        return self


class Stepper(Creature):
    def reach(self, here, board):
        return [here + step for step in DIRECTIONS]


class Pearl(Stepper):
    value = 20


class Fry(Stepper):
    def after_capture(self):
        return Eel(self.owner)


class Crab(Stepper):
    value = 2

    def __init__(self, owner, shells=1):
        super().__init__(owner)
        self.shells = shells

    def absorb_hit(self):
        if self.shells:
            self.shells -= 1
            return True
        return super().absorb_hit()


class Eel(Creature):
    value = 4
    length = 3

    def reach(self, here, board):
        for step in DIRECTIONS:
            cell = here
            for _ in range(self.length):
                cell += step
                yield cell
                if cell in board:
                    break


class Skipper(Creature):
    value = 3

    def reach(self, here, board):
        yield from (here + step + step for step in DIRECTIONS)


LINE_UP = {
    Hex(-3, 3): Eel,
    Hex(-2, 3): Pearl,
    Hex(-1, 3): Skipper,
    Hex(0, 3): Eel,
    Hex(-3, 2): Fry,
    Hex(-2, 2): Crab,
    Hex(-1, 2): Fry,
    Hex(0, 2): Crab,
    Hex(1, 2): Fry,
}


class Rules(Settings):
    tide: int = setting(80, "Turns until the tide goes out.", 20, 200)


class Swim(Move, text="swim from {start} to {end}"):
    start: Hex
    end: Hex


class ReefWardens(Game[Rules]):
    moves = (Swim,)

    board: Public[dict[Hex, Creature]]
    catches: Public[list[list[Creature]]]

    def setup(self):
        self.catches = [[], []]
        for cell, species in LINE_UP.items():
            self.board[cell] = species(0)
            self.board[-cell] = species(1)

    def legal_moves(self, seat):
        return [
            Swim(cell, target)
            for cell, creature in self.board.items()
            if creature.owner == seat
            for target in creature.destinations(cell, self.board)
        ]

    def apply(self, seat, move):
        mover, victim = self.board[move.start], self.board.get(move.end)
        if victim is None:
            self.board[move.end] = self.board.pop(move.start)
        elif victim.absorb_hit():
            self.announce(f"The {victim} on {move.end} loses its shell.")
        else:
            del self.board[move.start]
            self.board[move.end] = mover.after_capture()
            self.catches[seat].append(victim)
            self.announce(f"{mover} takes {victim} on {move.end}.")
            self.over = isinstance(victim, Pearl)
        if self.turns + 1 >= self.settings.tide or not self.legal_moves(1 - seat):
            self.over = True
        self.end_turn()

    def score(self, seat):
        return sum(creature.value for creature in self.catches[seat])


design = Design(name="reef-wardens", title="Reef Wardens", rules=ReefWardens, players=(2, 2))

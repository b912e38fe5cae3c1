"""Not much of a game: its fields and its move hold every kind of value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Record, Sealed, Settings, per_seat, setting


class Phase(Enum):
    A = auto()
    B = auto()


class Colour(StrEnum):
    R = auto()
    G = auto()


class Figure(ABC):
    def __init__(self, owner):
        self.owner = owner
        self.steps = 0

    @abstractmethod
    def reach(self): ...


class Pawn(Figure):
    def reach(self):
        return 1


class Horse(Figure):
    def reach(self):
        return 2 + self.steps % 2


@dataclass(slots=True)
class Pos:
    x: int = 0


class Player(Record):
    hand: Private[list[str]]
    last: Public[Move | None]
    coins: Public[int] = 3
    rate: Public[float] = 1.0


class Go(Move, text="go {piece} {col} {phase} {to}"):
    piece: int
    col: Colour
    phase: Phase
    to: int | None = None


class Rules(Settings):
    mode: Literal["a", "b"] = setting("a", "Mode.")
    names: tuple[str, ...] = setting(("x", "y"), "Names.")


class Oddities(Game[Rules]):
    moves = (Go,)
    players: list[Player] = per_seat()
    board: Public[list[list[Figure | None]]]
    phase: Public[Phase] = Phase.A
    counts: Public[dict[Colour, int]]
    cur: Public[Figure | None] = None
    pos: Public[Pos]
    traps: Hidden[list[Pos]]
    hist: Public[list[tuple[int, Move]]] = []  # noqa: RUF012
    tally: Public[Counter]
    bids: Sealed[list[str | None]] = per_seat()

    def setup(self):
        self.board = [[Pawn(0), None], [None, Horse(1)]]
        self.counts = dict.fromkeys(Colour, 0)
        for p in self.players:
            p.hand = list(self.settings.names)

    def legal_moves(self, seat):
        for i, row in enumerate(self.board):
            for piece in filter(None, row):
                for c in Colour:
                    yield Go(i, c, self.phase, piece.reach() if self.settings.mode == "a" else None)

    def apply(self, seat, move):
        self.cur = next(p for p in self.board[move.piece] if p)
        self.cur.steps += 1
        self.counts[move.col] += move.to or 0
        self.tally[move.col.value] += 1
        self.players[seat].last = move
        self.players[seat].rate *= 1.5
        self.pos.x += 1
        self.traps.append(Pos(self.pos.x))
        self.traps[0].x -= 1
        self.hist.append((seat, move))
        self.phase = Phase.B if self.phase is Phase.A else Phase.A
        self.announce(f"{seat}: {move.col} {self.phase.name} {self.players[seat].rate:.1f}")
        self.over = self.turns > 8
        self.end_turn()

    def score(self, seat):
        return self.counts[list(Colour)[seat]] + sum(m.piece for s, m in self.hist if s == seat)


design = Design(name="odd", title="Odd", rules=Oddities, players=(2, 2))

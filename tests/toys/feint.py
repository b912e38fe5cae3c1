"""Feint: a sealed duel that is small enough to solve, and whose best play is mixed and far from uniform.

A lunge costs a breath, and wins at once against a feint. A feint regains a breath. A parry does nothing but keep one
safe. If nobody is hit in four exchanges, whoever has more breath wins. There are no events, so a position is all
that a bot can go by.
"""

from collections.abc import Iterator
from enum import IntEnum

from playbench.kit import Commitment, Design, Game, Move, Public, Record, Sealed, Settings, per_seat

MOST_BREATH = 2


class Stroke(IntEnum):
    PARRY = 0
    FEINT = 1
    LUNGE = 2


class Fence(Move, text="{stroke}"):
    stroke: Stroke


class Fencer(Record):
    breath: Public[int] = 1
    is_hit: Public[bool]
    stroke: Sealed[Stroke]
    has_chosen: Commitment


class Feint(Game[Settings]):
    moves = (Fence,)

    fencers: list[Fencer] = per_seat()
    exchanges_left: Public[int] = 4

    def may_move(self, seat: int) -> bool:
        return not self.fencers[seat].has_chosen

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Fence(Stroke.PARRY)
        yield Fence(Stroke.FEINT)
        if self.fencers[seat].breath > 0:
            yield Fence(Stroke.LUNGE)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Fence(stroke):
                self.fencers[seat].stroke = stroke
                self.fencers[seat].has_chosen = True
        if all(fencer.has_chosen for fencer in self.fencers):
            self.reveal()

    def reveal(self) -> None:
        for seat, fencer in enumerate(self.fencers):
            if fencer.stroke == Stroke.LUNGE:
                fencer.breath -= 1
            elif fencer.stroke == Stroke.FEINT:
                fencer.breath = min(fencer.breath + 1, MOST_BREATH)
                fencer.is_hit = self.fencers[1 - seat].stroke == Stroke.LUNGE
        for fencer in self.fencers:
            fencer.stroke, fencer.has_chosen = Stroke.PARRY, False
        self.exchanges_left -= 1
        self.over = self.exchanges_left == 0 or any(fencer.is_hit for fencer in self.fencers)
        self.end_turn()

    def score(self, seat: int) -> int:
        return 0 if self.fencers[seat].is_hit else 1 + self.fencers[seat].breath


design = Design(name="feint", title="Feint", rules=Feint, players=(2, 2))

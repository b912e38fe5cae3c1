"""Counts what one seat is offered, takes and draws in a game. This is in the subset."""

from typing import Final

from playbench.engine.state.runnable import Runnable
from playbench.kit.messages import Move
from playbench.kit.state.records import NOBODY, Record, link

OFFERED, TAKEN, FORCED, BY_CHANCE, FIRST_OFFER, FIGURES = range(6)
"""Of each subject. A forced move is one with no other subject on offer."""
LUCK, DRAWN, LANDED, ROW_FIGURES = range(4)
"""Of each row: how many more the seat drew than it could expect, how many that was, and how many it then held."""
WHOLE: Final = 1024
"""BY_CHANCE and LUCK are in these parts."""


class ChoiceCounter(Record):
    figures: list[int] = link()
    """A subject's lie together."""
    naming: list[int] = link()
    """How many of the moves on offer name each subject."""
    row_figures: list[int] = link()
    unseen: list[int] = link()
    """How many of each row lay in the shared piles before the move, and then in the seat's own."""
    held: list[int] = link()
    """The same for each seat's other pieces."""
    now: list[int] = link()
    seat: int = NOBODY
    """NOBODY if nothing is counted."""
    decisions: int

    def begin(self, game: Runnable) -> None:
        """Just after the deal."""
        self.decisions = 0
        _zero(self.figures)
        _zero(self.row_figures)
        self._remember(game)
        for row in game.engine_held(self.seat):
            self.row_figures[row * ROW_FIGURES + LUCK] += WHOLE
            self.row_figures[row * ROW_FIGURES + DRAWN] += 1
            self.row_figures[row * ROW_FIGURES + LANDED] += 1

    def note_choice(self, game: Runnable, moves: list[Move], chosen: Move) -> None:
        self.decisions += 1
        for move in moves:
            for subject in game.engine_subjects(self.seat, move):
                self.naming[subject] += 1
        for subject in game.engine_subjects(self.seat, chosen):
            self.figures[subject * FIGURES + (TAKEN if self.naming[subject] < len(moves) else FORCED)] += 1
        for move in moves:
            for subject in game.engine_subjects(self.seat, move):
                at = subject * FIGURES
                if 0 < self.naming[subject] < len(moves):
                    self.figures[at + OFFERED] += 1
                    self.figures[at + BY_CHANCE] += WHOLE * self.naming[subject] // len(moves)
                    if self.figures[at + OFFERED] == 1:
                        self.figures[at + FIRST_OFFER] = self.decisions
                self.naming[subject] = 0

    def note_draws(self, game: Runnable, seat: int) -> None:
        """After a seat's move."""
        if self.now:
            for holder in range(game.seat_count):
                for row in game.engine_held(holder):
                    self.held[holder * len(self.now) + row] -= 1  # below 0 is a gain
            self._note_pile(game, NOBODY, 0, seat)
            self._note_pile(game, self.seat, len(self.now), self.seat)
            self._remember(game)

    def _remember(self, game: Runnable) -> None:
        rows = len(self.now)
        _zero(self.unseen)
        _zero(self.held)
        for row in game.engine_unseen(NOBODY):
            self.unseen[row] += 1
        for row in game.engine_unseen(self.seat):
            self.unseen[rows + row] += 1
        for seat in range(game.seat_count):
            for row in game.engine_held(seat):
                self.held[seat * rows + row] += 1

    def _note_pile(self, game: Runnable, owner: int, first: int, likely_taker: int) -> None:
        """A move that also puts pieces into the piles is passed over."""
        drawn, rows = self.now, len(self.now)
        for row in range(rows):
            drawn[row] = self.unseen[first + row]
        size = sum(drawn)
        for row in game.engine_unseen(owner):
            drawn[row] -= 1
        if min(drawn) < 0 or max(drawn) == 0:
            return
        takers = 0
        for seat in range(game.seat_count):
            if owner in (NOBODY, seat):
                takers |= any(self.held[seat * rows + row] < 0 < drawn[row] for row in range(rows)) << seat
        takers = takers if takers else 1 << likely_taker
        if not takers >> self.seat & 1:
            return
        for row in range(rows):
            landed = max(0, min(drawn[row], -self.held[self.seat * rows + row]))
            drawn[row] = drawn[row] if takers == 1 << self.seat else landed
            self.row_figures[row * ROW_FIGURES + DRAWN] += drawn[row]
            self.row_figures[row * ROW_FIGURES + LANDED] += landed
        count = sum(drawn)
        for row in range(rows):
            expected = WHOLE * count * self.unseen[first + row] // size
            self.row_figures[row * ROW_FIGURES + LUCK] += WHOLE * drawn[row] - expected


def _zero(numbers: list[int]) -> None:
    for at in range(len(numbers)):
        numbers[at] = 0

"""The lines of a board that a game keeps as one flat list. This is in the subset.

What a short line holds is the same sort of news wherever it lies, so it is learnt once for the whole board.
"""

from typing import Final

from playbench.bots.learning.inputs.encoder import Encoder
from playbench.kit.maths import mix
from playbench.kit.state.records import NOTHING, up_to

MOST_SPACES: Final = 225
_ACROSS: Final = (1, 0, 1, -1)
"""For each direction, the columns in a step. All but the first also go down a row."""


def shapes_for(spaces: int) -> list[int]:
    """The widths that a board of so many spaces is likely to have."""
    fits = (width for width in range(3, spaces // 3 + 1) if spaces % width == 0)
    return [width for width in fits if spaces <= MOST_SPACES and spaces <= 1.5 * width**2 <= 2.25 * spaces]


def _mark(encoder: Encoder, value: int, empty: int) -> int:
    """0 if it is empty. Where emptiness is NOTHING, the rest may well be seats."""
    return 0 if value == empty else 1 + ((encoder.relative(value) if empty == NOTHING else value) & 0xFFFF) % 3


def read_lines(encoder: Encoder, key: int, board: list[int], empty: int, width: int) -> None:
    """Each line with one gap, whose other spaces are alike; and how many there are of each pair in a line."""
    marks: list[int] = up_to(MOST_SPACES)
    patterns: list[int] = up_to(4 * MOST_SPACES)
    for value in board:
        marks.append(_mark(encoder, value, empty))
    height = len(board) // width
    length, key = min(4, width, height), key if empty == NOTHING else mix(key, encoder.seat)
    for direction, across in enumerate(_ACROSS):
        down = int(direction > 0)
        step = down * width + across
        for row in range(height - down * (length - 1)):
            for first in range(
                row * width + (length - 1) * (across < 0), (row + 1) * width - (length - 1) * (across > 0)
            ):
                filled, kinds = 0, 0
                for at in range(length):
                    filled, kinds = filled + (marks[first + at * step] > 0), kinds | 1 << marks[first + at * step]
                if filled > 1 and kinds in (3, 5, 9):
                    patterns.append(64 * min(direction, 2) + 4 * kinds + filled)
                    for at in range(length * (filled == length - 1)):
                        if marks[first + at * step] == 0:
                            _note_gap(encoder, mix(key, -kinds), marks, first + at * step, width)
    encoder.pile(key, NOTHING, NOTHING, patterns)


def _note_gap(encoder: Encoder, key: int, marks: list[int], gap: int, width: int) -> None:
    """Which space it is, and whether those above and below it are free."""
    encoder.flag(key, gap)
    encoder.flag(key, -1 - (gap >= width and marks[gap - width] == 0))
    encoder.flag(key, -3 - (gap + width < len(marks) and marks[gap + width] == 0))


def read_changed_lines(encoder: Encoder, key: int, before: list[int], after: list[int], empty: int, width: int) -> None:
    """The lines through the first space that a move fills, and through the free spaces above and below it."""
    key = key if empty == NOTHING else mix(key, encoder.seat)
    for space in range(min(len(before), len(after))):
        if before[space] != after[space] and after[space] != empty:
            encoder.flag(key, space)
            for shift in (0, -width, width):
                if shift == 0 or (0 <= space + shift < len(after) and after[space + shift] == empty):
                    _note_runs(encoder, mix(key, shift - MOST_SPACES), after, empty, width, space + shift)
            return


def _note_runs(encoder: Encoder, key: int, board: list[int], empty: int, width: int, space: int) -> None:
    """In each direction, how many of a kind adjoin the space."""
    for direction, across in enumerate(_ACROSS):
        step, runs = int(direction > 0) * width + across, 0
        for way in (1, -1):
            at, column, kind = space + way * step, space % width + way * across, 0
            while 0 <= at < len(board) and 0 <= column < width and board[at] != empty and runs >> 8 * kind & 0xFF < 4:
                mark = _mark(encoder, board[at], empty)
                if kind and mark != kind:
                    break
                kind, runs, at, column = mark, runs + (1 << 8 * mark), at + way * step, column + way * across
        for kind in range(1, 4):
            if runs >> 8 * kind & 0xFF:
                encoder.flag(mix(key, kind), runs >> 8 * kind & 0xFF)

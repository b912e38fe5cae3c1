"""The number of every move. It is the same on both backends, and in every process."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Final

from playbench.kit.messages import Move, argument_ranges, as_declared, has_ranges
from playbench.kit.state.values import stir

OPEN: Final = 1 << 62
"""Set in the number of a move whose arguments have no ranges. Its lowest bits are its kind, and the rest a digest."""
KIND_BITS: Final = 63


class MoveNumbering:
    """A kind of move whose arguments have ranges has a block of numbers, in which the first varies fastest."""

    def __init__(self, kinds: Sequence[type[Move]]) -> None:
        self.kinds = tuple(kinds)
        self._ranged = [kind for kind in kinds if has_ranges(kind)]
        sizes = [prod(choices for _, choices in argument_ranges(kind)) for kind in self._ranged]
        self._starts = [0, *accumulate(sizes)]
        self.blocks = {kind: range(*self._starts[index : index + 2]) for index, kind in enumerate(self._ranged)}
        self.open_kinds = {kind: index for index, kind in enumerate(kinds) if kind not in self.blocks}
        self._met: dict[int, Move] = {}

    def number(self, move: Move) -> int:
        if type(move) in self.open_kinds:
            digest = stir(0, tuple(vars(move).values()))
            number = OPEN | digest & (OPEN - 1 - KIND_BITS) | self.open_kinds[type(move)]
            if self._met.setdefault(number, move) != move:
                raise ValueError(f"{move} and {self._met[number]} cannot be told apart: give moves simpler arguments")
            return number
        offset = 0
        for name, choices in reversed(argument_ranges(type(move))):
            offset = offset * choices + int(getattr(move, name))
        return self.blocks[type(move)][offset]

    def knows(self, number: int) -> bool:
        """A digest means nothing to a process that has not met its move."""
        return number < OPEN or number in self._met

    def move(self, number: int) -> Move:
        if number >= OPEN:
            return self._met[number]
        index = bisect_right(self._starts, number) - 1
        kind, rest = self._ranged[index], number - self._starts[index]
        arguments = []
        for _, choices in argument_ranges(kind):
            rest, argument = divmod(rest, choices)
            arguments.append(argument)
        return kind(*as_declared(kind, arguments))

"""The fixed number of every move that a game could ever offer."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import prod

from playbench.kit.flow.messages import Move, argument_ranges, as_declared


class MoveNumbering:
    """Each kind of move has a block of numbers, within which its first argument varies fastest."""

    def __init__(self, kinds: Sequence[type[Move]]) -> None:
        self.kinds = tuple(kinds)
        sizes = [prod(choices for _, choices in argument_ranges(kind)) for kind in kinds]
        self._starts = [0, *accumulate(sizes)]
        self.blocks = {kind: range(*self._starts[index : index + 2]) for index, kind in enumerate(kinds)}

    def number(self, move: Move) -> int:
        offset = 0
        for name, choices in reversed(argument_ranges(type(move))):
            offset = offset * choices + int(getattr(move, name))
        return self.blocks[type(move)][offset]

    def move(self, number: int) -> Move:
        index = bisect_right(self._starts, number) - 1
        rest = number - self._starts[index]
        arguments = []
        for _, choices in argument_ranges(self.kinds[index]):
            rest, argument = divmod(rest, choices)
            arguments.append(argument)
        return self.kinds[index](*as_declared(self.kinds[index], arguments))

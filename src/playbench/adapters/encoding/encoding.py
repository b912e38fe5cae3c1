"""A version's observations and actions."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from playbench.adapters.encoding.shapes import declared_shape
from playbench.adapters.encoding.trial import Trial
from playbench.adapters.encoding.writing import writer_for
from playbench.engine.play.match import Match
from playbench.engine.state.declarations import spots_in
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.kit.flow.board_game import BoardGame

_SPARE_ACTIONS: Final = 256
"""For legal moves that the trial never met. Each stands for the next of those, as they are listed."""
_LARGEST_BLOCK: Final = 4096
"""A BoardGame's author declares no ranges, and those that are guessed for a move can multiply to billions."""


def whole_number(given: Any, what: str) -> int:
    """Of any numeric type, such as NumPy's."""
    with suppress(TypeError, ValueError, OverflowError):
        if int(given) == given:
            return int(given)
    raise BadInputError(f"{what} {given!r} is not legal: it must be a whole number.")


class Encoding:
    def __init__(self, version: Version) -> None:
        rules, numbering = version.game.rules, version.game.numbering
        self.version, self._numbering = version, numbering
        is_guessed = issubclass(rules, BoardGame)
        blocks = {kind: one for kind, one in numbering.blocks.items() if not is_guessed or len(one) <= _LARGEST_BLOCK}
        unnumbered = set(numbering.kinds) - set(blocks)
        is_declared = all(spot.field.is_flat and not spot.field.is_value for spot in spots_in(rules))
        trial = None if is_declared and not unnumbered else Trial(version, unnumbered)
        shape = trial.shape if trial and not is_declared else declared_shape(rules, version.players)
        self.names = ["seat", *shape.names()]
        self.write = writer_for(shape, trial.words if trial else {}, f"{version.game.package} {id(self)}")
        self.keeps_numbers = not unnumbered
        """Whether each move's action is its own number."""
        self._ranged = sum(map(len, blocks.values()))
        self._numbers: Sequence[int] = range(self._ranged)
        if trial and unnumbered:
            self._numbers = [*(one for block in blocks.values() for one in block), *map(numbering.number, trial.moves)]
        self._actions = {number: action for action, number in enumerate(self._numbers)} if unnumbered else {}
        self.actions = len(self._numbers) + (max(_SPARE_ACTIONS, 4 * trial.most_legal) if trial and unnumbered else 0)

    def __reduce__(self) -> tuple[object, ...]:
        return encoding_of, (self.version,)

    def observation(self, match: Match, seat: int) -> NDArray[np.float32]:
        numbers = [float(seat)] + [0.0] * (len(self.names) - 1)
        self.write(match.view(seat), numbers, 1)
        return np.array(numbers, np.float32)

    def actions_for(self, numbers: list[int]) -> list[int]:
        """For the numbers of all a seat's legal moves, in their order."""
        if self.keeps_numbers:
            return numbers
        spare = count(len(self._numbers))
        actions = [self._actions[number] if number in self._actions else next(spare) for number in numbers]
        if next(spare) > self.actions:
            raise BadInputError("This game has too many different moves to number: give the moves' arguments ranges.")
        return actions

    def legal_actions(self, match: Match, seat: int) -> list[int]:
        return sorted(set(self.actions_for(list(map(self._numbering.number, match.legal_moves(seat))))))

    def play(self, match: Match, seat: int, action: int) -> None:
        moves = match.legal_moves(seat)
        match.apply(seat, moves[position_of(action, self.actions_for(list(map(self._numbering.number, moves))), seat)])

    def text(self, action: int) -> str:
        if not 0 <= (action := whole_number(action, "Action")) < self.actions:
            raise BadInputError(f"There is no action {action}: they count from 0 to {self.actions - 1}.")
        try:
            return self.version.move_text(self._numbering.move(self._numbers[action]))
        except IndexError:  # a number that is kept for a row that these settings lack, or a spare one
            return f"{'unused' if action < self._ranged else 'spare'} action {action}"


def position_of(action: Any, legal: list[int], seat: int) -> int:
    if (action := action if type(action) is int else whole_number(action, "Action")) not in legal:
        raise BadInputError(f"Action {action} is not legal for seat {seat}.")
    return legal.index(action)


def encoding_of(version: Version) -> Encoding:
    """Copies of an environment share one, and so its trial and its compiled code."""
    return _encoding_of(version.__reduce__())


@lru_cache(maxsize=16)
def _encoding_of(recipe: Any) -> Encoding:
    rebuild, arguments = recipe
    return Encoding(rebuild(*arguments))

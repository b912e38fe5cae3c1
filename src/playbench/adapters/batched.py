"""Many games of one version as one environment, which takes and gives NumPy arrays."""

import secrets
from array import array
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playbench.adapters.encoding.encoding import encoding_of, whole_number
from playbench.adapters.stepping.machine import Rewards, machine_for
from playbench.adapters.stepping.tables import CUT_SHORT, OVER, play_all, show_all
from playbench.engine.play.seeds import halves_of_games
from playbench.errors import BadInputError
from playbench.notebook import Version, load

__all__ = ["Step", "env"]

_MOST_GAMES: Final = 16_384


@dataclass(frozen=True)
class Step:
    """Each has a row for each game. The first three are of the game now there, and the rest of the last move."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.bool_]
    seat: NDArray[np.int64]
    rewards: NDArray[np.float32]
    """A column for each seat."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


def env(game: str | Version, size: int, *, rewards: Rewards = "wins") -> "Environments":
    """`size` games at once. `game` is a name, a path, or what `playbench.load` returned."""
    if not 1 <= (size := whole_number(size, "Size")) <= _MOST_GAMES:
        raise BadInputError(f"A batch has 1 to {_MOST_GAMES:,} games, not {size:,}.")
    return Environments(game if isinstance(game, Version) else load(game), size, rewards)


class Environments:
    def __init__(self, version: Version, size: int, rewards: Rewards) -> None:
        self._encoding = encoding_of(version._inner)
        self.size, self.actions, self.observation_names = size, self._encoding.actions, self._encoding.names
        self._machine = machine_for(self._encoding, size, rewards, (play_all, show_all))
        self._seen, self._rewards = map(self._machine.float_reader, ("seen", "rewards"))
        self._seed, self._games = secrets.randbits(128), 0
        self._legal = self._tables = np.zeros(0, np.int64)

    def __reduce__(self) -> tuple[object, ...]:
        raise BadInputError("A batch cannot be copied or pickled: make one in each process.")

    def action_text(self, action: int) -> str:
        return self._encoding.text(action)

    def reset(self, seed: int | None = None) -> Step:
        """After a seed, the games are dealt as in a playtest with that seed."""
        if seed is not None:
            self._seed, self._games = whole_number(seed, "Seed"), 0
        self._machine.fill("seats", array("q", [OVER]) * self.size)
        rewards = np.zeros((self.size, self._encoding.version.players), np.float32)
        return self._show(self.size, rewards, np.zeros(self.size, np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """A game that ends is dealt anew at once. An illegal action raises an error, and changes nothing."""
        self._machine.fill("given", array("q", self._positions(np.asarray(actions)).tobytes()))
        self._machine.call(play_all)
        seats = self._words("seats")
        return self._show(int(np.count_nonzero(seats < 0)), self._rows(self._rewards()), seats)

    def _positions(self, actions: NDArray[Any]) -> NDArray[np.int64]:
        if not len(self._legal):
            raise BadInputError("Call reset() before step().")
        if actions.shape != (self.size,) or actions.dtype.kind not in "iuf":
            raise BadInputError(f"Give one whole number for each of the {self.size} games.")
        positions, found = np.full(self.size, -1, np.int64), np.flatnonzero(actions[self._tables] == self._legal)
        positions[self._tables[found]] = found
        for table in np.flatnonzero(positions < 0)[:1]:
            raise BadInputError(f"Action {actions[table]} is not legal in game {table}.")
        return positions

    def _show(self, ended: int, rewards: NDArray[np.float32], endings: NDArray[np.int64]) -> Step:
        self._machine.fill("given", halves_of_games(self._seed, range(self._games, self._games + ended)))
        self._games += ended
        self._machine.call(show_all)
        self._legal, ends = self._words("legal"), self._words("ends")
        if not self._encoding.keeps_numbers:
            numbers, spans = self._legal.tolist(), pairwise([0, *ends.tolist()])
            self._legal = np.array([one for a, b in spans for one in self._encoding.actions_for(numbers[a:b])])
        self._tables = np.repeat(np.arange(self.size), np.diff(ends, prepend=0))
        mask = np.zeros((self.size, self.actions), np.bool_)
        mask.ravel()[self._tables * self.actions + self._legal] = True
        return Step(
            self._rows(self._seen()), mask, self._words("seats"), rewards, endings == OVER, endings == CUT_SHORT
        )

    def _words(self, name: str) -> NDArray[np.int64]:
        return np.array(self._machine.words(name), np.int64)

    def _rows(self, floats: Any) -> NDArray[np.float32]:
        return np.array(floats, np.float32).reshape(self.size, -1)

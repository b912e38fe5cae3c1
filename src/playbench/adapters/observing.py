"""What OpenSpiel's observers show: the public part of a game, the private parts, or both."""

import json
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from playbench.adapters.encoding.encoding import Encoding
from playbench.adapters.encoding.writing import UNSEEN
from playbench.engine.play.match import Match
from playbench.engine.play.views import snapshot
from playbench.errors import BadInputError
from playbench.kit.state.records import NOBODY


class Observer:
    """`kind` is an `IIGObservationType`. What is public is what a spectator sees and hears."""

    def __init__(self, encoding: Encoding, kind: Any) -> None:
        self._encoding, self._private = encoding, kind.private_info
        self._has_public, self._remembers = bool(kind.public_info), bool(kind.perfect_recall)
        if self._remembers and not self._has_public and self._seats(0):
            raise BadInputError("An observer with perfect_recall and private_info needs public_info too.")
        size = len(self._seats(0)) * len(encoding.names)
        self.tensor = None if self._remembers else np.zeros(size, np.float32)
        self.dict = {"observation": self.tensor} if size and self.tensor is not None else {}

    def _seats(self, player: int) -> list[int]:
        """Whose eyes it looks through."""
        if self._private == pyspiel.PrivateInfoType.NONE:
            return [NOBODY] * self._has_public
        seats = list(range(self._encoding.version.players))
        if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return seats
        if player not in seats:
            raise BadInputError(f"There is no player {player!r}: they count from 0 to {seats[-1]}.")
        return [player]

    def _vector(self, match: Match, seat: int) -> NDArray[np.float32]:
        vector = self._encoding.observation(match, seat)
        if not self._has_public:
            vector[vector == self._encoding.observation(match, NOBODY)] = UNSEEN
        return vector

    def set_from(self, state: Any, player: int) -> None:
        seats, position = self._seats(player), state.position
        if self.tensor is not None and seats:
            self.tensor[:] = 0 if position.deals_left else np.hstack([self._vector(position.match, s) for s in seats])

    def string_from(self, state: Any, player: int) -> str:
        """A line for each seat that has anything to show."""
        return "\n".join(filter(None, (self._line(state.position, seat) for seat in self._seats(player))))

    def _line(self, position: Any, seat: int) -> str:
        if position.deals_left:
            return f"seat {seat}, before the deal" * self._has_public
        match = position.match
        view = _seen(match, seat)
        if not self._has_public:
            private = _beyond(view, _seen(match, NOBODY))
            return json.dumps([seat, private]) if private else ""
        own_moves = [match.text(move) for mover, move in match.history if mover == seat]
        return json.dumps([seat, view, own_moves, match.log(seat)] if self._remembers else [seat, view])


def _seen(match: Match, seat: int) -> dict[str, Any]:
    return {name: value for name, value in snapshot(match.view(seat)).items() if name not in ("dice", "shuffler")}


def _beyond(seen: Any, public: Any) -> Any:
    """The parts that differ, by name or by place."""
    if isinstance(seen, list) and len(seen) == len(public):
        seen, public = dict(enumerate(seen)), dict(enumerate(public))
    if isinstance(seen, dict):
        return {key: _beyond(part, public[key]) for key, part in seen.items() if part != public[key]}
    return seen

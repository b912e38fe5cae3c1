"""Bots in plain Python. They are never compiled, so they may use any Python, and they can learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from playbench.kit.flow.game import Game
from playbench.kit.messages import Event, Move
from playbench.kit.parts.dice import Dice

GameT = TypeVar("GameT", bound=Game[Any])


@dataclass(frozen=True)
class EarlierGame:
    """The events that a player heard in an earlier game."""

    events: Sequence[Event]
    seats: Sequence[int]
    """Whoever now sits in seat n then sat in `seats[n]`."""


@dataclass(frozen=True)
class Knowledge(Generic[GameT]):
    """All that one seat knows."""

    view: GameT
    seat: int
    events: Sequence[Event]
    """What it has heard in this game."""
    earlier: Sequence[EarlierGame] = ()
    """The games that this one is a rematch of, oldest first."""


class Bot(Generic[GameT]):
    """A bot in plain Python. One object serves every seat and table, so it must keep nothing between calls."""

    def choose(self, known: Knowledge[GameT], moves: Sequence[Move], dice: Dice) -> Move:
        """Return one of the legal `moves`. Forced moves are not asked. Take all luck from `dice`."""
        raise NotImplementedError("a bot needs a choose method")

    def remark(self, known: Knowledge[GameT]) -> str:
        """A line for its rival in the terminal. `known` is that person's knowledge, so no secret can slip out."""
        return ""

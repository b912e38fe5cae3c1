"""Bots in plain Python. They are never compiled, so they may use any Python, and they can learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from playbench.kit.flow.game import Game
from playbench.kit.flow.messages import Event, Move
from playbench.kit.parts.dice import Dice

GameT = TypeVar("GameT", bound=Game[Any])


@dataclass(frozen=True)
class EarlierGame:
    """A game that the same people played under the same settings, as one of them heard it."""

    events: Sequence[Event]
    seats: Sequence[int]
    """Whoever now sits in seat n then sat in `seats[n]`."""


@dataclass(frozen=True)
class Knowledge(Generic[GameT]):
    """All that one seat knows."""

    view: GameT
    seat: int
    events: Sequence[Event]
    """Those that it has heard in this game."""
    earlier: Sequence[EarlierGame] = ()
    """The games that this one is a rematch of, oldest first."""


class Bot(Generic[GameT]):
    """Name one in `Design.bots`, and it plays wherever a bot can.

    One object serves every seat and table, in several processes, so it must keep nothing between calls.
    """

    def choose(self, known: Knowledge[GameT], moves: Sequence[Move], dice: Dice) -> Move:
        """One of the legal `moves`, of which there are at least two. Take all luck from `dice`."""
        raise NotImplementedError("a bot needs a choose method")

    def remark(self, known: Knowledge[GameT]) -> str:
        """A line for a person who plays against it in the terminal.

        `known` is that person's knowledge and not the bot's, so a remark cannot give a secret away.
        """
        return ""

"""All that a training depends on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playbench.bots.learning.trained_bot import Brain
from playbench.engine.version import Version

Task = tuple[Callable[..., Any], tuple[object, ...]]
RunAll = Callable[[list[Task]], list[Any]]
"""Runs tasks anywhere, and gives their results in order."""


@dataclass(frozen=True)
class Rivals:
    """The bots in the other seats, in turn from the learner. Those that are learned have this brain."""

    names: tuple[str, ...]
    brain: Brain | None = None
    bans: tuple[int, ...] = ()


@dataclass(frozen=True)
class TrainingRequest:
    version: Version
    seed: int = 0
    effort: float = 1.0
    start: Brain | None = None
    """A brain to adapt, in place of a new one."""
    field: Rivals | None = None
    """Bots to find the best reply to, in place of self-play."""
    from_nothing: bool = False
    """Without the game's strategy."""

"""Taking figures from a finished game, and the limits at which one becomes a finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from playbench.kit.messages import Event


@dataclass(frozen=True)
class PlayedGame:
    """A finished game, with every event, secret or not."""

    events: Sequence[Event]
    scores: Sequence[float]
    wins: Sequence[float]
    """Each seat's share of the win."""
    rounds: int
    turns: int
    roles: Sequence[int] = ()
    """Each seat's position in the design's `roles`, or NOTHING."""


class Measures(Protocol):
    """Collects one game's figures. Calls with the same name add up."""

    def count(self, name: str, amount: float = 1) -> None:
        """Reported as a mean per game, with 0 for a game that never counts it."""

    def average(self, name: str, total: float, cases: float = 1) -> None:
        """Reported as all games' totals over all games' cases."""

    def share(self, name: str, hits: float, cases: float = 1) -> None:
        """As `average`, for a rate between 0 and 1."""


@dataclass(frozen=True)
class Concern:
    """Becomes a finding if its measure is clearly `above` (or `below`) a limit.

    `{value}` in the text stands for the figure and its interval. `scale` is how far past the limit
    counts as serious, which ranks it among the other findings.
    """

    kind: str
    subject: str
    measure: str
    text: str
    scale: float
    above: float | None = None
    below: float | None = None

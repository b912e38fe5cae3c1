"""A game played at every value of one or two settings."""

from dataclasses import dataclass
from typing import Any, Final

from playbench.lab.compare.varied_settings import Knob
from playbench.lab.playtest.run import Playtest

SWEEP_FORMAT: Final = 1
MOST_POINTS: Final = 400


@dataclass
class Point:
    settings: dict[str, Any]
    playtest: Playtest | None = None
    problem: str = ""
    """Why these settings make no playable game."""


@dataclass(frozen=True)
class Sweep:
    knobs: list[Knob]
    points: list[Point]
    metrics: list[str]
    """The paths that were asked for, if any."""

    @property
    def played(self) -> list[tuple[dict[str, Any], Playtest]]:
        return [(point.settings, point.playtest) for point in self.points if point.playtest]

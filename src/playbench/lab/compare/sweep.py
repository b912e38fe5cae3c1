"""A game played at every value of one or two settings."""

from dataclasses import dataclass
from typing import Any, Final

from playbench.engine.settings.changes import as_assignments
from playbench.kit.wording import listed
from playbench.lab.compare.varied_settings import Knob
from playbench.lab.playtest.run import Playtest
from playbench.lab.statistics.estimates import FEWEST_GAMES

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

    @property
    def best(self) -> dict[str, Any]:
        """The settings whose findings are the least serious, and among equals the nearest to the game as it is."""
        return min(self.played, key=lambda point: (_trouble(point[1]), self._distance(point[0])))[0]

    def _distance(self, settings: dict[str, Any]) -> float:
        return sum(knob.size_of_change(knob.values.index(settings[knob.key])) for knob in self.knobs)

    @property
    def verdict(self) -> str:
        best = next(playtest for settings, playtest in self.played if settings is self.best)
        named = as_assignments(self.best).replace(",", ", ") + ", as the game is now" * (not self._distance(self.best))
        if best.main.games < FEWEST_GAMES:
            return "These are too few games to say which version is best."
        if best.findings:
            faults = listed(list(dict.fromkeys(finding.title.lower() for finding in best.findings)))
            why = f"Every version has findings, and its are the least serious: {faults}."
        elif (sound := sum(not playtest.findings for _, playtest in self.played)) > 1:
            why = f"Of the {sound} versions with no findings, it changes the least."
        else:
            why = "It alone has no findings."
        return f"The best is {named}. {why} Only a playtest says whether a card is too strong."


def _trouble(playtest: Playtest) -> float:
    return sum(finding.seriousness for finding in playtest.findings)

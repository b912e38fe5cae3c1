"""What a game adds to its own report. None of this is compiled, so it may use any Python."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from playbench.kit.game import SettingsT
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
class Bars:
    """A bar for each label, showing the measure that it names."""

    title: str
    axis: str
    bars: Mapping[str, str]
    note: str = ""
    reference: float | None = None


@dataclass(frozen=True)
class Lines:
    """A line for each label, through the measures that it names at each x."""

    title: str
    x_axis: str
    y_axis: str
    lines: Mapping[str, Mapping[float, str]]
    note: str = ""


@dataclass(frozen=True)
class HeatMap:
    """A grid of measures, keyed by (row, column). `labels` puts a word in place of a cell's figure."""

    title: str
    legend: str
    cells: Mapping[tuple[str, str], str]
    note: str = ""
    labels: Mapping[tuple[str, str], str] | None = None


Chart = Bars | Lines | HeatMap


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


class Analysis(Generic[SettingsT]):
    """Reads each finished game's events, and says what to draw and what to warn of."""

    def __init__(self, settings: SettingsT, players: int) -> None:
        self.settings = settings
        self.players = players

    def measure(self, game: PlayedGame, measures: Measures) -> None:
        """Take one game's figures."""

    def charts(self) -> Iterator[Chart]:
        return iter(())

    def concerns(self) -> Iterator[Concern]:
        return iter(())

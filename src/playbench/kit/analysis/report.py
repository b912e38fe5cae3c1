"""What a game adds to its own report, its odds and its solver. None of this is compiled, so it may use any Python."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, Protocol

from playbench.kit.flow.game import SettingsT
from playbench.kit.flow.messages import Event
from playbench.kit.parts.dice import Dice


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
    groups: Mapping[str, str] | None = None
    """For each label, a group such as its faction, which gives the bar its colour."""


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


@dataclass(frozen=True)
class Hexagon:
    """A flat-topped hex: `q` counts columns to the right, and `r` hexes down a column."""

    q: int
    r: int
    name: str
    measure: str
    label: str = ""
    """A short word to go above its figure."""


@dataclass(frozen=True)
class HexMap:
    """A board of hexes, each shaded by its measure."""

    title: str
    legend: str
    hexes: Sequence[Hexagon]
    note: str = ""


Chart = Bars | Lines | HeatMap | HexMap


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


@dataclass(frozen=True)
class Odds:
    """How to answer a question by trying it many times."""

    question: str
    """As the game understood it."""
    trial: Callable[[Dice, Measures], None]
    """Tries it once, taking all its luck from these dice."""
    answers: Mapping[str, str]
    """The measures to report, each with its label."""
    note: str = ""


@dataclass(frozen=True)
class OddsTable:
    """Exact chances, keyed by (row, column)."""

    title: str
    cells: Mapping[tuple[str, str], Fraction]
    note: str = ""


@dataclass(frozen=True)
class Puzzle:
    """What `solve` is asked, beyond the settings and the number of players."""

    purses: Sequence[int] = ()
    """Each seat's money at the start, if it is not to be the settings' own."""
    against: str = ""
    """A bot that plays every seat but the first, for which the best reply is wanted. Without it, all play best."""


@dataclass(frozen=True)
class Solution:
    question: str
    """As the game understood it."""
    value: float
    meaning: str
    """What the value is, as a label."""
    strategy: Mapping[str, float]
    """A best first move for the first seat: the chance of each."""
    gain: float | None = None
    """How much more the best reply gets than the bot itself would in that seat."""
    note: str = ""


class BadQuestionError(Exception):
    """A question for `Analysis.odds` or `Analysis.solve` cannot be answered. The message tells the user why."""


class Analysis(Generic[SettingsT]):
    """Reads each finished game's events, and says what to draw and what to warn of."""

    odds_example: ClassVar[str] = ""
    """A question that `odds` can answer. Without one, the game takes no questions."""

    def __init__(self, settings: SettingsT, players: int) -> None:
        self.settings = settings
        self.players = players

    def measure(self, game: PlayedGame, measures: Measures) -> None:
        """Take one game's figures."""

    def charts(self) -> Iterator[Chart]:
        return iter(())

    def concerns(self) -> Iterator[Concern]:
        return iter(())

    def odds_tables(self) -> Iterator[OddsTable]:
        """What `odds` shows when it is asked no question."""
        return iter(())

    def odds(self, question: str, new_game: Callable[[], Any]) -> Odds:
        """Read a question, or raise `BadQuestionError`. `new_game` makes a state of the rules, before `setup`."""
        raise NotImplementedError("an analysis with an odds_example needs an odds method")

    def solve(self, puzzle: Puzzle, new_game: Callable[[], Any]) -> Solution:
        """Work out best play, or raise `BadQuestionError`. `new_game` is as for `odds`."""
        raise BadQuestionError("This game has no solver. `playtest` measures how bots fare in it.")

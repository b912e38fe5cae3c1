"""What `odds` and `solve` ask of a game, and its answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from playbench.kit.analysis.measures import Measures
from playbench.kit.parts.dice import Dice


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
    """What `Analysis.solve` found."""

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

"""The measures of some games, with an array for each measure and a place in it for each game."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playbench.lab.statistics.estimates import Scale

Numbers = NDArray[np.float64]
Pair = tuple[float, float]
"""One game's total and number of cases."""

_COUNT: Final = Scale.COUNT
_SHARE: Final = Scale.SHARE
"""Looking a member up in its enum costs as much as the rest of a measure."""


class GameMeasures:
    """One game's figures. This is the `Measures` that a game's analysis is given, unless that is compiled."""

    def __init__(self) -> None:
        self.pairs: dict[str, Pair] = {}
        self.scales: dict[str, Scale] = {}

    def count(self, name: str, amount: float = 1) -> None:
        before = self.pairs.get(name)
        self.pairs[name] = (before[0] + amount if before else amount, 1)
        self.scales[name] = _COUNT

    def average(self, name: str, total: float, cases: float = 1, scale: Scale = Scale.AVERAGE) -> None:
        if cases or total:
            before = self.pairs.get(name)
            self.pairs[name] = (before[0] + total, before[1] + cases) if before else (total, cases)
            self.scales[name] = scale

    def share(self, name: str, hits: float, cases: float = 1) -> None:
        self.average(name, hits, cases, _SHARE)


class Column(NamedTuple):
    """A game with no cases was not measured, and its total is 0."""

    scale: Scale
    totals: Numbers
    cases: Numbers


class Columns:
    """What is noted under one name adds up."""

    def __init__(self, is_finished: NDArray[np.bool_]) -> None:
        self.is_finished = is_finished
        self.by_name: dict[str, Column] = {}

    @classmethod
    def of(cls, games: Sequence[GameMeasures]) -> "Columns":
        """All of them finished."""
        columns = cls(np.ones(len(games), np.bool_))
        columns.note_games(games)
        return columns

    def note(self, name: str, scale: Scale, totals: ArrayLike, cases: NDArray[Any]) -> None:
        if cases.any():
            totals, cases = np.multiply(totals, cases != 0, dtype=np.float64), cases.astype(np.float64)
            if before := self.by_name.get(name):
                totals, cases = totals + before.totals, cases + before.cases
            self.by_name[name] = Column(scale, totals, cases)

    def average(self, name: str, totals: ArrayLike, cases: NDArray[Any] | int = 1) -> None:
        """Of the games that finished, as is `share`."""
        self.note(name, Scale.AVERAGE, totals, self.is_finished * cases)

    def share(self, name: str, hits: ArrayLike, cases: NDArray[Any] | int = 1) -> None:
        self.note(name, Scale.SHARE, hits, self.is_finished * cases)

    def note_games(self, games: Sequence[GameMeasures]) -> None:
        scales, nothing = dict[str, Scale](), (0, 0)
        for game in games:
            scales |= game.scales
        for name, scale in scales.items():
            totals, cases = zip(*[game.pairs.get(name, nothing) for game in games], strict=True)
            self.note(name, scale, np.array(totals, np.float64), np.array(cases, np.float64))

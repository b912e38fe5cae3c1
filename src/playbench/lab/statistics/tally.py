"""What a run keeps of its games: how many gave each value of each measure.

So memory follows the number of distinct values rather than of games, and batches merge in any order.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat

import numpy as np

from playbench.engine.play.match import Gift
from playbench.kit.state.records import cached
from playbench.lab.statistics.columns import Columns, Numbers, Pair
from playbench.lab.statistics.estimates import TAIL, Estimate, Scale, estimate
from playbench.lab.statistics.pairing import WHEN_STOPPED, Pairing


@cached
def key_for(label: str) -> str:
    """A label as part of a measure's name: "Lower track" and LowerTrack give lower_track."""
    return re.sub(r"[\s.]+|(?<=[a-z])(?=[A-Z])", "_", label).lower()


@dataclass(frozen=True)
class Example:
    """Enough to write one game's record."""

    number: int
    seed: int
    gift: Gift | None
    bots: Sequence[str]
    movers: "array[int]"
    moves: "array[int]"


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    scales: dict[str, Scale] = field(default_factory=dict)
    frequencies: defaultdict[str, dict[Pair, int]] = field(default_factory=lambda: defaultdict(dict))
    extremes: dict[tuple[str, bool], tuple[float, int, Example]] = field(default_factory=dict)
    """For each measure, the earliest game with its highest value (True), and with its lowest (False)."""
    pairing: Pairing = field(default_factory=Pairing)
    """With the first of the experiments that it was played beside, if they were paired."""
    tail: float = TAIL
    """Of its intervals. It is less if its own figures were the reason to play no more."""

    def add(self, columns: Columns, example: Callable[[str, int], Example] | None = None) -> None:
        """Games must be added in order. `example` gives the game to show for a measure, from its place."""
        self.games += len(columns.is_finished)
        self.finished += int(columns.is_finished.sum())
        for name, (scale, totals, cases) in columns.by_name.items():
            places = np.flatnonzero(cases)
            if len(places) < len(cases):
                totals, cases = totals[places], cases[places]
            self.scales[name], seen, totals = scale, self.frequencies[name], totals.round(6)
            for pair, games in _counted(totals, cases):
                seen[pair] = seen.get(pair, 0) + games
            values = totals / cases
            for is_highest, at in ((True, values.argmax()), (False, values.argmin())) if example else ():
                rank, held = float(-values[at] if is_highest else values[at]), self.extremes.get((name, is_highest))
                if example and (held is None or rank < held[0]):
                    shown = example(name, int(places[at]))
                    self.extremes[name, is_highest] = (rank, shown.number, shown)

    def _offer(self, key: tuple[str, bool], entry: tuple[float, int, Example]) -> None:
        held = self.extremes.get(key)
        if held is None or entry[:2] < held[:2]:
            self.extremes[key] = entry

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.finished += other.finished
        self.scales |= other.scales
        self.pairing.merge(other.pairing)
        for name, seen in other.frequencies.items():
            ours = self.frequencies[name]
            for pair, games in seen.items():
                ours[pair] = ours.get(pair, 0) + games
        for key, entry in other.extremes.items():
            self._offer(key, entry)

    def pairs(self, name: str, scale: Scale | None = None) -> Counter[Pair]:
        """How many games gave each total and number of cases. `scale` is for a measure that it may never have seen."""
        pairs = Counter(self.frequencies.get(name, {}))
        if self.scales.get(name, scale) is Scale.COUNT:
            pairs[0, 1] += self.finished - pairs.total()
        return pairs

    def estimate(self, name: str) -> Estimate | None:
        return estimate(self.scales[name], self.pairs(name), self.tail) if name in self.scales else None

    def scale_of(self, name: str) -> Scale | None:
        return self.scales.get(name) or self.scales.get(WHEN_STOPPED.get(name, ""))

    def pairs_of_all_games(self, name: str, scale: Scale | None = None) -> Counter[Pair]:
        """A length counts the games that never ended too, as far as they went. No other measure has them."""
        return self.pairs(name, scale) + self.pairs(WHEN_STOPPED.get(name, ""))

    def estimate_of_all_games(self, name: str) -> Estimate | None:
        """For setting versions side by side, where one must not look short because its long games never end."""
        return estimate(scale, self.pairs_of_all_games(name), self.tail) if (scale := self.scale_of(name)) else None

    def distribution(self, *names: str) -> Counter[float]:
        """How many games gave each value, over all these measures."""
        games: Counter[float] = Counter()
        for name in names:
            for (total, cases), count in self.pairs(name).items():
                games[total / cases] += count
        return +games

    def example(self, name: str, *, highest: bool) -> Example | None:
        entry = self.extremes.get((name, highest))
        return entry[2] if entry else None


def _counted(totals: Numbers, cases: Numbers) -> Iterable[tuple[Pair, int]]:
    if cases.min() == cases.max():  # as in most measures, and many times quicker
        values, games = np.unique(totals, return_counts=True)
        return zip(zip(values.tolist(), repeat(float(cases[0]))), games.tolist(), strict=True)
    values, games = np.unique(totals + 1j * cases, return_counts=True)
    return zip(zip(values.real.tolist(), values.imag.tolist(), strict=True), games.tolist(), strict=True)

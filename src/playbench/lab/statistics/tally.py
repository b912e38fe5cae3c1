"""What a run keeps of its games: how many gave each value of each measure.

So memory follows the number of distinct values rather than of games, and batches merge in any order.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final

from playbench.engine.play.match import Gift
from playbench.kit.state.records import cached
from playbench.lab.statistics.estimates import Estimate, Scale, estimate
from playbench.lab.statistics.pairing import WHEN_STOPPED, Pair, Pairing

_COUNT: Final = Scale.COUNT
_SHARE: Final = Scale.SHARE
"""Looking a member up in its enum costs as much as the rest of a measure."""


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


class GameMeasures:
    """One game's figures. This is the `Measures` that a game's analysis is given."""

    def __init__(self, scales: dict[str, Scale]) -> None:
        self.pairs: dict[str, Pair] = {}
        self._scales = scales

    def count(self, name: str, amount: float = 1) -> None:
        before = self.pairs.get(name)
        self.pairs[name] = (before[0] + amount if before else amount, 1)
        self._scales[name] = _COUNT

    def average(self, name: str, total: float, cases: float = 1, scale: Scale = Scale.AVERAGE) -> None:
        if cases or total:
            before = self.pairs.get(name)
            self.pairs[name] = (before[0] + total, before[1] + cases) if before else (total, cases)
            self._scales[name] = scale

    def share(self, name: str, hits: float, cases: float = 1) -> None:
        self.average(name, hits, cases, _SHARE)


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

    def new_game(self) -> GameMeasures:
        return GameMeasures(self.scales)

    def add(self, measures: GameMeasures, example: Callable[[str], Example] | None, *, is_finished: bool) -> None:
        """Games must be added in order. `example` gives the game to show for a measure, if any is wanted."""
        self.games += 1
        self.finished += is_finished
        for name, pair in measures.pairs.items():
            if not pair[1]:
                continue
            seen = self.frequencies[name]
            games = seen.get(pair)
            if not games:
                pair = (round(pair[0], 6), pair[1])
                games = seen.get(pair, 0)
            seen[pair] = games + 1
            if not games and example:
                self._note_if_extreme(name, pair[0] / pair[1], example)

    def _note_if_extreme(self, name: str, value: float, example: Callable[[str], Example]) -> None:
        """An example is costly to make, and most values are not records."""
        for key, rank in (((name, True), -value), ((name, False), value)):
            held = self.extremes.get(key)
            if held is None or rank < held[0]:
                shown = example(name)
                self.extremes[key] = (rank, shown.number, shown)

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
        return estimate(self.scales[name], self.pairs(name)) if name in self.scales else None

    def scale_of(self, name: str) -> Scale | None:
        return self.scales.get(name) or self.scales.get(WHEN_STOPPED.get(name, ""))

    def pairs_of_all_games(self, name: str, scale: Scale | None = None) -> Counter[Pair]:
        """A length counts the games that never ended too, as far as they went. No other measure has them."""
        return self.pairs(name, scale) + self.pairs(WHEN_STOPPED.get(name, ""))

    def estimate_of_all_games(self, name: str) -> Estimate | None:
        """For setting versions side by side, where one must not look short because its long games never end."""
        return estimate(scale, self.pairs_of_all_games(name)) if (scale := self.scale_of(name)) else None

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

"""What two experiments on the same seeds must keep, beyond their tallies, for luck to cancel between them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from playbench.lab.statistics.estimates import Scale

Pair = tuple[float, float]
"""One game's total and number of cases."""

CUT_SHORT: Final = "cut_short"
LENGTHS: Final = ("rounds", "turns", "decisions", "minutes")
WHEN_STOPPED: Final = {name: f"{CUT_SHORT}/{name}" for name in LENGTHS}
"""A game that hits the move limit has its length kept apart, under these names."""

UNIT: Final = 10**6
"""Sums are kept in whole millionths, so that the order of the games cannot matter."""


def whole(number: float) -> int:
    return round(round(number, 6) * UNIT)


@dataclass(frozen=True)
class MeasuredGame:
    pairs: Mapping[str, Pair]
    scales: Mapping[str, Scale]
    is_finished: bool

    @property
    def as_far_as_played(self) -> Mapping[str, Pair]:
        if self.is_finished:
            return self.pairs
        return {**self.pairs, **{name: self.pairs[kept] for name, kept in WHEN_STOPPED.items() if kept in self.pairs}}


@dataclass
class Pairing:
    both_finished: int = 0
    products: dict[str, list[int]] = field(default_factory=dict)
    """Sums over games of the first's total and then its cases, each times the second's total and then its cases."""

    def add(self, first: MeasuredGame, second: MeasuredGame) -> None:
        self.both_finished += first.is_finished and second.is_finished
        ours, theirs = first.as_far_as_played, second.as_far_as_played
        for name in ours.keys() | theirs.keys():
            one, other = ours.get(name), theirs.get(name)
            if (one and other) or (first.scales.get(name) or second.scales.get(name)) is Scale.COUNT:
                total, cases = map(whole, one or (0, first.is_finished))
                other_total, other_cases = map(whole, other or (0, second.is_finished))
                sums = self.products.setdefault(name, [0, 0, 0, 0])
                sums[0] += total * other_total
                sums[1] += total * other_cases
                sums[2] += cases * other_total
                sums[3] += cases * other_cases

    def merge(self, other: "Pairing") -> None:
        self.both_finished += other.both_finished
        for name, sums in other.products.items():
            self.products[name] = [a + b for a, b in zip(self.products.get(name, [0, 0, 0, 0]), sums, strict=True)]

    def sums(self, name: str, scale: Scale) -> list[int]:
        sums = self.products.get(name, [0, 0, 0, 0])
        # A count is 0 in one case wherever it is missing, even from both games.
        return [*sums[:3], self.both_finished * UNIT**2] if scale is Scale.COUNT else sums

"""What two experiments on the same seeds must keep, beyond their tallies, for luck to cancel between them."""

from dataclasses import dataclass, field
from itertools import product
from operator import mul
from typing import Final

import numpy as np

from playbench.lab.statistics.columns import Column, Columns, Numbers
from playbench.lab.statistics.estimates import Scale

CUT_SHORT: Final = "cut_short"
LENGTHS: Final = ("rounds", "turns", "decisions", "minutes")
WHEN_STOPPED: Final = {name: f"{CUT_SHORT}/{name}" for name in LENGTHS}
"""A game that hits the move limit has its length kept apart, under these names."""

UNIT: Final = 10**6
"""Sums are kept in whole millionths, so that the order of the games cannot matter."""


def whole(number: float) -> int:
    return round(round(number, 6) * UNIT)


def _as_far_as_played(columns: Columns) -> dict[str, Column]:
    joined = Columns(columns.is_finished)
    joined.by_name = dict(columns.by_name)
    for name, kept in WHEN_STOPPED.items():
        if kept in columns.by_name:
            joined.note(name, *columns.by_name[kept])
    return joined.by_name


def _sum_of_products(ours: Numbers, theirs: Numbers) -> int:
    """Exactly. Only small whole numbers can be added up in 64 bits."""
    if np.abs(ours).max() * np.abs(theirs).max() < 2**32 and not (np.any(ours % 1) or np.any(theirs % 1)):
        return int(np.sum(ours.astype(np.int64) * theirs.astype(np.int64))) * UNIT**2
    pairs, games = np.unique(np.rint(ours * UNIT) + 1j * np.rint(theirs * UNIT), return_counts=True)
    return sum(map(mul, map(mul, map(int, pairs.real.tolist()), map(int, pairs.imag.tolist())), games.tolist()))


@dataclass
class Pairing:
    both_finished: int = 0
    products: dict[str, list[int]] = field(default_factory=dict)
    """Sums over games of the first's total and then its cases, each times the second's total and then its cases."""

    def add(self, first: Columns, second: Columns) -> None:
        """Of the same games, though one may have more at its end."""
        games = min(len(first.is_finished), len(second.is_finished))
        self.both_finished += int((first.is_finished[:games] & second.is_finished[:games]).sum())
        ours, theirs, nothing = _as_far_as_played(first), _as_far_as_played(second), np.zeros(games)
        for name, (scale, *_) in (theirs | ours).items():
            sides = []
            for columns, by_name in ((first, ours), (second, theirs)):
                _, totals, cases = by_name.get(name, (scale, nothing, nothing))
                sides.append(
                    (
                        totals[:games],
                        (columns.is_finished.astype(np.float64) if scale is Scale.COUNT else cases)[:games],
                    )
                )
            sums = self.products.setdefault(name, [0, 0, 0, 0])
            for at, (one, other) in enumerate(product(*sides)):
                sums[at] += _sum_of_products(one, other)

    def merge(self, other: "Pairing") -> None:
        self.both_finished += other.both_finished
        for name, sums in other.products.items():
            self.products[name] = [a + b for a, b in zip(self.products.get(name, [0, 0, 0, 0]), sums, strict=True)]

    def sums(self, name: str, scale: Scale) -> list[int]:
        sums = self.products.get(name, [0, 0, 0, 0])
        # A count is 0 in one case wherever it is missing, even from both games.
        return [*sums[:3], self.both_finished * UNIT**2] if scale is Scale.COUNT else sums

"""Figures with 95% intervals, from one (total, cases) pair per game. Games are the independent units.

Each end of an interval allows for one more game, as extreme as a game could be (Gaffke's bound). For yes-or-no
games that is exactly Clopper and Pearson's interval, and the binomial test. scipy is imported only where it is
used, so that workers never load it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from importlib import import_module
from math import fsum, isclose, sqrt
from typing import Final

Z_95: Final = 1.959963984540054
TAIL: Final = 0.025
"""The chance that the truth lies beyond one end of an interval."""
FEWEST_GAMES: Final = 20
"""Nothing is concluded from fewer."""

_Rows = Sequence[tuple[float, float, int]]
"""A total, its cases, and the number of games that gave them."""


class Scale(Enum):
    COUNT = auto()
    """A mean per game, in which a game with no entry counts as 0."""
    AVERAGE = auto()
    SHARE = auto()
    DIFFERENCE = auto()
    """The change in a share between the two games of a pair."""


LIMITS: Final = {Scale.SHARE: (0.0, 1.0), Scale.DIFFERENCE: (-1.0, 1.0)}


@dataclass(frozen=True)
class _Doubt:
    """How far toward `extreme` the true mean may lie: a beta distribution on the way there from `start`."""

    start: float
    extreme: float
    a: float = 1.0
    b: float = 1.0

    def end(self, tail: float = TAIL) -> float:
        from scipy.special import betaincinv

        return self.start + (self.extreme - self.start) * float(betaincinv(self.a, self.b, 1 - tail))

    def chance_of_reaching(self, limit: float) -> float:
        from scipy.special import betainc

        if self.start == self.extreme:
            return 0.0
        rest_of_the_way = (self.extreme - limit) / (self.extreme - self.start)
        return float(betainc(self.b, self.a, min(1.0, max(0.0, rest_of_the_way))))


@dataclass(frozen=True)
class Estimate:
    scale: Scale
    mean: float
    low: float
    high: float
    games: int
    error: float
    """The standard error, which is 0 if every game gave the same."""
    doubts: tuple[_Doubt, _Doubt] | None = None
    """Downward and upward."""

    @classmethod
    def normal(cls, scale: Scale, mean: float, error: float, games: int) -> "Estimate":
        """For a figure that is no mean of games, such as a slope through hundreds of them."""
        return cls(scale, mean, mean - Z_95 * error, mean + Z_95 * error, games, error)

    def as_json(self) -> dict[str, float]:
        return {"mean": round(self.mean, 9), "low": round(self.low, 9), "high": round(self.high, 9)}

    def p_value(self, limit: float, *, above: bool) -> float:
        """The chance of a result this far beyond the limit, if the truth were at the limit."""
        from scipy.special import stdtr

        assert self.doubts, "only a measured figure can be tested"
        excess = self.mean - limit if above else limit - self.mean
        if excess <= 0:
            return 1.0
        chance = self.doubts[not above].chance_of_reaching(limit)
        if self.scale in LIMITS or not self.error:
            return chance
        return max(chance, float(stdtr(self.games - 1, -excess / self.error)))

    def shifted(self, amount: float) -> "Estimate":
        ends = self.mean + amount, self.low + amount, self.high + amount
        return Estimate(Scale.DIFFERENCE, *ends, self.games, self.error)


def load_statistics() -> None:
    """It takes a while, so a run does it as it waits for its workers."""
    import_module("scipy.special")


def estimate_json(found: Estimate | None) -> dict[str, float] | None:
    return found.as_json() if found else None


def estimate(scale: Scale, games_by_pair: Mapping[tuple[float, float], int], tail: float = TAIL) -> Estimate | None:
    """Sums are exactly rounded, so the order in which games arrived makes no difference."""
    from scipy.special import stdtrit

    rows = [(total, cases, games) for (total, cases), games in games_by_pair.items() if games]
    if fsum(cases * games for _, cases, games in rows) <= 0:
        return None
    games, (mean, variance) = sum(row[2] for row in rows), _moments(rows)
    values = [total / cases for total, cases, _ in rows if cases]
    least, most = min(values), max(values)
    is_constant = isclose(least, most, abs_tol=1e-9)
    error = 0.0 if is_constant else sqrt(variance * games / (games - 1))
    if scale in LIMITS:
        floor, ceiling = min(least, LIMITS[scale][0]), max(most, LIMITS[scale][1])
    else:
        step = unseen_step(mean, games) if is_constant else 0.0
        floor, ceiling = least - step * (scale is not Scale.COUNT or mean != 0), most + step
    down, up = _doubt(rows, most, floor), _doubt(rows, least, ceiling)
    # With no known limits, the values seen so far may be far from the most extreme. Student's interval allows for that.
    reach = 0.0 if scale in LIMITS or is_constant else float(stdtrit(games - 1, 1 - tail)) * error
    found = Estimate(
        scale, mean, min(down.end(tail), mean - reach), max(up.end(tail), mean + reach), games, error, (down, up)
    )
    return _within(found, *LIMITS[scale]) if scale in LIMITS else found


def unseen_step(value: float, games: int) -> float:
    """By how much another game is taken to differ, when all so far gave one value."""
    return max(1.0, abs(value)) if games < FEWEST_GAMES else 1.0


def _moments(rows: _Rows) -> tuple[float, float]:
    """The ratio of all totals to all cases, and its variance."""
    all_cases = fsum(cases * games for _, cases, games in rows)
    mean = fsum(total * games for total, _, games in rows) / all_cases
    return mean, fsum(games * (total - mean * cases) ** 2 for total, cases, games in rows) / all_cases**2


def _doubt(rows: _Rows, start: float, extreme: float) -> _Doubt:
    """The mean of these games and one at the extreme, weighted at random: as a beta with that mean and variance."""
    if isclose(start, extreme, abs_tol=1e-9):
        return _Doubt(extreme, extreme)
    weight = fsum(cases**2 * games for _, cases, games in rows) / fsum(cases * games for _, cases, games in rows)
    mean, variance = _moments([*rows, (extreme * weight, weight, 1)])
    games, way = sum(row[2] for row in rows), (mean - start) / (extreme - start)
    size = way * (1 - way) * (extreme - start) ** 2 / (variance * (games + 1) / (games + 2)) - 1
    return _Doubt(start, extreme, way * size, (1 - way) * size)


def _within(found: Estimate, floor: float, ceiling: float) -> Estimate:
    mean, low, high = (min(ceiling, max(floor, value)) for value in (found.mean, found.low, found.high))
    return replace(found, mean=mean, low=low, high=high)


def share_of(wins: float, games: int) -> Estimate:
    """Of independent games. Shared wins make it a little wider than it need be."""
    down = _Doubt(1.0, 0.0, games - wins + 1, wins) if wins > 0 else _Doubt(0.0, 0.0)
    up = _Doubt(0.0, 1.0, wins + 1, games - wins) if wins < games else _Doubt(1.0, 1.0)
    share = wins / games
    return Estimate(Scale.SHARE, share, down.end(), up.end(), games, sqrt(share * (1 - share) / games), (down, up))


def holm(p_values: list[float], level: float) -> list[bool]:
    """Which tests pass, with at most `level` chance of any false alarm among them all."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] * (len(p_values) - rank) > level:
            break
        passed[index] = True
    return passed

"""Figures with 95% intervals, from one (total, cases) pair per game. Games are the independent units."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from math import fsum, sqrt
from statistics import NormalDist
from typing import Final

Z_95: Final = 1.959963984540054
FEWEST_GAMES: Final = 20
"""Nothing is concluded from fewer."""


class Scale(Enum):
    COUNT = auto()
    """A mean per game, in which a game with no entry counts as 0."""
    AVERAGE = auto()
    SHARE = auto()
    DIFFERENCE = auto()
    """The change in a share between the two games of a pair."""


@dataclass(frozen=True)
class Estimate:
    scale: Scale
    mean: float
    low: float
    high: float
    games: int
    error: float
    """The standard error."""
    effective_cases: float = 0.0
    """For a share: how many independent yes-or-no trials would be as precise."""

    def as_json(self) -> dict[str, float]:
        return {"mean": round(self.mean, 9), "low": round(self.low, 9), "high": round(self.high, 9)}

    def p_value(self, limit: float, *, above: bool) -> float:
        """The chance of a result this far beyond the limit, if the truth were at the limit."""
        excess = self.mean - limit if above else limit - self.mean
        if self.scale is Scale.SHARE and 0 < limit < 1:
            return NormalDist().cdf(-excess / sqrt(limit * (1 - limit) / self.effective_cases))
        if self.games < 2 or self.error == 0:
            return 0.0 if excess > 0 and self.games >= 2 else 1.0
        from scipy.special import stdtr  # here, so that workers never load scipy

        return float(stdtr(self.games - 1, -excess / self.error))

    def shifted(self, amount: float) -> "Estimate":
        return Estimate(
            Scale.DIFFERENCE, self.mean + amount, self.low + amount, self.high + amount, self.games, self.error
        )


def estimate(scale: Scale, games_by_pair: Mapping[tuple[float, float], int]) -> Estimate | None:
    """Sums are exactly rounded, so the order in which games arrived makes no difference."""
    rows = [(total, cases, games) for (total, cases), games in games_by_pair.items() if games]
    games, all_cases = sum(row[2] for row in rows), fsum(cases * games for _, cases, games in rows)
    if all_cases <= 0:
        return None
    mean = fsum(total * games for total, _, games in rows) / all_cases
    squares = fsum(games * (total - mean * cases) ** 2 for total, cases, games in rows)
    if scale is Scale.DIFFERENCE:
        squares += 1.0  # half a swing each way, so that a few equal pairs do not look like certainty
    error = sqrt(squares * games / max(1, games - 1)) / all_cases
    if scale is Scale.SHARE:
        return _wilson(min(1.0, max(0.0, mean)), error, games, all_cases)
    from scipy.special import stdtrit

    reach = float(stdtrit(max(1, games - 1), 0.975)) * error
    low, high = mean - reach, mean + reach
    if scale is Scale.DIFFERENCE:
        low, high = max(-1.0, low), min(1.0, high)
    return Estimate(scale, mean, low, high, games, error)


def share_of(wins: float, games: int) -> Estimate:
    """Of independent games. Shared wins make it a little wider than it need be."""
    return _wilson(wins / games, sqrt(wins / games * (1 - wins / games) / games), games, games)


def _wilson(share: float, error: float, games: int, all_cases: float) -> Estimate:
    # Cases within a game hang together, so they count for less than their number; never for more.
    cases = min(max(all_cases, games), share * (1 - share) / error**2) if error > 1e-12 and share else games
    spread = Z_95**2 / cases
    centre = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    low, high = max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))
    return Estimate(Scale.SHARE, share, low, high, games, error, cases)


def holm(p_values: list[float], level: float) -> list[bool]:
    """Which tests pass, with at most `level` chance of any false alarm among them all."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] * (len(p_values) - rank) > level:
            break
        passed[index] = True
    return passed

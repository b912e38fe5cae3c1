"""The change in a measure between two experiments that were played on the same seeds."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, sqrt
from typing import Final, Literal

from playbench.lab.estimates import FEWEST_GAMES, Estimate, Scale
from playbench.lab.pairing import UNIT, Pair, whole
from playbench.lab.tally import Tally

SHARE_THAT_MATTERS: Final = 0.05
SPREAD_THAT_MATTERS: Final = 0.2
"""Of the standard deviation between games: Cohen's small effect."""

Verdict = Literal["different", "no difference found", "too few games"]


@dataclass(frozen=True)
class Difference:
    scale: Scale
    """Of the measure itself."""
    before: float
    after: float
    error: float
    games: int
    """That have the measure, in whichever experiment has fewer."""
    played: int
    margin: float
    """A smaller change than this would not matter."""

    @property
    def mean(self) -> float:
        return self.after - self.before

    def interval(self, tests: int = 1) -> Estimate:
        """So wide that the intervals of this many tests all hold with a chance of 95% (Bonferroni's method)."""
        from scipy.special import stdtrit

        reach = float(stdtrit(max(1, self.games - 1), 1 - 0.025 / tests)) * self.error
        low, high = self.mean - reach, self.mean + reach
        if self.scale is Scale.SHARE:
            low, high = max(-1.0, low), min(1.0, high)
        scale = Scale.DIFFERENCE if self.scale in (Scale.SHARE, Scale.DIFFERENCE) else Scale.AVERAGE
        return Estimate(scale, self.mean, low, high, self.games, self.error)

    def verdict(self, tests: int) -> Verdict:
        found = self.interval(tests)
        if self.games < FEWEST_GAMES:
            return "too few games"
        if found.low > 0 or found.high < 0:
            return "different"
        return "no difference found" if max(-found.low, found.high) <= self.margin else "too few games"

    def games_needed(self, tests: int) -> int:
        """For a verdict either way, if the difference stays as measured."""
        from scipy.special import ndtri

        room = max(abs(self.mean), self.margin - abs(self.mean))
        growth = (float(ndtri(1 - 0.025 / tests)) * self.error / room) ** 2 if room else 1.0
        needed = ceil(self.played * max(1.1, growth, FEWEST_GAMES / self.games))
        step: int = 10 ** max(0, len(str(needed)) - 2)
        return -(-needed // step) * step


@dataclass(frozen=True)
class _Moments:
    games: int
    cases: int
    mean: Fraction
    squares: Fraction
    """Of each game's total less the mean times its cases."""

    @property
    def spread(self) -> float:
        return sqrt(self.squares * self.games) / self.cases


def _moments(pairs: Counter[Pair]) -> _Moments | None:
    rows = [(whole(total), whole(cases), games) for (total, cases), games in pairs.items() if games]
    all_cases = sum(cases * games for _, cases, games in rows)
    if not all_cases:
        return None
    all_totals = sum(total * games for total, _, games in rows)
    squares = sum(games * (total * all_cases - all_totals * cases) ** 2 for total, cases, games in rows)
    return _Moments(
        sum(row[2] for row in rows), all_cases, Fraction(all_totals, all_cases), Fraction(squares, all_cases**2)
    )


def difference(first: Tally, second: Tally, name: str, *, is_same_game: bool = False) -> Difference | None:
    """`second` must have been paired with `first`. None unless both have the measure.

    The error is that of the difference of two ratio estimates, with the covariance of each pair of games.
    """
    scale = first.scales.get(name) or second.scales.get(name)
    if scale is None:
        return None
    one, other = _moments(first.pairs(name, scale)), _moments(second.pairs(name, scale))
    if one is None or other is None:
        return None
    totals, total_by_cases, cases_by_total, cases = second.pairing.sums(name, scale)
    shared = totals - other.mean * total_by_cases - one.mean * cases_by_total + one.mean * other.mean * cases
    variance = one.squares / one.cases**2 + other.squares / other.cases**2 - 2 * shared / (one.cases * other.cases)
    is_share, games = scale in (Scale.SHARE, Scale.DIFFERENCE), min(one.games, other.games)
    if is_share and not is_same_game:  # half a case each way, so that a few games that agree do not look certain
        variance += (Fraction(UNIT, one.cases) ** 2 + Fraction(UNIT, other.cases) ** 2) / 2
    error = sqrt(max(0.0, float(variance)) * games / max(1, games - 1))
    margin = SHARE_THAT_MATTERS if is_share else SPREAD_THAT_MATTERS * max(one.spread, other.spread)
    return Difference(scale, float(one.mean), float(other.mean), error, games, min(first.games, second.games), margin)

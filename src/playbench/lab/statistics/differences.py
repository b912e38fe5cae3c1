"""The change in a measure between two experiments that were played on the same seeds."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, hypot, sqrt
from typing import Final, Literal

from playbench.lab.statistics.columns import Pair
from playbench.lab.statistics.estimates import FEWEST_GAMES, LIMITS, TAIL, Estimate, Scale, unseen_step
from playbench.lab.statistics.pairing import CUT_SHORT, LENGTHS, whole
from playbench.lab.statistics.tally import Tally

SHARE_THAT_MATTERS: Final = 0.05
SPREAD_THAT_MATTERS: Final = 0.2
"""Of the standard deviation between games: Cohen's small effect."""

Verdict = Literal["different", "no difference found", "too few games", "too many games never end"]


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
    span: float
    """The most by which the two games of a pair could differ."""
    lost: float = 0.0
    """The share of games that one experiment's figure lacks and the other's has, because they never ended."""

    @property
    def mean(self) -> float:
        return self.after - self.before

    def interval(self, tests: int = 1) -> Estimate:
        """So wide that the intervals of this many tests all hold with a chance of 95% (Bonferroni's method)."""
        low, high = (self.mean + way * self._reach(self.span - way * self.mean, TAIL / tests) for way in (-1, 1))
        if self.scale is Scale.SHARE:
            low, high = max(-1.0, low), min(1.0, high)
        scale = Scale.DIFFERENCE if self.scale in LIMITS else Scale.AVERAGE
        return Estimate(scale, self.mean, low, high, self.games, self.error)

    def _reach(self, gap: float, tail: float) -> float:
        """Student's, with one more pair that lies `gap` from the mean; and no less than such pairs could go unseen."""
        from scipy.special import stdtrit

        pull = gap / (self.games + 1)
        reach = pull + float(stdtrit(max(1, self.games - 1), 1 - tail)) * hypot(self.error, pull)
        return max(reach, gap * (1 - float(tail ** (1 / self.games))))

    def verdict(self, tests: int) -> Verdict:
        if self.games < FEWEST_GAMES:
            return "too few games"
        found, bias = self.interval(tests), self.lost * self.span
        if found.low > bias or found.high < -bias:
            return "different"
        if max(-found.low, found.high) + bias <= self.margin and found.low <= 0 <= found.high:
            return "no difference found"
        is_in_doubt_anyway = found.low <= 0 <= found.high and self._room > self.margin / 100
        return "too few games" if is_in_doubt_anyway else "too many games never end"

    @property
    def _room(self) -> float:
        """How far an interval may reach and still give a verdict."""
        return max(abs(self.mean), self.margin - abs(self.mean)) - self.lost * self.span

    def games_needed(self, tests: int) -> int:
        """For a verdict either way, if the difference stays as measured."""
        growth = max(1.1, FEWEST_GAMES / self.games)
        while self._grown(growth).verdict(tests) == "too few games":
            growth *= 1.1
        needed = ceil(self.played * growth)
        step: int = 10 ** max(0, len(str(needed)) - 2)
        return -(-needed // step) * step

    def _grown(self, times: float) -> "Difference":
        return replace(self, games=ceil(self.games * times), error=self.error / sqrt(times))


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
    scale = first.scale_of(name) or second.scale_of(name)
    if scale is None:
        return None
    pairs = [tally.pairs_of_all_games(name, scale) for tally in (first, second)]
    one, other = map(_moments, pairs)
    if one is None or other is None:
        return None
    totals, total_by_cases, cases_by_total, cases = second.pairing.sums(name, scale)
    shared = totals - other.mean * total_by_cases - one.mean * cases_by_total + one.mean * other.mean * cases
    variance = one.squares / one.cases**2 + other.squares / other.cases**2 - 2 * shared / (one.cases * other.cases)
    games, before, after = min(one.games, other.games), float(one.mean), float(other.mean)
    error = sqrt(max(0.0, float(variance)) * games / max(1, games - 1))
    if scale in LIMITS:
        margin, span = SHARE_THAT_MATTERS, LIMITS[scale][1] - LIMITS[scale][0]
    elif spread := max(one.spread, other.spread):
        values = [total / cases for total, cases in pairs[0] + pairs[1]]
        margin, span = SPREAD_THAT_MATTERS * spread, max(values) - min(values)
    else:
        margin = SHARE_THAT_MATTERS * max(1.0, abs(before), abs(after))
        span = abs(after - before) + unseen_step(before, games)
    lost = 0.0 if name in (CUT_SHORT, *LENGTHS) else _lost(first, second)
    played = min(first.games, second.games)
    return Difference(scale, before, after, error, games, played, margin, 0.0 if is_same_game else span, lost)


def _lost(first: Tally, second: Tally) -> float:
    fewer, more = sorted(tally.finished / tally.games for tally in (first, second))
    return 1 - fewer / more if more else 0.0

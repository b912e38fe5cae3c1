"""What a study aims at: a value or a range for a metric."""

import re
from dataclasses import dataclass, replace
from math import inf, isclose, isfinite
from typing import Final, Literal, NamedTuple

from playbench.errors import BadInputError
from playbench.kit.names import plain_name
from playbench.lab.compare.key_patterns import NUMBER, refuse_thousands
from playbench.lab.playtest.measuring import HALFWAY
from playbench.lab.statistics.estimates import Z_95, Estimate

FAIR_WITHIN: Final = 0.02
NEAR_ENOUGH: Final = 0.02
"""To a single value: two points of a share, or two per cent of anything else."""

_FAIR: Final = {"fair_seats": "seats.*.win_rate", "fair_factions": "by_role.*.win_rate"}
_ALIASES: Final = {"comebacks": f"last_place_wins/{HALFWAY}", "comeback_rate": f"last_place_wins/{HALFWAY}"}
_AMOUNT: Final = re.compile(rf"({NUMBER})\s*(%?)", re.ASCII)
_FORMS: Final = "Write METRIC=VALUE, METRIC=LOW..HIGH, fair-seats or fair-factions."


Standing = Literal["met", "missed", "too few games"]


class Reading(NamedTuple):
    mean: float
    error: float


@dataclass(frozen=True)
class Target:
    path: str
    """As typed it may be a pattern. Once resolved it is one metric's."""
    players: int
    low: float
    high: float
    is_share: bool = False

    @property
    def is_single_value(self) -> bool:
        return self.low == self.high

    @property
    def scale(self) -> float:
        """The unit in which misses of different targets compare: for a range, half its width."""
        if isfinite(self.high - self.low) and not self.is_single_value:
            return (self.high - self.low) / 2
        bound = self.low if isfinite(self.low) else self.high
        return NEAR_ENOUGH if self.is_share or not bound else NEAR_ENOUGH * abs(bound)

    def miss(self, value: float, inset: float = 0.0) -> float:
        """How far the value lies outside the range, once that is narrowed by `inset` at each end."""
        inset = min(inset, (self.high - self.low) / 4)
        return max(0.0, self.low + inset - value, value - self.high + inset) / self.scale

    def strain(self, value: float) -> float:
        """As `miss`, but from the middle of the range, where luck cannot push a figure out."""
        return self.miss(value, self.scale / 2)

    def _standing(self, low: float, high: float, room: float = 0.0) -> Standing:
        """No interval fits inside a single value, so that has some room."""
        room = (self.scale if self.is_single_value else room) + 1e-9
        if self.low - room <= low and high <= self.high + room:
            return "met"
        return "missed" if high < self.low - room or low > self.high + room else "too few games"

    def standing(self, found: Estimate | None) -> Standing:
        """It is met only if the whole interval is within it."""
        if found is None:
            return "missed"
        is_fixed_at_an_end = not found.error and any(isclose(found.mean, end) for end in (self.low, self.high))
        room = replace(self, low=found.mean, high=found.mean).scale if is_fixed_at_an_end else 0.0
        return self._standing(found.low, found.high, room)

    def is_safely_met(self, reading: Reading) -> bool:
        """The search's rougher idea of the same."""
        reach = Z_95 * reading.error
        return self._standing(reading.mean - reach, reading.mean + reach) == "met"


def read_target(text: str, players: int) -> Target:
    """`METRIC@N` is the metric in games of N players."""
    name, _, wanted = map(str.strip, text.partition("="))
    refuse_thousands(wanted, f"--target {name[:60]}")
    if seats := re.fullmatch(r"(.*)@(\d{1,2})", name):
        name, players = seats[1], int(seats[2])
    if plain_name(name) in _FAIR:
        par, reach = 1 / max(1, players), _amount(wanted, text) if wanted else FAIR_WITHIN
        if not 0 < reach < 1:
            raise BadInputError(f"--target {text[:60]}: give how far from a fair share is allowed, such as 3%.")
        return Target(_FAIR[plain_name(name)], players, par - reach, par + reach)
    low, dots, high = map(str.strip, wanted.partition(".."))
    if not (name and (low or high)):
        raise BadInputError(f"--target {text[:60]}: {_FORMS}")
    low += "%" * (bool(low) and high.endswith("%") and not low.endswith("%"))
    ends = _amount(low, text) if low else -inf, _amount(high if dots else low, text) if high or not dots else inf
    if ends[0] > ends[1]:
        raise BadInputError(f"--target {text[:60]}: the lower end comes first.")
    return Target(_ALIASES.get(plain_name(name), name), players, *ends)


def _amount(text: str, whole: str) -> float:
    if not (found := _AMOUNT.fullmatch(text)):
        raise BadInputError(f"--target {whole[:60]}: {text[:20]!r} is not a number. {_FORMS}")
    return float(found[1]) / (100 if found[2] else 1)

"""The settings that a sweep or a study may move, and the values that each may take."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import Any, Final

from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import Layers, flattened
from playbench.engine.settings.typed_lists import split_outside_brackets
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.lab.compare.key_patterns import NUMBER, ambiguous, named_by, refuse_thousands

MOST_VALUES: Final = 10_000
MOST_KNOBS: Final = 60

_RANGE: Final = re.compile(rf"({NUMBER})\s*\.\.\s*({NUMBER})(?:\s*:\s*({NUMBER}))?", re.ASCII)
_AROUND: Final = re.compile(rf"(?:\+-|\+/-|\u00b1)\s*({NUMBER})(?:\s*:\s*({NUMBER}))?", re.ASCII)
_FORMS: Final = "Write KEY=1..5, KEY=10..50:10, KEY=+-2 or KEY=a,b,c."


@dataclass(frozen=True)
class Knob:
    key: str
    values: Sequence[Any]
    """Rising, if they are numbers."""
    current: Any

    @property
    def is_ordered(self) -> bool:
        return _is_number(self.current)

    @property
    def home(self) -> int:
        """The position of the current value, which must be one of them."""
        return self.values.index(self.current)

    def with_current(self) -> "Knob":
        """Leaving a setting alone is always an option, even outside the range that was typed."""
        values = [*self.values, *[self.current] * (self.current not in self.values)]
        return replace(self, values=sorted(values) if self.is_ordered else values)

    def size_of_change(self, position: int) -> float:
        """From 0 to 1. Half of it is for moving at all, since each changed number is one more to reprint."""
        value = self.values[position]
        if value == self.current or not self.is_ordered:
            return float(value != self.current)
        widest = max(abs(end - self.current) for end in (self.values[0], self.values[-1]))
        return float(0.5 + 0.5 * abs(value - self.current) / widest)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def read_knobs(version: Version, typed: Sequence[str], *, fractions: int) -> list[Knob]:
    """A range of a setting that is not whole is cut into so many `fractions`, unless it gives its own step."""
    if not typed:
        raise BadInputError(f"Say what may change with --vary. {_FORMS}")
    knobs: dict[str, Knob] = {}
    for knob in (knob for text in typed for knob in _knobs_in(version, text, fractions)):
        if knobs.setdefault(knob.key, knob) is not knob:
            raise BadInputError(f"--vary names {knob.key} twice.")
        if len(knobs) > MOST_KNOBS:
            raise BadInputError(f"--vary may name up to {MOST_KNOBS} settings.")
    return list(knobs.values())


def _knobs_in(version: Version, text: str, fractions: int) -> Iterator[Knob]:
    pattern, _, values = map(str.strip, text.partition("="))
    if not (pattern and values):
        raise BadInputError(f"--vary {text[:60]}: {_FORMS}")
    current = flattened(version.settings)
    keys = named_by(pattern, current)
    if not keys:
        raise unknown("setting", pattern, current, "--vary")
    for key in keys:
        yield Knob(key, _values(version, key, current[key], values, fractions), current[key])


def _values(version: Version, key: str, current: Any, text: str, fractions: int) -> list[Any]:
    if _is_number(current) or (isinstance(current, list) and all(map(_is_number, current))):
        refuse_thousands(text, f"--vary {key}")
    span, around = _RANGE.fullmatch(text), _AROUND.fullmatch(text)
    if not (span or around):
        if ".." in text and _is_number(current):
            raise BadInputError(f"--vary {key}={text[:60]}: {_FORMS}")
        if _is_number(current):
            _check_commas(version, key, current, text)
        values = [_checked(version, key, value) for value in split_outside_brackets(text)]
        distinct = [value for at, value in enumerate(values) if value not in values[:at]]
        return sorted(distinct) if _is_number(current) else distinct
    if not _is_number(current):
        raise BadInputError(f"--vary {key} is not a number, so list its values with commas between them.")
    if span:
        low, high, step = Decimal(span[1]), Decimal(span[2]), span[3]
    elif around:
        low, high, step = (
            Decimal(str(current)) - Decimal(around[1]),
            Decimal(str(current)) + Decimal(around[1]),
            around[2],
        )
    if isinstance(current, int) and (odd := next((end for end in (low, high) if end % 1), None)) and low <= high:
        raise BadInputError(f"--vary {key}={text}: {odd} must be a whole number.")
    if low > high or (step and Decimal(step) <= 0):
        raise BadInputError(f"--vary {key}={text}: a range runs upward, in steps above 0.")
    stride = (
        Decimal(step) if step else Decimal(1) if isinstance(current, int) or low == high else (high - low) / fractions
    )
    if (high - low) / stride >= MOST_VALUES:
        raise BadInputError(f"--vary {key}={text} has over {MOST_VALUES:,} values. Give it a step, as in 0..9000:100.")
    numbers = [low + stride * at for at in range(int((high - low) / stride) + 1)]
    if span:
        for number in (*numbers[:2], numbers[-1]):
            _checked(version, key, float(number))
        return [type(current)(number) for number in numbers]
    return [type(current)(number) for number in _within_limits(version, key, numbers)]


def _check_commas(version: Version, key: str, current: float, text: str) -> None:
    """A comma parts values, unless it looks like part of a number: 1,500 may be, and 50,100 is seldom."""
    parts = text.split(",")
    for left, right in pairwise(parts):
        if not (re.fullmatch(r"[+-]?\d+", left := left.strip()) and right.rstrip().isdecimal()):
            continue
        right = right.rstrip()
        is_padded = len(right) > 1 and right.startswith("0")
        is_like_thousands = len(right) == 3 and 0 < abs(float(left)) < (1000 if abs(current) >= 1000 else 10)
        is_like_decimals = isinstance(current, float) and max(parts.count(left), parts.count(right)) > 1
        if is_padded or is_like_decimals or (is_like_thousands and _allows(version, key, left + right)):
            raise ambiguous(f"{left},{right}"[:40], f"--vary {key}")


def _allows(version: Version, key: str, value: str) -> bool:
    with suppress(BadInputError):
        _checked(version, key, value)
        return True
    return False


def _within_limits(version: Version, key: str, numbers: list[Decimal]) -> list[Decimal]:
    """A reach either way stops at the ends of the setting's own range."""
    layers, allowed, refusal = Layers.of(version.game, version.settings), [], None
    for number in numbers:
        try:
            layers.add({key: float(number)}, "--vary")
            allowed.append(number)
        except BadInputError as error:
            refusal = error
    if refusal and not allowed:
        raise refusal
    return allowed


def _checked(version: Version, key: str, value: object) -> Any:
    layers = Layers.of(version.game, version.settings)
    layers.add({key: value}, "--vary")
    return layers.flattened().get(key, value)


def with_changes(version: Version, changes: dict[str, Any]) -> Version:
    """Raises `BadInputError` if they make no playable game."""
    layers = Layers.of(version.game, version.settings)
    layers.add(changes, "--vary")
    with rules_running():
        return replace(version, settings=layers.settings())

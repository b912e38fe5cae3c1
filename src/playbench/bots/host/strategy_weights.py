"""The weights of a game's strategy, as things to turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from playbench.engine.settings.layers import plain
from playbench.engine.settings.values import limits_of
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Settings


@dataclass(frozen=True)
class Weight:
    name: str
    description: str
    default: Any
    choices: tuple[Any, ...] = ()
    """If it is not a number."""
    low: float = 0.0
    high: float = 0.0

    @property
    def step(self) -> float:
        """A change that should be felt, without being wild."""
        return max(abs(self.default) / 2, (self.high - self.low) / 20, float(isinstance(self.default, int)))

    def tidy(self, value: float) -> float:
        """Within its range, and short enough to type."""
        if isinstance(self.default, int):
            return int(max(self.low, min(self.high, round(value))))
        return float(max(self.low, min(self.high, float(f"{value:.3g}"))))

    def probes(self) -> list[Any]:
        """A step either way, and both ends: a flaw may show only at an extreme."""
        ends = (self.default - self.step, self.default + 2 * self.step, self.low, self.high) if not self.choices else ()
        return [value for value in dict.fromkeys(self.choices or map(self.tidy, ends)) if value != self.default]


def weights_of(weights: Settings) -> Iterator[Weight]:
    for name, field in type(weights).model_fields.items():
        default, description = plain(getattr(weights, name)), field.description or name
        if field.annotation is bool:
            yield Weight(name, description, default, (False, True))
        elif is_subclass(field.annotation, IntEnum):
            yield Weight(name, description, default, tuple(map(plain, field.annotation)))
        elif field.annotation in (int, float):
            (low, high), reach = limits_of(field), 4 * max(1, abs(default))
            low, high = default - reach if low is None else low, default + reach if high is None else high
            yield Weight(name, description, field.annotation(default), (), low, high)

"""How one version's settings differ from another's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from playbench.engine.settings import flattened
from playbench.kit.settings import Settings


def as_typed(value: object) -> str:
    """As `--set` takes it. None is a row that a table lacks."""
    if isinstance(value, list):
        return f"[{', '.join(map(as_typed, value))}]"
    return "(none)" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def as_assignments(values: Mapping[str, object]) -> str:
    return ",".join(f"{key}={as_typed(value)}" for key, value in values.items())


@dataclass(frozen=True)
class Change:
    key: str
    before: Any
    after: Any

    def __str__(self) -> str:
        return f"{self.key}: {as_typed(self.before)} to {as_typed(self.after)}"


def changes_between(before: Settings, after: Settings) -> list[Change]:
    old, new = flattened(before), flattened(after)
    return [Change(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]

"""How one version's settings differ from another's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from playbench.engine.settings.layers import plain
from playbench.kit.state.settings import Settings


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
        return f"{self.key}: {as_typed(self.before) or 'blank'} to {as_typed(self.after) or 'blank'}"


def changes_between(before: Settings, after: Settings) -> list[Change]:
    """A row that only one has is one change, whose value lists its cells."""
    return list(_changes("", *(plain(settings, tables_by_name=True) for settings in (before, after))))


def _changes(key: str, old: Any, new: Any) -> Iterator[Change]:
    if isinstance(old, dict) != isinstance(new, dict) and [] in (old, new):  # a table with no rows
        old, new = old or {}, new or {}
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _changes(f"{key}.{name}".removeprefix("."), old.get(name), new.get(name))
    elif old != new:
        yield Change(key, *(_in_one(value) if isinstance(value, dict) else value for value in (old, new)))


def _in_one(row: Mapping[str, object]) -> str:
    return f"a row ({as_assignments(row).replace(',', ', ')})" if row else "a row"

"""Dotted keys, such as animals.bear.life: listing them, and finding what one names."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Row, Settings, row_class_of


class Setting(NamedTuple):
    """A single value, or a whole table."""

    key: str
    group: type[Settings]
    name: str

    @property
    def field(self) -> FieldInfo:
        return self.group.model_fields[self.name]

    @property
    def row_class(self) -> type[Row] | None:
        return row_class_of(self.field.annotation)


def settings_of(group: type[Settings], prefix: str = "") -> Iterator[Setting]:
    """With those of the groups inside it."""
    for name, field in group.model_fields.items():
        if is_subclass(field.annotation, Settings):
            yield from settings_of(field.annotation, f"{prefix}{name}.")
        else:
            yield Setting(prefix + name, group, name)


def by_key(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every value in nested dicts."""
    for name, value in values.items():
        yield from by_key(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def value_at(values: Any, key: str) -> Any:
    """In nested dicts, or by position in a list. None if there is none, and all the values for an empty key."""
    for part in filter(None, key.split(".")):
        if isinstance(values, list) and part.isdecimal():
            values = values[int(part)]
        else:
            values = values.get(part) if isinstance(values, Mapping) else None
    return values

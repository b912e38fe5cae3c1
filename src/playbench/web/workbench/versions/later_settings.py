"""The settings, tables and columns that a game has gained since some values were stored."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from playbench.engine.settings.keys import value_at
from playbench.engine.settings.layers import plain
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Settings, row_class_of


def gaps(group: type[Settings], stored: Any, today: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """The dotted path of each value that `stored` lacks, with today's. A new column goes by its row's name."""
    for name, field in group.model_fields.items() if isinstance(stored, dict) else ():
        if name not in stored:
            if name in today or not field.is_required():
                yield path + name, today[name] if name in today else plain(field.get_default(call_default_factory=True))
        elif is_subclass(field.annotation, Settings):
            yield from gaps(field.annotation, stored[name], today[name], f"{path}{name}.")
        elif (row_class := row_class_of(field.annotation)) and isinstance(stored[name], list):
            by_name = {row["name"]: row for row in today[name]}
            for number, row in enumerate(stored[name]):
                if isinstance(row, dict):
                    yield from gaps(row_class, row, by_name.get(row.get("name"), {}), f"{path}{name}.{number}.")


def filled(stored: dict[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """`values` are keyed as `gaps` gives them."""
    whole = deepcopy(stored) if values else stored
    for path, value in values.items():
        outer, _, name = path.rpartition(".")
        value_at(whole, outer)[name] = value
    return whole

"""The rows of a game's tables, and what their columns seem to be for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from operator import attrgetter
from typing import Final

from playbench.engine.settings.keys import settings_of
from playbench.engine.settings.values import limits_of
from playbench.engine.state.move_subjects import paid_attributes
from playbench.engine.version import Version
from playbench.kit.state.settings import Row

_COST: Final = re.compile(r"(?<![a-z])(costs?|prices?|mana|fees?|pay|paid|spen[dt])(?![a-z])", re.IGNORECASE)
_HOW_MANY: Final = re.compile(
    r"(count|copies|supply|stock|quantity|qty|start|starting|starter|number)|(copies|how many)\b.*", re.IGNORECASE
)


@dataclass(frozen=True)
class TableRow:
    table: str
    """Its key, as in `--set`."""
    cells: Row
    paid: frozenset[str] = frozenset()
    """The names that the rules treat as prices."""
    is_priced: bool = True
    """Where every row's price is 0, the game sets prices in some other way, or has none."""

    @property
    def name(self) -> str:
        return self.cells.name

    def key(self, column: str) -> str:
        return f"{self.table}.{self.name}.{column}"

    def value(self, column: str) -> int:
        return int(getattr(self.cells, column))

    def limits(self, column: str) -> tuple[int, int]:
        low, high = limits_of(type(self.cells).model_fields[column])
        value = self.value(column)
        return int(min(0, value) if low is None else low), int(max(20, 8 * value) if high is None else high)

    @cached_property
    def _numbers(self) -> dict[str, str]:
        """With their descriptions."""
        fields = type(self.cells).model_fields
        return {name: field.description or "" for name, field in fields.items() if field.annotation is int}

    @cached_property
    def cost_columns(self) -> list[str]:
        """By their names, or by what the rules do with them, or failing both by their descriptions."""
        named = [name for name in self._numbers if _COST.search(name.replace("_", " ")) or name in self.paid]
        named = named or [name for name in self._numbers if f"{type(self.cells).__name__}.{name}" in self.paid]
        return named or [name for name, about in self._numbers.items() if _COST.search(about)]

    @cached_property
    def count_columns(self) -> list[str]:
        return [name for name, about in self._numbers.items() if any(map(_HOW_MANY.fullmatch, (name, about)))]

    @cached_property
    def effect_columns(self) -> list[str]:
        return [name for name in self._numbers if name not in (*self.cost_columns, *self.count_columns)]

    @property
    def cost(self) -> int | None:
        return sum(map(self.value, self.cost_columns)) if self.cost_columns and self.is_priced else None

    @property
    def effects(self) -> dict[str, int]:
        """Those that are not nothing, which is 0 or else the least that the column allows."""
        values = {column: self.value(column) for column in self.effect_columns}
        return {column: value for column, value in values.items() if value != self.nothing(column)}

    def nothing(self, column: str) -> int:
        low, high = self.limits(column)
        return max(low, min(0, high))

    @property
    def traits(self) -> set[tuple[str, object]]:
        """The switches that are on, and the choices that are not the first."""
        cells = ((name, getattr(self.cells, name)) for name in type(self.cells).model_fields)
        return {
            (name, one) for name, one in cells if one is True or (isinstance(one, IntEnum) and one != min(type(one)))
        }

    @property
    def is_left_out(self) -> bool:
        return bool(self.count_columns) and not any(map(self.value, self.count_columns))


def rows_of(version: Version) -> Iterator[TableRow]:
    rules: type = version.game.rules
    for key in (setting.key for setting in settings_of(version.game.settings_class) if setting.row_class):
        rows = [TableRow(key, row, paid_attributes(rules)) for row in attrgetter(key)(version.settings)]
        is_priced = any(row.cost for row in rows)
        yield from (replace(row, is_priced=is_priced) for row in rows)

"""Settings: a game's numbers, typed, described and read-only."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from playbench.kit.state.records import is_subclass


@dataclass(frozen=True)
class BadCell:
    """A cell that does not fit the rest of the tables."""

    table: str
    row: int
    """Counted from 0."""
    column: str
    reason: str


class Settings(BaseModel):
    """A game's numbers. A field may be another `Settings`, as a group."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def bad_cells(self) -> Iterator[BadCell]:
        """Yield a `BadCell` for each fault that only other rows reveal. It runs before `problems`."""
        return iter(())

    def problems(self, players: int) -> Iterator[str]:
        """Yield a sentence for each reason why these settings make no playable game."""
        return iter(())


class Row(Settings):
    """One row of a data table. It always has a `name`."""

    name: str = Field(description="What the row is called.", min_length=1, max_length=40)


def row_class_of(annotation: Any) -> type[Row] | None:
    item = get_args(annotation)[0] if get_origin(annotation) is tuple else None
    return item if is_subclass(item, Row) else None


def setting(default: Any, description: str, low: float | None = None, high: float | None = None) -> Any:
    """A number, bool, IntEnum, string or tuple of these. In a `Row`, a default of `...` makes the column required."""
    return Field(default, description=description, ge=low, le=high)


def table(description: str, capacity: int) -> Any:
    """A `tuple[SomeRow, ...]`, read from the game's `data/NAME.csv`."""
    return Field((), description=description, max_length=capacity)

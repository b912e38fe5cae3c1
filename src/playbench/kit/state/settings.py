"""Settings: a game's numbers, typed, described and read-only."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from playbench.kit.state.records import is_subclass


@dataclass(frozen=True)
class BadCell:
    """A cell of a table that does not fit the others. The message names the file that it came from."""

    table: str
    row: int
    """Counted from 0."""
    column: str
    reason: str


class Settings(BaseModel):
    """A group of settings. A `functools.cached_property` on it may use any Python, and rules can read it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def bad_cells(self) -> Iterator[BadCell]:
        """Yield the faults that only other rows reveal. The first is reported, before `problems` is asked."""
        return iter(())

    def problems(self, players: int) -> Iterator[str]:
        """Yield a sentence for each reason why these settings make no playable game."""
        return iter(())


class Row(Settings):
    """One row of a data table."""

    name: str = Field(description="What the row is called.", min_length=1, max_length=40)


def row_class_of(annotation: Any) -> type[Row] | None:
    item = get_args(annotation)[0] if get_origin(annotation) is tuple else None
    return item if is_subclass(item, Row) else None


def setting(default: Any, description: str, low: float | None = None, high: float | None = None) -> Any:
    """A number, switch or choice. In a `Row`, a default of `...` makes the column compulsory."""
    return Field(default, description=description, ge=low, le=high)


def table(description: str, capacity: int) -> Any:
    """A `tuple[SomeRow, ...]` whose rows come from the game's file `data/<name>.csv`."""
    return Field((), description=description, max_length=capacity)

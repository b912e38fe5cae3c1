"""Settings: a game's numbers, typed, described and read-only."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from playbench.kit.names import plain_name
from playbench.kit.state.records import NOTHING, is_subclass
from playbench.kit.wording import in_words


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


class Clause(Settings):
    """One phrase of a `Words` cell, once it has been read."""

    word: int
    amount: int
    thing: str
    """The kind of piece, or the resource, that the word names."""
    needed: str
    """A kind of piece that the player must have, if any."""
    least: int
    """How many of those. With 0, as many as any rival and at least one."""
    counting: int
    counted: tuple[str, ...]
    per: int


class Row(Settings):
    """One row of a data table. It always has a `name`."""

    name: str = Field(description="What the row is called.", min_length=1, max_length=40)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def _position(self) -> int:
        return NOTHING

    @cached_property
    def _effect(self) -> str:
        """As the name of its method has it: jesters_hat for "Jester's Hat"."""
        effect = getattr(self, "effect", "")
        name = effect.name if isinstance(effect, Enum) and effect else effect if isinstance(effect, str) else ""
        return re.sub(r"\W", "", plain_name(name or self.name))

    @cached_property
    def _kinds(self) -> tuple[str, ...]:
        """All that an effect may call it."""
        groups = (getattr(self, column, "") for column in ("type", "suit"))
        return self.name, *(one for one in groups if one and isinstance(one, str)), in_words(type(self).__name__)

    @cached_property
    def _clauses(self) -> tuple[Clause, ...]:
        return ()


def number_rows(rows: Iterable[Row]) -> None:
    for position, row in enumerate(rows):
        vars(row)["_position"] = position


def position_of(row: Row) -> int:
    """In its table, once a `BoardGame` has numbered that. This is in the subset."""
    return row._position


def row_class_of(annotation: Any) -> type[Row] | None:
    item = get_args(annotation)[0] if get_origin(annotation) is tuple else None
    return item if is_subclass(item, Row) else None


def setting(default: Any, description: str, low: float | None = None, high: float | None = None) -> Any:
    """A number, bool, IntEnum, string or tuple of these. In a `Row`, a default of `...` makes the column required."""
    return Field(default, description=description, ge=low, le=high)


def table(description: str, capacity: int) -> Any:
    """A `tuple[SomeRow, ...]`, read from the game's `data/NAME.csv`."""
    return Field((), description=description, max_length=capacity)

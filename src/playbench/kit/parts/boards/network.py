"""A board whose places, and the ways between them, come from a table. All but the declaration is in the subset."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from playbench.kit.names import plain_name, suggestion
from playbench.kit.parts.boards.places import Places
from playbench.kit.parts.part import Placing
from playbench.kit.parts.with_state import WithState
from playbench.kit.state.records import Options, is_subclass, link, up_to
from playbench.kit.state.settings import BadCell, Row
from playbench.kit.state.values import by_type

T = TypeVar("T", bound=Row)


def joined_by(column: str) -> Any:
    """The column of a `Network`'s table that lists each place's neighbours, with commas. One end of a way is enough."""
    return Options("joined_by", {"column": column})


def _named_in(row: Row, column: str) -> list[str]:
    cell = getattr(row, column)
    return [name.strip() for name in (re.split(r"[,;]", cell) if isinstance(cell, str) else cell) if name.strip()]


def bad_ways(table: str, rows: Sequence[Row], column: str) -> Iterator[BadCell]:
    known = {plain_name(row.name): row.name for row in rows}
    for at, row in enumerate(rows):
        for name in (name for name in _named_in(row, column) if plain_name(name) not in known):
            yield BadCell(table, at, column, f"There is no place {name!r}. {suggestion(name, known.values())}")


class Network(Places[T]):
    """A place for each row of a table: `towns: Network[Town] = joined_by("roads")`, where `Town` is `with_state`.

    `towns["Harbour"]` finds a place by its name, or by a piece of that name.
    """

    ways: tuple[tuple[int, ...], ...] = link()
    spaces: list[Any] = up_to(256)

    @classmethod
    def _specialise(cls, item: Any) -> tuple[tuple[type, ...], dict[str, Any]]:
        if not is_subclass(item, WithState):
            raise TypeError(f"Network[{getattr(item, '__name__', item)}] needs a class that is marked @with_state")
        return (), {"spaces": list[item]}

    def _attach(self, placing: Placing) -> None:
        if not placing.options:
            raise TypeError(f'{placing.label} does not say which column joins its places: add `= joined_by("roads")`')
        rows, column = placing.rows(self.item_class.row_class), placing.options["column"]
        positions = {plain_name(row.name): at for at, row in enumerate(rows)}
        pairs = {(at, positions[plain_name(name)]) for at, row in enumerate(rows) for name in _named_in(row, column)}
        pairs |= {(other, one) for one, other in pairs}
        self.ways = tuple(tuple(sorted(to for one, to in pairs if one == at != to)) for at in range(len(rows)))
        self.spaces.extend(self.item_class(row=row, kind=at) for at, row in enumerate(rows))

    def _plain(self) -> Any:
        return {space.name: space for space in self.spaces}

    @by_type
    def __getitem__(self, name: str | int | Row) -> T:
        if isinstance(name, int):
            return self.spaces[name]  # type: ignore[no-any-return]
        for space in self.spaces:
            if space.name == (name if isinstance(name, str) else name.name):
                return space  # type: ignore[no-any-return]
        raise AssertionError("the network has no place of that name")

    def position(self, space: Any) -> int:
        return int(space.kind)

    def _beside(self, position: int) -> Iterator[int]:
        yield from self.ways[position]

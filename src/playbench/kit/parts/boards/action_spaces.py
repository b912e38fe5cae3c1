"""Spaces that only so many workers can use. All but the declaration is in the subset."""

from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

from playbench.kit.messages import Seat, player_name
from playbench.kit.parts.part import PartOf, Placing
from playbench.kit.parts.player import Player
from playbench.kit.state.records import is_subclass, link, up_to
from playbench.kit.state.secrets import Public
from playbench.kit.state.settings import Row, position_of

T = TypeVar("T", bound=Row)


class ActionSpaces(PartOf, Generic[T]):
    """A space for each row of a table, with room for one worker, or for as many as its column `room` says."""

    item_class: ClassVar[Any]

    rows: tuple[T, ...] = link()
    taken: Public[list[int]] = up_to(256)  # the row that each worker stands on, in the order of their coming
    takers: Public[list[Seat]] = up_to(256)

    @classmethod
    def _specialise(cls, item: Any) -> tuple[tuple[type, ...], dict[str, Any]]:
        if not is_subclass(item, Row):
            raise TypeError(f"ActionSpaces[{getattr(item, '__name__', item)}] needs the Row class of a table")
        return (), {"rows": tuple[item, ...]}

    def _attach(self, placing: Placing) -> None:
        self.rows = placing.rows(self.item_class)

    def _plain(self) -> Any:
        return {row.name: [player_name(seat) for seat in self.workers_on(row)] for row in self.rows}

    def __iter__(self) -> Iterator[T]:
        yield from self.rows

    def free(self) -> list[T]:
        """The spaces that still have room."""
        return [row for kind, row in enumerate(self.rows) if self.taken.count(kind) < getattr(row, "room", 1)]

    def place(self, player: Player, space: T) -> None:
        """Put one of the player's workers on a space that is free."""
        assert self.taken.count(position_of(space)) < getattr(space, "room", 1), "that space is full"
        self.taken.append(position_of(space))
        self.takers.append(player.seat)

    def placed_by(self, player: Player) -> int:
        """How many workers the player has on the spaces."""
        return self.takers.count(player.seat)

    def workers_on(self, space: T) -> list[int]:
        """Their seats, first comer first."""
        return [self.takers[at] for at, kind in enumerate(self.taken) if kind == position_of(space)]

    def clear(self, player: Player | None = None) -> None:
        """Send one player's workers home, or everyone's."""
        for at in range(len(self.taken) - 1, -1, -1):
            if player is None or self.takers[at] == player.seat:
                self.taken.pop(at)
                self.takers.pop(at)

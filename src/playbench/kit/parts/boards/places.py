"""What every board can work out from its neighbours. This is in the subset."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar

from playbench.kit.parts.part import PartOf
from playbench.kit.state.records import NOTHING
from playbench.kit.state.values import by_type

T = TypeVar("T")


@dataclass(frozen=True)
class OnBoard:
    pass


Position = Annotated[int, OnBoard()]
"""Where a pawn stands on the game's first board: `at: Public[Position]`. Set it with the board's `position`."""


def _anywhere(space: Any) -> bool:
    return True


class Places(PartOf, Generic[T]):
    """What a `Board` and a `Network` share. Use `len` and `for`. A test, like `through`, is a function of a space."""

    item_class: ClassVar[Any]

    if TYPE_CHECKING:
        spaces: list[Any]

    def __len__(self) -> int:
        return len(self.spaces)

    def __iter__(self) -> Iterator[T]:
        yield from self.spaces

    def __contains__(self, space: T) -> bool:
        return any(one is space for one in self.spaces)

    def __getitem__(self, position: int) -> T:
        return self.spaces[position]  # type: ignore[no-any-return]

    def position(self, space: T) -> int:
        """A `Position` to remember a space by. `board[number]` gives the space back."""
        raise NotImplementedError

    def _beside(self, position: int) -> Iterator[int]:
        raise NotImplementedError

    def neighbours(self, space: T) -> list[T]:
        """The spaces one step away."""
        return [self.spaces[other] for other in self._beside(self.position(space))]

    def _spread(self, start: T, steps: int, through: Callable[[T], object]) -> tuple[list[int], list[int]]:
        """The positions that are reached, nearest first, and for every position the one that it was reached from."""
        first = self.position(start)
        reached, before, done = [first], [NOTHING] * len(self.spaces), 0
        before[first] = first
        while steps > 0 and done < len(reached):
            ring, done, steps = reached[done:], len(reached), steps - 1
            for position in ring:
                for other in self._beside(position):
                    if before[other] == NOTHING and through(self.spaces[other]):
                        before[other] = position
                        reached.append(other)
        return reached, before

    def reach(self, start: T, steps: int, through: Callable[[T], object] = _anywhere) -> list[T]:
        """The other spaces within so many steps, nearest first, entering only those that pass the test."""
        return [self.spaces[position] for position in self._spread(start, steps, through)[0][1:]]

    def path(self, start: T, end: T, through: Callable[[T], object] = _anywhere) -> list[T]:
        """The spaces that a shortest way enters, the last being `end`. Empty if there is none."""
        before, at = self._spread(start, len(self.spaces), through)[1], self.position(end)
        way: list[T] = []
        while before[at] not in (NOTHING, at):
            way.insert(0, self.spaces[at])
            at = before[at]
        return way

    def distance(self, start: T, end: T, through: Callable[[T], object] = _anywhere) -> int:
        """In steps, or NOTHING if there is no way."""
        return 0 if start is end else len(self.path(start, end, through)) or NOTHING

    def area(self, start: T, sort: Callable[[T], object]) -> list[T]:
        """The connected spaces of the same sort as this one, such as `lambda plot: plot.land`."""
        return self._flood(self.position(start), sort, [False] * len(self.spaces))

    def areas(self, sort: Callable[[T], object]) -> list[list[T]]:
        """Every such area, but for those whose sort is None, False or "". A sort of 0, such as a seat, counts."""
        found: list[list[T]] = []
        is_met = [False] * len(self.spaces)
        for position, space in enumerate(self.spaces):
            if not (is_met[position] or _is_blank(sort(space))):
                found.append(self._flood(position, sort, is_met))
        return found

    def _flood(self, first: int, sort: Callable[[T], object], is_met: list[bool]) -> list[T]:
        wanted, reached, done = sort(self.spaces[first]), [first], 0
        is_met[first] = True
        while done < len(reached):
            for other in self._beside(reached[done]):
                if not is_met[other] and sort(self.spaces[other]) == wanted:
                    is_met[other] = True
                    reached.append(other)
            done += 1
        return [self.spaces[position] for position in reached]


@by_type
def _is_blank(sort: object) -> bool:
    return sort is None or (isinstance(sort, bool | str) and not sort)


def majority(seats: Any) -> list[int]:
    """The seats that come up most often among these, such as the owners of an area's spaces. NOBODY is not counted."""
    present, most = [seat for seat in seats if seat >= 0], 0
    leaders: list[int] = []
    for seat in range(max(present, default=NOTHING) + 1):
        if present.count(seat) > most:
            most = present.count(seat)
            leaders.clear()
        if present.count(seat) == most > 0:
            leaders.append(seat)
    return leaders

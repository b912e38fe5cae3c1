"""Boards of squares or hexes, of a set size or growing. All but the declaration is in the subset."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase
from typing import Any, Final, TypeVar

from playbench.kit.parts.boards.places import Places
from playbench.kit.parts.part import Amount, Placing
from playbench.kit.state.records import NOTHING, Options, Record, is_subclass, link, up_to
from playbench.kit.state.secrets import Public

LONGEST_SIDE: Final = 26
MOST_SPACES: Final = 1024
SPAN: Final = 64
"""A growing board reaches this far in all, each way. Its first space is in the middle."""
_WAY_BITS: Final = 11
_WAY: Final = (1 << _WAY_BITS) - 1
_ACROSS: Final = (0, 1, 0, -1, 1, 1, -1, -1)
_DOWN: Final = (-1, 0, 1, 0, -1, 1, 1, -1)
_HEX_ACROSS: Final = (0, 1, 0, -1, -1, -1)
"""From an even row. A step that leaves an odd row ends one further right."""
_HEX_DOWN: Final = (-1, 0, 1, 1, 0, -1)


class Space(Record):
    """One space of a `Board`. Subclass it with fields for what lies there. It has `x` and `y`, from 0 at top left."""

    x: Public[int]
    y: Public[int]
    is_laid: Public[bool] = True
    """False for an empty place at the edge of a growing board."""


T = TypeVar("T", bound=Space)


def squares(columns: Amount = 0, rows: Amount = 0, *, diagonals: bool = False) -> Any:
    """A `Board` of squares, named a1, b1 and so on. Its directions 0 to 3 are up, right, down and left.

    Sizes are numbers, or the names of settings. With none, the board grows as tiles are laid, from the space "0,0".
    """
    return Options("squares", {"columns": columns, "rows": rows, "sides": 8 if diagonals else 4})


def hexes(columns: Amount = 0, rows: Amount = 0) -> Any:
    """Like `squares`. Every second row lies half a hex to the right. Directions 0 to 5 go clockwise from up-right."""
    return Options("hexes", {"columns": columns, "rows": rows, "sides": 6})


def space_names(columns: int, rows: int) -> tuple[str, ...]:
    """By `Board._number`."""
    if columns == 0:
        return tuple(f"{x - SPAN // 2},{y - SPAN // 2}" for y in range(SPAN) for x in range(SPAN))
    return tuple(f"{ascii_lowercase[x]}{y + 1}" for y in range(rows) for x in range(columns))


class Board(Places[T]):
    """Spaces of your `Space` class: `board: Board[Plot] = squares(5, 5)`, or `hexes`. It has `columns` and `rows`."""

    columns: int = link()
    """0 if it grows."""
    rows: int = link()
    sides: int = link()

    spaces: list[Any] = up_to(MOST_SPACES)
    # If it grows: each space's number and position, sorted.
    order: Public[list[int]] = up_to(MOST_SPACES)
    # And two numbers for each space, with its neighbours' positions, plus one, in four directions each.
    ways: Public[list[int]] = up_to(2 * MOST_SPACES)

    @classmethod
    def _specialise(cls, item: Any) -> tuple[tuple[type, ...], dict[str, Any]]:
        if not is_subclass(item, Space):
            raise TypeError(f"Board[{getattr(item, '__name__', item)}] needs a subclass of Space")
        return (), {"spaces": list[item]}

    def _attach(self, placing: Placing) -> None:
        if not placing.options:
            raise TypeError(f"{placing.label} has no shape: add `= squares(5, 5)` or `= hexes(5, 5)`")
        self.columns, self.rows = (placing.amount(placing.options[name]) for name in ("columns", "rows"))
        self.sides = placing.options["sides"]
        if not (placing.options["columns"] or placing.options["rows"]):
            self._add(0, 0)
        elif not (0 < self.columns <= LONGEST_SIDE and 0 < self.rows <= LONGEST_SIDE):
            raise TypeError(f"{placing.label} can have 1 to {LONGEST_SIDE} columns and rows")
        self.spaces.extend(self.item_class(x=x, y=y) for y in range(self.rows) for x in range(self.columns))

    def _plain(self) -> Any:
        names = space_names(self.columns, self.rows)
        return {names[self._number(space)]: space for space in self.spaces}

    def at(self, x: int, y: int) -> T | None:
        """None if there is no such space."""
        position = self._position_at(x, y)
        return None if position == NOTHING else self.spaces[position]

    def step(self, space: T, direction: int) -> T | None:
        """The next space in a direction, or None. On squares, 4 to 7 are the diagonals, clockwise from up-right."""
        x, y = self._stepped(space.x, space.y, direction)
        return self.at(x, y)

    def ray(self, space: T, direction: int) -> list[T]:
        """The spaces in a straight line from this one to the edge."""
        found: list[T] = []
        ahead = self.step(space, direction)
        while ahead is not None:
            found.append(ahead)
            ahead = self.step(ahead, direction)
        return found

    def line(self, space: T, belongs: Callable[[T], object], *, diagonals: bool = True) -> int:
        """The length of the longest straight line through this space whose others all pass the test."""
        longest = 0
        for axis in range(3 if self.sides == 6 else 4 if diagonals else 2):
            length, first = 1, axis if axis < 2 or self.sides == 6 else axis + 2
            for direction in (first, first + (3 if self.sides == 6 else 2)):
                ahead = self.step(space, direction)
                while ahead is not None and belongs(ahead):
                    length, ahead = length + 1, self.step(ahead, direction)
            longest = max(longest, length)
        return longest

    def free_spaces(self) -> list[T]:
        """Of a growing board: where a tile could be laid."""
        return [space for space in self.spaces if not space.is_laid]

    def lay(self, space: T) -> None:
        """Mark a free space as laid, which frees the places around it. Say what lies there in your own fields."""
        assert not space.is_laid, "this space is laid already"
        space.is_laid = True
        for direction in range(self.sides):
            x, y = self._stepped(space.x, space.y, direction)
            if self._position_at(x, y) == NOTHING and self._is_in_span(x, y):
                self._add(x, y)

    def _add(self, x: int, y: int) -> None:
        assert len(self.spaces) < MOST_SPACES, "a board can grow to 1,024 spaces, with the free ones"
        number = self._number_at(x, y)
        self.order.insert(self._rank(number), number * MOST_SPACES + len(self.spaces))
        self.spaces.append(self.item_class(x=x, y=y, is_laid=False))
        self.ways.extend((0, 0))
        for direction in range(self.sides):
            across, down = self._stepped(x, y, direction)
            if (other := self._position_at(across, down)) != NOTHING:
                back = (direction + 3) % 6 if self.sides == 6 else direction ^ 2
                self._join(len(self.spaces) - 1, direction, other)
                self._join(other, back, len(self.spaces) - 1)

    def _join(self, position: int, direction: int, other: int) -> None:
        self.ways[2 * position + (direction >> 2)] |= other + 1 << _WAY_BITS * (direction & 3)

    def _stepped(self, x: int, y: int, direction: int) -> tuple[int, int]:
        if self.sides != 6:
            return x + _ACROSS[direction], y + _DOWN[direction]
        return x + _HEX_ACROSS[direction] + (y & _HEX_DOWN[direction] & 1), y + _HEX_DOWN[direction]

    def _is_in_span(self, x: int, y: int) -> bool:
        return -SPAN <= 2 * x < SPAN and -SPAN <= 2 * y < SPAN

    def _number_at(self, x: int, y: int) -> int:
        return y * self.columns + x if self.columns else (y + SPAN // 2) * SPAN + x + SPAN // 2

    def _number(self, space: T) -> int:
        """What a move names it by."""
        return self._number_at(space.x, space.y)

    def _rank(self, number: int) -> int:
        low, high = 0, len(self.order)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if self.order[middle] < number * MOST_SPACES else (low, middle)
        return low

    def _position_of(self, number: int) -> int:
        if self.columns:
            return number
        rank = self._rank(number)
        is_there = rank < len(self.order) and self.order[rank] // MOST_SPACES == number
        return self.order[rank] % MOST_SPACES if is_there else NOTHING

    def _position_at(self, x: int, y: int) -> int:
        is_inside = 0 <= x < self.columns and 0 <= y < self.rows if self.columns else self._is_in_span(x, y)
        return self._position_of(self._number_at(x, y)) if is_inside else NOTHING

    def position(self, space: T) -> int:
        return self._position_of(self._number(space))

    def _beside(self, position: int) -> Iterator[int]:
        space = self.spaces[position]
        for direction in range(self.sides):
            if self.columns:
                x, y = self._stepped(space.x, space.y, direction)
                other = self._position_at(x, y)
            else:
                other = (self.ways[2 * position + (direction >> 2)] >> _WAY_BITS * (direction & 3) & _WAY) - 1
            if other != NOTHING:
                yield other

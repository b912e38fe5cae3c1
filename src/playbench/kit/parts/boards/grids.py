"""Boards as tables of neighbours and distances, to build in a cached property of a game's settings."""

from collections.abc import Callable
from string import ascii_lowercase

from playbench.kit.state.settings import Settings


class Grid(Settings):
    """A board of numbered spaces, with `names[space]`, `neighbours[space]` and `distances[space][other]`.

    Return one from a cached property of the settings, such as `board`. `Named("board.names", 64)` then names a space.
    """

    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    distances: tuple[tuple[int, ...], ...]


def square_grid(columns: int, rows: int) -> Grid:
    """A `Grid` with orthogonal steps, and spaces named a1, b1 and so on."""
    return _grid(columns, rows, lambda x, y, column, row: abs(x - column) + abs(y - row))


def hex_grid(columns: int, rows: int) -> Grid:
    """A `Grid` of hexes. Rows 2, 4 and so on lie half a hex to the right."""

    def distance(x: int, y: int, column: int, row: int) -> int:
        across, down = (x - y // 2) - (column - row // 2), y - row
        return max(abs(across), abs(down), abs(across + down))

    return _grid(columns, rows, distance)


def _grid(columns: int, rows: int, distance: Callable[[int, int, int, int], int]) -> Grid:
    cells = [(column, row) for row in range(rows) for column in range(columns)]
    distances = tuple(tuple(distance(*one, *other) for other in cells) for one in cells)
    return Grid(
        names=tuple(f"{ascii_lowercase[column]}{row + 1}" for column, row in cells),
        neighbours=tuple(tuple(space for space, steps in enumerate(row) if steps == 1) for row in distances),
        distances=distances,
    )

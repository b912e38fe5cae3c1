"""Boards as tables of neighbours and distances, to build in a cached property of a game's settings."""

from string import ascii_lowercase

from playbench.kit.settings import Settings


class Grid(Settings):
    """Spaces numbered from 0, row by row."""

    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    distances: tuple[tuple[int, ...], ...]


def square_grid(columns: int, rows: int) -> Grid:
    """A board with orthogonal steps, whose spaces are named like a spreadsheet's cells: a1, b1 and so on."""
    cells = [(column, row) for row in range(rows) for column in range(columns)]
    distances = tuple(tuple(abs(x - column) + abs(y - row) for x, y in cells) for column, row in cells)
    return Grid(
        names=tuple(f"{ascii_lowercase[column]}{row + 1}" for column, row in cells),
        neighbours=tuple(tuple(space for space, steps in enumerate(row) if steps == 1) for row in distances),
        distances=distances,
    )

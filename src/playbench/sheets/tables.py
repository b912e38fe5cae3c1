"""Finds a table whose columns are known."""

import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.names import plain_name
from playbench.sheets.cells import Doubtful, Grid, as_shown, letters
from playbench.sheets.columns import MOST_TITLE_ROWS

_SUMMARY_LABELS: Final = ("total", "totals", "sum", "subtotal", "grand_total", "average")
_NOTES: Final = re.compile(r"^#|(^|_)(notes?|comments?|remarks?|todo|ideas?|id)(_|:|$)")
_CELLS_TRIED: Final = 50
_LOOKS: Final = frozenset(
    ("text", "flavour", "flavor", "image", "face", "back", "icon", "colour", "color", "layout", "theme", "template")
)
"""A table may have these columns for its cards' faces, whatever its rules declare."""

Columns = Mapping[str, Callable[[str], bool]]
"""For each, whether a cell could be one of its values."""


@dataclass(frozen=True)
class SheetRow:
    where: str
    cells: dict[str, str]
    """By column name. Blank cells are left out."""


def is_summary(label: str) -> bool:
    return plain_name(label).rstrip(":") in _SUMMARY_LABELS


def find_table(source: str, grids: Sequence[Grid], columns: Columns) -> list[SheetRow]:
    """The rows below the header. Title rows, blank rows and columns of notes are passed over."""
    grid, first = _find_header(source, grids, columns)
    header = [plain_name(cell) for cell in grid.rows[first]]
    _check_header(f"{grid.where}, row {first}", header, columns)
    _check_above(grid, first, header, columns)
    _check_other_columns(grid, first, header, columns)
    found = []
    for number, row in grid.rows.items():
        if number <= first or _is_comment(row, grid) or grid.repeats(number, first):
            continue
        grid.check_width(number, first)
        cells = {name: cell for name, cell in zip(header, row, strict=False) if cell and name in columns}
        where = f"{grid.where}, row {number}"
        for name, cell in cells.items():
            if isinstance(cell, Doubtful):
                raise BadInputError(f"{where}, column {name}: {cell.reason}.")
        if cells:
            found.append(SheetRow(where, {name: " ".join(cell.split()) for name, cell in cells.items()}))
    if found and is_summary(next(iter(found[-1].cells.values()))):
        raise BadInputError(f"{found[-1].where}: this looks like a row of totals. Remove it.")
    return found


def whole_rows(source: str, grids: Sequence[Grid], columns: Columns) -> tuple[list[str], list[dict[str, str]]]:
    """The header as it was typed, and each row's cells by the plain names of all its columns, known or not."""
    grid, first = _find_header(source, grids, columns)
    header = [plain_name(cell) for cell in grid.rows[first]]
    rows = (row for number, row in grid.rows.items() if number > first and not _is_comment(row, grid))
    return list(filter(None, grid.rows[first])), [dict(zip(header, row, strict=False)) for row in rows]


def other_cells(source: str, grids: Sequence[Grid], columns: Columns) -> dict[str, dict[str, str]]:
    """Of the columns that are neither known nor notes, by the plain name of each row."""
    header, rows = whole_rows(source, grids, columns)
    others = [name for name in map(plain_name, header) if name not in columns and not _NOTES.search(name)]
    return {plain_name(row.get("name", "")): {name: as_shown(row.get(name, "")) for name in others} for row in rows}


def _find_header(source: str, grids: Sequence[Grid], columns: Columns) -> tuple[Grid, int]:
    grids = [grid for grid in grids if not grid.is_hidden] or grids
    candidates = [
        (len({plain_name(cell) for cell in cells} & set(columns)), number, grid)
        for grid in grids
        for number, cells in islice(grid.rows.items(), MOST_TITLE_ROWS)
    ]
    matches, first, grid = max(candidates, key=lambda candidate: candidate[0], default=(0, 0, grids[0]))
    grid.check()
    if matches < min(2, len(columns)):
        raise BadInputError(f"{source} has no header row. Its columns should be: {', '.join(columns)}.")
    for as_many, _, other in candidates:
        if as_many == matches and other.name != grid.name:
            raise BadInputError(
                f"{source}: the table could be the sheet {grid.name!r} or {other.name!r}. Hide or remove one."
            )
    return grid, first


def _is_comment(row: Sequence[str], grid: Grid) -> bool:
    """#1 is a name. In a workbook, so is any # that begins a whole row."""
    is_marked = re.match(r"#(?!\d)", row[0]) and not isinstance(row[0], Doubtful)
    return bool(is_marked) and not (grid.name and any(row[1:]))


def _check_header(where: str, header: Sequence[str], columns: Columns) -> None:
    missing = [column for column in columns if column not in header]
    for name in header:
        if name in columns and header.count(name) > 1:
            raise BadInputError(f"{where}: there are two columns called {name!r}.")
        # Ignoring a misspelt column would quietly give every row that column's default.
        if name not in columns and (meant := difflib.get_close_matches(name, missing, n=1, cutoff=0.7)):
            raise BadInputError(f"{where}: Unknown column {name!r}. Did you mean {meant[0]!r}?")


def _check_above(grid: Grid, first: int, header: Sequence[str], columns: Columns) -> None:
    """Sorting a whole sheet leaves some of its rows above the header, where they would pass for titles."""
    for number, row in takewhile(lambda pair: pair[0] < first, grid.rows.items()):
        cells = {name: cell for name, cell in zip(header, row, strict=False) if cell and name in columns}
        is_full = len(cells) > max(1, sum(name in columns for name in header) / 2)
        is_more_than_words = not all(columns[name]("any words") for name in cells)
        is_typed = all(columns[name](cell) for name, cell in cells.items())
        if is_full and is_more_than_words and is_typed and not _is_comment(row, grid):
            raise BadInputError(
                f"{grid.where}, row {number}: this looks like a row of the table, but the header is row {first}. "
                "Move it below the header, or remove it."
            )


def _check_other_columns(grid: Grid, first: int, header: Sequence[str], columns: Columns) -> None:
    """A column that was given a new name, or none, holds what a missing one would."""
    missing = [column for column in columns if column not in header]
    rows = [row for number, row in grid.rows.items() if number > first and not _is_comment(row, grid)]
    width = max(map(len, rows), default=0) if grid.name else len(header)
    for at in range(width if missing else 0):
        name = header[at] if at < len(header) else ""
        if name in columns or name in _LOOKS or _NOTES.search(name):
            continue
        cells = [row[at] for row in rows if at < len(row) and row[at]][:_CELLS_TRIED]
        if meant := [repr(column) for column in missing if 2 * sum(map(columns[column], cells)) > len(cells)]:
            called = repr(grid.rows[first][at][:60]) if name else f"{letters(at)}, which has no header"
            raise BadInputError(
                f"{grid.where}, row {first}: Unknown column {called}. Did you mean {' or '.join(meant)}? "
                'If it holds your own notes, put "notes" in its header.'
            )

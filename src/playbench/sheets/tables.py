"""Finds a table whose columns are known."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

from playbench.kit.names import plain_name
from playbench.sheets.cells import Doubtful, Grid
from playbench.sheets.columns import MOST_TITLE_ROWS
from playbench.sheets.text import UnreadableFileError

_SUMMARY_LABELS: Final = ("total", "totals", "sum", "subtotal", "grand_total", "average")


@dataclass(frozen=True)
class SheetRow:
    where: str
    cells: dict[str, str]
    """By column name. Blank cells are left out."""


def is_summary(label: str) -> bool:
    return plain_name(label).rstrip(":") in _SUMMARY_LABELS


def find_table(source: str, grids: Sequence[Grid], columns: Sequence[str]) -> list[SheetRow]:
    """The rows below the header. Title rows, blank rows and columns of notes are passed over."""
    grids = [grid for grid in grids if not grid.is_hidden] or grids
    candidates = (
        (len({plain_name(cell) for cell in cells} & set(columns)), number, grid)
        for grid in grids
        for number, cells in islice(grid.rows.items(), MOST_TITLE_ROWS)
    )
    matches, first, grid = max(candidates, key=lambda candidate: candidate[0], default=(0, 0, grids[0]))
    grid.check()
    if matches < min(2, len(columns)):
        raise UnreadableFileError(f"{source} has no header row. Its columns should be: {', '.join(columns)}.")
    header = [plain_name(cell) for cell in grid.rows[first]]
    _check_header(f"{grid.where}, row {first}", header, columns)
    found = []
    for number, row in grid.rows.items():
        if number <= first or _is_comment(row, grid) or grid.repeats(number, first):
            continue
        grid.check_width(number, first)
        cells = {name: cell for name, cell in zip(header, row, strict=False) if cell and name in columns}
        where = f"{grid.where}, row {number}"
        for name, cell in cells.items():
            if isinstance(cell, Doubtful):
                raise UnreadableFileError(f"{where}, column {name}: {cell.reason}.")
        if cells:
            found.append(SheetRow(where, {name: " ".join(cell.split()) for name, cell in cells.items()}))
    if found and is_summary(next(iter(found[-1].cells.values()))):
        raise UnreadableFileError(f"{found[-1].where}: this looks like a row of totals. Remove it.")
    return found


def _is_comment(row: Sequence[str], grid: Grid) -> bool:
    """#1 is a name. In a workbook, so is any # that begins a whole row."""
    is_marked = re.match(r"#(?!\d)", row[0]) and not isinstance(row[0], Doubtful)
    return bool(is_marked) and not (grid.name and any(row[1:]))


def _check_header(where: str, header: Sequence[str], columns: Sequence[str]) -> None:
    missing = [column for column in columns if column not in header]
    for name in header:
        if name in columns and header.count(name) > 1:
            raise UnreadableFileError(f"{where}: there are two columns called {name!r}.")
        # Ignoring a misspelt column would quietly give every row that column's default.
        if name not in columns and (meant := difflib.get_close_matches(name, missing, n=1, cutoff=0.7)):
            raise UnreadableFileError(f"{where}: Unknown column {name!r}. Did you mean {meant[0]!r}?")

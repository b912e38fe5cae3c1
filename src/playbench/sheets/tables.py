"""Finds a table with known columns in a CSV or TSV file."""

import csv
import difflib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from playbench.kit.names import plain_name
from playbench.sheets.text import UnreadableFileError, read_text

MOST_BYTES: Final = 2**20
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 50
_SUMMARY_LABELS = ("total", "totals", "sum", "subtotal", "grand_total", "average")


@dataclass(frozen=True)
class SheetRow:
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By column name. Blank cells are left out."""


def read_table(path: Path, columns: Sequence[str]) -> list[SheetRow]:
    """The rows below the header. Title rows, blank rows and columns of notes are passed over."""
    text = read_text(path, MOST_BYTES)
    candidates = []
    for separator in _SEPARATORS:
        rows = _split(path, text, separator)
        for position, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            candidates.append((len({plain_name(cell) for cell in row} & set(columns)), position, rows))
    matches, position, rows = max(candidates, key=lambda candidate: candidate[0], default=(0, 0, []))
    if matches < min(2, len(columns)):
        raise UnreadableFileError(f"{path} has no header row. Its columns should be: {', '.join(columns)}.")
    header = [plain_name(cell) for cell in rows[position]]
    _check_header(f"{path}, row {position + 1}", header, columns)
    found = []
    for number, row in enumerate(rows[position + 1 :], start=position + 2):
        if any(row[len(header) :]):
            raise UnreadableFileError(f"{path}, row {number}: there are more cells than the header has columns.")
        cells = {name: cell for name, cell in zip(header, row, strict=False) if cell and name in columns}
        is_comment = bool(row) and row[0].startswith("#")
        if cells and not is_comment and [plain_name(cell) for cell in row] != header:
            found.append(SheetRow(number, cells))
    if not found:
        raise UnreadableFileError(f"{path} has a header but no rows.")
    if plain_name(next(iter(found[-1].cells.values()))).rstrip(":") in _SUMMARY_LABELS:
        raise UnreadableFileError(f"{path}, row {found[-1].number}: this looks like a row of totals. Remove it.")
    return found


def _split(path: Path, text: str, separator: str) -> list[list[str]]:
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return [[" ".join(cell.replace("\u200b", "").split()) for cell in row] for row in reader]
    except csv.Error as error:
        raise UnreadableFileError(f"{path} is not a readable table: {error}.") from error


def _check_header(where: str, header: Sequence[str], columns: Sequence[str]) -> None:
    missing = [column for column in columns if column not in header]
    for name in header:
        if name in columns and header.count(name) > 1:
            raise UnreadableFileError(f"{where}: there are two columns called {name!r}.")
        # Ignoring a misspelt column would quietly give every row that column's default.
        if name not in columns and (meant := difflib.get_close_matches(name, missing, n=1, cutoff=0.7)):
            raise UnreadableFileError(f"{where}: Unknown column {name!r}. Did you mean {meant[0]!r}?")

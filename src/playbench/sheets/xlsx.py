"""The cells of an XLSX workbook."""

import datetime
import io
import re
from typing import Any, Final
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from playbench.sheets.cells import MOST_COLUMNS, Doubtful, Grid, as_date, tidy

_MERGED: Final = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_NO_VALUE: Final = "its formula has no saved value. Open the workbook in a spreadsheet, and save it again"


def xlsx_grids(archive: ZipFile, content: bytes, source: str) -> list[Grid]:
    # Read-only, since one stray cell in a far corner would otherwise cost gigabytes.
    values, formulas = (load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False))
    grids = []
    for sheet, with_formulas in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            grids.append(_grid(Grid(f"{source}, sheet {sheet.title}", sheet.title), sheet, with_formulas, archive))
    return grids


def _grid(grid: Grid, sheet: Any, with_formulas: Any, archive: ZipFile) -> Grid:
    for each in (sheet, with_formulas):
        each.reset_dimensions()  # some programs write wrong ones
    for number, (row, formulas) in enumerate(zip(sheet.iter_rows(), with_formulas.iter_rows(), strict=True), start=1):
        kept = [*zip(row[:MOST_COLUMNS], formulas, strict=False)]
        beyond = ["?"] * any(cell.value is not None for cell in row[MOST_COLUMNS:])
        grid.add(number, [_text(cell, formula) for cell, formula in kept] + beyond)
    for merged in _MERGED.findall(archive.read(sheet._worksheet_path)):
        left, top, _, foot = (end or 1 for end in range_boundaries(merged.decode()))
        if foot > top and len(grid.rows.get(top, ())) >= left:
            _fill_down(grid, left - 1, top, foot)
    return grid


def _fill_down(grid: Grid, column: int, top: int, foot: int) -> None:
    """A cell that is merged down several rows speaks for each of them."""
    for number in range(top + 1, min(foot, max(grid.rows), top + len(grid.rows)) + 1):
        if cells := grid.rows.get(number):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = grid.rows[top][column]


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        return Doubtful.of("?", _NO_VALUE) if formula.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return as_date(str(value).removesuffix(" 00:00:00"))
    return tidy(unescape(str(value)))


def _number(value: float, style: str) -> str:
    """Never rounded, but with the per cent, plus sign or leading zeros that the designer sees."""
    if style.endswith("%") and '"' not in style and "\\%" not in style:
        return f"{100 * value:.13g}%"
    sign = "+" * (value > 0 and style.lstrip('\\"').startswith("+"))
    return sign + f"{value:.15g}".zfill(len(style) if set(style) == {"0"} else 0)

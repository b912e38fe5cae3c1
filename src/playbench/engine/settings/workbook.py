"""Settings as a workbook: one sheet of single values, and one for each table."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any, Final

from pydantic.fields import FieldInfo

from playbench.engine.settings.keys import settings_of, value_at
from playbench.engine.settings.values import columns_of, limits_of, range_of
from playbench.errors import BadInputError
from playbench.kit.names import plain_name
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Row, Settings
from playbench.sheets.cells import Grid, letters
from playbench.sheets.columns import MOST_TITLE_ROWS
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import SheetRow, find_table

SUFFIXES: Final = (".xlsx", ".ods", ".xlsm", ".xls")
_SINGLES: Final = "settings"
_SINGLES_COLUMNS: Final = ("setting", "value")
_NO_ROWS: Final = "# no rows"
_HOW_TO_EMPTY: Final = f"(For an empty table, write {_NO_ROWS} under the header.)"
_LONGEST_SHEET_NAME: Final = 31
_HEADER_ROW: Final = 3
_SPARE_ROWS: Final = 40
_LIKE_AN_ESCAPE: Final = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
"""XLSX reads _x0041_ as A."""


def _tables(group: type[Settings]) -> dict[str, tuple[str, type[Row]]]:
    """Each one's key and rows, by the name of its sheet."""
    tables: dict[str, tuple[str, type[Row]]] = {}
    for setting in settings_of(group):
        if row_class := setting.row_class:
            name = (key := setting.key)[:_LONGEST_SHEET_NAME]
            if name in (_SINGLES, *tables):
                name = f"{key[: _LONGEST_SHEET_NAME - 4]}~{len(tables) + 1}"
            tables[name] = key, row_class
    return tables


def read_workbook(
    path: Path, group: type[Settings], earlier: Mapping[str, Any]
) -> Iterator[tuple[str, str, str | list[SheetRow]]]:
    """Where each value or table is, its key, and what it holds. `earlier` has the values that it will replace."""
    tables = _tables(group)
    columns = {name: columns_of(row_class) for name, (_, row_class) in tables.items()}
    known = {_SINGLES: _SINGLES_COLUMNS, **{name: tuple(names) for name, names in columns.items()}}
    sheets: dict[str, Grid] = {}
    for grid in read_grids(path):
        name = plain_name(grid.name)
        if sheets.setdefault(name, grid) is not grid and name in known:
            raise BadInputError(f"{path} has both the sheets {sheets[name].name!r} and {grid.name!r}. Keep one.")
    _check_sheets(path, {name: grid for name, grid in sheets.items() if name}, known)
    if _SINGLES in sheets:
        yield from _singles(sheets[_SINGLES].where, [sheets[_SINGLES]], group)
    for name, (key, _) in tables.items():
        if name in sheets:
            grid = sheets[name]
            rows = find_table(grid.where, [grid], columns[name])
            is_meant = any(cells[0].casefold() == _NO_ROWS for cells in grid.rows.values())
            # In a workbook that does not ask for the mark, a header alone is how an empty table was saved.
            asks_for_it = any(_HOW_TO_EMPTY in cells[0] for cells in grid.rows.values())
            if asks_for_it and not (rows or is_meant) and value_at(earlier, key):
                raise BadInputError(
                    f"{grid.where} has a header but no rows. To keep the table as it was, delete the sheet. "
                    f"To empty it, write {_NO_ROWS!r} under the header."
                )
            yield grid.where, key, rows


def read_singles(path: Path, group: type[Settings]) -> Iterator[tuple[str, str, str]]:
    """From a table that is laid out like a workbook's first sheet."""
    return _singles(str(path), read_grids(path), group)


def _singles(source: str, grids: Sequence[Grid], group: type[Settings]) -> Iterator[tuple[str, str, str]]:
    keys = {setting.key for setting in settings_of(group)}
    for row in find_table(source, grids, {"setting": lambda cell: plain_name(cell) in keys, "value": bool}):
        if "setting" not in row.cells:
            raise BadInputError(f"{row.where}: there is a value, but no setting is named.")
        yield row.where, row.cells["setting"], row.cells.get("value", "")


def _check_sheets(path: Path, sheets: Mapping[str, Grid], known: Mapping[str, Sequence[str]]) -> None:
    """The numbers of a sheet that was renamed would be passed over in silence."""
    missing = [name for name in known if name not in sheets]
    for name, grid in sheets.items():
        if name not in known:
            rows = [{plain_name(cell) for cell in row} for row in islice(grid.rows.values(), MOST_TITLE_ROWS)]
            alike = [
                lost
                for lost in missing
                if any(3 * len(row.intersection(known[lost])) > 2 * len(known[lost]) for row in rows)
            ]
            if meant := get_close_matches(name, missing, n=1, cutoff=0.7) or alike:
                raise BadInputError(f"{path}: Unknown sheet {grid.name!r}. Did you mean {meant[0]!r}?")
    if len(missing) == len(known):
        raise BadInputError(
            f"{path} has none of this game's sheets: {', '.join(known)}. Start from `rules GAME --export FILE.xlsx`."
        )


def as_workbook(title: str, group: type[Settings], values: dict[str, Any]) -> bytes:
    """`values` are plain, with each table as a list of rows."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    singles = _Sheet(book, _SINGLES, f"{title}: settings", [*_SINGLES_COLUMNS, "allowed", "meaning"])
    sheet_names = {key: name for name, (key, _) in _tables(group).items()}
    for setting in settings_of(group):
        key, field, value = setting.key, setting.field, value_at(values, setting.key)
        if row_class := setting.row_class:
            columns = row_class.model_fields
            table = _Sheet(book, sheet_names[key], f"{key}: {field.description} {_HOW_TO_EMPTY}", list(columns))
            for row in value:
                table.add([row[column] for column in columns])
            if not value:
                table.add([_NO_ROWS])
            for at, column in enumerate(columns.values()):
                table.explain(at, f"{column.description or ''} {_allowed(column)}".strip())
                table.restrict(column, at, _HEADER_ROW + 1, _HEADER_ROW + len(value) + _SPARE_ROWS)
        else:
            number = singles.add([key, value, _allowed(field), field.description or ""])
            singles.restrict(field, 1, number, number)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _choices(field: FieldInfo) -> list[str]:
    if is_subclass(field.annotation, IntEnum):
        return [member.name.lower() for member in field.annotation]
    return ["yes", "no"] if field.annotation is bool else []


def _allowed(field: FieldInfo) -> str:
    return range_of(field) or ", ".join(_choices(field))


class _Sheet:
    def __init__(self, book: Any, name: str, title: str, header: Sequence[str]) -> None:
        from openpyxl.styles import Font, PatternFill

        self._sheet = book.create_sheet(name)
        self._put(1, 0, title).font = Font(bold=True, size=13)
        self._last = _HEADER_ROW - 1
        for cell in self._sheet[self.add(header)]:
            cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="33404A")
        self._sheet.freeze_panes = f"B{_HEADER_ROW + 1}"

    def _put(self, number: int, at: int, value: object) -> Any:
        from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
        from openpyxl.styles import Alignment

        if isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, list):
            value = f"[{', '.join(map(str, value))}]"
        if isinstance(value, str):
            value = _LIKE_AN_ESCAPE.sub("_x005F_", ILLEGAL_CHARACTERS_RE.sub("", value))
        cell = self._sheet.cell(number, at + 1, value)
        cell.alignment = Alignment(horizontal="left")
        if isinstance(value, str):  # so it is never a formula, and never turns into a date when it is edited
            cell.data_type, cell.number_format = "s", "@"
        return cell

    def add(self, values: Sequence[object]) -> int:
        self._last += 1
        for at, value in enumerate(values):
            column = self._sheet.column_dimensions[letters(at)]
            column.width = max(column.width, min(90, len(str(self._put(self._last, at, value).value)) + 3))
        return self._last

    def explain(self, at: int, words: str) -> None:
        from openpyxl.comments import Comment

        self._sheet.cell(_HEADER_ROW, at + 1).comment = Comment(words, "Playbench", height=110, width=300)

    def restrict(self, field: FieldInfo, at: int, first: int, last: int) -> None:
        from openpyxl.worksheet.datavalidation import DataValidation

        choices, (low, high) = ",".join(_choices(field)), limits_of(field)
        if 0 < len(choices) < 255:  # a spreadsheet's limit
            rule = DataValidation("list", f'"{choices}"')
        elif field.annotation in (int, float) and range_of(field):
            rule = DataValidation("whole" if field.annotation is int else "decimal", str(low), str(high))
        else:
            return
        rule.showErrorMessage, rule.allowBlank, rule.error = True, True, f"Allowed: {_allowed(field)}"[:255]
        rule.add(f"{letters(at)}{first}:{letters(at)}{last}")
        self._sheet.add_data_validation(rule)

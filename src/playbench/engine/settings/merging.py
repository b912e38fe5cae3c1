"""Applies the changes of one source, such as a file, to the settings so far."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from playbench.engine.settings import workbook
from playbench.engine.settings.keys import settings_of
from playbench.engine.settings.values import columns_of, read_value
from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Row, Settings, row_class_of
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import SheetRow, find_table

TABLE_FILES: Final = (".csv", ".tsv", ".txt", *workbook.SUFFIXES)
Values = dict[str, Any]
Key = tuple[str, ...]
"""The same however it was spelt."""


class _Cells(dict[str, Any]):
    """A row of a table, which remembers where it was read."""

    where: str


class Merger:
    """It refuses a change that would undo an earlier one. A table may be the name of a file in `folder`."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._touched: set[Key] = set()

    def _claim(self, key: Key, where: str) -> None:
        if key in self._touched:
            raise BadInputError(f"{where} is set twice. Keep one. Case, spaces and hyphens make no difference.")
        self._touched.update(key[:length] for length in range(1, len(key) + 1))

    def merge(self, group: type[Settings], values: Values, changes: Any, prefix: str, path: Key = ()) -> None:
        if not isinstance(changes, Mapping):
            raise BadInputError(f"{prefix.rstrip('.: ')} is a group. Set one of: {', '.join(group.model_fields)}.")
        for key, given in (_split_key(*change) for change in changes.items()):
            name = plain_name(key)
            if name not in group.model_fields:
                known = dict.fromkeys([*group.model_fields, *(setting.key for setting in settings_of(group))])
                raise unknown("setting", key, known, prefix.rstrip(".: "))
            annotation: Any = group.model_fields[name].annotation
            where, inner = prefix + name, (*path, name)
            if is_subclass(annotation, Settings):
                self.merge(annotation, values[name], given, f"{where}.", inner)
            elif (row_class := row_class_of(annotation)) and isinstance(given, Mapping):
                values[name] = self._with_cells(row_class, values[name], given, where, inner)
            elif row_class:
                self._claim(inner, where)
                values[name] = self._whole_table(row_class, given, where, inner)
            else:
                self._claim(inner, where)
                values[name] = read_value(group, name, given, where)

    def _whole_table(self, row_class: type[Row], given: Any, where: str, path: Key) -> list[Values]:
        if isinstance(given, str) and self._folder is not None and given.lower().endswith(TABLE_FILES):
            return rows_from_file(row_class, self._folder / given, ".".join(path))
        if isinstance(given, list) and given and isinstance(given[0], SheetRow):
            return _new_rows(row_class, [(row.where, row.cells) for row in given])
        if isinstance(given, list):
            return _new_rows(row_class, [(f"{where}, row {n}", cells) for n, cells in enumerate(given, start=1)])
        raise BadInputError(f"{where} is a table. Set one cell, as in TABLE.ROW.COLUMN, or name a CSV file.")

    def _with_cells(
        self, row_class: type[Row], rows: list[Values], given: Mapping[str, Any], where: str, path: Key
    ) -> list[Values]:
        by_name = {plain_name(row["name"]): row for row in rows}
        edited = {}
        for key, cells in given.items():
            name, cells = (key, cells) if plain_name(key) in by_name else _split_key(key, cells)
            dotted, _, column = key.rpartition(".")
            if "." in dotted and plain_name(dotted) in by_name:  # such as "St. Ives"
                name, cells = dotted, {column: given[key]}
            if plain_name(name) not in by_name:
                raise unknown("row", name, (row["name"] for row in rows), where)
            self.merge(row_class, by_name[plain_name(name)], cells, f"{where}.{name}.", (*path, plain_name(name)))
            edited[plain_name(name)] = f"{where}.{name}"
        return _distinct(
            [_located(row, edited.get(name) or getattr(row, "where", where)) for name, row in by_name.items()]
        )


def _split_key(key: str, value: Any) -> tuple[str, Any]:
    head, dot, rest = key.partition(".")
    return (head, {rest: value}) if dot else (key, value)


def rows_from_file(row_class: type[Row], path: Path, table: str) -> list[Values]:
    grids = read_grids(path)
    named = [grid for grid in grids if plain_name(grid.name) == table]
    found = find_table(str(path), named or grids, columns_of(row_class))
    if not found:
        raise BadInputError(f"{path} has a header but no rows.")
    return _new_rows(row_class, [(row.where, row.cells) for row in found])


def _located(cells: Values, where: str) -> _Cells:
    row = _Cells(cells)
    row.where = where
    return row


def _new_rows(row_class: type[Row], located_cells: Sequence[tuple[str, Any]]) -> list[Values]:
    rows = []
    for where, cells in located_cells:
        rows.append(row := _located({}, where))
        Merger().merge(row_class, row, cells, f"{where}, column " if isinstance(cells, Mapping) else where)
        for column, field in row_class.model_fields.items():
            if field.is_required() and column not in row:
                blank = f' To allow a blank, declare it as `{column}: str = ""`.' * (
                    field.annotation is str and column != "name"
                )
                raise BadInputError(f"{where}, column {column}: this needs a value.{blank}")
    return _distinct(rows)


def _distinct(rows: Sequence[_Cells]) -> list[Values]:
    by_name: dict[str, Values] = {}
    for row in rows:
        if by_name.setdefault(plain_name(row["name"]), row) is not row:
            raise BadInputError(f"{row.where}, column name: there is already a row called {row['name']!r}.")
    return list(rows)

"""Builds a game's settings in layers: defaults and data tables, a preset, a rules file, single changes."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any, Final

from pydantic import ValidationError

from playbench.engine import settings_workbook
from playbench.engine.errors import BadInputError, unknown
from playbench.engine.loading import LoadedGame
from playbench.engine.setting_values import read_value, row_class_of
from playbench.kit.names import plain_name
from playbench.kit.records import is_subclass
from playbench.kit.settings import BadCell, Row, Settings
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import SheetRow, find_table
from playbench.sheets.text import UnreadableFileError, read_text

MOST_RULES_BYTES: Final = 2**20
_TABLE_FILES: Final = (".csv", ".tsv", ".txt", *settings_workbook.SUFFIXES)
Values = dict[str, Any]


class _Cells(dict[str, Any]):
    """A row of a table, which remembers where it was read."""

    where: str


class Layers:
    """The values so far. Each is checked as it arrives, so that an error can name its source."""

    def __init__(self, game: LoadedGame, values: Values | None = None) -> None:
        self._game = game
        self._values = self._defaults(game.settings_class) if values is None else values

    @classmethod
    def of(cls, game: LoadedGame, settings: Settings) -> "Layers":
        return cls(game, settings.model_dump())

    def flattened(self) -> dict[str, Any]:
        """As `flattened` gives them, whether or not they fit together."""
        return flattened(self._game.settings_class.model_validate(self._values))

    def _defaults(self, group: type[Settings]) -> Values:
        values: Values = {}
        for name, field in group.model_fields.items():
            data_file = self._game.folder / "data" / f"{name}.csv"
            if is_subclass(field.annotation, Settings):
                values[name] = self._defaults(field.annotation) if field.is_required() else field.default.model_dump()
            elif (row_class := row_class_of(field.annotation)) and data_file.exists():
                values[name] = _rows_from_file(row_class, data_file)
            elif row_class:
                values[name] = [dict(row) for row in field.default]
        return values

    def add_preset(self, name: str, seen: Sequence[Path] = ()) -> None:
        """Presets joined by + apply one after the other."""
        for part in [name] if name in self._game.presets else map(str.strip, name.split("+")):
            if part not in self._game.presets:
                raise unknown("preset", part, self._game.presets)
            self.add_file(self._game.presets[part], seen)

    def add_file(self, path: Path, seen: Sequence[Path] = ()) -> None:
        if path in seen:
            raise BadInputError(f"{path} extends itself.")
        if path.suffix.lower() in settings_workbook.SUFFIXES:
            self._add_workbook(path)
            return
        changes = _read_toml(path)
        if not changes:
            raise BadInputError(f"{path} has no settings in it.")
        changes.pop("about", None)
        if "extends" in changes:
            self.add_preset(str(changes.pop("extends")), [*seen, path])
        self.add(changes, str(path), path.parent)

    def _add_workbook(self, path: Path) -> None:
        try:
            for where, key, value in settings_workbook.read_workbook(path, self._game.settings_class):
                self.add({key: value}, where)
        except UnreadableFileError as error:
            raise BadInputError(str(error)) from error

    def add_assignment(self, assignment: str, source: str = "--set") -> None:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise BadInputError(f"{source} {assignment[:60]}: write it as KEY=VALUE.")
        self.add({key.strip(): value.strip()}, source, Path())

    def add(self, changes: Mapping[str, Any], source: str, folder: Path | None = None) -> None:
        """A table may be given as the name of a CSV file in `folder`, if there is one."""
        _merge_group(self._game.settings_class, self._values, changes, f"{source}: ", folder)

    def settings(self) -> Settings:
        try:
            settings = self._game.settings_class.model_validate(self._values)
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "too_long" and len(first["loc"]) == 1:
                table, most = str(first["loc"][0]), first["ctx"]["max_length"]
                raise self._located(BadCell(table, most, "name", f"{table} has room for {most} rows.")) from error
            raise BadInputError(f"Setting {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
        for cell in settings.bad_cells():
            raise self._located(cell)
        return settings

    def _located(self, cell: BadCell) -> BadInputError:
        where = getattr(self._values[cell.table][cell.row], "where", f"{cell.table}, row {cell.row + 1}")
        return BadInputError(f"{where}, column {cell.column}: {cell.reason}")


def _split_key(key: str, value: Any) -> tuple[str, Any]:
    head, dot, rest = key.partition(".")
    return (head, {rest: value}) if dot else (key, value)


def _merge_group(group: type[Settings], values: Values, changes: Any, prefix: str, folder: Path | None) -> None:
    if not isinstance(changes, Mapping):
        raise BadInputError(f"{prefix.rstrip('.: ')} is a group. Set one of: {', '.join(group.model_fields)}.")
    for key, given in (_split_key(*change) for change in changes.items()):
        name = plain_name(key)
        if name not in group.model_fields:
            raise unknown(
                "setting", key, _keys(group) if not issubclass(group, Row) else group.model_fields, prefix.rstrip(".: ")
            )
        annotation: Any = group.model_fields[name].annotation
        if is_subclass(annotation, Settings):
            _merge_group(annotation, values[name], given, f"{prefix}{name}.", folder)
        elif row_class := row_class_of(annotation):
            values[name] = _merged_table(row_class, values[name], given, f"{prefix}{name}", folder)
        else:
            values[name] = read_value(group, name, given, f"{prefix}{name}")


def _keys(group: type[Settings]) -> list[str]:
    """Its own names and those one level down, so that a forgotten group gets a useful hint."""
    keys = list(group.model_fields)
    for name, field in group.model_fields.items():
        if is_subclass(field.annotation, Settings):
            keys += [f"{name}.{inner}" for inner in field.annotation.model_fields]
    return keys


def _merged_table(
    row_class: type[Row], rows: list[Values], given: Any, where: str, folder: Path | None
) -> list[Values]:
    if isinstance(given, str) and folder is not None and given.lower().endswith(_TABLE_FILES):
        return _rows_from_file(row_class, folder / given)
    if isinstance(given, list) and given and isinstance(given[0], SheetRow):
        return _new_rows(row_class, [(row.where, row.cells) for row in given])
    if isinstance(given, list):
        return _new_rows(row_class, [(f"{where}, row {n}", cells) for n, cells in enumerate(given, start=1)])
    if not isinstance(given, Mapping):
        raise BadInputError(f"{where} is a table. Set one cell, as in TABLE.ROW.COLUMN, or name a CSV file.")
    by_name = {plain_name(row["name"]): row for row in rows}
    sources = {name: getattr(row, "where", where) for name, row in by_name.items()}
    for key, cells in given.items():
        name, cells = (key, cells) if plain_name(key) in by_name else _split_key(key, cells)
        if plain_name(name) not in by_name:
            raise unknown("row", name, (row["name"] for row in rows), where)
        _merge_group(row_class, by_name[plain_name(name)], cells, f"{where}.{name}.", None)
        sources[plain_name(name)] = f"{where}.{name}"
    return _new_rows(row_class, [(sources[name], plain(row)) for name, row in by_name.items()])


def _rows_from_file(row_class: type[Row], path: Path) -> list[Values]:
    try:
        found = find_table(str(path), read_grids(path), list(row_class.model_fields))
    except UnreadableFileError as error:
        raise BadInputError(str(error)) from error
    if not found:
        raise BadInputError(f"{path} has a header but no rows.")
    return _new_rows(row_class, [(row.where, row.cells) for row in found])


def _new_rows(row_class: type[Row], located_cells: Sequence[tuple[str, Any]]) -> list[Values]:
    rows: dict[str, Values] = {}
    for where, cells in located_cells:
        row = _Cells()
        row.where = where
        _merge_group(row_class, row, cells, f"{where}, column " if isinstance(cells, Mapping) else where, None)
        for column, field in row_class.model_fields.items():
            if field.is_required() and column not in row:
                raise BadInputError(f"{where}, column {column}: this needs a value.")
        if rows.setdefault(plain_name(row["name"]), row) is not row:
            raise BadInputError(f"{where}, column name: there is already a row called {row['name']!r}.")
    return list(rows.values())


def layered(game: LoadedGame, presets: Iterable[str], files: Iterable[Path], assignments: Iterable[str]) -> Layers:
    layers = Layers(game)
    for preset in presets:
        layers.add_preset(preset)
    for path in files:
        layers.add_file(path)
    for assignment in assignments:
        layers.add_assignment(assignment)
    return layers


def resolve_settings(
    game: LoadedGame, preset: str | None = None, rules: Path | None = None, assignments: Sequence[str] = ()
) -> Settings:
    return layered(game, [] if preset is None else [preset], [rules] if rules else [], assignments).settings()


def settings_from(game: LoadedGame, values: Mapping[str, Any], source: str) -> Settings:
    layers = Layers(game)
    layers.add(values, source)
    return layers.settings()


def plain(value: Any, *, tables_by_name: bool = False) -> Any:
    """Settings as JSON and TOML hold them.

    A table is a list of rows, which reads back exactly. Keyed by name, it mirrors the keys of `--set`.
    """
    if isinstance(value, IntEnum):
        return value.name.lower()
    if isinstance(value, Settings):
        value = {name: getattr(value, name) for name in type(value).model_fields}
    if isinstance(value, dict):
        return {name: plain(inner, tables_by_name=tables_by_name) for name, inner in value.items()}
    if not isinstance(value, tuple):
        return value
    items = [plain(item) for item in value]
    if tables_by_name and value and isinstance(value[0], Row):
        return {row.pop("name"): row for row in items}
    return items


def flattened(settings: Settings) -> dict[str, Any]:
    """Every value, under the key that `--set` takes."""

    def leaves(values: Values, prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in values.items():
            yield from leaves(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]

    return dict(leaves(plain(settings, tables_by_name=True), ""))


def preset_notes(game: LoadedGame) -> dict[str, str]:
    """What each preset says about itself."""
    return {name: str(_read_toml(path).get("about", "")) for name, path in game.presets.items()}


def _read_toml(path: Path) -> Values:
    try:
        return tomllib.loads(read_text(path, MOST_RULES_BYTES))
    except UnreadableFileError as error:
        raise BadInputError(str(error)) from error
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid TOML: {str(error)[:200]}.") from error

"""Builds a game's settings in layers: defaults and data tables, a preset, a rules file, single changes."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any, Final, Self

from pydantic import ValidationError

from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings import workbook
from playbench.engine.settings.keys import by_key, settings_of
from playbench.engine.settings.merging import Merger, Values, rows_from_file
from playbench.errors import BadInputError, unknown
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import BadCell, Row, Settings, row_class_of
from playbench.sheets.toml import read_toml

MOST_JOINED_PRESETS: Final = 100


def settings_file(game: LoadedGame) -> Path | None:
    """Where single settings may be given other defaults than the code's, unless a table has that name."""
    is_taken = any(setting.name == "settings" for setting in settings_of(game.settings_class))
    return None if is_taken else game.folder / "data" / "settings.csv"


class Layers:
    """The values so far. Each is checked as it arrives, so that an error can name its source."""

    def __init__(self, game: LoadedGame, values: Values | None = None) -> None:
        self._game = game
        self._values = self._defaults(game.settings_class) if values is None else values
        if values is None and (path := settings_file(game)) and path.exists():
            self._add_each(workbook.read_singles(path, game.settings_class))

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
                values[name] = rows_from_file(row_class, data_file, name)
            elif row_class:
                values[name] = [dict(row) for row in field.default]
        return values

    def add_all(
        self, presets: Iterable[str], files: Iterable[Path], assignments: Iterable[str] = (), source: str = "--set"
    ) -> Self:
        for preset in presets:
            self.add_preset(preset)
        for path in files:
            self.add_file(path)
        for assignment in assignments:
            self.add_assignment(assignment, source)
        return self

    def add_preset(self, name: str, seen: Sequence[Path] = ()) -> None:
        """Presets joined by + apply one after the other."""
        if name.count("+") >= MOST_JOINED_PRESETS:
            raise BadInputError(f"That joins more than the limit of {MOST_JOINED_PRESETS} presets.")
        for part in [name] if name in self._game.presets else map(str.strip, name.split("+")):
            if part not in self._game.presets:
                raise unknown("preset", part, self._game.presets)
            self.add_file(self._game.presets[part], seen)

    def add_file(self, path: Path, seen: Sequence[Path] = ()) -> None:
        if path in seen:
            raise BadInputError(f"{path} extends itself.")
        if path.suffix.lower() in workbook.SUFFIXES:
            self._add_each(workbook.read_workbook(path, self._game.settings_class, self._values))
            return
        changes = read_toml(path)
        if not changes:
            raise BadInputError(f"{path} has no settings in it.")
        if "about" not in self._game.settings_class.model_fields:
            changes.pop("about", None)
        if "extends" in changes:
            self.add_preset(str(changes.pop("extends")), [*seen, path])
        self.add(changes, str(path), path.parent)

    def _add_each(self, found: Iterable[tuple[str, str, object]]) -> None:
        group, merger = self._game.settings_class, Merger()
        for where, key, value in found:
            merger.merge(group, self._values, {key: value}, f"{where}: ")

    def add_assignment(self, assignment: str, source: str = "--set") -> None:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise BadInputError(f"{source} {assignment[:60]}: write it as KEY=VALUE.")
        self.add({key.strip(): value.strip()}, source, Path())

    def add(self, changes: Mapping[str, Any], source: str, folder: Path | None = None) -> None:
        """A table may be given as the name of a CSV file in `folder`, if there is one."""
        Merger(folder).merge(self._game.settings_class, self._values, changes, f"{source}: ")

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


def resolve_settings(
    game: LoadedGame, preset: str | None = None, rules: Path | None = None, assignments: Sequence[str] = ()
) -> Settings:
    return Layers(game).add_all([] if preset is None else [preset], [rules] if rules else [], assignments).settings()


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
    return dict(by_key(plain(settings, tables_by_name=True)))


def preset_notes(game: LoadedGame) -> dict[str, str]:
    """What each preset says about itself."""
    return {name: str(read_toml(path).get("about", "")) for name, path in game.presets.items()}

"""Writes a version into a game's folder: its tables, its other settings and its rulebook."""

import csv
import io
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import Any, Final

from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.keys import Setting, settings_of, value_at
from playbench.engine.settings.layers import plain, settings_file
from playbench.engine.settings.merging import rows_from_file
from playbench.engine.settings.rulebook import rulebook_source
from playbench.engine.settings.values import columns_of
from playbench.errors import BadInputError
from playbench.files import write_atomically
from playbench.kit.names import plain_name
from playbench.kit.state.settings import Row, Settings
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import whole_rows

EARLIER: Final = "earlier"
"""The folder for a sheet that was replaced, if it held more than the rules read."""
Rows = Sequence[Mapping[str, Any]]


def _as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """A tab keeps a spreadsheet from taking a text for a formula, and is dropped when it is read."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        ["\t" * (cell.startswith(("=", "+", "-", "@")) and not cell[1:].isdecimal()) + cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")  # Excel needs the mark


def _default(group: type[Settings], name: str) -> object:
    field = group.model_fields[name]
    return None if field.is_required() else plain(field.get_default(call_default_factory=True))


def _table(row_class: type[Row], rows: Rows, header: Sequence[str], earlier: Sequence[Mapping[str, str]]) -> bytes:
    """The designer's own columns stay with their rows. A new name in the place of one that has gone is the same row."""
    keys, names = list(map(plain_name, header)), {plain_name(row["name"]) for row in rows}
    used = (key for key in row_class.model_fields if any(row[key] != _default(row_class, key) for row in rows))
    added = [key for key in used if key not in keys]
    by_name = {plain_name(row.get("name", "")): row for row in earlier}
    by_place = {at: row for at, row in enumerate(earlier) if plain_name(row.get("name", "")) not in names}
    lines = [[*header, *added]]
    for at, row in enumerate(rows):
        old = by_name.get(plain_name(row["name"])) or by_place.get(at, {})
        lines.append([as_typed(row[key]) if key in row else old.get(key, "") for key in (*keys, *added)])
    return _as_csv(lines)


def _check_reads_back(setting: Setting, row_class: type[Row], content: bytes, rows: Rows) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, f"{setting.name}.csv")).write_bytes(content)
        try:
            read = [plain(row_class.model_validate(row)) for row in rows_from_file(row_class, path, setting.name)]
        except BadInputError as error:
            raise BadInputError(str(error).replace(str(path), path.name)) from error
    for row in (row for row in rows if row not in read):
        raise BadInputError(f"{path.name} cannot hold the row {row['name']!r}. Does its name begin with #?")


def _changed_files(game: LoadedGame, now: Settings, wanted: Settings) -> Iterator[tuple[Path, bytes | None, bool]]:
    """Each with its new content, or None if it is to go, and whether the old one holds anything else."""
    old, new, singles, has_new_singles = plain(now), plain(wanted), [], False
    for setting in settings_of(game.settings_class):
        before, after = value_at(old, setting.key), value_at(new, setting.key)
        if not (row_class := setting.row_class):
            has_new_singles |= after != before
            singles += [(setting.key, as_typed(after))] * (
                after != _default(setting.group, setting.name) or "." in setting.key
            )
        elif after != before:
            path = game.folder / "data" / f"{setting.name}.csv"
            header, earlier = (
                whole_rows(str(path), read_grids(path), columns_of(row_class)) if path.exists() else ([], [])
            )
            _check_reads_back(setting, row_class, content := _table(row_class, after, header, earlier), after)
            bare = _table(row_class, before, [one for one in header if plain_name(one) in row_class.model_fields], ())
            yield path, content, path.exists() and path.read_bytes() != bare
    if has_new_singles and (singles_file := settings_file(game)):
        is_ours = not singles_file.exists() or singles_file.read_bytes().partition(b"\n")[0].endswith(b"setting,value")
        yield singles_file, _as_csv([("setting", "value"), *singles]) if singles else None, not is_ours


def _set_aside(path: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    stem = f"{path.stem} {datetime.now():%Y-%m-%d %H.%M.%S}"
    names = (folder / f"{stem}{tail}{path.suffix}" for tail in chain([""], (f" {number}" for number in count(2))))
    write_atomically(next(name for name in names if not name.exists()), path.read_bytes())


def write_version(game: LoadedGame, now: Settings, wanted: Settings, rulebook: str) -> None:
    """`now` is what the folder holds. If any file fails, all are put back."""
    files = list(_changed_files(game, now, wanted))
    if rulebook.strip().splitlines() != rulebook_source(game).strip().splitlines():
        files.append((game.folder / "rulebook.md", rulebook.encode(), False))
    replaced: dict[Path, bytes | None] = {}
    for path, content, holds_more in files:
        try:
            if holds_more:
                _set_aside(path, game.folder / EARLIER)
            before = path.read_bytes() if path.exists() else None
            _put(path, content)
            replaced[path] = before
        except OSError as error:
            for other, before in replaced.items():
                _put(other, before)
            raise BadInputError(f"Cannot write {path.name}: {error.strerror}. Is it open in a spreadsheet?") from error


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, content)

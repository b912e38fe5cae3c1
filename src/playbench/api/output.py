"""The folder that a run writes into."""

import csv
import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Final

from playbench.engine.errors import BadInputError
from playbench.lab.running import RowWriter
from playbench.sheets.text import as_text

REPORT, RESULTS, GAMES, EXAMPLES = "report.html", "results.json", "games.csv", "examples"
DEFAULT_PARENT: Final = Path("playtests")


def _new_folder(parent: Path, game: str) -> Path:
    parent.mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        with suppress(FileExistsError):
            (folder := parent / f"{game}-{next(numbers)}").mkdir()
            return folder


@contextmanager
def output_folder(
    wanted: Path | None,
    game: str,
    *,
    force: bool,
    parent: Path = DEFAULT_PARENT,
    signs: Sequence[str] = (REPORT, RESULTS, GAMES),
) -> Iterator[Path]:
    """A folder with no `signs` of an earlier run, unless forced. If it is new and stays empty, it goes again."""
    try:
        is_new = wanted is None or not wanted.exists()
        folder = wanted or _new_folder(parent, game)
        for name in () if force else signs:
            _check_absent(folder, name)
        if folder.is_file():
            raise BadInputError(f"{folder} is a file, and --out needs a folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"Cannot write to {wanted or parent}: {error.strerror}.") from error
    try:
        yield folder
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _check_absent(folder: Path, name: str) -> None:
    if (folder / name).exists():
        raise BadInputError(f"{folder} already holds {name}. Choose another --out, or add --force.")


def write_listed_files(folder: Path, listing: str, files: Iterable[tuple[str, bytes]], *, force: bool) -> list[str]:
    """Nothing changes until all are made. Then those of an earlier `listing` go, so that no stale one is used."""
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
        names: list[str] = []
        for name, content in files:
            if not force:
                _check_absent(folder, name)
            Path(scratch, str(len(names))).write_bytes(content)
            names.append(name)
        for stale in _listed(folder, listing):
            stale.unlink()
            with suppress(OSError):
                stale.parent.rmdir()
        (folder / listing).write_text(json.dumps({"format": 1, "files": names}, indent=1), encoding="utf-8")
        for at, name in enumerate(names):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, str(at)).replace(folder / name)
    return names


def _listed(folder: Path, listing: str) -> set[Path]:
    try:
        paths = {(folder / name).resolve() for name in json.loads((folder / listing).read_bytes())["files"]}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    return {path for path in paths if path.is_relative_to(folder.resolve()) and path.is_file()}


@contextmanager
def games_table(folder: Path, header: list[str], variants: Sequence[str] = ()) -> Iterator[RowWriter]:
    """Streams rows to disk. The table takes its real name only when the run ends well, with some games.

    With `variants`, a first column names each row's.
    """
    partial = folder / f".{GAMES}.partial"
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["variant"] * bool(variants) + header)
            header_end = file.tell()
            yield lambda at, rows: writer.writerows([*map(as_text, variants[at : at + 1]), *row] for row in rows)
            has_rows = file.tell() > header_end
        if has_rows:
            partial.replace(folder / GAMES)
    finally:
        partial.unlink(missing_ok=True)


def unused_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))
    return next(path for path in names if not path.exists())

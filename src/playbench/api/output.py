"""The folder that a run writes into."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Final

from playbench.engine.errors import BadInputError
from playbench.lab.batches import as_text
from playbench.lab.running import RowWriter

REPORT, RESULTS, GAMES, EXAMPLES = "report.html", "results.json", "games.csv", "examples"
DEFAULT_PARENT: Final = Path("playtests")


def _new_folder(game: str) -> Path:
    DEFAULT_PARENT.mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        with suppress(FileExistsError):
            (folder := DEFAULT_PARENT / f"{game}-{next(numbers)}").mkdir()
            return folder


@contextmanager
def output_folder(wanted: Path | None, game: str, *, force: bool) -> Iterator[Path]:
    """A folder that holds no earlier report, unless forced. If it is new and stays empty, it goes again."""
    try:
        is_new = wanted is None or not wanted.exists()
        folder = wanted or _new_folder(game)
        if not force and any((folder / name).exists() for name in (REPORT, RESULTS, GAMES)):
            raise BadInputError(f"{folder} already holds a report. Choose another --out, or add --force.")
        if folder.is_file():
            raise BadInputError(f"{folder} is a file, and --out needs a folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"Cannot write to {wanted or DEFAULT_PARENT}: {error.strerror}.") from error
    try:
        yield folder
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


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

"""The folder that a run writes into. It holds one run, and only one run at a time may use it."""

import csv
import json
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Final

from playbench.errors import BadInputError
from playbench.files import write_atomically
from playbench.lab.playtest.game_rows import as_cell
from playbench.lab.workers.scheduler import RowWriter
from playbench.services.runs.earlier_runs import GAMES, LISTING, half_written, names_taken, written_earlier

DEFAULT_PARENT: Final = Path("playtests")
_PRINTING: Final = ".playbench-print.partial"


def _new_folder(parent: Path, game: str) -> Path:
    parent.mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        with suppress(FileExistsError):
            (folder := parent / f"{game}-{next(numbers)}").mkdir()
            return folder


@contextmanager
def _claimed(out: Path, lock_file: Path) -> Iterator[None]:
    """The system lets go of the lock if the run is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise BadInputError(f"Another run is writing to {out}. Wait for it to end, or choose another --out.") from None
    except OSError as error:
        raise BadInputError(f"Cannot write to {out}: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):  # before the release, or it could be the next run's; on Windows, the release does it
            lock_file.unlink()
        lock.release()


@contextmanager
def output_file(path: Path | None) -> Iterator[None]:
    """Keeps other runs from the file, if there is one."""
    with _claimed(path, path.with_name(f".{path.name}.playbench.lock")) if path else nullcontext():
        yield


@contextmanager
def output_folder(wanted: Path | None, game: str, *, force: bool, parent: Path = DEFAULT_PARENT) -> Iterator[Path]:
    """A folder that no other run is using, and that holds none unless forced. A new one goes again if it stays empty.

    An earlier run stays whole until `make_way`, so that a run which fails costs nothing.
    """
    try:
        is_new = wanted is None or not wanted.exists()
        folder = wanted or _new_folder(parent, game)
        if folder.is_file():
            raise BadInputError(f"{folder} is a file, and --out needs a folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"Cannot write to {wanted or parent}: {error.strerror}.") from error
    try:
        with _claimed(folder, folder / ".playbench.lock"):
            if not force:
                check_unused(folder)
            shutil.rmtree(folder / _PRINTING, ignore_errors=True)
            for path in half_written(folder):
                path.unlink()
            yield folder
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def check_unused(folder: Path, apart_from: str = "") -> None:
    for name in names_taken(folder):
        if name != apart_from:
            raise _taken(folder, name)


def _taken(folder: Path, name: str) -> BadInputError:
    return BadInputError(f"{folder} already holds {name}. Choose another --out, or add --force.")


def check_inputs_survive(folder: Path | None, inputs: Iterable[Path | None], *, force: bool) -> None:
    if force and folder and folder.is_dir():
        doomed = {path.resolve() for path in written_earlier(folder)}
        for path in inputs:
            if path and path.resolve() in doomed:
                raise BadInputError(f"--force would remove {path}, which this run reads. Choose another --out.")


def make_way(folder: Path, *, force: bool, keep: Collection[str] = ()) -> None:
    """Removes all that earlier runs wrote, whatever their command, and nothing else."""
    for path in list(written_earlier(folder)) if force else ():
        if path.name not in keep:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                for parent in path.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()


def write_listed_files(folder: Path, files: Iterable[tuple[str, bytes]], *, force: bool) -> list[str]:
    """Nothing changes until all are made."""
    (scratch := folder / _PRINTING).mkdir()
    try:
        names: list[str] = []
        for name, content in files:
            if not force and (folder / name).exists():
                raise _taken(folder, name)
            (scratch / str(len(names))).write_bytes(content)
            names.append(name)
        make_way(folder, force=force)
        write_atomically(folder / LISTING, json.dumps({"format": 1, "files": names}, indent=1))
        for at, name in enumerate(names):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / str(at)).replace(folder / name)
    finally:
        shutil.rmtree(scratch)
    return names


@contextmanager
def games_table(folder: Path, header: list[str], variants: Sequence[str] = (), *, force: bool) -> Iterator[RowWriter]:
    """Streams rows to disk. Only when the playing ends well, with some games, does it take an earlier run's place.

    With `variants`, a first column names each row's.
    """
    partial = folder / f".{GAMES}.partial"
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerow(["variant"] * bool(variants) + header)
            openings = [f"{as_cell(name)}," for name in variants] or [""]
            header_end = file.tell()
            yield lambda at, rows: file.write("".join([f"{openings[at]}{row}\r\n" for row in rows]))
            has_rows = file.tell() > header_end
        if has_rows:
            make_way(folder, force=force)
            partial.replace(folder / GAMES)
    finally:
        partial.unlink(missing_ok=True)

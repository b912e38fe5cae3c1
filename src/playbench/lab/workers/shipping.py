"""Tasks as bytes for a worker on another machine, with the files of any game that is not installed there."""

import io
import pickle
import tempfile
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from playbench.engine.loaded_game import LoadedGame, digest_of, load_game
from playbench.errors import BadInputError, RulesError

MOST_SHIPPED_BYTES: Final = 10 * 2**20

_UNPACKING: Final = threading.Lock()
_NOT_RUN_BY_WORKERS: Final = ("adapters", "cli", "notebook.py", "printing", "report", "services", "web")


@cache
def build() -> str:
    """Tells apart any two copies of Playbench that could give different results."""
    package = Path(__file__).parents[2]
    files = {path.relative_to(package).parts: path for kind in ("py", "csv") for path in package.rglob(f"*.{kind}")}
    return digest_of(files[name] for name in sorted(files) if name[0] not in _NOT_RUN_BY_WORKERS)


@cache
def _parcel(game: LoadedGame) -> bytes:
    files = game.files()
    if sum(path.stat().st_size for path in files.values()) > MOST_SHIPPED_BYTES:
        raise BadInputError(
            f"{game.folder} has over {MOST_SHIPPED_BYTES >> 20} MB of code and data to send to a cluster."
        )
    return zlib.compress(pickle.dumps({name: path.read_bytes() for name, path in files.items()}))


@cache
def _unpacked(parcel: bytes) -> tuple[tempfile.TemporaryDirectory[str], str]:
    """The folder lasts as long as the worker."""
    folder, files = tempfile.TemporaryDirectory(prefix="playbench-"), pickle.loads(zlib.decompress(parcel))
    for name, content in files.items():
        Path(folder.name, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder.name, name).write_bytes(content)
    return folder, str(Path(folder.name, next(iter(files))))


def _load_shipped(parcel: bytes) -> LoadedGame:
    with _UNPACKING:
        return load_game(_unpacked(parcel)[1])


def _load_installed(name: str, fingerprint: str) -> LoadedGame:
    with _UNPACKING:
        game = load_game(name)
    if game.sources.digest != fingerprint:
        raise BadInputError(f"A worker has another version of {name}. Install the same one on every machine.")
    return game


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, LoadedGame):
            return NotImplemented
        if value.is_installed:
            return _load_installed, (value.reference, value.sources.digest)
        return _load_shipped, (_parcel(value),)


class _Call:
    """Unpickling it makes the call. So the scheduler sees only bytes, and needs no Playbench."""

    def __init__(self, task: bytes) -> None:
        self._task = task

    def __reduce__(self) -> tuple[object, ...]:
        return run_packed, (build(), self._task)


def packed(function: Callable[..., object], *arguments: object) -> bytes:
    """For `pickle.loads`, which returns the pickled result and the seconds that it took."""
    buffer = io.BytesIO()
    _Packer(buffer).dump((function, arguments))
    return pickle.dumps(_Call(buffer.getvalue()))


def run_packed(senders_build: str, task: bytes) -> bytes:
    try:
        if senders_build != build():
            raise BadInputError("A worker has another version of Playbench. Install the same one on every machine.")
        function, arguments = pickle.loads(task)
        started = perf_counter()
        return pickle.dumps((function(*arguments), perf_counter() - started))
    except (BadInputError, RulesError) as error:
        return pickle.dumps((error, 0.0))

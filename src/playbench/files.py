"""Where the cache is, and writing a file so that it is either whole or absent."""

import os
import time
from itertools import count
from pathlib import Path


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("PLAYBENCH_CACHE") or user_cache_path("playbench"))


def write_atomically(path: Path, content: str | bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses while anything has either file open, as a virus scanner does for a moment."""
    for pause in (0.01, 0.05, 0.25):
        try:
            partial.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    partial.replace(path)


def unused_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))
    return next(path for path in names if not path.exists())

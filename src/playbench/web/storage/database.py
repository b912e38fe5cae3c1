"""Opens an SQLite file, and brings its schema up to date."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from playbench.errors import BadInputError
from playbench.web.storage.private_files import keep_private


def open_database(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    """Script n turns schema n into schema n + 1. A released one never changes."""
    keep_private(path)
    try:
        database = sqlite3.connect(path, check_same_thread=False)
        schema = database.execute("PRAGMA user_version").fetchone()[0]
        if schema > len(migrations):
            raise BadInputError(f"{path} has schema {schema}; this Playbench reads up to {len(migrations)}.")
        # Without it, macOS calls a write done while it is still in the drive's cache.
        database.execute("PRAGMA fullfsync = ON")
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        for number, script in enumerate(migrations[schema:], start=schema + 1):
            database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
    except sqlite3.Error as error:
        raise BadInputError(f"Cannot open {path}: {error}.") from error
    keep_private(path.with_name(f"{path.name}-wal"))  # the latest changes are there
    return database

"""The workbench's things in SQLite."""

import sqlite3
import threading
from pathlib import Path
from typing import Final, TypeVar

from playbench.web.http.refusal import RefusalError
from playbench.web.storage.database import open_database
from playbench.web.workbench.models import Stored

FILE_NAME: Final = "workbench.sqlite"
MOST_OF_A_KIND: Final = 5000
"""For one game."""

_MIGRATIONS: Final = (
    """
    CREATE TABLE things (kind TEXT, id TEXT, game TEXT NOT NULL, content TEXT NOT NULL, PRIMARY KEY (kind, id));
    CREATE INDEX things_by_game ON things (kind, game);
    """,
)
KeptT = TypeVar("KeptT", bound=Stored)


class WorkbenchStore:
    """Any thread may use it. A change is on the disk once its call returns."""

    def __init__(self, folder: Path) -> None:
        self._database = open_database(folder / FILE_NAME, _MIGRATIONS)
        self.lock = threading.RLock()

    def close(self) -> None:
        with self.lock:
            self._database.close()

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.lock, self._database:
            return self._database.execute(query, values).fetchall()

    def add(self, thing: Stored) -> None:
        kind = type(thing).__name__
        if (
            self._rows("SELECT count(*) FROM things WHERE kind = ? AND game = ?", kind, thing.game)[0][0]
            >= MOST_OF_A_KIND
        ):
            raise RefusalError(409, f"A game can have {MOST_OF_A_KIND:,} of these. Remove some first.")
        self._rows("INSERT INTO things VALUES (?, ?, ?, ?)", kind, thing.id, thing.game, thing.model_dump_json())

    def update(self, thing: Stored) -> None:
        query = "UPDATE things SET content = ? WHERE kind = ? AND id = ?"
        self._rows(query, thing.model_dump_json(), type(thing).__name__, thing.id)

    def remove(self, thing: Stored) -> None:
        self._rows("DELETE FROM things WHERE kind = ? AND id = ?", type(thing).__name__, thing.id)

    def get(self, kind: type[KeptT], thing_id: str) -> KeptT:
        for (content,) in self._rows("SELECT content FROM things WHERE kind = ? AND id = ?", kind.__name__, thing_id):
            return kind.model_validate_json(content)
        raise RefusalError(404, "That is not on the workbench. It may have been removed.")

    def games_with(self, kind: type[Stored]) -> set[str]:
        return {game for (game,) in self._rows("SELECT DISTINCT game FROM things WHERE kind = ?", kind.__name__)}

    def all(self, kind: type[KeptT], game: str | None = None) -> list[KeptT]:
        """Oldest first."""
        query = "SELECT content FROM things WHERE kind = ? AND game = coalesce(?, game) ORDER BY rowid"
        return [kind.model_validate_json(content) for (content,) in self._rows(query, kind.__name__, game)]

"""Tables in SQLite."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from time import time
from typing import Final

from filelock import FileLock, Timeout

from playbench.errors import BadInputError
from playbench.web.http import limits
from playbench.web.storage.database import open_database
from playbench.web.storage.models import ChatLine, Ending, Setup, Standing, Step, StoredTable

FILE_NAME: Final = "tables.sqlite"

_MIGRATIONS: Final = (
    """
    CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT NOT NULL, ending TEXT);
    CREATE TABLE standings (id TEXT PRIMARY KEY REFERENCES tables, content TEXT NOT NULL);
    CREATE TABLE steps (id TEXT REFERENCES tables, number INTEGER, content TEXT NOT NULL, PRIMARY KEY (id, number));
    CREATE TABLE chat (id TEXT REFERENCES tables, number INTEGER, content TEXT NOT NULL, PRIMARY KEY (id, number));
    """,
    """
    ALTER TABLE tables ADD COLUMN edition TEXT;
    CREATE INDEX tables_without_an_edition ON tables (json_extract(setup, '$.game')) WHERE edition IS NULL;
    CREATE TABLE uploads (id TEXT PRIMARY KEY REFERENCES tables, time REAL NOT NULL, size INTEGER NOT NULL);
    """,
)


class Store:
    """One thread at a time may write, and one may read. Reading sees only what is committed."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder, path = folder, folder / FILE_NAME
        self._lock = FileLock(folder / "server.lock", timeout=2, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise BadInputError(f"Another server is using {folder}. Stop it, or choose another --data.") from error
        self._database = open_database(path, _MIGRATIONS)
        with self._database:
            self.drop_old_uploads()
        self._reader = sqlite3.connect(path, check_same_thread=False)

    def count(self) -> int:
        """Uploads have a limit of their own."""
        query = "SELECT (SELECT count(*) FROM tables) - (SELECT count(*) FROM uploads)"
        return int(self._reader.execute(query).fetchone()[0])

    def games_without_an_edition(self) -> list[str]:
        query = "SELECT DISTINCT json_extract(setup, '$.game') FROM tables WHERE edition IS NULL"
        return [game for (game,) in self._reader.execute(query)]

    def give_edition(self, game: str, edition: str) -> None:
        query = "UPDATE tables SET edition = ? WHERE edition IS NULL AND json_extract(setup, '$.game') = ?"
        with self._database:
            self._database.execute(query, (edition, game))

    def close(self) -> None:
        self._reader.close()
        self._database.close()
        self._lock.release()

    def write(self, table: StoredTable) -> None:
        """Add whatever is new in the table to the open transaction."""
        execute = self._database.execute
        if not execute("SELECT 1 FROM tables WHERE id = ?", (table.id,)).fetchone():
            execute(
                "INSERT INTO tables VALUES (?, ?, NULL, ?)", (table.id, table.setup.model_dump_json(), table.edition)
            )
            if table.setup.is_upload:
                execute(
                    "INSERT INTO uploads VALUES (?, ?, ?)", (table.id, time(), len(table.model_dump_json().encode()))
                )
                self.drop_old_uploads()
        execute("REPLACE INTO standings VALUES (?, ?)", (table.id, table.standing.model_dump_json()))
        if table.ending:
            ending = table.ending.model_dump_json()
            execute("UPDATE tables SET ending = ? WHERE id = ? AND ending IS NULL", (ending, table.id))
        self._append("steps", table.id, table.steps)
        self._append("chat", table.id, table.chat)

    def drop_old_uploads(self) -> None:
        """Anyone may upload, and has the file still."""
        query = """SELECT id FROM (
            SELECT id, time, sum(size) OVER later AS size, count(*) OVER later AS number
            FROM uploads WINDOW later AS (ORDER BY rowid DESC)
        ) WHERE number > 1 AND (size > ? OR number > ?) OR time < ?"""
        oldest = time() - limits.DAYS_AN_UPLOAD_IS_KEPT * 24 * 3600
        old = self._database.execute(query, (limits.MOST_BYTES_OF_UPLOADS, limits.MOST_UPLOADS, oldest)).fetchall()
        for name in ("uploads", "chat", "steps", "standings", "tables"):
            self._database.executemany(f"DELETE FROM {name} WHERE id = ?", old)

    def commit(self) -> None:
        """When this returns, the transaction is on the disk."""
        self._database.commit()

    def roll_back(self) -> None:
        self._database.rollback()

    def _append(self, name: str, table_id: str, rows: Sequence[Step | ChatLine]) -> None:
        query = f"SELECT coalesce(max(number) + 1, 0) FROM {name} WHERE id = ?"
        (kept,) = self._database.execute(query, (table_id,)).fetchone()
        new = [(table_id, number, rows[number].model_dump_json()) for number in range(kept, len(rows))]
        self._database.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", new)

    def outline(self, table_id: str) -> StoredTable | None:
        """A table without its steps, chat and ending."""
        query = "SELECT setup, content FROM tables JOIN standings USING (id) WHERE id = ?"
        row = self._reader.execute(query, (table_id,)).fetchone()
        if row is None:
            return None
        return StoredTable(
            id=table_id, setup=Setup.model_validate_json(row[0]), standing=Standing.model_validate_json(row[1])
        )

    def outlines_of_game(self, game: str) -> list[StoredTable]:
        query = "SELECT id FROM tables WHERE json_extract(setup, '$.game') = ? ORDER BY rowid"
        found = (self.outline(table_id) for (table_id,) in self._reader.execute(query, (game,)).fetchall())
        return [table for table in found if table]

    def load(self, table_id: str) -> StoredTable | None:
        table = self.outline(table_id)
        if table:
            table.steps = [Step.model_validate_json(content) for content in self._contents("steps", table_id)]
            table.chat = [ChatLine.model_validate_json(content) for content in self._contents("chat", table_id)]
            query = "SELECT ending, edition FROM tables WHERE id = ?"
            ending, table.edition = self._reader.execute(query, (table_id,)).fetchone()
            table.ending = Ending.model_validate_json(ending) if ending else None
        return table

    def _contents(self, name: str, table_id: str) -> list[str]:
        rows = self._reader.execute(f"SELECT content FROM {name} WHERE id = ? ORDER BY number", (table_id,))
        return [content for (content,) in rows]

"""Tables in SQLite."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from playbench.engine.errors import BadInputError
from playbench.web.database import open_database
from playbench.web.stored import ChatLine, Ending, Setup, Standing, Step, StoredTable

FILE_NAME: Final = "tables.sqlite"

_MIGRATIONS: Final = (
    """
    CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT NOT NULL, ending TEXT);
    CREATE TABLE standings (id TEXT PRIMARY KEY REFERENCES tables, content TEXT NOT NULL);
    CREATE TABLE steps (id TEXT REFERENCES tables, number INTEGER, content TEXT NOT NULL, PRIMARY KEY (id, number));
    CREATE TABLE chat (id TEXT REFERENCES tables, number INTEGER, content TEXT NOT NULL, PRIMARY KEY (id, number));
    """,
)


class Store:
    """One thread at a time may write, and one may read. Reading sees only what is committed."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = folder / FILE_NAME
        self._lock = FileLock(folder / "server.lock", timeout=2, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise BadInputError(f"Another server is using {folder}. Stop it, or choose another --data.") from error
        self._database = open_database(path, _MIGRATIONS)
        self._reader = sqlite3.connect(path, check_same_thread=False)

    def count(self) -> int:
        return int(self._reader.execute("SELECT count(*) FROM tables").fetchone()[0])

    def close(self) -> None:
        self._reader.close()
        self._database.close()
        self._lock.release()

    def write(self, table: StoredTable) -> None:
        """Add whatever is new in the table to the open transaction."""
        execute = self._database.execute
        if not execute("SELECT 1 FROM tables WHERE id = ?", (table.id,)).fetchone():
            execute("INSERT INTO tables VALUES (?, ?, NULL)", (table.id, table.setup.model_dump_json()))
        execute("REPLACE INTO standings VALUES (?, ?)", (table.id, table.standing.model_dump_json()))
        if table.ending:
            ending = table.ending.model_dump_json()
            execute("UPDATE tables SET ending = ? WHERE id = ? AND ending IS NULL", (ending, table.id))
        self._append("steps", table.id, table.steps)
        self._append("chat", table.id, table.chat)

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
            (ending,) = self._reader.execute("SELECT ending FROM tables WHERE id = ?", (table_id,)).fetchone()
            table.ending = Ending.model_validate_json(ending) if ending else None
        return table

    def _contents(self, name: str, table_id: str) -> list[str]:
        rows = self._reader.execute(f"SELECT content FROM {name} WHERE id = ? ORDER BY number", (table_id,))
        return [content for (content,) in rows]

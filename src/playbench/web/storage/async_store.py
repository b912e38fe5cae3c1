"""The store, as the event loop uses it. Saves that wait at the same time share one trip to the disk."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playbench.web.storage.models import StoredTable
from playbench.web.storage.store import Store


class AsyncStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._committer, self._reader = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting: list[StoredTable] = []
        self._next_batch: asyncio.Task[None] | None = None
        self._one_batch_at_a_time = asyncio.Lock()

    async def save(self, *tables: StoredTable) -> None:
        """When this returns they are on the disk. If it fails, none is. Do not change them meanwhile."""
        self._waiting += tables
        self._next_batch = self._next_batch or asyncio.create_task(self._save_batch())
        await asyncio.shield(self._next_batch)

    async def _save_batch(self) -> None:
        async with self._one_batch_at_a_time:
            batch, self._waiting, self._next_batch = self._waiting, [], None
            try:
                # These only touch memory. In a thread, each would queue for the interpreter many times over.
                for table in batch:
                    self._store.write(table)
                await asyncio.wrap_future(self._committer.submit(self._store.commit))
            except Exception:
                self._store.roll_back()
                raise

    async def load(self, table_id: str) -> StoredTable | None:
        return await asyncio.wrap_future(self._reader.submit(self._store.load, table_id))

    async def outlines(self, table_ids: list[str]) -> list[StoredTable]:
        found = await asyncio.wrap_future(self._reader.submit(lambda: list(map(self._store.outline, table_ids))))
        return [table for table in found if table]

    async def outlines_of_game(self, game: str) -> list[StoredTable]:
        return await asyncio.wrap_future(self._reader.submit(self._store.outlines_of_game, game))

    async def close(self) -> None:
        async with self._one_batch_at_a_time:
            self._reader.shutdown()
            self._committer.shutdown()
            self._store.close()

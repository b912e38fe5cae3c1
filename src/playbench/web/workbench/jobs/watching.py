"""The server's side of a watch. There is one at a time, and it lasts for as long as a page keeps asking."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, Final

from playbench.web.workbench.jobs.channels import give_orders, start_process
from playbench.web.workbench.models import Job
from playbench.web.workbench.store import WorkbenchStore

_SECONDS_UNASKED: Final = 300
_SECONDS_TO_END: Final = 3


class Watching:
    def __init__(self, store: WorkbenchStore, folder: Path) -> None:
        self._store, self._folder, self._changing = store, folder, asyncio.Lock()
        self._running: tuple[asyncio.subprocess.Process, asyncio.Task[None]] | None = None
        self._orders: dict[str, Any] = {}
        self._number, self._asked_at = 0, 0.0
        self._news: dict[str, Any] = {}

    async def news_of(self, job: Job, orders: dict[str, Any]) -> dict[str, Any]:
        """Its latest `update`, `label` and `job`, as far as there are any. Other orders than the last are an edit."""
        orders = orders | {"job": job.model_dump(include={"game", "kind", "version", "players", "options"})}
        async with self._changing:
            self._asked_at = monotonic()
            if self._running and orders["reference"] != self._orders["reference"]:
                await self._end()
            has_ended = self._running is None or self._running[1].done()
            if has_ended and (orders != self._orders or "error" not in self._news):
                process, self._orders = await start_process("watch_process"), {}
                self._running = process, asyncio.create_task(self._listen(process))
            if self._running and orders != self._orders:
                self._orders, self._number, self._news = orders, self._number + 1, {"label": "Starting"}
                give_orders(self._running[0], orders | {"number": self._number, "folder": str(self._folder)})
            return self._news

    async def _listen(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        while not process.stdout.at_eof():
            if monotonic() - self._asked_at > _SECONDS_UNASKED:
                process.stdin.close()
            with suppress(TimeoutError, ValueError):  # a killed process leaves half a line
                news = json.loads(await asyncio.wait_for(process.stdout.readline(), _SECONDS_UNASKED))
                if news.get("job"):
                    await asyncio.to_thread(self._store.add, Job.model_validate(news["job"]))
                if news.get("number", self._number) == self._number:
                    self._news = self._news | news
        if await process.wait():
            self._news = {"error": "The watch ended early. The server's terminal may say why."}

    async def stop(self) -> None:
        async with self._changing:
            await self._end()

    async def _end(self) -> None:
        if self._running:
            (process, listening), self._running = self._running, None
            assert process.stdin is not None
            process.stdin.close()
            await asyncio.wait([listening], timeout=_SECONDS_TO_END)
            with suppress(ProcessLookupError):
                process.kill()
            await asyncio.wait([listening])
        self._news = {}
